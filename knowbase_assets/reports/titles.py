"""What readers call a document."""

from functools import cached_property

from knowbase_assets.facts.page_sources import page_document_id
from knowbase_assets.project.folder import Project
from knowbase_assets.wikis.tables import WIKI_PAGES


class DocumentTitles:
    """A file goes by its id, which is its path. A wiki page's id is a number, so its title comes first."""

    def __init__(self, project: Project) -> None:
        self._project = project

    @cached_property
    def _pages(self) -> dict[str, str]:
        return {
            page_document_id(wiki, page.pageid): page.title
            for wiki in self._project.settings.wikis
            for page in self._project.store.rows(WIKI_PAGES, wiki)
        }

    def of(self, document_id: str) -> str:
        title = self._pages.get(document_id)
        return f"{title} ({document_id})" if title else document_id
