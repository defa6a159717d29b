"""What today's rules, glossary and settings promote at an answer's place, in the copy of its document."""

import logging
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress

from pydantic import BaseModel

from knowbase_assets.documents.extraction import Extractor
from knowbase_assets.documents.gate.copies import AUDITED_DOCUMENTS
from knowbase_assets.documents.places.document import PlacedDocument
from knowbase_assets.documents.store.document import StoredDocument
from knowbase_assets.documents.store.notes import SectionNotes
from knowbase_assets.documents.store.sources import document_key
from knowbase_assets.documents.store.tables import SECTIONS, SEMANTIC_RELATIONS
from knowbase_assets.documents.versions import promotion_version
from knowbase_assets.project.errors import KnowbaseError
from knowbase_assets.project.folder import Project
from knowbase_assets.project.identifiers import content_id
from knowbase_assets.project.store import Partition, Store, Table
from knowbase_assets.quality.labels import RelationLabel
from knowbase_assets.quality.places import ClaimPlace

logger = logging.getLogger(__name__)

NOT_PROMOTED = "The rules no longer promote a relation there."


class _Outcome(BaseModel):
    """Of one answer, which may yet be changed from yes to no."""

    asked: str  # a hash of what the auditor saw
    relations: list[str]  # the ids of those that are promoted at its place
    why_not_same: str  # empty if one of them says what the auditor saw


REPLAYS = Table(
    "replays", _Outcome
)  # a table for its checksum: a flipped bit must not make a wrong answer lapse


class Replay:
    """Always on the project's own pipelines, which made what was audited.

    Each result is kept until the rules or settings change, so that an idle run need not load spaCy.
    """

    def __init__(self, project: Project, labels: Iterable[RelationLabel]) -> None:
        self._extractor = Extractor(project)
        self._store = project.store
        self._cache = Store(project.cache_folder / "audits")
        self._labels: defaultdict[str, list[RelationLabel]] = defaultdict(list)  # by copy
        for label in (each for each in labels if each.own_place):
            self._labels[label.copy_key].append(label)
        self._outcomes: dict[str, _Outcome] = {}

    def why_lapsed(self, label: RelationLabel) -> str:
        """Empty for an answer that counts. In doubt a "no" counts, and a "yes" does not."""
        if (outcome := self._outcome(label)) is None:
            return "The text that was audited is lost." if label.correct else ""
        if label.correct:
            return outcome.why_not_same
        return "" if outcome.relations else NOT_PROMOTED

    def relations_of(self, label: RelationLabel) -> list[str]:
        """The ids that the claim's relation has under today's names and tenant."""
        return outcome.relations if (outcome := self._outcome(label)) else []

    def _outcome(self, label: RelationLabel) -> _Outcome | None:
        if label.copy_key and (labels := self._labels.pop(label.copy_key, None)):
            self._outcomes |= {each.asked: each for each in self._replayed(label.copy_key, labels)}
        return self._outcomes.get(_asked(label))

    def _replayed(self, key: str, labels: list[RelationLabel]) -> list[_Outcome]:
        """Empty if the copy is lost, or cannot be parsed."""
        if (notes := self._notes(key)) is None:
            return []
        steps = self._extractor.conditions(notes)
        conditions = steps | {SEMANTIC_RELATIONS.name: promotion_version()}
        cached = self._cache.read(REPLAYS, key) if self._cache.notes(REPLAYS, key) == conditions else None
        if cached and set(map(_asked, labels)) <= {each.asked for each in cached.rows}:
            return cached.rows
        if not (document := self._as_stored(key, notes) or self._extracted(key, notes)):
            return []
        promoted = {each.relation_id for each in document.bundles if each.is_promotable}
        found = [
            _outcome_at(document.follow_claim(place), label, promoted)
            for label in labels
            if (place := label.own_place)
        ]
        with suppress(KnowbaseError):  # the folder may be read-only
            self._cache.write(REPLAYS, key, Partition(found, conditions))
        return found

    def _notes(self, key: str) -> SectionNotes | None:
        if notes := AUDITED_DOCUMENTS.notes(self._store, key):
            return notes
        with suppress(KnowbaseError):  # `knowbase doctor` names the file
            self._store.read(AUDITED_DOCUMENTS, key)  # restores it
        return AUDITED_DOCUMENTS.notes(self._store, key)

    def _as_stored(self, key: str, notes: SectionNotes) -> PlacedDocument | None:
        """An unchanged document that a run has brought up to date need not be parsed again."""
        stored = StoredDocument.of(self._store, document_key(notes.document_id))
        if self._extractor.has_current_bundles(stored) and stored[SECTIONS].content_hash == key:
            return PlacedDocument.stored(self._store, stored.key)
        return None

    def _extracted(self, key: str, notes: SectionNotes) -> PlacedDocument | None:
        document = notes.document_of(self._store.rows(AUDITED_DOCUMENTS, key))
        try:
            found = self._extractor.extract(document, from_graph=notes.from_graph)
        except KnowbaseError:
            raise  # of the glossary or the pipeline, which the user can mend
        except Exception as error:
            logger.warning("The audited copy of %s cannot be parsed: %r", notes.document_id, error)
            return None
        return PlacedDocument(document, found.mentions, found.bundles, source_hash=notes.source_hash)


def _outcome_at(place: ClaimPlace, label: RelationLabel, promoted: set[str]) -> _Outcome:
    """`promoted` has the document's relation ids: another of its sentences may make the same mistake."""
    now = [each for each in place.now if place.state == "stands" and each.status == "promotable"]
    why = f"It now reads {now[0].description}, which is not what was answered." if now else NOT_PROMOTED
    return _Outcome(
        asked=_asked(label),
        relations=sorted({each.relation_id for each in now} | {label.relation_id} & promoted),
        why_not_same="" if any(each.is_same for each in now) else why,
    )


def _asked(label: RelationLabel) -> str:
    return content_id(
        label.claim_id, label.relation_id, label.own_place and label.own_place.seen.model_dump()
    )
