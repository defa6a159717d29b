"""What today's rules, glossary and settings promote from the copy of an audited document."""

import logging
from contextlib import suppress

from pydantic import BaseModel

from knowbase_assets.documents.extraction import Extractor
from knowbase_assets.documents.gate.copies import AUDITED_DOCUMENTS
from knowbase_assets.documents.store.document import StoredDocument
from knowbase_assets.documents.store.notes import SectionNotes
from knowbase_assets.documents.store.sources import document_key
from knowbase_assets.documents.store.tables import SECTIONS, VALIDATED_BUNDLES
from knowbase_assets.project.errors import KnowbaseError
from knowbase_assets.project.folder import Project
from knowbase_assets.project.store import Partition, Store, Table
from knowbase_assets.quality.labels import RelationLabel

logger = logging.getLogger(__name__)

Promotable = list[tuple[str, str]]  # claim id and relation id


class _NoRow(BaseModel):
    unused: bool


# Notes alone. A table for its checksum: a flipped bit must not make a wrong answer lapse.
REPLAYS = Table("replays", _NoRow)


class Replay:
    """Always on the project's own pipelines, which made what was audited.

    Each result is kept until the rules or settings change, so that an idle run need not load spaCy.
    """

    def __init__(self, project: Project) -> None:
        self._extractor = Extractor(project)
        self._store = project.store
        self._cache = Store(project.cache_folder / "audits")
        self._promoted: dict[str, dict[str, set[str]]] = {}

    def counts(self, label: RelationLabel) -> bool:
        """Whether the answer is on what the rules promote now. In doubt a "no" counts, and a "yes" does not."""
        if (promoted := self._promoted_with(label)) is None:
            return not label.correct
        if label.claim_id in promoted:
            return True
        # A longer alias changes a claim's words, but not the mistake.
        return not label.correct and any(label.relation_id in each for each in promoted.values())

    def relations_of(self, label: RelationLabel) -> set[str]:
        """The ids that the claim's relation has under today's names and tenant."""
        return (self._promoted_with(label) or {}).get(label.claim_id, set())

    def _promoted_with(self, label: RelationLabel) -> dict[str, set[str]] | None:
        """The relation ids of each claim in the label's document."""
        key = label.copy_key
        if key and key not in self._promoted and (found := self._promotable(key)) is not None:
            promoted = self._promoted[key] = {}
            for claim_id, relation_id in found:
                promoted.setdefault(claim_id, set()).add(relation_id)
        return self._promoted.get(key)

    def _promotable(self, key: str) -> Promotable | None:
        """None if the copy is lost, or cannot be parsed."""
        if (notes := self._notes(key)) is None:
            return None
        conditions = self._extractor.conditions(notes.language, notes.from_graph)
        if (cached := self._cache.notes(REPLAYS, key)).get("conditions") == conditions:
            return cached["promotable"]
        found = self._as_stored(key, notes)
        if found is None and (found := self._extracted(key, notes)) is None:
            return None
        with suppress(KnowbaseError):  # the folder may be read-only
            self._cache.write(REPLAYS, key, Partition([], {"conditions": conditions, "promotable": found}))
        return found

    def _notes(self, key: str) -> SectionNotes | None:
        if notes := AUDITED_DOCUMENTS.notes(self._store, key):
            return notes
        with suppress(KnowbaseError):  # `knowbase doctor` names the file
            self._store.read(AUDITED_DOCUMENTS, key)  # restores it
        return AUDITED_DOCUMENTS.notes(self._store, key)

    def _as_stored(self, key: str, notes: SectionNotes) -> Promotable | None:
        """An unchanged document that a run has brought up to date need not be parsed again."""
        stored = StoredDocument.of(self._store, document_key(notes.document_id))
        if self._extractor.has_current_bundles(stored) and stored[SECTIONS].content_hash == key:
            return stored[VALIDATED_BUNDLES].promotable
        return None

    def _extracted(self, key: str, notes: SectionNotes) -> Promotable | None:
        document = notes.document_of(self._store.rows(AUDITED_DOCUMENTS, key))
        try:
            bundles = self._extractor.extract(document, from_graph=notes.from_graph).bundles
        except KnowbaseError:
            raise  # of the glossary or the pipeline, which the user can mend
        except Exception as error:
            logger.warning("The audited copy of %s cannot be parsed: %r", notes.document_id, error)
            return None
        return [(bundle.claim_id, bundle.relation_id) for bundle in bundles if bundle.is_promotable]
