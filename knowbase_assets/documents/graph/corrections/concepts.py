"""Which concept a name stands for, after a person's splits and merges."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from knowbase_assets.documents.concept_ids import normalise
from knowbase_assets.documents.graph.corrections.table import Correction

MERGED = "merged"
SPLIT = "split"


class Concept(NamedTuple):
    concept_id: str
    label: str
    changes: tuple[str, ...] = ()  # what made it differ from the concept that the rules found


class ConceptChanges:
    """Splits come first, in the order in which they were made, and then merges."""

    def __init__(self, corrections: Sequence[Correction]) -> None:
        self._merges = {each.subject_id: each for each in corrections if each.action == "merge"}
        self._splits: defaultdict[str, list[Correction]] = defaultdict(list)  # by name
        self._feeders: defaultdict[str, set[str]] = defaultdict(set)
        for each in corrections:
            if each.action == "split" and each.name:
                self._splits[normalise(each.name)].append(each)
            if each.action in ("split", "merge"):
                self._feeders[each.object_id].update([each.subject_id, *each.merged_ids])
        self.changed = set().union(*self._feeders.values())  # the ids that a split or a merge takes from
        self._merged_into: defaultdict[str, list[Correction]] = defaultdict(list)
        for merge in self._merges.values():
            self._merged_into[self.merged_id(merge.subject_id)].append(merge)

    def resolve(self, concept_id: str, label: str, *, written: str, document_id: str) -> Concept:
        concept = Concept(concept_id, label)
        for split in self._splits.get(normalise(written), []) if self._splits else []:
            is_its_concept = concept.concept_id in (split.subject_id, *split.merged_ids)
            if is_its_concept and split.document_id in ("", document_id):
                concept = Concept(split.object_id, split.object, (SPLIT,))
        if merges := self.merges_of(concept.concept_id):
            return Concept(merges[-1].object_id, merges[-1].object or label, (*concept.changes, MERGED))
        return concept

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
        return [kept, *(merge.subject_id for merge in self.merged_into(kept))]

    def sources(self, concept_id: str) -> set[str]:
        """This id, and each that the rules may have found where it stands."""
        found, waiting = {concept_id}, [concept_id]
        while waiting:
            new = self._feeders.get(waiting.pop(), set()) - found
            found |= new
            waiting += new
        return found
