"""What stands around a table: what it is about, and whether its rows are told as facts."""

import re
from collections.abc import Iterable, Sequence

from knowbase_assets.documents.model import BETWEEN_TITLES, Section, Table
from knowbase_assets.documents.relations.tables.parts import EMPTY, Box, Part
from knowbase_assets.documents.relations.tables.shape import Shape
from knowbase_assets.documents.relations.tables.values import LINES, casts_doubt, with_note
from knowbase_assets.documents.relations.tables.words import (
    BRACKET,
    WORD,
    has_own_name,
    table_words,
    words_of,
)

NUMBERING = re.compile(r"(?:\d+\.?)+ ")
LAST_SENTENCE = re.compile(r"(?:^|(?<=[.!?] ))(?:(?![.!?] [A-ZÀ-Þ]).)*$")
LONGEST_TOPIC = 5  # words


def titles_of(section: Section) -> list[Box]:
    """The document's title, the headings and the caption."""
    boxes, start = [], 0
    for title in section.text[: section.text.index("\n")].split(BETWEEN_TITLES):
        boxes += [Box(title, start)] if title else []
        start += len(title) + len(BETWEEN_TITLES)
    return boxes


def is_in_doubt(table: Table, titles: Iterable[Box], shape: Shape) -> bool:
    """An infobox is about its subject wherever it stands, and that may be named "Never Again"."""
    if table.is_infobox:
        return False
    lead_in = match[0] if (match := LAST_SENTENCE.search(table.lead_in)) else ""
    return any(map(casts_doubt, (*(title.text for title in titles), lead_in, shape.key_header)))


def doubtful_marks(table: Table, shape: Shape) -> set[str]:
    """Those such as "*" whose note, under the table or in its last rows, takes back what they mark."""
    notes = (*table.notes, *(box.text for box in shape.notes))
    return {mark[0] for note in notes if (mark := re.match(r"[*†‡]+", note)) and casts_doubt(note)}


def topic_of(section: Section, table: Table, part: Part, shape: Shape, language: str) -> Box:
    """EMPTY where no title clearly names one thing."""
    titles, words = titles_of(section), table_words()
    for attribute, cell in zip(shape.attributes, shape.records[0].cells, strict=True):
        is_name = len(shape.records) == 1 and words.names.is_all_of(attribute.headers[-1].text)
        if is_name and not table.is_infobox:
            return cell
    if table.is_infobox:
        own = [*titles[-1:] * table.has_caption, *(box for box in part.titles if box.role == "header")]
        name = next(iter(own or ([] if section.path[1:] or titles[1:] else titles)), EMPTY)
        return name.piece(0, len(LINES.split(name.text)[0]))
    for title in reversed([*titles, *part.titles]):
        title = title.piece(number.end()) if (number := NUMBERING.match(title.text)) else title
        if not words.plain_headings.issuperset(words_of(title.text)):
            return _name_in(with_note(title).box, titles, language)
    return EMPTY


def _name_in(title: Box, titles: Sequence[Box], language: str) -> Box:
    """Of "Tessaly: key facts", Tessaly. Ordinary words are a name only as the one word of the document's title."""
    plain = table_words().plain_headings
    own = [word for word in re.finditer(r"[^\s:–—]+", title.text) if word[0].lower() not in plain]
    name = title.piece(own[0].start(), own[-1].end()) if not title.text.istitle() else title
    name = name if name.text.istitle() or has_own_name(name.text, language) else title
    words = WORD.findall(BRACKET.sub("", name.text))
    if not words or len(words) > LONGEST_TOPIC or any(word.islower() and len(word) > 3 for word in words):
        return EMPTY
    is_title = (
        len(words) == 1 and titles[:1] == [title] and not table_words().plural.fullmatch(words[0].lower())
    )
    return name if has_own_name(name.text, language) or is_title else EMPTY
