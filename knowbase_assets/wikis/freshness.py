"""Whether running the wiki chain again could change anything."""

from knowbase_assets.project.errors import KnowbaseError
from knowbase_assets.project.folder import Project
from knowbase_assets.wikis.backlog.approvals import approvals_of
from knowbase_assets.wikis.benchmark.nightly_figures import benchmark_file
from knowbase_assets.wikis.notes import Basis, Edits, PageNotes, Reading
from knowbase_assets.wikis.tables import (
    ADDITIONS,
    APPROVABLE_REVISIONS,
    BENCHMARK_REPORT,
    VERDICTS,
    WIKI_PAGES,
)
from knowbase_assets.wikis.wiki import Wiki


def is_up_to_date(project: Project, name: str) -> bool:
    """True if every table of a dump wiki is sound, and made from today's files, settings, labels and rules.

    It opens no dump. A live wiki is never up to date. Fact changes and the HTML report are not looked at.
    """
    try:
        wiki = Wiki.of(project, name)
        if wiki.is_live or (approvals := approvals_of(project, name)).reading is None:
            return False
        listed = project.store.read(APPROVABLE_REVISIONS, name)
        return (
            listed is not None
            and listed.rows == approvals.revisions
            and _tables_match(wiki, approvals.reading)
        )
    except KnowbaseError:
        return False  # the run will report it


def _tables_match(wiki: Wiki, reading: Reading) -> bool:
    """Whether the reading was made from today's inputs, and the other tables from the reading."""
    store, edits, inputs_hash = wiki.project.store, Edits([], reading), wiki.inputs_hash()
    expected = [(store.notes(ADDITIONS, wiki.name), edits.basis())]
    expected += [(store.notes(VERDICTS[m], wiki.name), edits.basis(wiki.threshold_of(m))) for m in VERDICTS]
    pages = store.read(WIKI_PAGES, wiki.name)
    return (
        reading.inputs_hash == inputs_hash
        and pages is not None
        and PageNotes.of(pages).inputs_hash == inputs_hash
        and all(notes and Basis.model_validate(notes) == basis for notes, basis in expected)
        and any(row.read_at == reading.read_at.isoformat() for row in store.rows(BENCHMARK_REPORT, wiki.name))
        and benchmark_file(wiki.project, wiki.name).exists()
    )
