"""Whether a wiki's last run still stands, so that `knowbase run` need not repeat it."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from knowbase_assets.facts.table import facts_version
from knowbase_assets.project.files import file_version
from knowbase_assets.project.identifiers import content_id
from knowbase_assets.project.rule_versions import rule_version
from knowbase_assets.reports.outdated import wiki_report_file
from knowbase_assets.wikis.benchmark.nightly_figures import benchmark_file
from knowbase_assets.wikis.wiki import Wiki


def wiki_state(wiki: Wiki, stage: str, *others: object) -> Callable[[], str]:
    """Gives a hash of the stage's inputs as they are now, and of what it has written when asked."""
    project, settings = wiki.project, wiki.settings
    given = [wiki.path(path) for path in (*settings.dumps, settings.labels) if path]
    rules = rule_version("wikis", "quality", "reports"), facts_version()
    inputs = content_id(project.settings, _versions([*given, project.concepts_file]), rules, others)

    def state() -> str:
        written = sorted(project.store.folder.glob(f"*/{wiki.name}.parquet"))
        if stage == "report":
            written += [wiki_report_file(project, wiki.name), benchmark_file(project, wiki.name)]
        return content_id(wiki.name, stage, inputs, _versions(written))

    return state


def _versions(paths: list[Path]) -> list[object]:
    versions: list[object] = []
    for path in paths:
        with suppress(OSError):
            versions.append((path, file_version(path)))
    return versions
