"""What stands around a sentence and can take its claim back."""

import re
from bisect import bisect_right
from collections.abc import Callable

from knowbase_assets.documents.model import Section

_LEAD_IN = re.compile(r":[^\S\n]*\n")
_SHORT_SENTENCE = re.compile(r"[^\S\n]*([^.!?\n]{0,60})(?:[.!]|$)", re.MULTILINE)
_LONGEST_LEAD_IN = 200


def lead_ins(section: Section) -> Callable[[int], str]:
    """Gives, for an offset, the last sentence before it that ends a line with a colon.

    Plain text does not show where a list ends, so a lead-in holds until the next one.
    """
    ends = [match.start() + 1 for match in _LEAD_IN.finditer(section.text)]

    def lead_in_at(offset: int) -> str:
        if not (count := bisect_right(ends, offset)):
            return ""
        end = ends[count - 1]
        return re.split(r"\n|[.!?]\s(?=[A-ZÅÄÖÉ])", section.text[max(0, end - _LONGEST_LEAD_IN) : end])[-1]

    return lead_in_at


def sequel(text: str, end: int) -> str:
    """The next sentence of the paragraph, if it is short enough to be a verdict: "That is false."."""
    match = _SHORT_SENTENCE.match(text, end)
    return match.group(1) if match else ""
