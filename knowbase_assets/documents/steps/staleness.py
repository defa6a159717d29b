"""Which of a document's steps are out of date. Planning a run and doing it both ask here."""

from functools import cached_property
from typing import NamedTuple

from knowbase_assets.documents.extraction import Extractor
from knowbase_assets.documents.graph.promotion import Promoter
from knowbase_assets.documents.model import ListedDocument
from knowbase_assets.documents.store.document import AnyTable, StoredDocument
from knowbase_assets.documents.store.tables import EVIDENCE_BUNDLES, SECTIONS, SEMANTIC_RELATIONS
from knowbase_assets.documents.versions import formats_version
from knowbase_assets.project.folder import Project


class State(NamedTuple):
    conditions: object  # today's, of that step
    is_current: bool


class Staleness:
    """Reads the settings, the glossary and the audits once, so make a new one for each batch."""

    def __init__(self, project: Project) -> None:
        self.extractor = Extractor(project)

    @cached_property
    def promoter(self) -> Promoter:
        """Made when first needed, since withdrawals look at the bundles of all documents."""
        return Promoter(self.extractor)

    def state(self, table: AnyTable, stored: StoredDocument, source: ListedDocument | None) -> State:
        """Needs the steps before it to be stored. Without a source, stored sections stand."""
        conditions: object
        if table is SECTIONS:
            conditions = source and (source.origin, source.source_hash, formats_version())
            return State(conditions, stored.is_current(table, conditions) if source else table in stored)
        if table is SEMANTIC_RELATIONS:
            conditions = self.promoter.conditions(stored)
            is_current = all(stored.is_current(each, conditions) for each in (table, EVIDENCE_BUNDLES))
            return State(conditions, is_current)
        conditions = self.extractor.conditions(stored[SECTIONS])[table.name]
        return State(conditions, stored.is_current(table, conditions))
