"""The subject of a table's row, and what keeps it from being one."""

import re

from knowbase_assets.documents.formats.blocks import GAP, is_sentence
from knowbase_assets.documents.languages.table_words import (
    has_own_name,
    header_words,
    is_ordinary,
    table_words,
    words_of,
)
from knowbase_assets.documents.model import BETWEEN_VALUES, Anchor
from knowbase_assets.documents.relations.tables import reasons
from knowbase_assets.documents.relations.tables.columns import Context
from knowbase_assets.documents.relations.tables.naming import CELL, anchor_of
from knowbase_assets.documents.relations.tables.orientation import IDENTIFIER
from knowbase_assets.documents.relations.tables.parts import Box
from knowbase_assets.documents.relations.tables.setting import Setting
from knowbase_assets.documents.relations.tables.shape import Record
from knowbase_assets.documents.relations.tables.values import casts_doubt, with_note

VERSION = re.compile(r"[<>=≥≤ v]*\d+(?:\.(?:\d+|x))+\+?")
LONGEST_KEY = 10  # words


class Subjects:
    """Of one part of a table."""

    def __init__(self, key_header: str, setting: Setting, context: Context) -> None:
        self._header, self._setting, self._context = key_header, setting, context

    def of(self, record: Record) -> tuple[Anchor | None, str]:
        """With a reason, or with "". None where not even a title could stand for it."""
        if not record.key.text:
            return self._topic(record)
        value = with_note(record.key)
        key = record.key.piece(0, len(record.key.text) - len(value.mark))
        subject = self.named(key)
        if key.role == "footer" or (subject.method == CELL and _is_total(key, record)):
            return subject, reasons.TOTAL
        is_marked = value.mark in self._setting.doubtful_marks or key.text.endswith("?")
        if is_marked or casts_doubt(value.note.text):
            return subject, reasons.NO_PLAIN_FACT
        is_number = key.sort == "number" or VERSION.fullmatch(key.text)
        if is_number and words_of(self._header) and not table_words().counters.is_all_of(self._header):
            subject = anchor_of(key, f"{self._header} {key.text}", CELL)
        elif not may_be_subject(value.box) or GAP in key.text:
            return subject, reasons.NO_SUBJECT
        elif self._is_local(subject):
            subject = anchor_of(key, f"{subject.label} ({self._setting.owner})", CELL)
        return subject, "" if record.is_clear else reasons.NO_SUBJECT

    def named(self, box: Box) -> Anchor:
        return self._context.naming.anchor(self._context.context_id, box)

    def needs_titles(self, subject: Anchor) -> bool:
        """Code and ordinary words say what they mean only under their titles."""
        if subject.method != CELL or subject.label.endswith(f"({self._setting.owner})"):
            return False
        is_code = IDENTIFIER.fullmatch(subject.label) or subject.label.isupper()
        return bool(is_code) or not has_own_name(subject.label, self._context.lexicon.code)

    def _topic(self, record: Record) -> tuple[Anchor | None, str]:
        topic = self._setting.topic
        shown = next((box for box in (topic, record.time, self._setting.last_title) if box.text), None)
        is_clear = topic.text and record.is_clear and GAP not in topic.text
        return self.named(shown) if shown else None, "" if is_clear else reasons.NO_SUBJECT

    def _is_local(self, key: Anchor) -> bool:
        """The field "Type" of one product is not that of another, so its label says whose it is."""
        words, header, language = table_words(), header_words(self._header), self._context.lexicon.code
        is_code = key.label.isupper() or key.label.islower()
        is_part = not words.parts.isdisjoint(words_of(header)) or (words.names.is_all_of(header) and is_code)
        if not (is_part and self._setting.owner) or key.method in ("glossary", "link"):
            return False
        return all(word.isalpha() and is_ordinary(word, language) for word in key.label.split())


def may_be_subject(box: Box) -> bool:
    is_short = len(box.text.split()) <= LONGEST_KEY and BETWEEN_VALUES not in box.text
    return box.sort == "words" and is_short and not is_sentence(box.text)


def _is_total(key: Box, record: Record) -> bool:
    """Also a line such as "Source: the register". But "Total Energies" in a row of names is a firm."""
    words, own = table_words(), re.findall(r"\w+(?:[-.]\w+)*", key.text.lower())
    if ": " in key.text and words.remarks.is_all_of(key.text.partition(": ")[0]):
        return True
    is_name = own[1:] and key.text.istitle() and any(cell.sort == "words" for cell in record.cells)
    return not is_name and not words.totals.isdisjoint(own[:1] + own[-1:])
