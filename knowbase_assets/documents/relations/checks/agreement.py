"""Weighing the readings of a sentence: a relation needs two for it, and none that rejects it."""

from itertools import combinations

from knowbase_assets.documents.relations.checks import LABEL_DOUBTS, PARSE_CHECKS, UNSURE_STRUCTURE
from knowbase_assets.documents.relations.checks.judging import judge, reject_neighbours
from knowbase_assets.documents.relations.model import Predicate
from knowbase_assets.documents.relations.parsing.surface import Sentence
from knowbase_assets.documents.relations.statements.kinds import find_statements
from knowbase_assets.documents.relations.statements.referents import Referent, find_referents, mark_links
from knowbase_assets.documents.relations.statements.statement import Place, Reading
from knowbase_assets.documents.tree import Word

VOTES_NEEDED = 2
FEWEST_ANCHORS = 2
_PLAIN_STRUCTURES = ("direct_object", "agent")

Vote = dict[Place, Predicate]  # what one reading found


class Ballot:
    """The readings of one sentence so far. One that `is_context` is read only for what a pronoun may mean."""

    def __init__(self, sentence: Sentence, *, is_context: bool = False) -> None:
        self.sentence = sentence
        self.referents: list[Referent] = []
        self._is_context = is_context
        self._votes: list[Vote] = []
        self._misreadings: list[Vote] = []
        self._neighbours: list[Predicate] = []

    def add(self, words: list[Word]) -> None:
        reading, sentence = Reading(words, self.sentence), self.sentence
        # A sentence read without a main verb was misread, and that reading gets no vote.
        is_misread = not reading.has_main_verb
        if "link" in sentence.allowed:
            mark_links(words, sentence)
            if not (is_misread or self._votes):
                self.referents = list(find_referents(reading))
        statements = [] if self._is_context else find_statements(reading)
        vote = {statement.place: judge(statement) for statement in statements}
        (self._misreadings if is_misread else self._votes).append(vote)
        if sentence.is_in_safe_mode and not self._neighbours:
            self._neighbours = list(reject_neighbours(words, sentence))

    def needs_reading(self) -> bool:
        """Until each statement is confirmed, rejected, or doubted twice."""
        count = len(self._votes) + len(self._misreadings)
        if self._is_context:
            return not self._votes and count < VOTES_NEEDED
        if count == 1 and any(self._votes):
            # What a word such as "not" rejects, or a doubt of the label holds, no other parse can mend.
            return not all(_is_final(predicate) for predicate in self._votes[0].values())
        if count < VOTES_NEEDED:
            return True
        if not self._votes:
            return count == VOTES_NEEDED and self.sentence.text.endswith((".", ":"))
        is_fruitless = not any(self._votes) and len(self.sentence.anchors) == FEWEST_ANCHORS
        places = {place for vote in self._votes for place in vote}
        return len(self._votes) < VOTES_NEEDED or is_fruitless or any(map(self._is_unsettled, places))

    def result(self) -> list[Predicate]:
        """What the first fruitful reading found, and any relation that later ones agree on."""
        first = next(filter(None, (*self._votes, *self._misreadings)), {})
        places = {place: found for vote in (*self._votes, first) for place, found in vote.items()}
        decided = {place: self._decide(place, found) for place, found in sorted(places.items())}
        kept = [predicate for place, predicate in decided.items() if place in first or predicate.is_sound]
        joined = {frozenset(pair) for predicate in kept for pair in combinations(_starts(predicate), 2)}
        return kept + [pair for pair in self._neighbours if frozenset(_starts(pair)) not in joined]

    def _versions(self, place: Place) -> list[Predicate]:
        return [vote[place] for vote in self._votes if place in vote]

    def _is_unsettled(self, place: Place) -> bool:
        versions = self._versions(place)
        if any(not PARSE_CHECKS.issuperset(version.checks_failed) for version in versions):
            return False
        is_open = any(map(_is_backing, versions)) and len(self._votes) <= VOTES_NEEDED + 1
        return is_open and not (self._is_contested(place) or self._decide(place, versions[0]).is_sound)

    def _is_contested(self, place: Place) -> bool:
        """One of the first two readings lacks it. Later ones can then bear out only the simplest statements."""
        found = self._versions(place)[0]
        describes_name = found.kind == "noun" and self.sentence.is_name(found.subject)
        is_plain = found.structure in _PLAIN_STRUCTURES and place in self._votes[0]
        is_simple = describes_name or is_plain or len(self.sentence.anchors) <= FEWEST_ANCHORS
        return not (is_simple or all(place in vote for vote in self._votes[:VOTES_NEEDED]))

    def _decide(self, place: Place, found: Predicate) -> Predicate:
        versions = self._versions(place)
        backing = [version for version in versions if _is_backing(version)]
        rejected = [version for version in versions if version.checks_failed]
        # A check that rests on one tag or one arc can be outvoted; one that rests on a word cannot.
        is_outvoted = len(rejected) == 1 < len(backing) and PARSE_CHECKS.issuperset(rejected[0].checks_failed)
        if rejected and not is_outvoted:
            return rejected[0]
        against = sum(vote[place[::-1]].is_sound for vote in self._votes if place[::-1] in vote)
        choices = backing if backing and not self._is_contested(place) else []
        for version in sorted(choices, key=lambda version: len(version.words)):
            agreeing = [other for other in backing if self._bears_out(other, version)]
            is_unsure = any(other.doubts for other in agreeing)
            needed = max(VOTES_NEEDED + 1, len(self._votes)) if is_unsure else VOTES_NEEDED
            if len(agreeing) - against >= needed:
                tenses = {other.tense for other in agreeing if other.tense}
                tense = tenses.pop() if len(tenses) == 1 else None
                return version.model_copy(update={"tense": tense, "doubts": []})
        return found.model_copy(update={"doubts": ["READINGS_DISAGREE"]}) if found.is_sound else found

    def _bears_out(self, other: Predicate, version: Predicate) -> bool:
        """Whether both have the same concepts, qualifiers and words, apart from an article read as a preposition."""
        text, articles = self.sentence.section_text, self.sentence.lexicon.plural_articles
        unshared = set(other.words).symmetric_difference(version.words)
        return (
            (other.subject.concept_id, other.object.concept_id)
            == (version.subject.concept_id, version.object.concept_id)
            and _qualifying(other) == _qualifying(version)
            and (bool(unshared) or other.structure.partition("+")[0] == version.structure.partition("+")[0])
            and all(text[word.char_start : word.char_end] in articles for word in unshared)
        )


def _qualifying(version: Predicate) -> list[range]:
    return [qualifier.span for qualifier in version.qualifiers]


def _is_final(version: Predicate) -> bool:
    return not (PARSE_CHECKS.issuperset(version.checks_failed) and LABEL_DOUBTS.isdisjoint(version.doubts))


def _is_backing(version: Predicate) -> bool:
    """An unsure structure counts, but then every reading must show it, and three at least."""
    return not version.checks_failed and version.doubts in ([], [UNSURE_STRUCTURE])


def _starts(predicate: Predicate) -> list[int]:
    ends = [predicate.subject.char_start, predicate.object.char_start]
    return ends + [qualifier.char_start for qualifier in predicate.qualifiers]
