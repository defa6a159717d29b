"""The stored corrections. No run can make them again."""

from contextlib import AbstractContextManager
from datetime import UTC, datetime
from typing import Literal

from pydantic import BaseModel, Field

from knowbase_assets.project.files import file_version
from knowbase_assets.project.identifiers import content_id
from knowbase_assets.project.store import Store, Table
from knowbase_assets.quality.labels import ALL_DOCUMENTS
from knowbase_assets.quality.places import ClaimPlace, NamePlace

Action = Literal["withdraw", "accept", "merge", "split", "apart"]
TEXT_FIELDS = ("subject", "object", "name", "sentence", "places", "name_places")


class Correction(BaseModel):
    """The subject and the object depend on the action.

    withdraw  The relation's ends as they were shown. `claim_ids` are those of all its statements.
    accept    The labels as they were shown, with the ids that the rules found, and the one claim.
    merge     The subject becomes the object.
    split     Where the subject is written as `name`, it becomes the object.
    apart     The two are not to be merged.

    Labels and ids stay as they were when it was made. Its places tell what they are today.
    Its text goes when no place has any, and returns with a place.
    """

    action: Action
    subject: str
    subject_id: str
    object: str
    object_id: str
    relation_type: str = ""
    claim_ids: list[str] = []
    name: str = ""
    name_id: str = ""  # the name as a concept id, which outlasts the text
    merged_ids: list[str] = []  # of a split: the concepts that had been merged into the subject
    document_id: str = ""  # of the sentence; or the only document that a split holds for
    sentence: str = ""
    made_at: str = Field(default_factory=lambda: datetime.now(UTC).isoformat(timespec="seconds"))
    is_imported: bool = False  # then it may come before the documents that it is about
    places: list[ClaimPlace] = []  # of the withdrawn statements, or of the accepted one
    name_places: list[NamePlace] = []  # some of each concept that is merged or split

    @property
    def correction_id(self) -> str:
        return content_id(self.model_dump(exclude={"made_at", "is_imported", *TEXT_FIELDS}))

    @property
    def concepts(self) -> list[tuple[str, str]]:
        """The id and the label of the two that it merges, splits or keeps apart."""
        is_of_concepts = self.action in ("merge", "split", "apart")
        return [(self.subject_id, self.subject), (self.object_id, self.object)] if is_of_concepts else []


CORRECTIONS = Table("corrections", Correction, irreplaceable=True)


def read_corrections(store: Store) -> list[Correction]:
    """The oldest first."""
    return store.rows(CORRECTIONS, ALL_DOCUMENTS)


def corrections_version(store: Store) -> tuple[int, ...]:
    """Changes whenever a correction is made or undone. It reads no file."""
    try:
        return file_version(store.path(CORRECTIONS, ALL_DOCUMENTS))
    except FileNotFoundError:
        return ()


def editing_corrections(store: Store) -> AbstractContextManager[list[Correction]]:
    return store.editing(CORRECTIONS, ALL_DOCUMENTS)


def follow_rename(store: Store, old_id: str, new_id: str) -> None:
    """So that a split in one document outlasts the renaming of its file."""
    with editing_corrections(store) as corrections:
        corrections[:] = [
            each.model_copy(update={"document_id": new_id}) if each.document_id == old_id else each
            for each in corrections
        ]
