"""What the facts of a one-sentence edit cost beside extracting its page, and what they show on a real history."""

import re
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from benchmarks.timing import KNOWBASE, quickest, run_measured
from knowbase_assets.documents.extraction import Extractor
from knowbase_assets.documents.formats.reading import document_from_wikitext
from knowbase_assets.facts.changes import changed_facts
from knowbase_assets.facts.table import FACT_CHANGES
from knowbase_assets.project.folder import Project
from knowbase_assets.project.scaffold import create_project
from knowbase_assets.project.settings import Settings
from knowbase_assets.wikis.backlog.cases import read_cases
from knowbase_assets.wikis.supersession.edit import Edit

PAGE_SIZE = 50_000
SENTENCE = " [[Oracle]] acquired [[{}]]."
PARAGRAPH_END = re.compile(r"(?<=[a-z]\.)(?=\n\n)")


def measure(data: Path) -> dict[str, object]:
    with tempfile.TemporaryDirectory() as scratch:
        return dict([*_cost(data, Path(scratch)), *_on_the_rocket_history(data, Path(scratch))])


def _cost(data: Path, scratch: Path) -> Iterator[tuple[str, object]]:
    """The sentence is added to the end of the page's middle paragraph, which is read with it."""
    cases = read_cases(data / "wiki" / "edits.jsonl.xz")
    page = min(
        (case.parent for case in cases if str(case.id).startswith("en/")),
        key=lambda t: abs(len(t) - PAGE_SIZE),
    )
    ends = [match.start() for match in PARAGRAPH_END.finditer(page)]
    at = ends[len(ends) // 2]
    parent, pending = (
        page[:at] + SENTENCE.format(name) + page[at:] for name in ("Sun Microsystems", "Nintendo")
    )
    extractor = Extractor(Project(scratch, Settings()))
    read = partial(document_from_wikitext, parent, document_id="page", language="en", revision_id=0)
    whole = quickest(lambda: extractor.extract(read()))
    yield "page, characters", len(page)
    latest_edit = Edit(parent, pending, pending)
    edited_since = replace(latest_edit, latest=pending + "\n\nThe page was edited again.")
    for name, edit in (("the latest edit", latest_edit), ("page edited since", edited_since)):
        find = partial(changed_facts, extractor, edit, language="en")
        yield f"facts, {name}", [f"{fact.change} {fact.object}, stands: {fact.stands}" for fact in find()]
        yield f"facts / extracting the page, {name}", round(quickest(find) / whole, 3)


def _on_the_rocket_history(data: Path, scratch: Path) -> Iterator[tuple[str, object]]:
    dumps = [str(path) for path in sorted((data / "wiki" / "dumps").glob("*[Rr]ocket*"))]
    project = create_project(scratch / "rocket")
    (project.home / "knowbase.toml").write_text(f"[wikis.en]\ndumps = {dumps}\nsample_size = 1000\n")
    summary = run_measured([*KNOWBASE, "run"], folder=project.home).stdout
    rows = project.store.rows(FACT_CHANGES, "en")
    yield "Rocket, edits that change a fact", len({row.revid for row in rows})
    yield "Rocket, of those still standing", len({row.revid for row in rows if row.stands})
    yield "Rocket, summary", summary.splitlines()[:8]
