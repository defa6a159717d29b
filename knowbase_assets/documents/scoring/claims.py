"""What the model reads of a bundle."""

from collections.abc import Mapping
from typing import NamedTuple

from knowbase_assets.documents.model import Section
from knowbase_assets.documents.relations.model import EvidenceBundle
from knowbase_assets.project.identifiers import content_id


class Claim(NamedTuple):
    text: str
    wording: str
    traits: tuple[str, ...]

    @property
    def key(self) -> str:
        return content_id(*self)


def claim_of(bundle: EvidenceBundle, sections: Mapping[str, Section]) -> Claim:
    """`sections` are by context id. The bundle's type must be as the rules name it."""
    words = bundle.subject_label, bundle.relation_type_candidate, bundle.object_label
    return Claim(bundle.sentence, " ".join(words), (bundle.language,))
