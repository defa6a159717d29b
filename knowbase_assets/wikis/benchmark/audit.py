"""The approvals that an audit asks a person about, and the labels that the answers give."""

from collections.abc import Iterator, Mapping

from knowbase_assets.project.errors import KnowbaseError
from knowbase_assets.project.folder import Project
from knowbase_assets.project.spreadsheets import Row
from knowbase_assets.quality.audit_ids import AuditedVerdict, audit_id
from knowbase_assets.quality.audit_sheets import ANSWER, ID
from knowbase_assets.quality.labels import EDIT_LABELS, EditLabel, read_edit_labels
from knowbase_assets.wikis.benchmark.gate import deciding_approvals
from knowbase_assets.wikis.benchmark.places import places_in
from knowbase_assets.wikis.benchmark.results import JudgedEdit, Verdicts, by_edit_with_hybrid, stored_results
from knowbase_assets.wikis.notes import Edits
from knowbase_assets.wikis.supersession import trace
from knowbase_assets.wikis.supersession.verdict import Change
from knowbase_assets.wikis.tables import PENDING_REVISIONS, VERDICTS, WikiEdit
from knowbase_assets.wikis.wiki import Wiki

# Excel cuts a cell at 32,767 characters.
CHANGES_SHOWN = 20
CHANGE_LENGTH = 300
CONTEXT = 60


def draw_verdicts(project: Project, name: str, *, size: int, seed: int) -> list[dict[str, object]]:
    """The rows of a sheet, for the wiki's chosen method."""
    wiki, results = Wiki.of(project, name), stored_results(project, name)
    if results is None or wiki.settings.method not in results.methods:
        raise KnowbaseError(f"wiki {name} has no current verdicts; run `knowbase run`")
    if not (drawn := deciding_approvals(results, seed=seed)[:size]):
        raise KnowbaseError(f"wiki {name} has no approval left on which an answer could move the gate")
    return [_row(name, wiki.settings.method, judged) for judged in drawn]


def note_approvals(wiki: Wiki) -> None:
    """Notes which methods approve each audited edit. Call it before the wiki is read, as the edit may be gone."""
    store = wiki.project.store
    if store.rows(EDIT_LABELS, wiki.name):
        verdicts = _last_verdicts(wiki)
        with store.editing(EDIT_LABELS, wiki.name) as labels:
            labels[:] = [_noted(each, verdicts) for each in labels]


def check_sheet(project: Project, rows: Mapping[AuditedVerdict, Row]) -> None:
    """Refuses a sheet of another project. A live wiki's edits move on, so there its address is enough."""
    for name, first in {item.wiki: row for item, row in reversed(list(rows.items()))}.items():
        if name not in project.settings.enabled_wikis:
            raise first.error(f"this project has no enabled wiki {name!r}; is it another project's sheet?")
        if (stored := project.store.read(PENDING_REVISIONS, name)) is None:
            continue
        address = Edits.of(stored).retrieval.site.index_url
        titles = {edit.revid: edit.page_title for edit in stored.rows}
        answered = read_edit_labels(project.store, name)
        if not any(
            item.key in answered
            or (item.revid in titles and row.cells.get("page_title", "") in ("", titles[item.revid]))
            or (address and row.cells.get("diff_url", "").startswith(address))
            for item, row in rows.items()
        ):
            raise KnowbaseError(
                f"{first.path}: none of its edits is known on this project's wiki {name}; "
                "import it in the project that exported it"
            )


def label_edits(wiki: Wiki, answers: Mapping[AuditedVerdict, bool]) -> None:
    """Turns whether each verdict was right into whether its edit was superseded."""
    verdicts = _last_verdicts(wiki)
    with wiki.project.store.editing(EDIT_LABELS, wiki.name) as rows:
        labels = {row.key: row for row in rows}
        for item, correct in answers.items():
            chosen = [wiki.settings.method] if item.approved else []
            label = EditLabel(
                revid=item.revid,
                latest_revid=item.latest_revid,
                superseded=item.approved == correct,
                approved_by=(labels[item.key].approved_by if item.key in labels else []) or chosen,
            )
            labels[item.key] = _noted(label, verdicts)
        rows[:] = labels.values()


def _last_verdicts(wiki: Wiki) -> Verdicts:
    """As stored, even if of earlier rules."""
    store = wiki.project.store
    return by_edit_with_hybrid({method: store.rows(table, wiki.name) for method, table in VERDICTS.items()})


def _noted(label: EditLabel, verdicts: Verdicts) -> EditLabel:
    approves = dict.fromkeys(label.approved_by, True)
    for method, by_edit in verdicts.items():
        if (verdict := by_edit.get(label.key)) and not verdict.error:
            approves[method] = verdict.superseded
    return label.model_copy(update={"approved_by": sorted(name for name in approves if approves[name])})


def _places_now(edit: WikiEdit, changes: list[Change]) -> Iterator[str]:
    """How the latest text reads at each change, with the place between two marks."""
    latest = edit.latest or ""
    place = places_in(latest, parent=edit.parent or "", pending=edit.pending or "")
    for change in changes:
        start, end = place(change.kind, change.span)
        before, after = latest[max(0, start - CONTEXT) : start], latest[end : end + CONTEXT]
        cut = "…" * (end - start > CHANGE_LENGTH)
        yield " ".join(f"{before}⟦{latest[start:end][:CHANGE_LENGTH]}{cut}⟧{after}".split())


def _row(wiki: str, method: str, judged: JudgedEdit) -> dict[str, object]:
    edit, verdict = judged.edit, judged.verdicts[method]
    changes = judged.verdicts.get(trace.NAME, verdict).changes[:CHANGES_SHOWN]
    return {
        ID: audit_id(AuditedVerdict(wiki, edit.revid, edit.latest_revid, verdict.superseded)),
        "page_title": edit.page_title,
        "verdict": "superseded",
        ANSWER: "",
        "reason": verdict.reason,
        "changes": "\n".join(
            f"{change.kind}, {change.fate}: {change.text[:CHANGE_LENGTH]}" for change in changes
        ),
        "now": "\n".join(dict.fromkeys(_places_now(edit, changes))),
        "diff_url": edit.diff_url,
        "method": method,
        "revid": edit.revid,
        "latest_revid": edit.latest_revid,
    }
