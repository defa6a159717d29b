"""Corrections as JSON Lines that name concepts by label, to keep in git and to take to another project."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated, NamedTuple, Self

from pydantic import BaseModel, ConfigDict, StringConstraints, ValidationError, model_validator

from knowbase_assets.documents.concept_ids import concept_id, label_id, sense_id
from knowbase_assets.documents.graph.corrections.actions import accept
from knowbase_assets.documents.graph.corrections.applied import is_reversed
from knowbase_assets.documents.graph.corrections.corrector import Corrector
from knowbase_assets.documents.graph.corrections.following import follow_corrections
from knowbase_assets.documents.graph.corrections.table import Action, Correction, editing_corrections
from knowbase_assets.documents.graph.results import Results
from knowbase_assets.documents.places.follower import Follower
from knowbase_assets.documents.store.sources import document_key
from knowbase_assets.project.errors import KnowbaseError, describe_invalid
from knowbase_assets.project.files import read_text, write_text
from knowbase_assets.project.store import Store

Text = Annotated[str, StringConstraints(strip_whitespace=True)]
_NEEDED = {"withdraw": ["type"], "accept": ["type", "document", "sentence"], "split": ["name"]}


class Line(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    action: Action
    subject: Text
    type: Text = ""
    object: Text
    name: Text = ""
    subject_in: Text = ""  # a document, where the label has several senses
    object_in: Text = ""
    subject_id: Text = ""  # only where the label does not give it, as for a date
    object_id: Text = ""
    document: Text = ""
    sentence: Text = ""

    @model_validator(mode="after")
    def _is_complete(self) -> Self:
        for field in ("subject", "object", *_NEEDED.get(self.action, [])):
            if not getattr(self, field):
                raise ValueError(f"{self.action} needs “{field}”")
        if self.action in ("merge", "split", "apart") and len(set(self.ids)) == 1:
            raise ValueError("the subject and the object are one concept")
        return self

    @property
    def ids(self) -> tuple[str, str]:
        def node_id(label: str, given: str, document: str) -> str:
            concept = given or concept_id(label)
            return sense_id(concept, document) if document else concept

        return (
            node_id(self.subject, self.subject_id, self.subject_in),
            node_id(self.object, self.object_id, self.object_in),
        )


class Imported(NamedTuple):
    added: int
    known: int
    left_out: list[str]  # why, for each acceptance that this project cannot take


def export_corrections(store: Store, path: Path) -> tuple[int, int]:
    """In the order in which they were made. Returns how many were written, and how many have lost their text."""
    corrector = Corrector.of(store)
    lines = list(_lines(corrector))
    write_text(path, "".join(f"{each.model_dump_json(exclude_defaults=True)}\n" for each in lines))
    return len(lines), len(corrector.corrections) - len(lines)


def import_corrections(store: Store, path: Path) -> Imported:
    """Adds those that the project lacks. A bad line is refused before anything is changed."""
    lines, left_out = dict(_read(path)), []
    with editing_corrections(store) as corrections:
        corrector, before = Corrector.of(store), len(corrections)
        known = set(_lines(corrector))
        unknown = {number: line for number, line in lines.items() if line not in known}
        new = _new_corrections([each for each in unknown.values() if each.action != "accept"], corrector)
        corrections[:] = follow_corrections(Follower(store), [*corrections, *new.values()], new=new)
    for number, line in unknown.items():
        if line.action == "accept":
            try:
                accept(store, line.document, _bundle_id(store, line))
            except KnowbaseError as error:
                left_out.append(f"{path}, line {number}: {error}")
    added = len(Corrector.of(store).corrections) - before
    return Imported(added, len(lines) - added - len(left_out), left_out)


def _read(path: Path) -> Iterator[tuple[int, Line]]:
    for number, text in enumerate(read_text(path).split("\n"), 1):
        try:
            if text.strip():
                yield number, Line.model_validate_json(text)
        except ValidationError as error:
            raise KnowbaseError(
                f"{path}, line {number}: {describe_invalid(error)}; nothing was imported"
            ) from error


def _lines(corrector: Corrector) -> Iterator[Line]:
    for made in corrector.corrections:
        applied = corrector.standings[made.correction_id].applied
        today = applied[-1] if applied and made.action in ("merge", "apart") else made
        if not made.concepts:
            today = _as_stated_today(made, corrector)
        fields = {"action": made.action, "type": today.relation_type, "name": made.name}
        if made.action in ("accept", "split"):
            fields |= {"document": made.document_id, "sentence": made.sentence}
        for side in ("subject", "object"):
            label, node = getattr(today, side), getattr(today, f"{side}_id")
            fields[side] = label
            if made.action != "accept" and label_id(node) != concept_id(label):
                fields[f"{side}_id"] = label_id(node)
            if made.concepts:
                fields[f"{side}_in"] = _document_of(node, made, getattr(made, f"{side}_id"))
            elif made.action == "withdraw" and _is_of_one_sense(made, node):
                fields[f"{side}_in"] = today.document_id
        try:
            yield Line.model_validate(fields)
        except ValidationError:  # its text is gone
            continue


def _as_stated_today(made: Correction, corrector: Corrector) -> Correction:
    """With the type and the ends that an import will find. As it was made, if none of its places has them."""
    standing = (
        (place, claim)
        for place in made.places
        for claim in place.now
        if place.state == "stands" and claim.has_labels and not claim.is_rejected
        if (
            claim.is_same or claim.says_more
            if made.action == "accept"
            else not is_reversed(place.seen, claim)
        )
    )
    for place, claim in standing:
        today = {"relation_type": claim.relation_type, "document_id": place.document_id}
        for side, name in zip(("subject", "object"), claim.ends, strict=True):
            concept = corrector.concept_of(name, place.document_id)
            today |= {side: concept.label, f"{side}_id": concept.concept_id}
        return made.model_copy(update=today)
    return made


def _is_of_one_sense(withdrawal: Correction, node: str) -> bool:
    """One that was made while a label had a single sense holds for each sense."""
    made = {label_id(each): each for each in (withdrawal.subject_id, withdrawal.object_id)}
    return made.get(label_id(node), node) != label_id(node)


def _document_of(node: str, correction: Correction, made_as: str) -> str:
    """The one that the sense is named after, while that has it. Empty if the whole label is meant."""
    places = [each for each in correction.name_places if each.concept_id == made_as]
    if len(senses := {each.sense for each in places if each.state == "stands"}) == 1 and node == made_as:
        node = senses.pop() or node
    documents = [each.document_id for each in places if node != label_id(node)]
    return min(documents, key=lambda each: (sense_id(label_id(node), each) != node, each), default="")


def _new_corrections(lines: Sequence[Line], corrector: Corrector) -> dict[str, Correction]:
    """By id. A concept is merged only once, so the merge of a merged one is that of the concept that it became."""
    known = {each.correction_id for each in corrector.corrections}
    into = {
        each.subject_id: (each.object_id, each.object)
        for standing in corrector.standings.values()
        for each in standing.applied
        if each.action == "merge"
    }

    def kept(concept: str, label: str) -> tuple[str, str]:
        passed = set()
        while concept in into and concept not in passed:
            passed.add(concept)
            concept, label = into[concept]
        return concept, label

    new = {}
    for line in lines:
        (subject_id, subject), (object_id, target) = zip(line.ids, (line.subject, line.object), strict=True)
        if line.action == "merge":
            subject_id, subject = kept(subject_id, subject)
            if subject_id == kept(object_id, target)[0]:
                continue
            into[subject_id] = object_id, target
        is_split = line.action == "split"
        documents = {"split": line.document, "withdraw": line.subject_in or line.object_in}
        made = Correction(
            action=line.action,
            subject=subject,
            subject_id=subject_id,
            relation_type=line.type.upper(),
            object=target,
            object_id=object_id,
            name=line.name,
            name_id=concept_id(line.name) if is_split else "",
            merged_ids=sorted(each for each in into if kept(each, "")[0] == subject_id) if is_split else [],
            document_id=documents.get(line.action, ""),
            is_imported=True,
        )
        if made.correction_id not in known:
            new[made.correction_id] = made
    return new


def _bundle_id(store: Store, line: Line) -> str:
    sought = line.subject, line.type, line.object, line.sentence
    for each in Results(store).bundles(document_key(line.document)):
        if (
            each.subject_label,
            each.relation_type_candidate,
            each.object_label,
            each.sentence.strip(),
        ) == sought:
            return each.bundle_id
    raise KnowbaseError(f"{line.document} makes no such claim here; import again after a run has read it")
