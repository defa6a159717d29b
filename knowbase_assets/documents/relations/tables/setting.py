"""What stands around a table: what it is about, and whether its rows are told as facts."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from knowbase_assets.documents.languages.table_words import (
    BRACKET,
    WORD,
    has_own_name,
    table_words,
    words_of,
)
from knowbase_assets.documents.model import BETWEEN_TITLES, Section, Table
from knowbase_assets.documents.relations.tables.parts import EMPTY, Box, Part, filled
from knowbase_assets.documents.relations.tables.shape import Shape
from knowbase_assets.documents.relations.tables.spellings import SCALE
from knowbase_assets.documents.relations.tables.values import LINES, casts_doubt, with_note

NUMBERING = re.compile(r"(?:\d+\.?)+ ")
SENTENCE_BREAK = re.compile(r"(?<=[.!?]) (?=[A-ZÀ-Þ])")
SEVERAL = re.compile(r" (?:and|or|vs\.?|und|et|och|ja) ")
LONGEST_TOPIC = 5  # words


class Setting(NamedTuple):
    head: str  # the titles and the header, a line each
    topic: Box  # EMPTY where no title clearly names one thing
    last_title: Box
    owner: str  # of keys that are ordinary words
    scope: Box  # qualifies numbers, and keys that are code
    is_in_doubt: bool
    doubtful_marks: set[str]


def setting_of(
    section: Section, table: Table, part: Part, shape: Shape, language: str, *, is_lead_box: bool
) -> Setting:
    """Only the infobox that leads a page can take the page's title for its name."""
    titles = _titles(section)
    every = [*titles, *part.titles]
    starts = [0, *(filled(row)[0].start for row in part.header)]
    starts += () if table.is_infobox else (box.start for box in part.titles)
    if table.is_infobox:
        own = [*titles[-1:] * table.has_caption, *(box for box in part.titles if box.role == "header")]
        name = next(iter(own or (titles if is_lead_box and not titles[1:] else [])), EMPTY)
        topic = name.piece(0, len(LINES.split(name.text)[0]))
    else:
        topic = _topic(every, shape, language)
    return Setting(
        head="\n".join(
            filter(None, dict.fromkeys(_line_at(section.text, start) for start in sorted(starts)))
        ),
        topic=topic,
        last_title=next(reversed(every), EMPTY),
        owner=_owner(every, language),
        scope=_scope(section, titles, part, language),
        # An infobox is about its subject wherever it stands, and that may be named "Never Again".
        is_in_doubt=not table.is_infobox and _is_in_doubt(table, every, shape),
        doubtful_marks=_doubtful_marks(table, shape),
    )


def _owner(titles: Sequence[Box], language: str) -> str:
    """The nearest heading if it holds a name or code, and else the document's title."""
    plain = table_words().plain_headings
    telling = [BRACKET.sub("", title.text) for title in titles if not plain.issuperset(words_of(title.text))]
    for text in (*telling[-1:], *telling[:1]):
        if re.search(r"\w[._]\w", text) or has_own_name(re.sub(r"\b[A-Z]{2,4}\b", "", text), language):
            return text
    return "".join(telling[:1]) if len("".join(telling[:1]).split()) > 1 else ""


def _line_at(text: str, offset: int) -> str:
    end = text.find("\n", offset)
    return text[text.rfind("\n", 0, offset) + 1 : end if end >= 0 else None]


def _titles(section: Section) -> list[Box]:
    """The document's title, the headings and the caption."""
    boxes, start = [], 0
    for title in section.text[: section.text.index("\n")].split(BETWEEN_TITLES):
        boxes += [Box(title, start)] if title else []
        start += len(title) + len(BETWEEN_TITLES)
    return boxes


def _is_in_doubt(table: Table, titles: Iterable[Box], shape: Shape) -> bool:
    sentences = SENTENCE_BREAK.split(table.lead_in)
    lead_ins = [each for each in sentences if table_words().pointers.is_in(each) or not each.endswith(".")]
    return any(map(casts_doubt, (*(title.text for title in titles), *lead_ins, shape.key_header)))


def _scope(section: Section, titles: Sequence[Box], part: Part, language: str) -> Box:
    """A title that gives the numbers their unit, or that names whose they are: "Vantor › Sales by region"."""
    if with_unit := [title for title in (*titles[1:], *part.titles) if SCALE.search(title.text)]:
        return with_unit[-1]
    is_owned = titles and (titles[1:] or " " in titles[0].text) and _owner(titles, language)
    return Box(section.text[: titles[-1].end]) if is_owned else EMPTY


def _doubtful_marks(table: Table, shape: Shape) -> set[str]:
    """Those such as "*" whose note, under the table or in its last rows, takes back what they mark."""
    notes = (*table.notes, *(box.text for box in shape.notes))
    return {mark[0] for note in notes if (mark := re.match(r"[*†‡]+", note)) and casts_doubt(note)}


def _topic(titles: Sequence[Box], shape: Shape, language: str) -> Box:
    """What a row "Name" gives, or else the nearest title that is more than "Overview" or "Key facts"."""
    words = table_words()
    for attribute, cell in zip(shape.attributes, shape.records[0].cells, strict=True):
        if len(shape.records) == 1 and any(words.names.is_all_of(box.text) for box in attribute.headers):
            return cell
    for title in reversed(titles):
        title = title.piece(number.end()) if (number := NUMBERING.match(title.text)) else title
        if not words.plain_headings.issuperset(words_of(title.text)):
            return _name_in(with_note(title).box, titles, language)
    return EMPTY


def _name_in(title: Box, titles: Sequence[Box], language: str) -> Box:
    """Of "Tessaly: key facts", Tessaly. Ordinary words are a name only as the one word of the document's title."""
    plain = table_words().plain_headings
    own = [word for word in re.finditer(r"[^\s:–—]+", title.text) if word[0].lower() not in plain]
    if not own:
        return EMPTY
    name = title.piece(own[0].start(), own[-1].end()) if not title.text.istitle() else title
    name = name if name.text.istitle() or has_own_name(name.text, language) else title
    words = WORD.findall(BRACKET.sub("", name.text))
    if (
        not words
        or SEVERAL.search(name.text)
        or len(words) > LONGEST_TOPIC
        or any(word.islower() and len(word) > 3 for word in words)
    ):
        return EMPTY
    is_title = (
        len(words) == 1 and titles[:1] == [title] and not table_words().plural.fullmatch(words[0].lower())
    )
    return name if has_own_name(name.text, language) or is_title else EMPTY
