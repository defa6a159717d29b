"""The corpus in figures, read from the tables' notes, and the criteria that they should meet."""

from collections import Counter
from dataclasses import dataclass, field

from knowbase_assets.documents.formats.coverage import Coverage
from knowbase_assets.documents.store.document import StoredDocument
from knowbase_assets.documents.store.failures import read_failures
from knowbase_assets.documents.store.tables import (
    SECTION_PAIRS,
    SECTIONS,
    SEMANTIC_RELATIONS,
    VALIDATED_BUNDLES,
)
from knowbase_assets.project.folder import Project
from knowbase_assets.project.identifiers import content_id
from knowbase_assets.project.store import Store
from knowbase_assets.quality.labels import ALL_DOCUMENTS, CLOSURES, read_relation_labels

LEAST_RELATIONS = 5
LEAST_REJECTED_PERCENT_SAFE = 60
# The checks reject about half of the statements in ordinary prose, and under a third in a plain history.
LEAST_REJECTED_PERCENT_FULL = 25


@dataclass
class CorpusSummary:
    documents: int = 0
    pairs: int = 0
    bundles: int = 0
    bundles_in_safe_mode: int = 0
    in_tables: int = 0  # bundles
    rejected_in_tables: int = 0
    promoted: int = 0
    held: int = 0  # by the gate
    rejected: int = 0
    rejection_reasons: Counter[str] = field(default_factory=Counter)
    left_out: Counter[str] = field(default_factory=Counter)  # what never became a pair
    without_section: int = 0  # bundles whose fragments are not in one stored section
    without_reason: int = 0  # rejections whose stored bundle, with its reason, is gone
    relation_ids: set[str] = field(default_factory=set)
    gate_names: set[str] = field(default_factory=set)

    @property
    def unsure(self) -> int:
        """Not rejected, but doubted or unlikely."""
        return self.bundles - self.promoted - self.held - self.rejected


@dataclass(frozen=True)
class Criterion:
    met: bool
    finding: str


def summarize(store: Store) -> CorpusSummary:
    summary = CorpusSummary()
    for stored in StoredDocument.all(
        store, [SECTIONS, SECTION_PAIRS, VALIDATED_BUNDLES, SEMANTIC_RELATIONS]
    ).values():
        if VALIDATED_BUNDLES in stored:
            summary.gate_names.update(stored[VALIDATED_BUNDLES].gate_names)
        if SEMANTIC_RELATIONS not in stored:
            continue
        notes = stored[SEMANTIC_RELATIONS]
        summary.documents += 1
        summary.pairs += notes.result.pairs_found
        summary.bundles += notes.result.bundles_created
        summary.in_tables += notes.in_tables
        summary.rejected_in_tables += notes.rejected_in_tables
        summary.promoted += notes.result.bundles_promoted
        summary.rejected += notes.result.bundles_rejected
        summary.rejection_reasons.update(notes.result.rejection_reasons)
        summary.held += len(notes.held)
        has_text = stored.is_made_from(SEMANTIC_RELATIONS, SECTIONS)
        has_bundles = stored.is_made_from(SEMANTIC_RELATIONS, VALIDATED_BUNDLES)
        summary.without_section += notes.across_sections if has_text else notes.result.bundles_created
        summary.without_reason += 0 if has_bundles else notes.result.bundles_rejected
        summary.relation_ids.update(notes.relation_ids)
        if SECTION_PAIRS in stored:
            paired = stored[SECTION_PAIRS]
            summary.left_out.update(paired.left_out)
            summary.bundles_in_safe_mode += notes.result.bundles_created if paired.verbs_only else 0
    return summary


def coverages(store: Store) -> dict[str, Coverage]:
    """By document id, the least read first."""
    found = [
        (notes.document_id, notes.coverage) for notes in SECTIONS.all_notes(store).values() if notes.coverage
    ]
    return dict(sorted(found, key=lambda each: (each[1].share, each[0])))


def enough_relations(summary: CorpusSummary) -> Criterion:
    """At least 5 relations are promoted."""
    count = len(summary.relation_ids)
    return Criterion(count >= LEAST_RELATIONS, f"Relations promoted: {count}.")


def most_bundles_rejected(summary: CorpusSummary) -> Criterion:
    """As in ordinary prose, at least 25% of bundles are rejected, and 60% in Safe Mode."""
    bundles, rejected = summary.bundles - summary.in_tables, summary.rejected - summary.rejected_in_tables
    safe, full = summary.bundles_in_safe_mode, bundles - summary.bundles_in_safe_mode
    met = 100 * rejected >= LEAST_REJECTED_PERCENT_SAFE * safe + LEAST_REJECTED_PERCENT_FULL * full
    scope = " outside tables" if summary.in_tables else ""
    return Criterion(met, f"{rejected} of {bundles} bundles{scope} are rejected.")


def fragments_share_a_section(summary: CorpusSummary) -> Criterion:
    """A bundle's subject, predicate and object stand in one stored section."""
    return _none_of(summary.without_section, "Bundles without their section")


def rejections_have_reasons(summary: CorpusSummary) -> Criterion:
    """Every rejected bundle is stored with its reason."""
    return _none_of(summary.without_reason, "Rejections without a stored reason")


def _none_of(count: int, what: str) -> Criterion:
    cause = " Their documents' tables are damaged or half redone; run `knowbase run`." if count else ""
    return Criterion(not count, f"{what}: {count}.{cause}")


CRITERIA = (enough_relations, most_bundles_rejected, fragments_share_a_section, rejections_have_reasons)


def corpus_state(project: Project) -> str:
    """Changes whenever the report, the checks or Neo4j would."""
    store = project.store
    return content_id(
        [notes.content_hash for notes in SEMANTIC_RELATIONS.all_notes(store).values()],
        read_failures(store),
        read_relation_labels(store),
        store.rows(CLOSURES, ALL_DOCUMENTS),
        project.settings.gate,
    )
