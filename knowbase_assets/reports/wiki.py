"""A wiki's report."""

import os
import time
from dataclasses import asdict
from pathlib import Path

from knowbase_assets.project.errors import KnowbaseError
from knowbase_assets.project.folder import SETTINGS_FILE, Project
from knowbase_assets.quality.labels import EDIT_LABELS
from knowbase_assets.reports.disputes import find_disputes
from knowbase_assets.reports.outdated import wiki_report_file, write_notice
from knowbase_assets.reports.page import write_page
from knowbase_assets.reports.queue import review_queue
from knowbase_assets.reports.trend import trend_breaks
from knowbase_assets.wikis.backlog.approvals import approvals_of
from knowbase_assets.wikis.backlog.overview import overview_of
from knowbase_assets.wikis.benchmark.nightly_figures import record_night, stored_benchmark
from knowbase_assets.wikis.supersession.methods import METHODS
from knowbase_assets.wikis.wiki import Wiki

MOST_EDITS_LISTED = 1000


def write_wiki_report(project: Project, name: str) -> Path:
    """Without current results it writes a notice instead, so that an old report cannot pass for today's."""
    wiki, path, began = Wiki.of(project, name), wiki_report_file(project, name), time.time()
    try:
        content = _content(wiki)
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


def _content(wiki: Wiki) -> dict[str, object]:
    project = wiki.project
    approvals = approvals_of(project, wiki.name)
    if (results := approvals.results) is None:
        raise KnowbaseError(approvals.gate.reason)
    benchmark = stored_benchmark(project, wiki.name)
    # Tonight's figures may not be stored yet, as this does not wait for the asset that carries the gate.
    nights = record_night(project, benchmark).rows
    breaks = trend_breaks(nights)
    approvable = approvals.of_sample
    return {
        "benchmark": benchmark,
        "method": wiki.settings.method,
        "approves_if": {name: method.approves_if for name, method in METHODS.items()},
        "gate": approvals.gate,
        "obstacle": approvals.obstacle,
        "advice": approvals.advice,
        "scope": approvals.scope,
        "is_idle": approvals.is_idle,
        "overview": overview_of(project, wiki.name, approvals),
        "queue": review_queue(wiki, results, approvable=approvable),
        "approvable": [judged for judged in results.sample if judged.edit.revid in approvable],
        "disputes": find_disputes(results, chosen_method=wiki.settings.method),
        "nights": nights,
        "breaks": breaks,
        "most_listed": MOST_EDITS_LISTED,
        "data": {
            "bar": project.settings.gate.min_precision,
            "threshold": benchmark.threshold,
            "methods": benchmark.model_dump(mode="json")["methods"],
            "breaks": [asdict(each) for each in breaks],
            "nights": [
                row.model_dump(include={"read_at", "method", "precision", "recall"}) for row in nights
            ],
        },
    }
