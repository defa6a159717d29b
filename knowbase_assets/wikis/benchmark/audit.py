"""A random sample of a wiki's verdicts for a person to check."""

from knowbase_assets.project.errors import KnowbaseError
from knowbase_assets.project.folder import Project
from knowbase_assets.project.identifiers import content_id
from knowbase_assets.quality.audit_ids import AuditedVerdict, audit_id
from knowbase_assets.quality.audit_sheets import ANSWER, ID
from knowbase_assets.quality.labels import read_edit_labels
from knowbase_assets.wikis.benchmark.results import JudgedEdit, stored_results
from knowbase_assets.wikis.supersession import trace
from knowbase_assets.wikis.wiki import Wiki

# Excel cuts a cell at 32,767 characters.
CHANGES_SHOWN = 20
CHANGE_LENGTH = 300


def draw_verdicts(project: Project, name: str, *, size: int, seed: int) -> list[dict[str, object]]:
    """Of the verdicts of the wiki's chosen method that no audit has answered."""
    method = Wiki.of(project, name).settings.method
    results = stored_results(project, name)
    if results is None or method not in results.methods:
        raise KnowbaseError(f"wiki {name} has no current verdicts; run `knowbase run`")
    answered = read_edit_labels(project.store, name)
    waiting = [
        each for each in results.edits if each.edit.key not in answered and not each.verdicts[method].error
    ]
    if not waiting:
        raise KnowbaseError(f"no verdicts of wiki {name} are left to audit")
    drawn = sorted(waiting, key=lambda judged: content_id(seed, judged.edit.key))[:size]
    return [_row(name, method, judged) for judged in drawn]


def _row(wiki: str, method: str, judged: JudgedEdit) -> dict[str, object]:
    edit, verdict = judged.edit, judged.verdicts[method]
    changes = judged.verdicts.get(trace.NAME, verdict).changes[:CHANGES_SHOWN]
    return {
        ID: audit_id(AuditedVerdict(wiki, edit.revid, edit.latest_revid, verdict.superseded)),
        "page_title": edit.page_title,
        "verdict": "superseded" if verdict.superseded else "needs review",
        ANSWER: "",
        "reason": verdict.reason,
        "changes": "\n".join(
            f"{change.kind}, {change.fate}: {change.text[:CHANGE_LENGTH]}" for change in changes
        ),
        "diff_url": edit.diff_url,
        "method": method,
        "revid": edit.revid,
        "latest_revid": edit.latest_revid,
    }
