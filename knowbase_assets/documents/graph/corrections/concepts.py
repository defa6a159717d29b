"""Which concept a name stands for, after what the documents show, and a person's splits and merges."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import NamedTuple

from knowbase_assets.documents.concept_ids import normalise
from knowbase_assets.documents.graph.corrections.table import Correction
from knowbase_assets.documents.graph.identity.nodes import Identities, Node

MERGED = "merged"
SPLIT = "split"


class Concept(NamedTuple):
    concept_id: str
    label: str
    changes: tuple[str, ...] = ()  # what a person did to it


class ConceptChanges:
    """What the documents show comes first, then splits in the order in which they were made, and then merges."""

    def __init__(self, corrections: Sequence[Correction], identities: Identities) -> None:
        self.identities = identities
        self._merges = {each.subject_id: each for each in corrections if each.action == "merge"}
        self._splits: defaultdict[str, list[Correction]] = defaultdict(list)  # by name
        self._feeders: defaultdict[str, set[str]] = defaultdict(set)
        for each in corrections:
            if each.action == "split" and each.name:
                self._splits[normalise(each.name)].append(each)
            if each.action in ("split", "merge"):
                self._feeders[each.object_id].update([each.subject_id, *each.merged_ids])
        self._changed = set().union(*self._feeders.values())  # the ids that a split or a merge takes from
        self._merged_into: defaultdict[str, list[Correction]] = defaultdict(list)
        for merge in self._merges.values():
            self._merged_into[self.merged_id(merge.subject_id)].append(merge)

    def resolve(self, concept_id: str, label: str, *, written: str, document_id: str) -> Concept:
        node = self.identities.in_document(document_id).get(concept_id) or Node(concept_id)
        concept = Concept(node.concept_id, node.label or label)
        # A joined name is split off with all its forms.
        names = (
            dict.fromkeys(map(normalise, [written, label] if node.label else [written]))
            if self._splits
            else ()
        )
        for split in (each for name in names for each in self._splits.get(name, [])):
            is_its_concept = concept.concept_id in (split.subject_id, *split.merged_ids)
            if is_its_concept and split.document_id in ("", document_id):
                concept = Concept(split.object_id, split.object, (SPLIT,))
        if merges := self.merges_of(concept.concept_id):
            return Concept(
                merges[-1].object_id, merges[-1].object or concept.label, (*concept.changes, MERGED)
            )
        return concept

    def may_change(self, concept_ids: Collection[str | None], document_id: str) -> bool:
        nodes = self.identities.in_document(document_id)
        return any(each in nodes or each in self._changed for each in concept_ids)

    def merges_of(self, concept_id: str) -> list[Correction]:
        """The merge of this concept, then that of the one that it became, and so on."""
        merges: list[Correction] = []
        while (merge := self._merges.get(concept_id)) and merge not in merges:
            merges.append(merge)
            concept_id = merge.object_id
        return merges

    def merged_id(self, concept_id: str) -> str:
        merges = self.merges_of(concept_id)
        return merges[-1].object_id if merges else concept_id

    def merged_into(self, concept_id: str) -> list[Correction]:
        """The merges that end in this concept."""
        return self._merged_into.get(concept_id, [])

    def members(self, concept_id: str) -> list[str]:
        """The ids of all concepts that are one with this."""
        kept = self.merged_id(concept_id)
        nodes = [kept, *(merge.subject_id for merge in self.merged_into(kept))]
        return list(dict.fromkeys(each for node in nodes for each in (node, *self.identities.found_as(node))))

    def sources(self, concept_id: str) -> set[str]:
        """This id, and each that the rules may have found where it stands."""
        found, waiting = {concept_id}, [concept_id]
        while waiting:
            new = self._feeders.get(waiting.pop(), set()) - found
            found |= new
            waiting += new
        return found.union(*map(self.identities.found_as, found))
