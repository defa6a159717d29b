"""The proposed merges that no one has answered, best first."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import NamedTuple

from knowbase_assets.documents.graph.identity.nodes import bundles_version
from knowbase_assets.documents.graph.identity.proposals import Proposal, proposals_of
from knowbase_assets.documents.graph.identity.things import Thing, Things
from knowbase_assets.documents.graph.results import Results
from knowbase_assets.documents.store.sources import document_key
from knowbase_assets.documents.store.tables import VALIDATED_BUNDLES, SemanticRelation
from knowbase_assets.project.store import Store

MOST_SENTENCES = 3


class Side(NamedTuple):
    concept_id: str
    label: str
    statements: list[SemanticRelation]


class ListedMerge(NamedTuple):
    """With one sentence of each side."""

    concept: str
    into: str
    reason: str
    document_id: str
    sentence: str
    into_document_id: str
    into_sentence: str


class ProposedMerge(NamedTuple):
    one: Side
    into: Side
    reason: str

    @property
    def listed(self) -> ListedMerge:
        one, into = self.one.statements[0], self.into.statements[0]
        places = one.document_id, one.sentence, into.document_id, into.sentence
        return ListedMerge(self.one.label, self.into.label, self.reason, *places)


def proposed_merges(store: Store) -> Iterator[ProposedMerge]:
    """Both sides are in the graph. A pair that a person has kept apart or split is left out."""
    results = Results(store)
    corrector, statements_in = results.corrector, cache(partial(_statements_by_node, results))
    merged_id = corrector.concepts.merged_id

    def node_of(thing: Thing) -> str:
        use = thing.uses[0]
        return merged_id(corrector.identities.node_id(use.document_id, use.naming.concept_id))

    def side_of(thing: Thing) -> Side:
        node, label, found = node_of(thing), thing.label, dict[str, SemanticRelation]()
        for use in (each for each in thing.uses if each.naming.is_stated):
            for name, row in statements_in(use.document_id).get(node, []):
                label = name
                found.setdefault(row.sentence, row)
            if len(found) >= MOST_SENTENCES:
                break
        return Side(node, label, list(found.values())[:MOST_SENTENCES])

    passed = {
        frozenset(map(merged_id, (each.subject_id, each.object_id)))
        for standing in corrector.standings.values()
        for each in standing.applied
        if each.action in ("apart", "split")
    }
    for proposal in _proposals(store.folder, bundles_version(store)):
        pair = frozenset(map(node_of, (proposal.one, proposal.into)))
        if len(pair) == 2 and pair not in passed:
            one, into = side_of(proposal.one), side_of(proposal.into)
            if one.statements and into.statements:
                passed.add(pair)
                yield ProposedMerge(one, into, proposal.reason)


def _statements_by_node(results: Results, document_id: str) -> dict[str, list[tuple[str, SemanticRelation]]]:
    """Each with the node's label."""
    found = defaultdict(list)
    for row in results.statements(document_key(document_id)):
        for node, names in row.concept_names():
            found[node].append((names[0], row))
    return found


@lru_cache(maxsize=1)
def _proposals(folder: Path, _version: str) -> list[Proposal]:
    return proposals_of(Things(VALIDATED_BUNDLES.all_notes(Store(folder))))
