"""Evidence bundles and their parts."""

from functools import lru_cache
from typing import Literal, Self

from pydantic import BaseModel

from knowbase_assets.documents.model import Anchor, Extent, Slim
from knowbase_assets.project.gate_names import gate_name
from knowbase_assets.project.identifiers import content_id

FragmentType = Literal["ENTITY_MENTION", "PREDICATE_LEXICAL", "PREDICATE_VISUAL", "COREFERENCE_LINK"]
ValidationStatus = Literal["CANDIDATE", "PROMOTED", "REJECTED"]

Kind = Literal["verb", "noun", "list", "table"]
Admission = Literal["provisional", "passed", "person"]
Tense = Literal["past", "present"]
VALUE_METHODS = ("date", "amount", "number", "text")  # the last two only in tables
SUPPLIED_METHODS = ("given", "glossary")  # the label is the user's, and not cut from the text
LINK_METHODS = ("pronoun", "description")
# Deciding a bundle's status asks for its ids several times.
_recent_id = lru_cache(maxsize=10_000)(content_id)

PROMOTION_THRESHOLD = 0.7
UNLIKELY = "UNLIKELY"
GATE_CLOSED = "GATE_CLOSED"
AGAINST_SCHEMA = "AGAINST_SCHEMA"
NOT_IN_SCHEMA = "NOT_IN_SCHEMA"
_OF_EACH_END = ("evidence_{}", "{}_concept_id", "{}_label", "{}_aliases", "{}_class", "{}_class_claim")


class Qualifier(BaseModel, frozen=True):
    """What else a clause says of its relation. Offsets are the section's."""

    role: str  # "time", or the preposition or case in capitals
    text: str
    char_start: int
    char_end: int
    label: str | None = None
    concept_id: str | None = None
    value: str | None = None  # of a date, in ISO 8601

    @property
    def span(self) -> range:
        return range(self.char_start, self.char_end)


class Antecedent(BaseModel, frozen=True):
    """The earlier mention that a pronoun, or "the company", stands for."""

    context_id: str
    char_start: int
    char_end: int


class Predicate(Slim, BaseModel):
    """A statement about two participants, with the checks that it passed and failed."""

    context_id: str
    sentence_start: int
    sentence_end: int
    subject: Anchor
    object: Anchor
    words: list[Extent]  # the trigger, such as a verb with its particle and preposition, in text order
    relation_type: str
    structure: str
    checks_passed: list[str]
    checks_failed: list[str]
    rejection_reason: str | None  # of the first check that failed
    doubts: list[str]  # what keeps a sound relation from promotion
    kind: Kind = "verb"
    qualifiers: list[Qualifier] = []
    antecedent: Antecedent | None = None
    tense: Tense | None = None
    object_value: str | None = None  # of a date in a table, whose column tells how to read it
    table_head: str = ""
    key_header: str = ""  # above the subject, where that is a row's key


class EvidenceFragment(Slim):
    """A stretch of a section's text: `section.text[char_start:char_end] == text`."""

    fragment_id: str
    fragment_type: FragmentType
    text: str
    source_context_id: str
    source_page: int | None = None
    confidence: float
    extraction_method: str
    char_start: int | None = None
    char_end: int | None = None


class BundleValidationResult(BaseModel):
    is_valid: bool
    rejection_reason: str | None = None
    checks_passed: list[str] = []
    checks_failed: list[str] = []


class EvidenceBundle(Slim, BaseModel):
    """A subject, a predicate and an object with their evidence, and what was decided about them."""

    bundle_id: str
    evidence_subject: EvidenceFragment
    evidence_object: EvidenceFragment
    evidence_predicate: list[EvidenceFragment]
    evidence_link: EvidenceFragment | None = None
    subject_concept_id: str
    object_concept_id: str
    relation_type_candidate: str
    typing_confidence: float
    confidence: float
    document_id: str
    validation_status: ValidationStatus = "CANDIDATE"
    rejection_reason: str | None = None

    tenant_id: str = "default"
    language: str = ""
    subject_label: str = ""
    object_label: str = ""
    sentence: str = ""
    sentence_start: int = 0
    section_path: list[str] = []
    revision_id: int | None = None
    structure: str = ""
    checks_passed: list[str] = []
    checks_failed: list[str] = []
    hold_reason: str | None = None  # why a sound bundle stays a CANDIDATE
    created_at: str = ""  # ISO 8601, UTC
    kind: Kind = "verb"
    qualifiers: list[Qualifier] = []
    tense: Tense | None = None  # of its verb; the type has none
    object_value: str | None = None  # of a date, in ISO 8601
    subject_aliases: list[str] = []  # the other names that the document gives the concept
    object_aliases: list[str] = []
    corrected_by_person: list[str] = []  # accepted, withdrawn, merged or split
    probability: float | None = None  # that the claim reads true; None where it was not scored
    subject_class: str = ""  # empty where it is not known
    object_class: str = ""
    subject_class_claim: str = ""  # the id of the IS_A that gave the class
    object_class_claim: str = ""
    found_type: str = ""  # as the rules name it, where the settings rename it
    is_turned: bool = False  # the settings have swapped the subject and the object that the rules found
    schema_hold: str | None = None  # why the schema holds it, whatever else does
    schema_hold_claims: list[str] = []  # for each class that breaks it, the IS_A that gave that, or ""
    table_head: str = ""  # of a table's row: the caption, if any, and the header, a line each
    gate: Admission | None = None  # what let it into the graph; None where no gate was asked

    @property
    def is_promotable(self) -> bool:
        """Whether neither the rules nor its score stop it. The gate can still hold it."""
        is_sound = self.validation_status != "REJECTED" and self.confidence >= PROMOTION_THRESHOLD
        return is_sound and self.hold_reason != UNLIKELY

    def turned(self) -> Self:
        changes = {
            field.format(one): getattr(self, field.format(other))
            for field in _OF_EACH_END
            for one, other in (("subject", "object"), ("object", "subject"))
        }
        return self.model_copy(update=changes | {"is_turned": not self.is_turned})

    @property
    def as_found(self) -> Self:
        """With its ends in the rules' order, which is that of its claim and of its place in the text."""
        return self.turned() if self.is_turned else self

    @property
    def _found_parts(self) -> list[EvidenceFragment]:
        subject, other = (self.evidence_subject, self.evidence_object)[:: -1 if self.is_turned else 1]
        return [subject, *self.evidence_predicate, other]

    @property
    def gate_name(self) -> str:
        return gate_name(self.kind, self.language)

    @property
    def gate_score(self) -> float | None:
        """What a gate's levels go by. Cells are not scored, so all that the rules would promote are equal."""
        return 1.0 if self.kind == "table" and self.is_promotable else self.probability

    @property
    def wording(self) -> str:
        """The text that makes the claim. In a table, the rest of the row has no part in that."""
        if self.kind != "table":
            return self.sentence
        return "\t".join(
            [*(each.text for each in self._found_parts), *sorted(each.text for each in self.qualifiers)]
        )

    @property
    def stated_at(self) -> int:
        """An offset in its sentence, or in the cell that gave it: the object's, or else the tick's."""
        parts = self._found_parts[:0:-1] if self.kind == "table" else []
        starts = (each.char_start or 0 for each in parts)
        return next((each for each in starts if each >= self.sentence_start), self.sentence_start)

    @property
    def relation_id(self) -> str:
        """Shared by every bundle that states the same relation, in whichever document."""
        return _recent_id(
            self.tenant_id, self.subject_concept_id, self.relation_type_candidate, self.object_concept_id
        )

    @property
    def claim_id(self) -> str:
        """What an auditor judges: these words in this sentence. It outlives renames and new settings.

        "It owns Halden" is another claim after each antecedent.
        """
        claim = _recent_id(self.wording, tuple(fragment.text for fragment in self._found_parts))
        return content_id(claim, self.evidence_link.text) if self.evidence_link else claim
