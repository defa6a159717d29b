"""The rows and the notes of each step from sections to bundles."""

from collections import Counter
from collections.abc import Callable
from typing import Any, NamedTuple

from knowbase_assets.documents.extraction import Extraction
from knowbase_assets.documents.graph.identity.namings import namings_of
from knowbase_assets.documents.places.fingerprints import fingerprints_of
from knowbase_assets.documents.store.document import AnyTable
from knowbase_assets.documents.store.notes import promotable_of
from knowbase_assets.documents.store.tables import (
    MENTIONS,
    PREDICATES,
    SCORES,
    SECTION_PAIRS,
    SECTIONS,
    VALIDATED_BUNDLES,
)


class Step(NamedTuple):
    attribute: str  # of `Extraction`, which computes the rows
    needs: tuple[AnyTable, ...]
    own_notes: Callable[[Extraction], dict[str, Any]] = lambda _extraction: {}


def _pair_notes(extraction: Extraction) -> dict[str, Any]:
    return {
        "pairs": len(extraction.pairs),
        "left_out": extraction.pairing.counts,
        "allowed": extraction.allowed,
    }


def _bundle_notes(extraction: Extraction) -> dict[str, Any]:
    bundles = extraction.bundles
    return {
        "promotable": promotable_of(bundles),
        "fingerprints": fingerprints_of(extraction.document, extraction.mentions, bundles),
        "namings": ""
        if extraction.from_graph
        else namings_of(extraction.document, extraction.mentions, extraction.unscored, bundles),
        "hold_reasons": Counter(each.hold_reason for each in bundles if each.hold_reason),
        "only_types": extraction.settings.gate_rule.types,
    }


STEPS: dict[AnyTable, Step] = {
    MENTIONS: Step("mentions", (SECTIONS,)),
    SECTION_PAIRS: Step("pairs", (SECTIONS, MENTIONS), _pair_notes),
    PREDICATES: Step("predicates", (SECTIONS, MENTIONS, SECTION_PAIRS)),
    SCORES: Step("scores", (SECTIONS, MENTIONS, PREDICATES)),
    VALIDATED_BUNDLES: Step("bundles", (SECTIONS, MENTIONS, PREDICATES, SCORES), _bundle_notes),
}
