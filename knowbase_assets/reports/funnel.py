"""Why bundles were rejected or stay unsure, with examples from the user's own documents."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from knowbase_assets.documents.graph.explaining.reasons import Reason, is_claim, reason
from knowbase_assets.documents.graph.promotion import relation_of
from knowbase_assets.documents.relations.model import EvidenceBundle
from knowbase_assets.documents.store.tables import SEMANTIC_RELATIONS, VALIDATED_BUNDLES
from knowbase_assets.project.store import Store
from knowbase_assets.reports.relations import Piece, marked_sentence

EXAMPLES = 3


@dataclass(frozen=True)
class ReasonRow:
    reason: Reason
    count: int
    examples: list[list[Piece]]


def rejection_rows(store: Store) -> list[ReasonRow]:
    decided = SEMANTIC_RELATIONS.all_notes(store)
    return _rows(store, {key: notes.result.rejection_reasons for key, notes in decided.items()})


def doubt_rows(store: Store) -> list[ReasonRow]:
    validated = VALIDATED_BUNDLES.all_notes(store)
    return _rows(store, {key: notes.hold_reasons for key, notes in validated.items()})


def _rows(store: Store, counts: Mapping[str, Mapping[str, int]]) -> list[ReasonRow]:
    """The most frequent first. Only documents with a new reason are read."""
    total = Counter[str]()
    examples: dict[str, dict[str, EvidenceBundle]] = {}  # by reason and sentence
    for key, reasons in counts.items():
        total.update(reasons)
        new = {code: examples.setdefault(code, {}) for code in reasons.keys() - examples.keys()}
        for bundle in store.rows(VALIDATED_BUNDLES, key) if new else []:
            if (code := bundle.rejection_reason or bundle.hold_reason) in new:
                new[code].setdefault(bundle.sentence, bundle)
    return [
        ReasonRow(
            reason(code),
            count,
            [_marked(examples[code][sentence]) for sentence in sorted(examples[code], key=len)[:EXAMPLES]],
        )
        for code, count in total.most_common()
    ]


def _marked(bundle: EvidenceBundle) -> list[Piece]:
    """Only the concepts, where the sentence does not put them together with this verb."""
    pieces = marked_sentence(relation_of(bundle))
    return [(words, "" if role == "predicate" and not is_claim(bundle) else role) for words, role in pieces]
