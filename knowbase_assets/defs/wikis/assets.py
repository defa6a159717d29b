"""The wiki chain's assets. Their partitions come from the project, in definitions.py."""

from collections.abc import Callable, Iterable
from typing import Any

import dagster as dg

from knowbase_assets.defs.io import IO_MANAGER, Batch
from knowbase_assets.defs.metadata import rounded, row_metadata, written_report
from knowbase_assets.defs.resources import ProjectResource
from knowbase_assets.documents.store.tables import SEMANTIC_RELATIONS
from knowbase_assets.facts.table import facts_version, find_fact_changes
from knowbase_assets.project.errors import KnowbaseError
from knowbase_assets.project.rule_versions import rule_version
from knowbase_assets.project.store import Partition, Table
from knowbase_assets.reports.wiki import write_wiki_report
from knowbase_assets.wikis.backlog.approvals import approvals_of, read_anew
from knowbase_assets.wikis.backlog.overview import overview_of
from knowbase_assets.wikis.backlog.pages import read_pages
from knowbase_assets.wikis.backlog.verdicts import find_all_additions, judge_all
from knowbase_assets.wikis.backlog.whole.run import judge_backlog
from knowbase_assets.wikis.backlog.whole.stored import BacklogNotes, backlog_rules, count_left_out
from knowbase_assets.wikis.benchmark.nightly_figures import benchmark_file, record_night, stored_benchmark
from knowbase_assets.wikis.notes import Edits, PageNotes, method_rules
from knowbase_assets.wikis.supersession.methods import METHODS
from knowbase_assets.wikis.tables import APPROVABLE_REVISIONS, BACKLOG_PAGES, VERDICTS
from knowbase_assets.wikis.wiki import Wiki

GROUP = "wikis"
LISTS = (APPROVABLE_REVISIONS, BACKLOG_PAGES)


def wiki_assets(partitions: dg.PartitionsDefinition) -> list[dg.AssetsDefinition]:
    def asset(function: Any, version: str, **options: Any) -> dg.AssetsDefinition:
        options |= {"partitions_def": partitions, "group_name": GROUP, "io_manager_key": IO_MANAGER}
        return dg.asset(code_version=version, **options)(function)

    retrieval = rule_version("wikis/mediawiki", "wikis/backlog", "wikis/benchmark/labels.py")
    measuring = rule_version("wikis/benchmark", "wikis/backlog/approvals.py", "quality")
    listing = rule_version("wikis/benchmark", "wikis/backlog", "quality")
    verdicts = [table.name for table in VERDICTS.values()]
    # The report names the documents that state a changed fact.
    all_relations = dg.AssetDep(SEMANTIC_RELATIONS.name, partition_mapping=dg.AllPartitionMapping())
    reported = [*verdicts, "backlog_verdicts", "fact_changes", all_relations]
    return [
        asset(pending_revisions, retrieval),
        asset(additions, method_rules()),
        *(asset(verdicts_by(method), method_rules(), name=table.name) for method, table in VERDICTS.items()),
        asset(benchmark_report, measuring, deps=verdicts),
        asset(backlog_verdicts, backlog_rules(), deps=["pending_revisions"]),
        asset(approvable_revisions, listing, deps=["benchmark_report", "backlog_verdicts"]),
        # Not benchmark_report: its blocking check would stop the rows that a closed gate leaves to review.
        asset(backlog_pages, listing, deps=[*verdicts, "backlog_verdicts"]),
        asset(wiki_pages, rule_version("wikis/mediawiki", "wikis/backlog/pages.py", "project/redirects.py")),
        asset(fact_changes, facts_version()),
        # Not benchmark_report: its check would stop the report that explains the closed gate.
        asset(wiki_report, rule_version("reports"), deps=reported, kinds={"plotly"}),
    ]


def pending_revisions(context: dg.AssetExecutionContext, project: ProjectResource) -> Batch:
    """One row is one edit, with the page's text before it, after it and at its latest revision.

    Rows with `in_sample` await review; the others are history, replayed to measure the methods.
    """
    edits = read_anew(_begin(context, project))
    context.add_asset_metadata({"in_sample": sum(row.in_sample for row in edits.rows)})
    return _output(
        context, edits.retrieval.with_rows(edits.rows), "revid", "page_title", "user", "latest_revid", "error"
    )


def additions(context: dg.AssetExecutionContext, project: ProjectResource, pending_revisions: Batch) -> Batch:
    """One row is what one edit inserted, by a character diff."""
    wiki = _begin(context, project)
    found = find_all_additions(_edits_of(wiki.name, pending_revisions))
    return _output(context, found, "revid", "significant_count", "texts", "error")


def verdicts_by(method: str) -> Callable[..., Batch]:
    def verdicts(
        context: dg.AssetExecutionContext,
        project: ProjectResource,
        pending_revisions: Batch,
        additions: Batch,
    ) -> Batch:
        wiki = _begin(context, project)
        edits = _edits_of(wiki.name, pending_revisions)
        judged = judge_all(wiki, edits, method, additions=additions.get(wiki.name))
        return _output(context, judged, "revid", "superseded", "retention", "reason")

    verdicts.__doc__ = f"One row is one edit's verdict. The method approves if {METHODS[method].approves_if}."
    return verdicts


def benchmark_report(context: dg.AssetExecutionContext, project: ProjectResource) -> Batch:
    """One row is one method's figures on one night, newest first. The whole benchmark is a JSON file."""
    wiki = _begin(context, project, [APPROVABLE_REVISIONS])
    benchmark = stored_benchmark(wiki.project, wiki.name)
    metadata = {
        "recommendation": benchmark.recommendation.reason,
        "labels": str(benchmark.labels),
        "agreement_rate": benchmark.statistics.agreement_rate,
        "json": dg.MetadataValue.path(benchmark_file(wiki.project, wiki.name)),
        **{f"{method}_precision": figures.precision.value for method, figures in benchmark.methods.items()},
    }
    context.add_asset_metadata({name: rounded(value) for name, value in metadata.items()})
    return _output(
        context, record_night(wiki.project, benchmark), "read_at", "method", "precision", "recall", "gate"
    )


def backlog_verdicts(context: dg.AssetExecutionContext, project: ProjectResource) -> Batch:
    """One row is one page with pending edits, each with the verdict of the wiki's method or why it has none.

    These verdicts have not passed the gate. A dump and the recent changes have no backlog, and no rows.
    """
    wiki = _begin(context, project)
    judged = judge_backlog(wiki)
    left_out = {each.cause: each.edits for each in count_left_out(judged.rows)}
    judged_anew = BacklogNotes.of(judged).judged_anew
    context.add_asset_metadata({"edits_judged_anew": judged_anew, "left_out": left_out})
    return _output(context, judged, "page_title", "reviewed_revid", "latest_revid", "pending_since")


def backlog_pages(context: dg.AssetExecutionContext, project: ProjectResource) -> Batch:
    """One row is one page with pending edits: how many stand, and what is left to review, by whose edit.

    A page is `clear` if its edits cancel out, whatever the gate says. For a dump and the recent changes, the
    rows are the pages of the sample.
    """
    wiki = _begin(context, project, [BACKLOG_PAGES])
    overview = overview_of(approvals_of(wiki.project, wiki.name))
    if overview.fault:
        raise KnowbaseError(f"wiki {wiki.name}: {overview.fault}")
    left_out = {each.cause: each.edits for each in overview.left_out}
    context.add_asset_metadata(overview.totals | {"left_out": left_out})
    return _output(
        context, Partition(overview.pages), "page_title", "pending_edits", "standing_edits", "reason"
    )


def approvable_revisions(context: dg.AssetExecutionContext, project: ProjectResource) -> Batch:
    """One row is one edit that needs no review of its own.

    That holds only provided the page is accepted at its latest revision, where other edits may stand. So
    `accept_revid` is null unless the page is clear. The list is empty unless the wiki's method has passed the
    precision gate, which this asset asks for itself.
    """
    wiki = _begin(context, project, [APPROVABLE_REVISIONS])
    approvals = approvals_of(wiki.project, wiki.name)
    context.add_asset_metadata({"gate": str(approvals.gate), "covers": approvals.scope})
    return _output(context, Partition(approvals.revisions), "revid", "page_title", "condition", "reason")


def wiki_pages(context: dg.AssetExecutionContext, project: ProjectResource) -> Batch:
    """One row is one page that `[wikis.NAME.documents]` selects, at its reviewed revision.

    In a dump, and for a page that FlaggedRevs does not cover, that is the latest revision.
    """
    pages = read_pages(Wiki.of(project.open(), context.partition_key))
    context.add_asset_metadata({"left_out": PageNotes.of(pages).left_out})
    return _output(context, pages, "pageid", "title", "revid", "reviewed")


def fact_changes(
    context: dg.AssetExecutionContext, project: ProjectResource, pending_revisions: Batch
) -> Batch:
    """One row is a relation that a pending edit adds or removes, and whether that change still stands."""
    changes = find_fact_changes(project.open(), _edits_of(context.partition_key, pending_revisions))
    context.add_asset_metadata({"skipped": dg.MetadataValue.json(changes.notes["skipped"])})
    return _output(context, changes, "revid", "change", "subject", "relation_type", "object", "stands")


def wiki_report(context: dg.AssetExecutionContext, project: ProjectResource) -> dg.MaterializeResult:
    """One HTML file: which method to trust and why, the review queue, and the methods' mistakes."""
    opened = project.open()
    return written_report(opened, write_wiki_report(opened, context.partition_key))


def _begin(
    context: dg.AssetExecutionContext, project: ProjectResource, lists: Iterable[Table[Any]] = LISTS
) -> Wiki:
    """Each step empties the lists that follow it first, so that a run that stops anywhere leaves none behind."""
    opened = project.open()
    for table in lists:
        opened.store.write(table, context.partition_key, Partition([]))
    return Wiki.of(opened, context.partition_key)


def _edits_of(wiki: str, pending_revisions: Batch) -> Edits:
    if wiki not in pending_revisions:
        raise KnowbaseError(f"{wiki}: its edits are missing or damaged; materialize pending_revisions first")
    return Edits.of(pending_revisions[wiki])


def _output(context: dg.AssetExecutionContext, partition: Partition[Any], *preview: str) -> Batch:
    context.add_asset_metadata(row_metadata(partition.rows, preview))
    return Batch({context.partition_key: partition})
