"""The list of documents."""

from collections.abc import Callable
from dataclasses import dataclass

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from knowbase_assets.documents.concept_ids import normalise
from knowbase_assets.documents.store.failures import read_failures
from knowbase_assets.documents.store.notes import SectionNotes
from knowbase_assets.documents.store.sources import document_key
from knowbase_assets.documents.store.tables import SECTIONS, SEMANTIC_RELATIONS
from knowbase_assets.project.store import Store
from knowbase_assets.reports.served.paging import page_of
from knowbase_assets.reports.served.rendering import render

PAGE_SIZE = 50


@dataclass(frozen=True)
class Entry:
    key: str
    document_id: str
    notes: SectionNotes | None  # None for one that was never read
    failures: list[str]

    @property
    def title(self) -> str:
        return self.notes.title if self.notes else ""

    @property
    def is_little(self) -> bool:
        return bool(self.notes and self.notes.coverage and self.notes.coverage.is_little)

    def has_words(self, words: list[str]) -> bool:
        names = normalise(f"{self.document_id} {self.title}") if words else ""
        return all(word in names for word in words)


FILTERS: dict[str | None, Callable[[Entry], bool]] = {
    None: lambda _entry: True,
    "failed": lambda entry: bool(entry.failures),
    "little": lambda entry: entry.is_little,
}


def documents(request: Request) -> Response:
    store, parameters = request.app.state.project.store, request.query_params
    search = parameters.get("q", "").strip()
    show = parameters.get("show") if parameters.get("show") in FILTERS else None
    every, words = _entries(store), normalise(search).split()
    found = [entry for entry in every if entry.has_words(words)]
    entries, paging = page_of(request, list(filter(FILTERS[show], found)), size=PAGE_SIZE)
    return render(
        request,
        "served/documents.html",
        total=len(every),
        counts={name: sum(map(applies, found)) for name, applies in FILTERS.items()},
        rows=[(entry, SEMANTIC_RELATIONS.notes(store, entry.key)) for entry in entries],
        search=search,
        show=show,
        paging=paging,
    )


def _entries(store: Store) -> list[Entry]:
    """The failed ones first."""
    entries = {
        key: Entry(key, notes.document_id, notes, []) for key, notes in SECTIONS.all_notes(store).items()
    }
    for failure in read_failures(store):
        key = document_key(failure.document_id)
        entries.setdefault(key, Entry(key, failure.document_id, None, [])).failures.append(failure.cause)
    return sorted(entries.values(), key=lambda entry: (not entry.failures, entry.document_id.casefold()))


ROUTES = [Route("/documents", documents)]
