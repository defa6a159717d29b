"""The stored pages of wikis, as documents."""

from collections.abc import Collection, Iterator
from functools import partial

from knowbase_assets.documents.formats.reading import document_from_wikitext
from knowbase_assets.documents.model import Document, ListedDocument
from knowbase_assets.documents.steps.catalog import Catalog, scan_catalog
from knowbase_assets.documents.store.sources import Skipped
from knowbase_assets.project.folder import Project
from knowbase_assets.project.identifiers import content_id
from knowbase_assets.project.settings import LANGUAGES
from knowbase_assets.wikis.tables import WIKI_PAGES, WikiPage


def list_documents(project: Project, *, only: Collection[str] | None = None) -> Catalog:
    """The project's files, wiki pages and documents in Neo4j: all, or `only` those with these keys."""
    return scan_catalog(project, _wiki_sources(project), only=only)


def _wiki_sources(project: Project) -> Iterator[ListedDocument | Skipped]:
    for name, settings in project.settings.wikis.items():
        pages = project.store.rows(WIKI_PAGES, name) if settings.documents else []
        for page in pages:
            if not (page.language and page.language in LANGUAGES):
                yield Skipped(f"wiki:{name}", f"no pipeline for its language ({page.language or 'unknown'})")
                break
            yield _page_source(name, page, page.language)
        if pages and (redirects := project.store.notes(WIKI_PAGES, name).get("redirects")):
            yield _redirects_source(name, redirects)


def page_document_id(wiki: str, pageid: int) -> str:
    return f"{wiki}:{pageid}"


def _page_source(wiki: str, page: WikiPage, language: str) -> ListedDocument:
    document_id, source_hash = page_document_id(wiki, page.pageid), content_id(page.model_dump_json())
    read = partial(
        document_from_wikitext,
        page.wikitext,
        document_id=document_id,
        language=language,
        namespaces=[*page.file_namespaces, *page.category_namespaces],
        revision_id=page.revid,
        title=page.title,
    )
    return ListedDocument(document_id, f"wiki:{wiki}", source_hash, read, len(page.wikitext))


def _redirects_source(wiki: str, redirects: dict[str, str]) -> ListedDocument:
    """One document without text holds them all, so a new redirect makes no page be read again."""
    name = f"{wiki}:redirects"
    read = partial(Document, document_id=name, language="", sections=[], redirects=redirects)
    return ListedDocument(name, f"wiki:{wiki}", content_id(redirects), read)
