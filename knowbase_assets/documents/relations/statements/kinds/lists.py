"""Statements about the items of a list: under a lead-in, after a colon, or after "such as"."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import dropwhile

from knowbase_assets.documents.model import COMMON_METHODS
from knowbase_assets.documents.relations.parsing.series import Series
from knowbase_assets.documents.relations.statements.kinds import verbs
from knowbase_assets.documents.relations.statements.kinds.nouns import IS_A
from knowbase_assets.documents.relations.statements.participants import Participant
from knowbase_assets.documents.relations.statements.phrases import phrase_words, whole_phrase
from knowbase_assets.documents.relations.statements.qualifiers import year_after
from knowbase_assets.documents.relations.statements.statement import Reading, Statement
from knowbase_assets.documents.tree import Word


def find(reading: Reading) -> Iterator[Statement]:
    for series in reading.sentence.series:
        if noun := _announcer(series, reading):
            for statement in verbs.find(reading):
                yield from _for_each_item(statement, noun, series)
            yield from _categories(noun, series, reading)


def _announcer(series: Series, reading: Reading) -> Word | None:
    """The noun that the items are instances of, or the colon where the lead-in has no object of its own."""
    earlier = [word for word in reading.words if word.start <= series.start]
    if series.placeholder:
        return next((word for word in earlier if word.mention is series.placeholder), None)
    plurals = [word for word in earlier if _is_plural_noun(word, reading)]
    if not series.is_after_colon:
        return _noun_before_marker([word for word in earlier[:-1] if word.pos != "PUNCT"], plurals)
    marks = reading.lexicon.announcing_words | reading.lexicon.small_numbers
    plurals = [word for word in plurals if not any(each.role == "acl" for each in word.ancestors())]
    marked = [word for word in plurals if any(child.text in marks for child in word.children)]
    later = [word for word in plurals if word.role != "nsubj"]
    candidates = marked or [word for word in later if len(later) == 1 and series.start - word.end < 2]
    if len(candidates) != 1:
        return None
    # In "runs several jobs, each setting up the host: disks, network" the items are the later noun's.
    rest = earlier[candidates[0].index :]
    is_far = any(word.pos == "VERB" for word in dropwhile(lambda word: word.text != ",", rest))
    return None if is_far else candidates[0]


def _noun_before_marker(earlier: list[Word], plurals: list[Word]) -> Word | None:
    last = earlier[-1] if earlier else None
    for noun in plurals:
        if last and (noun is last or (noun is last.head and not last.mention)):
            # In "books on birds, such as Y", Y may be either.
            is_nested = noun.role != "obj" and any(word in plurals for word in noun.ancestors())
            return None if is_nested or (noun.index < last.index and not last.within) else noun
    return None


def _is_plural_noun(word: Word, reading: Reading) -> bool:
    is_head = word.mention is not None or not word.within
    is_name = word.mention is not None and reading.sentence.is_name(word.mention)
    return is_head and word.is_noun and word.is_plural and not is_name


def _for_each_item(statement: Statement, noun: Word, series: Series) -> Iterator[Statement]:
    """The items take the place of the noun, or of the colon."""
    if statement.infinitive in statement.clause.lexicon.owning_verbs and statement.complement.word is noun:
        # "Has these states: idle" says which state it has, and "has idle" nothing.
        statement = replace(
            statement, relation_type=verbs.type_name(f"{statement.relation_type} {noun.lemma}")
        )
    for side, end in enumerate(statement.ends):
        is_announced = noun.start < end.char_end and end.char_start < noun.end
        for item in series.items if is_announced else ():
            ends = (item, statement.ends[1]) if side == 0 else (statement.ends[0], item)
            yield replace(statement, ends=ends, offers_choice=series.offers_choice)


def _categories(noun: Word, series: Series, reading: Reading) -> Iterator[Statement]:
    """From "databases such as Redis": Redis IS_A database. Not from "kinds of storage", which is no category."""
    sentence = reading.sentence
    if series.placeholder or noun.mention is None or noun.dependents("acl"):
        return
    in_series = [word for word in noun.subtree() if word.start >= series.start]
    announcing = [word for word in noun.children if word.text in sentence.lexicon.announcing_words]
    if any(word.index > noun.index for word in {*phrase_words(noun, sentence)} - {*in_series, *announcing}):
        return
    last_number = max((word.index for word in noun.dependents("nummod")), default=-1)
    counting = [word for word in noun.subtree() if word.index <= last_number]
    category = whole_phrase(noun, sentence, without=[*in_series, *counting, *announcing])
    host = next((clause for clause in reading.clauses if clause.verb is noun.head), None)
    clause = host if host and series.is_after_colon else reading.aside(noun, noun.start, series.end)
    participant = Participant(noun, noun.mention, noun)
    marker = sentence.section_text[series.start : series.items[0].char_start].lower().split()
    is_loose = not (series.is_after_colon or sentence.lexicon.loose_markers.isdisjoint(marker))
    for item in (each for each in series.items if not (is_loose and each.method in COMMON_METHODS)):
        yield Statement(
            form="example",
            clause=clause,
            subject=participant,
            complement=participant,
            ends=(item, category),
            trigger=[noun],
            relation_type=IS_A,
            qualifiers=list(year_after(item, clause)),
            noun=noun,
            offers_choice=series.offers_choice and series.is_after_colon,
        )
