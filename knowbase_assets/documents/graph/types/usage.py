"""How often each type is stated, and between which concepts."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

import pyarrow.compute as pc

from knowbase_assets.documents.graph.results import Results
from knowbase_assets.documents.graph.status import is_held_by_gate
from knowbase_assets.documents.relations.model import PROMOTION_THRESHOLD, VALUE_METHODS, EvidenceBundle
from knowbase_assets.documents.store.tables import SEMANTIC_RELATIONS, VALIDATED_BUNDLES
from knowbase_assets.project.store import Store

EXAMPLES = 3
Pair = tuple[str, str]  # of concept ids


@dataclass
class TypeUsage:
    name: str
    pairs: set[Pair] = field(default_factory=set)
    promoted: set[Pair] = field(default_factory=set)
    with_value: set[Pair] = field(default_factory=set)
    sources: set[tuple[str, bool]] = field(default_factory=set)  # a language, and whether it is a table
    found_types: set[str] = field(default_factory=set)
    examples: list[EvidenceBundle] = field(default_factory=list)

    def add(self, bundle: EvidenceBundle) -> None:
        pair = bundle.subject_concept_id, bundle.object_concept_id
        if pair not in self.pairs and len(self.examples) < EXAMPLES:
            self.examples.append(bundle)
        self.pairs.add(pair)
        if bundle.validation_status == "PROMOTED":
            self.promoted.add(pair)
        if bundle.evidence_object.extraction_method in VALUE_METHODS:
            self.with_value.add(pair)
        self.sources.add((bundle.language, bundle.kind == "table"))
        if bundle.found_type:
            self.found_types.add("^" * bundle.is_turned + bundle.found_type)

    @property
    def example(self) -> str:
        return f"{self.examples[0].subject_label} {self.name} {self.examples[0].object_label}"

    def as_record(self) -> dict[str, object]:
        return {
            "relation_type": self.name,
            "count": len(self.promoted),
            "held": len(self.pairs) - len(self.promoted),
            "renamed_from": " ".join(sorted(self.found_types)),
            "example": self.example,
            "sentence": self.examples[0].sentence,
        }


def usage_of(bundles: Iterable[EvidenceBundle]) -> dict[str, TypeUsage]:
    """By today's name, the most frequent first. What only a gate or the schema holds is counted too."""
    found: dict[str, TypeUsage] = {}
    for bundle in bundles:
        is_held = is_held_by_gate(bundle) or (bundle.schema_hold and bundle.is_promotable)
        if is_held or bundle.validation_status == "PROMOTED":
            name = bundle.relation_type_candidate
            (found.get(name) or found.setdefault(name, TypeUsage(name))).add(bundle)
    ranked = sorted(found.values(), key=lambda each: (-len(each.promoted), -len(each.pairs), each.name))
    return {each.name: each for each in ranked}


def stored_bundles(store: Store) -> Iterator[EvidenceBundle]:
    """With their final status, and without most of those that the rules stop."""
    results = Results(store)
    is_sound = pc.field("validation_status") != "REJECTED"
    if not results.corrector.corrections:  # a person may have accepted a doubted one
        is_sound &= pc.field("confidence") >= PROMOTION_THRESHOLD
    validated = set(store.keys(VALIDATED_BUNDLES))
    for key, decided in sorted(SEMANTIC_RELATIONS.all_notes(store).items()):
        rows = store.columns(VALIDATED_BUNDLES, key).filter(is_sound).to_pylist() if key in validated else []
        yield from results.with_status(list(map(EvidenceBundle.model_validate, rows)), decided)
