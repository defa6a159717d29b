"""All the documents that a project has now, by partition key."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from itertools import chain

from knowbase_assets.documents.model import ListedDocument
from knowbase_assets.documents.neo4j.sync import graph_sources
from knowbase_assets.documents.steps.folder_sources import folder_sources
from knowbase_assets.documents.store.sources import Skipped, Unavailable, document_key
from knowbase_assets.project.folder import Project


@dataclass
class Catalog:
    sources: dict[str, ListedDocument] = field(default_factory=dict)
    unavailable: list[Unavailable] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)

    def why_missing(self, key: str) -> str:
        return "; ".join([f"{key}: no such document now", *(each.cause for each in self.unavailable)])

    def may_hold(self, origin: str) -> bool:
        """Whether a document from there could still exist, though it was not listed."""
        return any(each.covers(origin) for each in self.unavailable)


def scan_catalog(
    project: Project, wiki_pages: Iterable[ListedDocument | Skipped], *, only: Collection[str] | None = None
) -> Catalog:
    """With `only`, stops once those keys are found."""
    catalog = Catalog()
    wanted = None if only is None else set(only)
    for found in chain(folder_sources(project, wanted), wiki_pages, graph_sources(project, only=wanted)):
        if isinstance(found, Skipped):
            catalog.skipped.append(found)
        elif isinstance(found, Unavailable):
            catalog.unavailable.append(found)
        elif (key := document_key(found.document_id)) in catalog.sources:
            cause = (
                f"{found.origin}: document id {found.document_id!r} is taken by {catalog.sources[key].origin}"
            )
            catalog.unavailable.append(Unavailable(found.origin, cause))
        elif wanted is None or key in wanted:
            catalog.sources[key] = found
            if wanted is not None and len(catalog.sources) == len(wanted):
                break
    return catalog
