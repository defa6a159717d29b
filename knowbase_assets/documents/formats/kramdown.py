"""kramdown's attribute lists, such as `{: .hidden}`, which belong to the element before or after them."""

import re

from lxml import etree

from knowbase_assets.documents.formats.html_elements import BLOCK_TAGS

ATTRIBUTE_LIST = r"\{: *+[.#\w][^{}\n]*+\}"
ATTRIBUTE = re.compile(r"""([.#]?)([\w:-]+)(?:=(?:"([^"]*)"|'([^']*)'|([^\s}]*)))?""")
MARKS = AFTER_SPAN, AFTER_BLOCK, BEFORE_BLOCK = ("hidden-span-end", "hidden-block-end", "hidden-block-start")


def attributes_in(attribute_list: str) -> dict[str, str]:
    found = [(sign, name, "".join(values)) for sign, name, *values in ATTRIBUTE.findall(attribute_list[2:])]
    attributes = {name.lower(): value for sign, name, value in found if not sign}
    classes = [name for sign, name, _ in found if sign == "."]
    return attributes | {"class": " ".join([attributes.get("class", ""), *classes])}


def hiding_mark(*, is_alone: bool, opens_block: bool) -> str:
    """A comment, since Markdown ends a block at one just where kramdown ends it at the list."""
    return f"<!--{BEFORE_BLOCK if opens_block else AFTER_BLOCK if is_alone else AFTER_SPAN}-->"


def with_marks_as_elements(markup: str) -> str:
    return re.sub(f"<!--({'|'.join(MARKS)})-->", r"<\1></\1>", markup)


def hide_marked(root: etree._Element) -> None:
    """A mark with no element of its kind right beside it hides the one that it stands in."""
    for mark in root.iter(*MARKS):
        first, second = (mark, mark.getnext()) if mark.tag == BEFORE_BLOCK else (mark.getprevious(), mark)
        beside = second if first is mark else first
        fits = beside is not None and (mark.tag == AFTER_SPAN or beside.tag in BLOCK_TAGS)
        (beside if fits and not (first.tail or "").strip() else mark.getparent()).set("hidden", "")
