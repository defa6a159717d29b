"""The tags of site generators: Hugo's shortcodes, Liquid's tags and MDX's components and expressions."""

import re
from collections import defaultdict
from dataclasses import dataclass
from html import escape

from knowbase_assets.documents.formats.admonitions import LABELS

UNKNOWN = "\ue000"  # a gap, in a form that Markdown cannot take for a link
_PARAGRAPH_END = "&#32;<hr>"  # after a space, since a tag that starts a line would turn Markdown off

# Names are compared in lower case, without hyphens and underscores.
COMMENTS = {"comment", "comments", "hidden", "todo", "head", "script", "style"}
EXHIBITS = {
    *("highlight", "code", "codeblock", "codesample", "codenew", "pre", "mermaid", "katex", "math", "gist"),
    *("figure", "image", "img", "picture", "video", "youtube", "vimeo", "table", "filetree", "terminal"),
}
WORDLESS = {"anchor", "assign", "icon", "octicon", "raw", "toc"}
STYLES = {"abbr", "b", "button", "em", "i", "kbd", "link", "mark", "nobr", "span", "strong", "term"}
NOTES = {*LABELS, "admonition", "alert", "aside", "callout", "notice", "pageinfo"}
CONTAINERS = {"accordion", "card", "cardgrid", "details", "step", "steps", "tab", "tabitem", "tabs"}
QUOTATIONS = {"blockquote", "pullquote", "quote"}
TOOLTIP = re.compile(r".*tooltip|gloss(?:ary)?(?:term)?")
SHOWN_ARGUMENTS = ("text", "label", "term", "term_id")


def _braces(depth: int) -> str:
    inner = f"|{_braces(depth - 1)}" if depth else ""
    return rf"\{{(?:[^{{}}]++{inner})*+\}}"


# No pattern reads past the next opening of its own kind, so unclosed ones take linear time.
_COMMON = (
    r"(?P<literal>(?P<fence>(?<!`)`{3,}+(?=[^`\n]*$)|(?<!~)~{3,}+)(?:.*?^[ \t>]*(?P=fence)[`~]*[ \t]*$|.*)"
    r"|\\[{<`]|(?<!`)(?P<ticks>`{1,3}+)(?!\{\{[<%])(?:[^`\n]|\n(?!\n)|(?!(?P=ticks))`)++(?P=ticks)"
    r"|<!--(?:(?!<!--).)*?-->)"
    r"|(?P<unseen>\{\{?-? ?/\*(?:(?!/\*).)*?\*/ ?-?\}\}?|\{#[\w-]+\}|\{# [^{}]*#\}|\{: ?[.#\w][^{}\n]*\}"
    r"|\{%-? *#[^{}]*%\})"
    r"|\{\{[<%]\s*+(?P<shortcode>(?:(?!\{\{[<%]).)*?)[>%]\}\}"
    r"|\{%-?\s*+(?P<liquid>(?:(?!\{%).)*?)%\}"
)
MARKDOWN_TAG = re.compile(rf"{_COMMON}|\{{\{{[^{{}}\n]*\}}\}}", re.DOTALL | re.MULTILINE)
MDX_TAG = re.compile(
    rf"""{_COMMON}|<(?P<component>/?(?:[A-Z][\w.]*+(?=[\s/>])(?:[^<>{{"']|"[^"]*"|'[^']*'|{_braces(6)})*+)?)>"""
    # A statement goes on over an empty line if what follows is indented or closes a bracket.
    r"|(?:\A\n?|(?<=\n\n))\n?(?P<statement>(?:import|export) (?:[^\n]|\n(?!\n)|\n++[ \t})\]])*+)"
    rf"|{_braces(6)}",
    re.DOTALL | re.MULTILINE,
)
NAME = re.compile(r"(/\s*)?([\w./-]*\w)?")
ARGUMENT = re.compile(r"""(?<![\w-])([\w-]+)=(?:"([^"]*)"|'([^']*)'|([\w-]+))""")
STRING_EXPRESSION = re.compile(r"""\{\s*(["'])([^"'\\\n]*)\1\s*\}""")
LINE_PREFIX = re.compile(r"[\s>]*(?:(?:[-*+]|\d+[.)])\s+)?")
OPEN_LINE = re.compile(r"[\s>]*+(?![#<{|]).*[\w,)*][`_]?\s*")
LONGEST_LINE = 2000


@dataclass
class _Tag:
    match: re.Match[str]
    name: str = ""
    closes: bool = False
    partner: "_Tag | None" = None


def without_site_tags(source: str, *, is_mdx: bool) -> str:
    """Markdown in which each tag has given way to its words, to a gap or to nothing."""
    pieces, position = [], 0
    for tag in _paired([_tag(match) for match in (MDX_TAG if is_mdx else MARKDOWN_TAG).finditer(source)]):
        if tag.match.start() < position:
            continue
        last = tag.partner if tag.partner and not tag.closes and tag.name in COMMENTS | EXHIBITS else tag
        pieces += [source[position : tag.match.start()], _stand_in(tag, last, source)]
        position = last.match.end()
    return "".join([*pieces, source[position:]])


def _tag(match: re.Match[str]) -> _Tag:
    groups = match.groupdict()
    body = groups["shortcode"] or groups["liquid"] or groups.get("component") or ""
    slash, name = NAME.findall(body)[0]
    if groups.get("component") is not None:
        name = name or "fragment"
    name = re.sub("[-_]", "", name.lower())
    if groups["liquid"] and name.startswith("end"):
        return _Tag(match, name.removeprefix("end"), closes=True)
    return _Tag(match, name, closes=bool(slash))


def _paired(tags: list[_Tag]) -> list[_Tag]:
    open_tags: dict[str, list[_Tag]] = defaultdict(list)
    for tag in tags:
        if tag.closes and open_tags[tag.name]:
            tag.partner = open_tags[tag.name].pop()
            tag.partner.partner = tag
        elif tag.name and not tag.closes and not tag.match[0].rstrip(">%} ").endswith("/"):
            open_tags[tag.name].append(tag)
    return tags


def _stand_in(tag: _Tag, last: _Tag, source: str) -> str:
    """For all from the start of `tag` to the end of `last`."""
    if tag.match["literal"]:
        return tag.match[0]
    if tag.match.lastgroup == "statement":
        return ""
    if string := STRING_EXPRESSION.fullmatch(tag.match[0]):
        return escape(string[2])
    if (TOOLTIP.fullmatch(tag.name) or tag.name in STYLES) and (tag.partner or _shown_words(tag)):
        return "" if tag.partner else _shown_words(tag)
    place = _Place(source, tag.match.start(), last.match.end())
    if tag.match["unseen"] or tag.name in COMMENTS | WORDLESS:
        # An empty line would cut the sentence around it in two.
        return "&#32;" if place.is_alone and place.follows_open_line and place.precedes_word else ""
    if tag.partner and tag.name in QUOTATIONS:
        return "&#32;</blockquote>" if tag.closes else "&#32;<blockquote>"
    if tag.name in NOTES or (tag.partner and last is tag and _wraps_paragraphs(tag, tag.partner, source)):
        return "" if place.is_alone else _PARAGRAPH_END
    if place.is_alone and (tag.name in EXHIBITS or not place.is_in_sentence):
        # The letters of what it wraps are kept only to be counted as left out.
        return f"<pre>{''.join(filter(str.isalnum, source[tag.match.end() : last.match.start()]))}</pre>"
    return "" if tag.closes and not tag.match["liquid"] else UNKNOWN


def _shown_words(tag: _Tag) -> str:
    arguments = {name: "".join(values) for name, *values in ARGUMENT.findall(tag.match[0])}
    name = next((name for name in SHOWN_ARGUMENTS if arguments.get(name)), "")
    words = " ".join(arguments.get(name, "").split())
    return words.replace("-", " ") if name == "term_id" else words


def _wraps_paragraphs(tag: _Tag, partner: _Tag, source: str) -> bool:
    opener, closer = (partner, tag) if tag.closes else (tag, partner)
    place = _Place(source, opener.match.start(), closer.match.end())
    return tag.name in CONTAINERS or (place.is_alone and not place.is_in_sentence)


class _Place:
    """What stands around a stretch of the source."""

    def __init__(self, source: str, start: int, end: int) -> None:
        *_, above, before = ["", *source[max(0, start - LONGEST_LINE) : start].rsplit("\n", 2)]
        after, below, *_ = [*source[end : end + LONGEST_LINE].split("\n", 2), ""]
        self.is_alone = bool(LINE_PREFIX.fullmatch(before)) and not after.strip()
        self.follows_open_line = not before.strip(" \t>") and bool(OPEN_LINE.fullmatch(above))
        self.precedes_word = below.lstrip()[:1].isalnum()
        self.is_in_sentence = self.follows_open_line or below.lstrip()[:1].islower()
