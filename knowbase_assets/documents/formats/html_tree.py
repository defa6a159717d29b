"""A page's elements, nested as a browser nests them."""

import re
from collections import defaultdict

from lxml import etree

from knowbase_assets.project.errors import KnowbaseError

# The parser ends these at the first paragraph or table directly inside them, as browsers do not.
STRIKING_TAG = re.compile(r"<(/?)s(?:trike)?(?=[\s>])", re.IGNORECASE)
WRAPPER_OR_BLOCK = re.compile(
    r"<(?:(/?)(a|b|big|font|i|small|tt|u)(?=[\s>])([^<>]*+)>|(?:center|fieldset|p|table)[\s>])", re.IGNORECASE
)
LINING = "knowbase-lining"  # an element that keeps the one around it open


def parse_html(markup: str, *, source: str) -> etree._Element | None:
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    root = etree.fromstring(_lined(STRIKING_TAG.sub(r"<\1del", markup)).encode(), parser)
    if any("depth" in error.message for error in parser.error_log.filter_from_fatals()):
        raise KnowbaseError(f"{source}: elements are nested more than 2,048 deep")
    if root is not None:
        etree.strip_tags(root, LINING)
    return root


def _lined(markup: str) -> str:
    """With a lining in each inline element that holds a block."""
    opened: dict[str, list[int]] = defaultdict(list)  # where the content of each starts
    starts, last_block = [], -1
    for tag in WRAPPER_OR_BLOCK.finditer(markup):
        if not tag[2]:
            last_block = tag.start()
        elif not tag[1]:
            opened[tag[2].lower()].append(tag.end())
        elif (same := opened[tag[2].lower()]) and (start := same.pop()) <= last_block:
            starts.append(start)
    starts.sort()
    return f"<{LINING}>".join(
        markup[start:end] for start, end in zip([0, *starts], [*starts, None], strict=True)
    )
