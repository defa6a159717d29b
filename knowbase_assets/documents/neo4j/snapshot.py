"""All that is stored about one document, as Neo4j receives it."""

from dataclasses import dataclass

from knowbase_assets.documents.model import Document, Mention
from knowbase_assets.documents.relations.model import EvidenceBundle


@dataclass(frozen=True)
class DocumentSnapshot:
    document: Document
    mentions: list[Mention]
    bundles: list[EvidenceBundle]  # with their final status
    digest: str  # changes whenever anything above does
    from_graph: bool = False  # its sections and concepts are the user's own nodes
