"""One document's stored tables: whether each is out of date, and whether they belong together."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Self, cast

from knowbase_assets.documents.model import Document
from knowbase_assets.documents.store.notes import Notes
from knowbase_assets.documents.store.tables import (
    DOCUMENT_TABLES,
    EVIDENCE_BUNDLES,
    MENTIONS,
    SECTIONS,
    SEMANTIC_RELATIONS,
    STEP_NAMES,
    VALIDATED_BUNDLES,
    DocumentTable,
    NotesT,
)
from knowbase_assets.project.errors import KnowbaseError
from knowbase_assets.project.identifiers import content_id
from knowbase_assets.project.notes_index import add_to_index
from knowbase_assets.project.store import Partition, RowT, Store

AnyTable = DocumentTable[Any, Any]
_EARLIER = {name: STEP_NAMES[:place] for place, name in enumerate(STEP_NAMES)}
_EARLIER[EVIDENCE_BUNDLES.name] = _EARLIER[SEMANTIC_RELATIONS.name]


class ChangedMeanwhileError(KnowbaseError):
    """A table was redone or damaged after its notes had been read."""


@dataclass
class StoredDocument:
    """The notes as they were at one moment. Only the rows that go with them can be read."""

    store: Store
    key: str
    notes: dict[str, Notes] = field(default_factory=dict)  # by table

    @classmethod
    def of(cls, store: Store, key: str, tables: Sequence[AnyTable] = DOCUMENT_TABLES) -> Self:
        """With the notes of these tables."""
        return cls(store, key, {table.name: notes for table in tables if (notes := table.notes(store, key))})

    @classmethod
    def all(cls, store: Store, tables: Sequence[AnyTable] = DOCUMENT_TABLES) -> dict[str, Self]:
        """By key. Much quicker than asking for each."""
        found: defaultdict[str, dict[str, Notes]] = defaultdict(dict)
        for table in tables:
            for key, notes in table.all_notes(store).items():
                found[key][table.name] = notes
        return {key: cls(store, key, found[key]) for key in sorted(found)}

    def __contains__(self, table: AnyTable) -> bool:
        return table.name in self.notes

    def __getitem__(self, table: DocumentTable[Any, NotesT]) -> NotesT:
        return cast(NotesT, self.notes[table.name])

    def inputs_hash(self, table: AnyTable, conditions: object) -> str:
        """`conditions` are the step's rules and settings. The table before it stands for all earlier ones."""
        before = [notes.content_hash for name in _EARLIER[table.name][-1:] if (notes := self.notes.get(name))]
        return content_id(before, conditions)

    def is_current(self, table: AnyTable, conditions: object) -> bool:
        """Whether the step would be given today what it was given then."""
        return table in self and self[table].inputs_hash == self.inputs_hash(table, conditions)

    def is_made_from(self, table: AnyTable, *earlier: AnyTable) -> bool:
        """False if one of the earlier tables has been damaged or redone since."""
        return table in self and all(
            each in self and self[each].content_hash == self[table].made_from.get(each.name)
            for each in earlier
        )

    @property
    def is_finished(self) -> bool:
        """Whether all its steps were done on the stored text."""
        return self.is_made_from(SEMANTIC_RELATIONS, SECTIONS, MENTIONS, VALIDATED_BUNDLES)

    def rows(self, table: DocumentTable[RowT, Any]) -> list[RowT]:
        """Offsets from one version of a text must never be read against another."""
        stored = self.store.read(table, self.key)
        if not stored or stored.notes.get("content_hash") != self[table].content_hash:
            raise ChangedMeanwhileError(f"{self.key}: its {table.name} changed meanwhile; run again")
        return stored.rows

    def document(self) -> Document:
        return self[SECTIONS].document_of(self.rows(SECTIONS))

    def write(
        self, table: DocumentTable[RowT, NotesT], rows: Sequence[RowT], notes: NotesT, conditions: object
    ) -> None:
        notes.made_from = {name: self.notes[name].content_hash for name in _EARLIER[table.name]}
        notes.content_hash = content_id(
            notes.model_dump(), [content_id(row.model_dump_json()) for row in rows]
        )
        notes.inputs_hash = self.inputs_hash(table, conditions)
        self.store.write(table, self.key, Partition(list(rows), notes.model_dump()))
        add_to_index(self.store, table, self.key)
        self.notes[table.name] = notes
