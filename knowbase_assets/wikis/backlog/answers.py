"""Keeping an audit's answers. They take effect at once, on the stored lists too."""

from collections.abc import Mapping

from knowbase_assets.project.folder import Project
from knowbase_assets.project.store import Partition
from knowbase_assets.quality.audit_ids import AuditedVerdict
from knowbase_assets.quality.labels import EDIT_LABELS
from knowbase_assets.wikis.backlog.approvals import enforce_gate
from knowbase_assets.wikis.backlog.overview import overview_of
from knowbase_assets.wikis.benchmark.audit import label_edits
from knowbase_assets.wikis.tables import BACKLOG_PAGES
from knowbase_assets.wikis.wiki import Wiki


def record_answers(project: Project, answers: Mapping[AuditedVerdict, bool]) -> None:
    """Keeps whether each verdict was right. Sheets and pages both write labels through this."""
    for wiki in [Wiki.of(project, name) for name in sorted({item.wiki for item in answers})]:
        label_edits(wiki, {item: correct for item, correct in answers.items() if item.wiki == wiki.name})
        _update_stored_lists(project, wiki.name)


def remove_answer(project: Project, item: AuditedVerdict) -> None:
    with project.store.editing(EDIT_LABELS, item.wiki) as labels:
        labels[:] = [each for each in labels if each.key != item.key]
    _update_stored_lists(project, item.wiki)


def _update_stored_lists(project: Project, name: str) -> None:
    approvals = enforce_gate(project, name)
    stored = project.store.rows(BACKLOG_PAGES, name)
    if stored and (pages := overview_of(approvals).pages) != stored:
        project.store.write(BACKLOG_PAGES, name, Partition(pages))
