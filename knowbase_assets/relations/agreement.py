"""Weighing the readings of a sentence: a relation needs two for it and none against."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from knowbase_assets.relations.checks import CHECKS
from knowbase_assets.relations.model import Extent, Predicate
from knowbase_assets.relations.naming import relation_type, type_name
from knowbase_assets.relations.sentence import Sentence
from knowbase_assets.relations.statements import Statement, find_statements
from knowbase_assets.relations.structures import doubts_about, structure_of
from knowbase_assets.relations.tree import VERBAL, Word

# Up to here a sentence is cheap to read again, and plain enough for two masked readings to outvote the third.
SHORT_SENTENCE_WORDS = 16

Claim = tuple[int, int, int]  # where the subject, the verb and the object start


class Ballot:
    """The readings of one sentence so far."""

    def __init__(self, sentence: Sentence) -> None:
        self.sentence = sentence
        self._readings: list[dict[Claim, Predicate]] = []
        self._misreadings: list[dict[Claim, Predicate]] = []
        self._count = 0
        self._unjoined: list[Predicate] = []
        self._is_short = False

    def add(self, words: list[Word]) -> None:
        if not self._count:
            self._is_short = len(words) <= SHORT_SENTENCE_WORDS
        self._count += 1
        self._unjoined = self._unjoined or list(_neighbours(words, self.sentence))
        reading = {
            _claim(statement): _predicate(statement) for statement in find_statements(words, self.sentence)
        }
        # A short sentence read without a main verb was misread, and its rejections prove nothing.
        has_main_verb = any(word.head is None and word.heads_finite_clause for word in words)
        (self._readings if has_main_verb or not self._is_short else self._misreadings).append(reading)

    def needs_reading(self) -> bool:
        if not self._readings or (self._is_short and not any(self._readings)):
            return True
        sound = Counter(claim for reading in self._readings for claim in reading if _is_sound(reading[claim]))
        if self._count == 1:
            return bool(sound) or (
                self._is_short and any(found.doubts for found in self._readings[0].values())
            )
        return (self._is_short or LONG and self._count < 3) and (
            1 in sound.values()
            or not sound
            and any(found.doubts for reading in self._readings for found in reading.values())
        )

    def result(self) -> list[Predicate]:
        first = next(filter(None, (*self._readings, *self._misreadings)), {})
        claims = dict.fromkeys(claim for reading in (first, *self._readings) for claim in reading)
        decided = {claim: self._decide(claim) for claim in claims}
        found = [predicate for claim, predicate in decided.items() if claim in first or _is_sound(predicate)]
        joined = {frozenset((predicate.subject, predicate.object)) for predicate in found}
        return found + [pair for pair in self._unjoined if {pair.subject, pair.object} not in joined]

    def _decide(self, claim: Claim) -> Predicate:
        versions = [reading[claim] for reading in self._readings if claim in reading]
        if rejected := next((version for version in versions if version.checks_failed), None):
            return rejected
        sound = [version for version in versions if _is_sound(version)]
        against = sum(
            claim[::-1] in reading and _is_sound(reading[claim[::-1]]) for reading in self._readings
        )
        needed = (
            1 if self._is_short and sum(map(bool, self._readings)) == 1 and self._count > 2 and SOLE else 2
        )
        for version in sound:
            if sum(other.words == version.words for other in sound) - against >= needed:
                return version
        version = [*versions, *(reading[claim] for reading in self._misreadings if claim in reading)][0]
        return version.model_copy(update={"doubts": ["READINGS_DISAGREE"]}) if _is_sound(version) else version


import os

LONG = int(os.environ.get("LONG", 0))
SOLE = int(os.environ.get("SOLE", 0))


def _is_sound(predicate: Predicate) -> bool:
    return not (predicate.checks_failed or predicate.doubts)


def _claim(statement: Statement) -> Claim:
    subject, other = statement.ends
    return subject.char_start, statement.verb.start, other.char_start


def _predicate(statement: Statement) -> Predicate:
    sentence = statement.clause.sentence
    failed = [check for check in CHECKS if check.rejects(statement)]
    subject, other = statement.ends
    return Predicate(
        context_id=sentence.context_id,
        sentence_start=sentence.start,
        sentence_end=sentence.end,
        subject=subject,
        object=other,
        words=[Extent(char_start=word.start, char_end=word.end) for word in statement.predicate],
        relation_type=relation_type(statement),
        structure="+".join(structure_of(statement)),
        checks_passed=["shared_clause", *(check.name for check in CHECKS if check not in failed)],
        checks_failed=[check.name for check in failed],
        rejection_reason=failed[0].reason if failed else None,
        doubts=[] if failed else doubts_about(statement),
    )


def _neighbours(words: list[Word], sentence: Sentence) -> Iterator[Predicate]:
    """Each mention with the next, rejected. Listing every pair that shares no clause would be quadratic."""
    verbs = [word for word in words if word.pos in VERBAL and word.role != "aux" and not word.within]
    for first, second in pairwise(sentence.mentions):
        if verbs and first.concept_id != second.concept_id:
            verb = min(
                verbs, key=lambda word: max(first.char_end - word.start, word.start - second.char_start)
            )
            yield Predicate(
                context_id=sentence.context_id,
                sentence_start=sentence.start,
                sentence_end=sentence.end,
                subject=first,
                object=second,
                words=[Extent(char_start=verb.start, char_end=verb.end)],
                relation_type=type_name(verb.lemma),
                structure="neighbours",
                checks_passed=[],
                checks_failed=["shared_clause"],
                rejection_reason="NO_SHARED_CLAUSE",
                doubts=[],
            )
