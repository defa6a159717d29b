"""A paragraph while it is written, and what the type of its words says about them."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from enum import StrEnum
from io import StringIO

from knowbase_assets.documents.formats.admonitions import LABELS
from knowbase_assets.documents.formats.blocks import GAP, SENTENCE_END, Block, Edit, left_out
from knowbase_assets.documents.formats.gaps import REACH, mark_for, settle_gaps
from knowbase_assets.documents.formats.scripts import RAISED, lowered, raised
from knowbase_assets.documents.languages.lexicon import LEGAL_FORMS, in_any_language
from knowbase_assets.documents.model import Link

BOLD_OPENING = re.compile(r".{0,100}[^\W_]")
WORD = re.compile(r"[^\W_]+")
THREE_WORDS = re.compile(r"\S\s+[^\W\d_]\S*\s+\S*\w")
CLAUSE = re.compile(r"[A-ZÀ-Þ]\w*+(?: [A-ZÀ-Þ]\w*+)*+(?: [a-zß-ÿ]++)++ [A-ZÀ-Þ\d][\w ,]*")  # by its capitals
COMMAND_SIGN = re.compile(r"[<=\[]| -\w| --")
NEXT_WORD = re.compile(r"\s+([^\W_]+)")
SMALL_PRINT = re.compile(r"(?<![^\s(])[^\W\d_]{2,}\s+[^\W\d_]{2}")


class Face(StrEnum):
    BOLD = "bold"
    CODE = "code"
    RAISED = "raised"
    LOWERED = "lowered"


FACE_OF_SCRIPT = {"superscript": Face.RAISED, "subscript": Face.LOWERED}
FACE_OF_TAG = {
    **dict.fromkeys(("b", "strong"), Face.BOLD),
    **dict.fromkeys(("code", "kbd", "samp", "tt"), Face.CODE),
    "sup": Face.RAISED,
    "sub": Face.LOWERED,
}


class Draft:
    def __init__(self) -> None:
        self._text = StringIO(newline="")  # adding to a string would copy it each time
        self.spans: dict[Face, list[tuple[int, int]]] = defaultdict(list)
        self.links: list[Link] = []
        self.last_sign = ""  # the last character other than a space

    def __len__(self) -> int:
        return self._text.tell()

    def write(self, text: str, faces: Collection[Face] = ()) -> None:
        start = len(self)
        self._text.write(text)
        if not (words := text.strip()):
            return
        self.last_sign = words[-1]
        for face in faces:
            spans, first = self.spans[face], start + text.index(words[0])
            end = first + len(words)
            # Writers split what has one face into several runs.
            if spans and first - spans[-1][1] < REACH and not self.between(spans[-1][1], first).strip():
                first = spans.pop()[0]
            spans.append((first, end))

    def between(self, start: int, end: int | None = None) -> str:
        length, start = len(self), max(0, start)
        self._text.seek(start)
        text = self._text.read(-1 if end is None else end - start)
        self._text.seek(length)
        return text

    def cut(self, length: int) -> None:
        self._text.seek(self._text.truncate(length))
        self.last_sign = self.between(length - REACH).rstrip()[-1:]
        while self.links and self.links[-1].char_end > length:
            self.links.pop()
        for spans in self.spans.values():
            while spans and spans[-1][1] > length:
                spans.pop()

    def finish(self, *, heading_level: int = 0) -> tuple[list[Block], Block]:
        """The paragraph, after what was taken out of it: a label that opens it, and the count of its samples."""
        text = self._text.getvalue()
        block = Block(text, heading_level, links=self.links)
        edits, taken = list(self._scripts(text)), []
        for start, end in () if heading_level else self.spans[Face.CODE]:
            if _is_sample(*_in_context(text, start, end)):
                edits.append((start, end, mark_for(text[start:end])))
                taken.append(left_out("code", text[start:end]))
        for start, end in () if heading_level else self.spans[Face.BOLD][:1]:
            word = following[1] if (following := NEXT_WORD.match(text, end)) else ""
            is_opening = not any(map(str.isalnum, text[:start])) and BOLD_OPENING.fullmatch(text, start, end)
            if not (is_opening and word[:1].isupper()):
                continue
            if _is_label(words := WORD.findall(text, start, end), word):
                edits.append((0, end, ""))
                taken.append(Block(text[:end]))
            elif words[1:] and words[-1].istitle() and word.istitle() and word not in LEGAL_FORMS:
                edits.append((end, end, f" {GAP}"))  # one name or two
        if edits:
            block.replace(_outermost(edits))
        settle_gaps(block)
        return taken, block

    def _scripts(self, text: str) -> Iterator[Edit]:
        for start, end in self.spans[Face.LOWERED]:
            yield start, end, lowered(text[start - 1 : start], text[start:end])
        for start, end in self.spans[Face.RAISED]:
            before, script, after = _in_context(text, start, end)
            host = before.rstrip()
            if script[0] == "[" or (not host and len(script) < 3):
                yield start, end, ""
            elif after[:1] in ("/", "⁄") and script.isdigit():  # a fraction
                yield start, end, GAP
            elif host != before and after[:1].isalpha() and script.isdigit():  # "¹⁴C"
                yield start, end, script.translate(RAISED)
            elif host and not SMALL_PRINT.search(script):
                yield start - len(before) + len(host), end, raised(host[-20:], script)


def _in_context(text: str, start: int, end: int) -> tuple[str, str, str]:
    return text[max(0, start - REACH) : start], text[start:end], text[end : end + REACH]


def _outermost(edits: list[Edit]) -> list[Edit]:
    kept: list[Edit] = []
    for edit in sorted(edits, key=lambda edit: (edit[0], -edit[1])):
        if not kept or kept[-1][1] <= edit[0]:
            kept.append(edit)
    return kept


def _is_sample(before: str, code: str, after: str) -> bool:
    """Whether code is a whole sentence, which the author shows and does not state."""
    if not THREE_WORDS.search(code):
        return False
    if CLAUSE.fullmatch(code) or re.search(r"""\w[.!?]["”»]?$""", code[-3:]):
        return True
    if COMMAND_SIGN.search(code):
        return False
    before, after = before.rstrip(' ("“„«'), after.lstrip(')"”“»')
    opens = not before.strip() or before.endswith(":") or SENTENCE_END.search(before)
    has_stop = after[:1] in (".", "!", "?")
    # Without a stop, words that all have one case are more likely a command or a message's name.
    is_worded = has_stop or (not code.islower() and any(map(str.islower, code.split())))
    return bool(opens) and (has_stop or not after.strip()) and is_worded


def _is_label(bold_words: list[str], following: str) -> bool:
    """As in "**Use Flink** Kafka feeds it". Other bold words may be the start of a name or a sentence."""
    first, last = bold_words[0].lower(), bold_words[-1].lower()
    is_command = not in_any_language("label_commands").isdisjoint((first, last))
    return is_command or following in bold_words or (len(bold_words) == 1 and first in LABELS)
