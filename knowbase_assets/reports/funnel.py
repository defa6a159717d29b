"""Why bundles were rejected or stay unsure, with examples from the user's own documents."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from knowbase_assets.documents.graph.explaining.reasons import Reason, reason
from knowbase_assets.documents.relations.model import EvidenceBundle
from knowbase_assets.documents.store.tables import VALIDATED_BUNDLES
from knowbase_assets.project.store import Store

EXAMPLES = 3


@dataclass(frozen=True)
class ReasonRow:
    reason: Reason
    count: int
    examples: list[EvidenceBundle]


def reason_rows(store: Store, counts: Mapping[str, Mapping[str, int]]) -> list[ReasonRow]:
    """From each document's counts, the most frequent first. Only documents with a new reason are read."""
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
            reason(code), count, [examples[code][each] for each in sorted(examples[code], key=len)[:EXAMPLES]]
        )
        for code, count in total.most_common()
    ]
