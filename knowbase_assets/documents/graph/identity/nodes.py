"""The node that each document's concepts become. It is worked out once for each state of the bundles."""

import json
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import NamedTuple, Self

from pydantic import BaseModel

from knowbase_assets.documents.concept_ids import label_id
from knowbase_assets.documents.graph.identity.things import Things
from knowbase_assets.documents.store.tables import VALIDATED_BUNDLES
from knowbase_assets.documents.versions import promotion_version
from knowbase_assets.project.errors import KnowbaseError
from knowbase_assets.project.files import file_version
from knowbase_assets.project.identifiers import content_id
from knowbase_assets.project.store import Partition, Store, Table
from knowbase_assets.quality.labels import ALL_DOCUMENTS


class Node(NamedTuple):
    concept_id: str
    label: str = ""  # where it is not the one that the rules found


class Joined(NamedTuple):
    label: str
    into: str
    into_label: str
    reason: str


class DocumentSenses(BaseModel):
    document_id: str
    senses: str  # JSON: the node id of each concept that is parted or joined, before the join


IDENTITIES = Table("identities", DocumentSenses)


class Identities:
    """By default each concept is its own node. The senses in `kept` stay as the rules found them.

    `parted` has, by document and found id, the senses that only a person tells apart.
    """

    def __init__(
        self,
        senses: dict[str, str] | None = None,
        joins: dict[str, Joined] | None = None,
        kept: Collection[str] = (),
        parted: Mapping[str, Mapping[str, str]] | None = None,
    ) -> None:
        self._senses, self._kept, self._parted = senses or {}, kept, parted or {}
        self._documents: dict[str, dict[str, Node]] = {}
        self.joins = {sense: join for sense, join in (joins or {}).items() if sense not in kept}

    @classmethod
    def of(cls, store: Store) -> "Identities":
        return _identities(store.folder, bundles_version(store))

    def keeping(self, places: Iterable[tuple[str, str]], parted: Mapping[str, Mapping[str, str]]) -> Self:
        """With the concepts of these documents as the rules found them, there and wherever they mean the same."""
        senses_in = cache(self._senses_in)
        kept = {sense for document_id, concept in places if (sense := senses_in(document_id).get(concept))}
        return type(self)(self._senses, self.joins, kept, parted) if kept or parted else self

    def in_document(self, document_id: str) -> dict[str, Node]:
        """By the id that the rules found, for those that it changes."""
        if document_id not in self._documents:
            nodes = {found: self._node(sense) for found, sense in self._senses_in(document_id).items()}
            nodes |= {found: Node(sense) for found, sense in self._parted.get(document_id, {}).items()}
            self._documents[document_id] = {
                found: node for found, node in nodes.items() if node.concept_id != found
            }
        return self._documents[document_id]

    def node_id(self, document_id: str, found_id: str) -> str:
        node = self.in_document(document_id).get(found_id)
        return node.concept_id if node else found_id

    def sense_in(self, document_id: str, found_id: str) -> str:
        """Before any join or correction. It is the found id where the label has one sense."""
        return self._senses_in(document_id).get(found_id, found_id)

    def joined_into(self, node_id: str) -> dict[str, Joined]:
        return self._joined_into.get(node_id, {})

    def found_as(self, node_id: str) -> list[str]:
        """The ids that the rules may have found where this node stands."""
        return list(dict.fromkeys(map(label_id, [node_id, *self.joined_into(node_id)])))

    def _senses_in(self, document_id: str) -> dict[str, str]:
        return json.loads(self._senses.get(document_id, "{}"))

    def _node(self, sense: str) -> Node:
        join = self.joins.get(sense)
        node = Node(join.into, join.into_label) if join else Node(sense)
        return node._replace(concept_id=label_id(node.concept_id)) if node.concept_id in self._kept else node

    @cached_property
    def _joined_into(self) -> dict[str, dict[str, Joined]]:
        found: defaultdict[str, dict[str, Joined]] = defaultdict(dict)
        for sense, join in self.joins.items():
            found[self._node(sense).concept_id][sense] = join
        return found


def bundles_version(store: Store) -> str:
    """Changes whenever the nodes may. It opens no file."""
    versions = []
    for key, file in store.files(VALIDATED_BUNDLES).items():
        with suppress(FileNotFoundError):
            versions.append((key, file_version(file)))
    return content_id(promotion_version(), sorted(versions))


def identities_of(things: Things) -> tuple[dict[str, str], dict[str, Joined]]:
    """The senses by document, and the joins."""
    senses: defaultdict[str, dict[str, str]] = defaultdict(dict)
    joins = {}
    for thing in things:
        if join := things.joins.get(thing.node_id):
            joins[thing.node_id] = Joined(thing.label, join.into.node_id, join.into.label, join.reason)
        for use in thing.uses if join or thing.node_id != label_id(thing.node_id) else ():
            senses[use.document_id][use.naming.concept_id] = thing.node_id
    return {name: json.dumps(each, sort_keys=True) for name, each in senses.items()}, joins


@lru_cache(maxsize=1)
def _identities(folder: Path, version: str) -> Identities:
    """The stored copy is replaced when any bundles have changed, so it keeps no label of a deleted document."""
    store = Store(folder)
    if (stored := store.read(IDENTITIES, ALL_DOCUMENTS)) and stored.notes["version"] == version:
        joins = {sense: Joined(*join) for sense, join in stored.notes["joins"].items()}
        return Identities({row.document_id: row.senses for row in stored.rows}, joins)
    documents = VALIDATED_BUNDLES.all_notes(store)
    senses, joins = identities_of(Things(documents))
    rows = [DocumentSenses(document_id=name, senses=each) for name, each in senses.items()]
    if stored or any(each.namings for each in documents.values()):
        with suppress(KnowbaseError):  # a reader may lack the right to write
            store.write(IDENTITIES, ALL_DOCUMENTS, Partition(rows, {"version": version, "joins": joins}))
    return Identities(senses, joins)
