"""Answers and corrections lose the text that a deletion or an edit has removed."""

from collections.abc import Sequence
from functools import cache

from knowbase_assets.documents.gate.answers import ClaimT, follow_answers
from knowbase_assets.documents.graph.corrections.corrector import Corrector
from knowbase_assets.documents.graph.corrections.following import follow_corrections, without_removed_text
from knowbase_assets.documents.graph.corrections.table import CORRECTIONS, Correction
from knowbase_assets.documents.graph.identity.nodes import Identities
from knowbase_assets.documents.places.follower import Follower, forget_places, keep_followed
from knowbase_assets.documents.steps.catalog import Catalog
from knowbase_assets.documents.store.tables import SECTIONS
from knowbase_assets.project.store import Store
from knowbase_assets.quality.labels import ALL_DOCUMENTS, EXPORTED_CLAIMS, RELATION_LABELS


def forget_removed_text(store: Store, catalog: Catalog) -> None:
    """Each place is followed first, which quotes an edited file anew where the words are still there."""

    nodes = Identities.of(
        store
    )  # which also replaces a stored copy that has the labels of a deleted document

    @cache
    def sources() -> set[str]:
        """A renamed file is listed before it is stored, and an edited one is stored until it is read."""
        stored = SECTIONS.all_notes(store).values()
        return {each.source_hash for each in stored} | {each.source_hash for each in catalog.sources.values()}

    def of_claims(follower: Follower, claims: Sequence[ClaimT]) -> list[ClaimT]:
        followed = follow_answers(follower, claims)
        return [each.with_places(forget_places(each.places, sources())) for each in followed]

    def of_corrections(follower: Follower, corrections: Sequence[Correction]) -> list[Correction]:
        corrector = Corrector(follow_corrections(follower, corrections), nodes)
        return [without_removed_text(each, sources(), corrector) for each in corrector.corrections]

    keep_followed(store, EXPORTED_CLAIMS, of_claims)
    keep_followed(store, RELATION_LABELS, of_claims)
    keep_followed(store, CORRECTIONS, of_corrections)
    for table in (EXPORTED_CLAIMS, RELATION_LABELS, CORRECTIONS):
        store.forget_previous(table, ALL_DOCUMENTS)
