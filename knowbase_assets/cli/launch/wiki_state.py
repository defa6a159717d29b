"""Whether a wiki's last run still stands, so that `knowbase run` need not repeat it."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from knowbase_assets.facts.table import facts_version
from knowbase_assets.project.files import file_version, write_text
from knowbase_assets.project.identifiers import content_id
from knowbase_assets.project.rule_versions import rule_version
from knowbase_assets.reports.outdated import wiki_report_file
from knowbase_assets.wikis.benchmark.nightly_figures import benchmark_file
from knowbase_assets.wikis.wiki import Wiki


@contextmanager
def unless_unchanged(wiki: Wiki, stage: str, faults: list[str], *others: object) -> Iterator[bool]:
    """Gives whether the stage is due. If the block adds no fault, it is not due again until something changes."""
    project, settings = wiki.project, wiki.settings
    given = [wiki.path(path) for path in (*settings.dumps, settings.labels) if path]
    rules = rule_version("wikis", "quality", "reports"), facts_version()
    inputs = content_id(project.settings, _versions([*given, project.concepts_file]), rules, others)

    def state() -> str:
        written = sorted(project.store.folder.glob(f"*/{wiki.name}.parquet"))
        if stage == "report":
            written += [wiki_report_file(project, wiki.name), benchmark_file(project, wiki.name)]
        return content_id(inputs, _versions(written))

    record, faults_before = project.cache_folder / "runs" / f"{wiki.name}.{stage}", len(faults)
    is_due = wiki.is_live or not record.exists() or record.read_bytes() != state().encode()
    if is_due:
        record.unlink(missing_ok=True)
    yield is_due
    if is_due and len(faults) == faults_before:
        write_text(record, state())


def _versions(paths: list[Path]) -> list[object]:
    versions: list[object] = []
    for path in paths:
        with suppress(OSError):
            versions.append((path, file_version(path)))
    return versions
