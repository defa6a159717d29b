"""Statements that cannot both be true. In doubt there is no conflict."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Literal, Self

from pydantic import BaseModel, Field

from knowbase_assets.documents.graph.folding import WORD, fold
from knowbase_assets.documents.graph.status import parts_of, relation_of
from knowbase_assets.documents.languages.lexicon import lexicon_of
from knowbase_assets.documents.model import BETWEEN_TITLES, COMMON_METHODS
from knowbase_assets.documents.relations.model import PROMOTION_THRESHOLD, EvidenceBundle, EvidenceFragment
from knowbase_assets.documents.relations.parsing.cues import pattern_of
from knowbase_assets.documents.relations.statements.qualifiers import ADVERB
from knowbase_assets.documents.relations.tables.columns import MARKED
from knowbase_assets.documents.relations.tables.reasons import CROSSED_OUT, REJECTIONS
from knowbase_assets.documents.store.tables import SemanticRelation

ConflictKind = Literal["denied", "several_values"]
_NUMBER = re.compile(r"\d+(?:[.,' ]\d+)*")
_THOUSANDS = re.compile(r"[.,' ](?=\d{3}(?!\d))")


class Conflict(BaseModel):
    """The lists have an item for each side. Of a denied relation, the denial comes second."""

    kind: ConflictKind
    subject: str
    relation_type: str
    objects: list[str]
    document_ids: list[str]
    sentences: list[str]
    statements: list[SemanticRelation] = Field(exclude=True)

    @classmethod
    def of(cls, kind: ConflictKind, sides: list[SemanticRelation]) -> Self:
        return cls(
            kind=kind,
            subject=sides[0].subject,
            relation_type=sides[0].relation_type,
            objects=[each.object for each in sides],
            document_ids=[each.document_id for each in sides],
            sentences=[each.sentence for each in sides],
            statements=sides,
        )


def plain_denial(bundle: EvidenceBundle) -> SemanticRelation | None:
    """What a bare cross in a table denies, or a sentence that has nothing but its claim and one negation."""
    ends = (bundle.evidence_subject, bundle.evidence_object)
    if any(end.confidence < PROMOTION_THRESHOLD or _is_unnamed(bundle, end) for end in ends):
        return None
    # The negation itself is an adverb. Any other must be a neutral word.
    claim = bundle.model_copy(update={"qualifiers": [e for e in bundle.qualifiers if e.role != ADVERB]})
    is_plain = _is_bare_cross(bundle) if bundle.kind == "table" else _is_plain_negation(claim)
    return relation_of(claim) if is_plain else None


def _is_unnamed(bundle: EvidenceBundle, end: EvidenceFragment) -> bool:
    """In another document, "the service" is another service."""
    before = bundle.sentence[: max(0, (end.char_start or 0) - bundle.sentence_start)].lower().split()
    is_definite = not lexicon_of(bundle.language).definite_articles.isdisjoint(before[-1:])
    return is_definite and end.extraction_method in COMMON_METHODS


def _is_bare_cross(bundle: EvidenceBundle) -> bool:
    """A note or a footnote's mark may limit it."""
    after = bundle.sentence[(bundle.evidence_predicate[-1].char_end or 0) - bundle.sentence_start :]
    return bundle.checks_failed == [REJECTIONS[CROSSED_OUT]] and not after.partition("|")[0].strip()


def _is_plain_negation(bundle: EvidenceBundle) -> bool:
    if bundle.checks_failed != ["negation"] or not bundle.tense:
        return False
    lexicon = lexicon_of(bundle.language)
    rest, negation = _beside_the_claim(bundle), pattern_of(lexicon.plain_negations)
    if negation.match(rest):  # "No, Norvik uses Kafka"
        return False
    rest, negations = negation.subn(" ", rest)
    rest = pattern_of(lexicon.neutral_words).sub(" ", rest)
    prepositions = {each.role.lower() for each in bundle.qualifiers}
    if "time" in prepositions:
        prepositions |= lexicon.dating_prepositions
    return negations == 1 and prepositions.issuperset(re.findall(r"[^\s.,!•-]+", rest))


def _beside_the_claim(bundle: EvidenceBundle) -> str:
    taken = {at for _, span in parts_of(bundle) for at in span}
    letters = (" " if at in taken else each for at, each in enumerate(bundle.sentence, bundle.sentence_start))
    return "".join(letters).lower().replace("’", "'")


def denied(statements: Sequence[SemanticRelation], denials: Sequence[SemanticRelation]) -> Conflict | None:
    """For the statements and the plain denials of one relation."""
    stated = _each_way_once(statements)
    pairs = ([each, denial] for denial in _each_way_once(denials) for each in stated)
    return next((Conflict.of("denied", pair) for pair in pairs if _denies(*pair)), None)


def _each_way_once(rows: Sequence[SemanticRelation]) -> list[SemanticRelation]:
    """From two documents at most, so that a sentence which all documents repeat costs little."""
    ways: defaultdict[object, dict[str, SemanticRelation]] = defaultdict(dict)
    for row in rows:
        ways[row.tense, _qualifiers(row), _topic(row)].setdefault(row.document_id, row)
    return [row for by_document in ways.values() for row in list(by_document.values())[:2]]


def _denies(stated: SemanticRelation, denial: SemanticRelation) -> bool:
    return (
        stated.document_id != denial.document_id
        and (stated.tense == "past") == (denial.tense == "past")
        and _qualifiers(denial) <= _qualifiers(stated)
        and _topic(stated) == _topic(denial)
        # Each band or scope of a table has ticks of its own.
        and (stated.kind != "table" or _qualifiers(denial) == _qualifiers(stated))
    )


def _qualifiers(row: SemanticRelation) -> frozenset[tuple[str, str]]:
    return frozenset((each.role, each.value or each.concept_id or fold(each.text)) for each in row.qualifiers)


def _topic(row: SemanticRelation) -> str:
    """Where no header says what a tick means, only the table's own title can. The first title is the document's."""
    titles = re.split(f"\n|{BETWEEN_TITLES}", row.table_head.rpartition("\n")[0])
    return fold(titles[-1]) if row.relation_type == MARKED and titles[1:] else ""


def several_values(statements: Sequence[SemanticRelation]) -> Iterator[Conflict]:
    """For the statements of one subject and one type. What was so in the past may be otherwise now."""
    comparable = defaultdict(list)
    for row in statements:
        if row.object_value or row.object_method != "date":
            comparable[_sort_of_value(row), _scope(row)].append(row)
    for rows in comparable.values():
        at_one_time = (_distinct([e for e in rows if e.tense != other]) for other in ("past", "present"))
        if sides := next((each for each in at_one_time if len(each) > 1), None):
            yield Conflict.of("several_values", sides)


def _sort_of_value(row: SemanticRelation) -> str:
    """Founded in 1921 and in Oslo are no rivals, and no unit is converted into another."""
    if row.object_value:
        return "date"
    return f"number of {_NUMBER.sub('', fold(row.object)).strip()}" if _is_number(row) else "thing"


def _scope(row: SemanticRelation) -> frozenset[tuple[str, str]]:
    """Each year may have its own value, and so may each band of a table."""
    return frozenset(each for each in _qualifiers(row) if each[0] == "time" or row.kind == "table")


def _distinct(rows: Sequence[SemanticRelation]) -> list[SemanticRelation]:
    """A statement for each value, but none that another makes more exact: 1921 beside 1921-05-03."""
    firsts = {row.object_concept_id: row for row in reversed(rows)}
    by_value = {_parts_of_value(row): row for row in firsts.values()}
    values = pairwise([*sorted(by_value), ()])
    return [by_value[value] for value, following in values if following[: len(value)] != value]


def _parts_of_value(row: SemanticRelation) -> tuple[str, ...]:
    label = fold(row.object_value or row.object)
    if row.object_value or not _is_number(row):
        return tuple(WORD.findall(label))
    numbers = (_THOUSANDS.sub("", each).replace(",", ".") for each in _NUMBER.findall(label))
    return tuple(each.rstrip("0").rstrip(".") if "." in each else each for each in numbers)


def _is_number(row: SemanticRelation) -> bool:
    return row.object_method in ("amount", "number")
