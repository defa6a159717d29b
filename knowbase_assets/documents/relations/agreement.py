"""Weighing the readings of a sentence: a relation needs two for it, and none that rejects it."""

from collections import Counter

from knowbase_assets.documents.relations.checking import judge, reject_neighbours
from knowbase_assets.documents.relations.model import Predicate
from knowbase_assets.documents.relations.parsing.tree import Word
from knowbase_assets.documents.relations.statements import Statement, find_statements
from knowbase_assets.documents.relations.surface import Sentence

VOTES_NEEDED = 2
MOST_READINGS_IF_LONG = 3

Place = tuple[int, int, int]  # where the subject, the verb and the object start
Reading = dict[Place, Predicate]


class Ballot:
    """The readings of one sentence so far."""

    def __init__(self, sentence: Sentence) -> None:
        self.sentence = sentence
        self._readings: list[Reading] = []
        self._misreadings: list[Reading] = []
        self._neighbours: list[Predicate] = []
        # One check can be outvoted, since it often fails on a tag alone: a rare finite verb is taken
        # for an infinitive, and in long sentences an adjective for a noun that continues the name.
        self._weak_checks = ["intention" if sentence.is_short else "partial_name"]

    def add(self, words: list[Word]) -> None:
        reading = {_place(statement): judge(statement) for statement in find_statements(words, self.sentence)}
        # A sentence read without a main verb was misread, and that reading gets no vote.
        has_main_verb = any(word.head is None and word.heads_finite_clause for word in words)
        is_misread = not has_main_verb and (self.sentence.is_short or self.sentence.text.endswith("."))
        (self._misreadings if is_misread else self._readings).append(reading)
        self._neighbours = self._neighbours or list(reject_neighbours(words, self.sentence))

    def needs_reading(self) -> bool:
        """A long sentence is read again only to confirm a relation; a short one, until it is settled."""
        found = [(place, predicate) for reading in self._readings for place, predicate in reading.items()]
        votes = Counter(place for place, predicate in found if predicate.is_sound)
        rejected = {
            place for place, predicate in found if predicate.checks_failed not in ([], self._weak_checks)
        }
        unsettled = [place for place, _ in found if place not in rejected and votes[place] < VOTES_NEEDED]
        if self.sentence.is_short:
            return bool(unsettled) or not found
        readings_left = MOST_READINGS_IF_LONG - len(self._readings) - len(self._misreadings)
        if not self._readings:
            return readings_left >= VOTES_NEEDED
        return any(votes[place] + readings_left >= VOTES_NEEDED for place in unsettled)

    def result(self) -> list[Predicate]:
        """What the first fruitful reading found, and any relation that later ones agree on."""
        first = next(filter(None, (*self._readings, *self._misreadings)), {})
        places = {place: found for reading in (*self._readings, first) for place, found in reading.items()}
        decided = {place: self._decide(place, found) for place, found in sorted(places.items())}
        kept = [predicate for place, predicate in decided.items() if place in first or predicate.is_sound]
        joined = [{predicate.subject, predicate.object} for predicate in kept]
        return kept + [pair for pair in self._neighbours if {pair.subject, pair.object} not in joined]

    def _decide(self, place: Place, found: Predicate) -> Predicate:
        versions = [reading[place] for reading in self._readings if place in reading]
        sound = [version for version in versions if version.is_sound]
        outvoted = self._weak_checks if len(sound) >= VOTES_NEEDED else []
        if rejected := next(
            (version for version in versions if version.checks_failed not in ([], outvoted)), None
        ):
            return rejected
        against = sum(reading[place[::-1]].is_sound for reading in self._readings if place[::-1] in reading)
        for version in sorted(sound, key=lambda version: len(version.words)):
            if sum(self._bears_out(other, version) for other in sound) - against >= VOTES_NEEDED:
                return version
        return found.model_copy(update={"doubts": ["READINGS_DISAGREE"]}) if found.is_sound else found

    def _bears_out(self, other: Predicate, version: Predicate) -> bool:
        """Whether both have the same predicate words, apart from an article read as a preposition."""
        text, articles = self.sentence.section_text, self.sentence.lexicon.plural_articles
        unshared = set(other.words).symmetric_difference(version.words)
        return all(text[word.char_start : word.char_end] in articles for word in unshared)


def _place(statement: Statement) -> Place:
    subject, other = statement.ends
    return subject.char_start, statement.verb.start, other.char_start
