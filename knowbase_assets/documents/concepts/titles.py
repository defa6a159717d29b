"""Names whose edges the author marked: a title in quotation marks, and the document's own title."""

import re
from collections.abc import Iterator

from knowbase_assets.documents.concepts.links import QUALIFIER
from knowbase_assets.documents.concepts.matches import Match
from knowbase_assets.documents.concepts.names import NAME_CONFIDENCE

_QUOTED = re.compile(r"""(?<![\w"])["“„]([A-ZÀ-Þ][^"“”„\n.;:]{1,60}?)[,.]?["”“](?!\w| [A-ZÀ-Þ])""")
_LONGEST_SMALL_WORD = 4
_MOST_WORDS = 8


def find_titles(text: str, document_title: str) -> Iterator[Match]:
    for match in _QUOTED.finditer(text):
        if _is_title(match[1]):
            yield Match(*match.span(1), match[1], "name", NAME_CONFIDENCE)
    title = QUALIFIER.sub("", document_title)
    if " " in title and _is_title(title):
        for match in re.finditer(rf"(?<![\w-]){re.escape(title)}(?![\w-])", text):
            yield Match(*match.span(), re.sub(r"^The ", "", title), "name", NAME_CONFIDENCE)


def _is_title(text: str) -> bool:
    words = text.split()
    has_capitals = all(not word.islower() or len(word) <= _LONGEST_SMALL_WORD for word in words)
    return has_capitals and len(words) <= _MOST_WORDS and not words[-1].islower()
