"""Statements that punctuation makes about a name: dates of life in brackets, and "town, region"."""

import re
from collections.abc import Iterator
from dataclasses import replace

from knowbase_assets.documents.concepts.categories import AFTER_NAME
from knowbase_assets.documents.model import Anchor
from knowbase_assets.documents.relations.model import Qualifier
from knowbase_assets.documents.relations.parsing.anchors import anchor_at
from knowbase_assets.documents.relations.parsing.surface import Sentence
from knowbase_assets.documents.relations.statements.kinds.verbs import date_link, type_name
from knowbase_assets.documents.relations.statements.participants import Participant
from knowbase_assets.documents.relations.statements.qualifiers import as_qualifier
from knowbase_assets.documents.relations.statements.statement import Reading, Statement
from knowbase_assets.documents.tree import Word

# A shorter span after a name is more often a reign or a term of office.
LIFE_YEARS = range(25, 111)
SHORT_LIFE_YEARS = range(15, 25)  # between two days, after the name that a text opens with
_YEAR = re.compile(r"\d{4}")
_DASH = re.compile(r"\s?[–—-]\s?")
_YEARS = re.compile(r"(\d{4}) ?[–—-] ?(\d{4})")


def find(reading: Reading) -> Iterator[Statement]:
    for word in reading.words:
        if word.mention and reading.sentence.is_name(word.mention):
            yield from _regions(word, word.mention, reading)
            if word.mention.category == "person" or word.mention.char_end in reading.sentence.life_asides:
                yield from _life(word, word.mention, reading)


def _regions(word: Word, town: Anchor, reading: Reading) -> Iterator[Statement]:
    """Each place lies in the next, and so in all later ones."""
    lexicon, places = reading.lexicon, [town, *reading.sentence.regions.get(town.char_start, [])]
    for index, place in enumerate(places[:-1]):
        region, *wider = places[index + 1 :]
        statement = _statement("region", word, place, region, lexicon.place_type, reading)
        statement.qualifiers = [as_qualifier(lexicon.place_roles[0], each, reading) for each in wider]
        yield statement


def _life(word: Word, person: Anchor, reading: Reading) -> Iterator[Statement]:
    sentence, lexicon = reading.sentence, reading.lexicon
    after = AFTER_NAME.match(sentence.section_text, person.char_end, sentence.end)
    bracket = range(*after.span("inside")) if after else sentence.life_asides.get(person.char_end)
    if not bracket:
        return
    inside = [date for date in sentence.dates if date.char_start in bracket]
    dates = _life_dates(inside, bracket, sentence, opens_text=person.char_start == 0)
    for date, verb in zip(dates, (lexicon.birth_type, lexicon.death_type), strict=False):
        if _is_qualified(date, bracket, sentence):
            continue
        words = f"{verb} {date_link(date.label, lexicon)}"
        statement = _statement("life_dates", word, person, date, words, reading)
        statement.qualifiers = list(_places_after(date, bracket, statement))
        yield statement


def _is_qualified(date: Anchor, bracket: range, sentence: Sentence) -> bool:
    """As in "born before 1502" and "died probably in 1570"."""
    lexicon = sentence.lexicon
    words = sentence.section_text[bracket.start + 1 : date.char_start].split()
    last = next((word for word in reversed(words) if word not in lexicon.dating_prepositions), "")
    is_word = last.islower() and last.rstrip(".").isalpha()
    return is_word and last not in lexicon.birth_words | lexicon.death_words


def _life_dates(dates: list[Anchor], bracket: range, sentence: Sentence, *, opens_text: bool) -> list[Anchor]:
    """The birth, and the death if it is given."""
    text = sentence.section_text
    if len(dates) == 1 and (years := _YEARS.fullmatch(text, dates[0].char_start, dates[0].char_end)):
        concept = dates[0].concept_id
        dates = [anchor_at(range(*years.span(at)), years[at], "date", concept=concept) for at in (1, 2)]
    if not dates:
        return []
    words = re.split("[;,]", text[bracket.start + 1 : dates[0].char_start])[-1].split()
    opening = [word for word in words if word not in sentence.lexicon.dating_prepositions]
    if opening and opening[0] not in sentence.lexicon.birth_words:
        return []
    if len(dates) == 1:
        return dates if opening else []
    between = text[dates[0].char_end : dates[1].char_start]
    is_span = _DASH.search(between) or sentence.lexicon.death_words.intersection(between.split())
    if len(dates) > 2 or not is_span:
        return []
    first, last = (_YEAR.search(date.label) for date in dates)
    age = int(last[0]) - int(first[0]) if first and last else 0
    are_days = all(len(date.label.split()) > 2 for date in dates)
    is_introduced = opens_text and are_days and age in SHORT_LIFE_YEARS
    return dates if age in LIFE_YEARS or is_introduced or (opening and age > 0) else []


def _places_after(date: Anchor, bracket: range, statement: Statement) -> Iterator[Qualifier]:
    """As in "born 1963 in Oslo, Norway"."""
    sentence, end = statement.clause.sentence, date.char_end
    for mention in sentence.mentions:
        if mention.char_start > end and mention.char_start in bracket:
            joint = sentence.section_text[end : mention.char_start].strip(" ,")
            is_placed = joint in sentence.lexicon.place_roles or (not joint and mention.category == "place")
            if not (is_placed and sentence.is_name(mention)):
                return
            yield as_qualifier(sentence.lexicon.place_roles[0], mention, statement.clause)
            end = mention.char_end


def _statement(
    form: str, host: Word, first: Anchor, second: Anchor, words: str, reading: Reading
) -> Statement:
    """The parser never saw these words, so each stands in the tree where its host does."""
    text = reading.sentence.section_text
    ends = [replace(host, start=each.char_start, end=each.char_end, mention=each) for each in (first, second)]
    mark = len(text[: second.char_start].rstrip()) - 1
    start = max(text.rfind(" ", first.char_end, mark) + 1, first.char_end) if text[mark].isalpha() else mark
    return Statement(
        form=form,
        clause=reading.aside(host, first.char_start, second.char_end),
        subject=Participant(ends[0], first, ends[0]),
        complement=Participant(ends[1], second, ends[1]),
        ends=(first, second),
        trigger=[replace(host, start=start, end=mark + 1)],
        relation_type=type_name(words),
    )
