"""Replacing and removing documents. A transaction holds whole documents, so none is ever half written."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from knowbase_assets.documents.neo4j import statements
from knowbase_assets.documents.neo4j.connection import Graph, RefusedError, Row
from knowbase_assets.documents.neo4j.nodes import (
    DocumentNodes,
    as_twin,
    concept_prefix,
    document_nodes,
    document_prefix,
    stored_forms,
    tenant_prefix,
)
from knowbase_assets.documents.neo4j.schema import ensure_schema
from knowbase_assets.documents.neo4j.snapshot import DocumentSnapshot
from knowbase_assets.project.errors import KnowbaseError

if TYPE_CHECKING:
    from neo4j import ManagedTransaction

NODES_A_TRANSACTION = 5000
REMOVALS_A_TRANSACTION = 50

Batch = Mapping[str, DocumentNodes | None]  # by document id. None removes the document


def write_documents(graph: Graph, tenant_id: str, snapshots: Iterable[DocumentSnapshot]) -> None:
    """A document that the server refuses does not hold back the rest; it is reported at the end."""
    refusals: list[str] = []
    batches = _batches(document_nodes(tenant_id, snapshot) for snapshot in snapshots)
    with ThreadPoolExecutor(max_workers=1) as sender:
        batch = next(batches, None)
        while batch:
            sent = sender.submit(_write_batch, graph, tenant_id, batch)
            batch = next(batches, None)  # prepared while the server writes the previous one
            refusals += sent.result()
    if refusals:
        others = f" (and {len(refusals) - 1} more)" if len(refusals) > 1 else ""
        raise KnowbaseError(refusals[0] + others)


def remove_documents(graph: Graph, tenant_id: str, document_ids: Sequence[str]) -> None:
    ensure_schema(graph)
    for start in range(0, len(document_ids), REMOVALS_A_TRANSACTION):
        _replace(graph, tenant_id, dict.fromkeys(document_ids[start : start + REMOVALS_A_TRANSACTION]))


def _batches(documents: Iterable[DocumentNodes]) -> Iterator[Batch]:
    batch: dict[str, DocumentNodes] = {}
    size = 0
    for nodes in documents:
        batch[nodes.snapshot.document.document_id] = nodes
        size += len(nodes.keys)
        if size >= NODES_A_TRANSACTION:
            yield batch
            batch, size = {}, 0
    yield batch


def _write_batch(graph: Graph, tenant_id: str, batch: Batch) -> list[str]:
    ensure_schema(graph)
    try:
        _replace(graph, tenant_id, batch)
    except RefusedError as error:
        if len(batch) == 1:
            return [f"{min(batch)}: {error}"]
        return [refusal for name in batch for refusal in _write_batch(graph, tenant_id, {name: batch[name]})]
    return []


def _replace(graph: Graph, tenant_id: str, batch: Batch) -> None:
    graph.transact(lambda tx: Replacement(graph, tx, tenant_id).apply(batch))


@dataclass(frozen=True)
class Replacement:
    """One transaction. Nodes that are still wanted are kept, and with them what users have attached."""

    graph: Graph
    tx: ManagedTransaction
    tenant_id: str

    def apply(self, batch: Batch) -> None:
        self._run(statements.LOCK_TENANT, tenant_prefix=tenant_prefix(self.tenant_id))
        prefixes, documents = self._place(batch)
        [before] = self._run(statements.UNLINK_DOCUMENTS, document_prefixes=prefixes)
        gone = set(before["parts"]).difference(*(nodes.keys for nodes in documents))
        [renamed] = self._run(statements.HAND_OVER_IDS, keys=list(gone))
        self._run(statements.WITHDRAW, keys=list(gone))

        mentions = [row for nodes in documents for row in nodes.mentions]
        bundles = self._with_free_ids([row for nodes in documents for row in nodes.bundles])
        relations = {row["relation"]["key"]: row["relation"] for row in bundles if row["relation"]}
        former_ends = self._unlink_relations(relations)
        concepts = self._find_concepts(mentions, bundles)

        records = [nodes.document for nodes in documents]
        self._run(statements.WRITE_DOCUMENTS, rows=records, project=self.graph.project or None)
        self._run(statements.WRITE_SECTIONS, rows=[row for nodes in documents for row in nodes.sections])
        self._run(statements.WRITE_MENTIONS, rows=mentions, concepts=concepts)
        self._run(statements.WRITE_RELATIONS, rows=list(relations.values()), concepts=concepts)
        self._run(statements.WRITE_BUNDLES, rows=bundles, concepts=concepts)
        self._link_users_sections(documents)

        former_ends += self._update_relations({*before["relations"], *renamed["relations"], *relations})
        self._run(statements.DELETE_WITHDRAWN)
        prefix = concept_prefix(self.tenant_id)
        maybe_unused = {*before["concepts"], *former_ends}
        touched = [*maybe_unused.union(prefix + name for name in concepts)]
        self._run(statements.UPDATE_CONCEPTS, keys=touched)
        alike = defaultdict(list)
        for row in self._run(statements.FIND_CHANGED_CLASSES, keys=touched):
            alike[tuple(row["gone"]), tuple(row["wanted"])].append(row["key"])
        for (old, new), keys in alike.items():
            self._run(statements.set_classes(old, new), keys=keys, wanted=list(new) or None)
        self._run(statements.DELETE_UNUSED_CONCEPTS, keys=list(maybe_unused))

    def _place(self, batch: Batch) -> tuple[list[str], list[DocumentNodes]]:
        """The prefixes to clear, and each document under one that no other project has."""
        prefixes, documents, project = set(), [], self.graph.project
        for copies in self._run(statements.FIND_COPIES, document_ids=list(batch), project=project):
            further = document_prefix(self.tenant_id, copies["document_id"], project)
            prefixes |= {*copies["own"], further}  # `further` too, as the user may have deleted its record
            if nodes := batch[copies["document_id"]]:
                first = nodes.document["key"]
                key = min(copies["own"], default=further if first in copies["taken"] else first)
                if key != first:
                    nodes = document_nodes(self.tenant_id, nodes.snapshot, key)
                prefixes.add(key)
                documents.append(nodes)
        return list(prefixes), documents

    def _with_free_ids(self, bundles: list[Row]) -> list[Row]:
        sought = [(row["properties"]["bundle_id"], row["key"]) for row in bundles]
        twins = {row["key"] for row in self._run(statements.FIND_TWINS, bundles=sought)}
        return [as_twin(row) if row["key"] in twins else row for row in bundles]

    def _find_concepts(self, mentions: list[Row], bundles: list[Row]) -> dict[str, str]:
        """The element id of each concept's node, which is valid only in this transaction."""
        mentioned = {row["concept_id"] for row in mentions}
        relations = [row["relation"] for row in bundles if row["relation"]]
        ends = {row[end] for row in relations for end in ("subject_id", "object_id")}
        ends |= {each["concept_id"] for row in bundles for each in row["qualifiers"]}
        prefix = concept_prefix(self.tenant_id)
        concepts = [
            {"id": name, "key": prefix + name, "forms": stored_forms(name), "mentioned": name in mentioned}
            for name in mentioned | ends
        ]
        [found] = self._run(self.graph.mapped(statements.FIND_CONCEPTS), concepts=concepts)
        if lost := [name for name, element in found["elements"] if element is None]:
            raise RefusedError(f"Neo4j has no CanonicalConcept {min(lost)!r} of this tenant any more")
        return dict(found["elements"])

    def _link_users_sections(self, documents: Sequence[DocumentNodes]) -> None:
        rows = [
            {
                "key": row["key"],
                "context_forms": stored_forms(row["properties"]["context_id"]),
                "document_forms": stored_forms(row["properties"]["document_id"]),
            }
            for nodes in documents
            if nodes.snapshot.from_graph
            for row in nodes.bundles
        ]
        if rows:
            self._run(self.graph.mapped(statements.LINK_USERS_SECTIONS), rows=rows)

    def _update_relations(self, keys: set[str]) -> list[str]:
        """Gives each its surest bundle, or withdraws it if it has none. Returns the ends of the withdrawn."""
        [updated] = self._run(statements.UPDATE_RELATIONS, keys=list(keys))
        unsupported = keys.difference(updated["supported"])
        self._run(statements.WITHDRAW, keys=list(unsupported))
        return self._unlink_relations(unsupported)

    def _unlink_relations(self, keys: Iterable[str]) -> list[str]:
        return self._run(statements.UNLINK_RELATIONS, keys=list(keys))[0]["concepts"]

    def _run(self, query: str, **parameters: Any) -> list[Row]:
        return [dict(row) for row in self.tx.run(query, parameters, tenant_id=self.tenant_id)]
