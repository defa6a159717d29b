"""Runs the rules on a statement, and gives the result as a row that can be stored."""

from collections.abc import Iterator
from itertools import combinations, pairwise

from knowbase_assets.documents.model import Extent
from knowbase_assets.documents.relations.checks import CHECKS, HOLDS
from knowbase_assets.documents.relations.model import Predicate
from knowbase_assets.documents.relations.parsing.surface import Sentence
from knowbase_assets.documents.relations.statements.kinds.verbs import type_name
from knowbase_assets.documents.relations.statements.statement import Reading, Statement
from knowbase_assets.documents.relations.statements.tense import tense_of
from knowbase_assets.documents.tree import VERBAL, Word

SHARED_CLAUSE = "shared_clause"


def judge_all(reading: Reading, statements: list[Statement]) -> list[Predicate]:
    """In text order."""
    by_place = {statement.place: statement for statement in statements}
    found = [judge(by_place[place]) for place in sorted(by_place)]
    if reading.sentence.is_in_safe_mode:
        joined = {pair for predicate in found for pair in combinations(_starts(predicate), 2)}
        neighbours = _reject_neighbours(reading.words, reading.sentence)
        found += [pair for pair in neighbours if _starts(pair) not in joined]
    return found


def _starts(predicate: Predicate) -> tuple[int, ...]:
    ends = predicate.subject.char_start, predicate.object.char_start
    return tuple(sorted([*ends, *(each.char_start for each in predicate.qualifiers)]))


def judge(statement: Statement) -> Predicate:
    sentence = statement.clause.sentence
    failed = [check for check in CHECKS if check.rejects(statement)]
    subject, other = statement.ends
    spans = sorted({_span(word) for word in statement.trigger})
    links = dict.fromkeys((*statement.subject.links, *statement.complement.links))
    return Predicate(
        context_id=sentence.context_id,
        sentence_start=sentence.start,
        sentence_end=max(sentence.end, subject.char_end, other.char_end),
        subject=subject,
        object=other,
        words=[Extent(char_start=start, char_end=end) for start, end in spans],
        relation_type=statement.relation_type,
        structure="+".join([statement.form, *links]),
        checks_passed=[SHARED_CLAUSE, *(check.name for check in CHECKS if check not in failed)],
        checks_failed=[check.name for check in failed],
        rejection_reason=failed[0].reason if failed else None,
        doubts=[] if failed else [hold.__name__.upper() for hold in HOLDS if hold(statement)],
        kind=statement.kind,
        tense=tense_of(statement),
        qualifiers=statement.qualifiers,
    )


def _span(word: Word) -> tuple[int, int]:
    """A masked word spans its whole mention, so an unmasked one must too."""
    return (word.extent.start, word.extent.stop) if word.start in word.extent else (word.start, word.end)


def _reject_neighbours(words: list[Word], sentence: Sentence) -> Iterator[Predicate]:
    """Safe Mode records the pairs that it rejects: each name with the next, since all would be too many."""
    verbs = [word for word in words if word.pos in VERBAL and word.role != "aux" and not word.within]
    for first, second in pairwise(each for each in sentence.mentions if not sentence.is_open_ended(each)):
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
                checks_failed=[SHARED_CLAUSE],
                rejection_reason="NO_SHARED_CLAUSE",
                doubts=[],
            )
