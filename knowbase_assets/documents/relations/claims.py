"""What a bundle claims: its qualifiers and its link, in words."""

from collections.abc import Iterable

from pydantic import BaseModel

from knowbase_assets.documents.relations.model import LINK_METHODS, EvidenceBundle, Qualifier


class FactQualifier(BaseModel, from_attributes=True):
    """A qualifier without offsets, since no section is kept for a fact."""

    role: str
    text: str
    label: str | None = None
    concept_id: str | None = None
    value: str | None = None


def describe_qualifiers(qualifiers: Iterable[Qualifier | FactQualifier]) -> str:
    """As "TO Halden; time 2019-05"."""
    return "; ".join(f"{each.role} {each.value or each.label or each.text}" for each in qualifiers)


def describe_link(bundle: EvidenceBundle) -> str:
    """As "It = Norvik". Empty for a bundle without a link."""
    ends = (bundle.evidence_subject, bundle.evidence_object)
    word = next((end.text for end in ends if end.extraction_method in LINK_METHODS), None)
    return f"{word} = {bundle.evidence_link.text}" if word and bundle.evidence_link else ""


def section_name(bundle: EvidenceBundle) -> str:
    return " › ".join(bundle.section_path)
