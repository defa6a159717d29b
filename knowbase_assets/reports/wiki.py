"""A wiki's report."""

import os
import time
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from itertools import pairwise
from pathlib import Path

from knowbase_assets.documents.store.tables import SEMANTIC_RELATIONS
from knowbase_assets.project.errors import KnowbaseError
from knowbase_assets.project.folder import SETTINGS_FILE, Project
from knowbase_assets.quality.labels import EDIT_LABELS
from knowbase_assets.reports.outdated import wiki_report_file, write_notice
from knowbase_assets.reports.page import write_page
from knowbase_assets.reports.queue import review_queue
from knowbase_assets.wikis.backlog.approvals import approvals_of
from knowbase_assets.wikis.backlog.overview import overview_of
from knowbase_assets.wikis.benchmark.nightly_figures import record_night, stored_benchmark
from knowbase_assets.wikis.benchmark.results import JudgedEdit, Results
from knowbase_assets.wikis.supersession.methods import METHODS
from knowbase_assets.wikis.tables import PENDING_REVISIONS, NightlyFigures
from knowbase_assets.wikis.wiki import Wiki

MOST_EDITS_LISTED = 1000
QUOTES_DOCUMENTS = b"witnesses"  # the class of such a list in edits.html


def write_wiki_report(project: Project, name: str) -> Path:
    """Without current results it writes a notice instead, so that an old report cannot pass for today's."""
    path, began = wiki_report_file(project, name), time.time()
    try:
        content = _content(Wiki.of(project, name))
    except KnowbaseError as error:
        write_notice(project, name, error)
    else:
        write_page(path, "wiki.html", scripts=["address.js", "lists.js", "wiki.js"], **content)
    os.utime(path, (began, began))  # an answer that was given meanwhile is newer than the report
    return path


def follow_the_gate(project: Project, name: str) -> None:
    """Writes the report again if the labels or the settings have changed since it was written."""
    wiki = Wiki.of(project, name)
    inputs = [project.store.path(EDIT_LABELS, name), project.home / SETTINGS_FILE]
    inputs += [wiki.path(wiki.settings.labels)] if wiki.settings.labels else []
    written = wiki_report_file(project, name).stat().st_mtime
    if any(path.exists() and path.stat().st_mtime > written for path in inputs):
        write_wiki_report(project, name)


def follow_the_documents(project: Project) -> None:
    """A report that quotes documents must not outlast their text, though its wiki has not run or is disabled."""
    for name in project.store.keys(PENDING_REVISIONS):
        with suppress(FileNotFoundError):
            path, relations = wiki_report_file(project, name), project.store.folder / SEMANTIC_RELATIONS.name
            if path.stat().st_mtime < relations.stat().st_mtime and QUOTES_DOCUMENTS in path.read_bytes():
                write_wiki_report(project, name)


def _content(wiki: Wiki) -> dict[str, object]:
    project = wiki.project
    approvals = approvals_of(project, wiki.name)
    if (results := approvals.results) is None:
        raise KnowbaseError(approvals.gate.reason)
    benchmark = stored_benchmark(project, wiki.name)
    # Tonight's figures may not be stored yet, as this does not wait for the asset that carries the gate.
    nights = record_night(project, benchmark).rows
    breaks = list(_breaks_between(nights))
    approvable = approvals.of_sample
    return {
        "benchmark": benchmark,
        "method": wiki.settings.method,
        "approves_if": {name: method.approves_if for name, method in METHODS.items()},
        "approvals": approvals,
        "overview": overview_of(approvals),
        "queue": review_queue(results, approvable=approvable),
        "approvable": [judged for judged in results.sample if judged.edit.revid in approvable],
        "disputes": _disputes(results),
        "nights": nights,
        "breaks": breaks,
        "most_listed": MOST_EDITS_LISTED,
        "data": {
            "bar": project.settings.gate.min_precision,
            "threshold": benchmark.threshold,
            "methods": benchmark.model_dump(mode="json")["methods"],
            "breaks": breaks,
            "nights": [
                row.model_dump(include={"read_at", "method", "precision", "recall"}) for row in nights
            ],
        },
    }


def _disputes(results: Results) -> list[JudgedEdit]:
    """The chosen method's wrong approvals, then the other methods', then the disagreements."""
    chosen = results.wiki.settings.method
    wrong = [each for each in results.edits if each.wrongly_approved_by]
    wrong.sort(key=lambda each: chosen not in each.wrongly_approved_by)
    return wrong + [each for each in results.edits if each.methods_disagree and not each.wrongly_approved_by]


def _breaks_between(rows: list[NightlyFigures]) -> Iterator[dict[str, object]]:
    """The nights whose figures were made otherwise than those of the night before, oldest first."""
    rules = {row.read_at: row.rules for row in rows}
    thresholds = {row.read_at: row.threshold for row in rows if row.threshold is not None}
    for earlier, night in pairwise(sorted(rules, key=datetime.fromisoformat)):
        pair, new_rules = (thresholds.get(earlier), thresholds.get(night)), rules[earlier] != rules[night]
        changed = pair if None not in pair and pair[0] != pair[1] else None
        if changed or new_rules:
            yield {"read_at": night, "thresholds": changed, "new_rules": new_rules}
