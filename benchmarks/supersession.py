"""How often each method is right, on labelled real edits beside two peers, and on edits planted in real pages."""

import importlib.util
import json
import sys
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path

from benchmarks.timing import run_measured, timed
from knowbase_assets.project.wiki_settings import DEFAULT_THRESHOLD
from knowbase_assets.wikis.backlog.cases import Case, read_cases
from knowbase_assets.wikis.supersession import trace
from knowbase_assets.wikis.supersession.edit import Edit
from knowbase_assets.wikis.supersession.methods import METHODS
from knowbase_assets_tests.wikis.supersession.half_measures import half_undone_edits
from knowbase_assets_tests.wikis.supersession.planting import planted_edits
from knowbase_assets_tests.wikis.supersession.tidying import restated_edits, tidied_edits

PLANTING_ROUNDS = 10
PLANTED_PAGE_SIZES = range(500, 30_000)  # characters


def measure(data: Path) -> dict[str, object]:
    path = data / "wiki" / "edits.jsonl.xz"
    cases = list(read_cases(path))
    deciders: dict[str, Callable[[Edit], bool]] = {
        name: lambda edit, method=method: method.judge(edit, DEFAULT_THRESHOLD).superseded
        for name, method in METHODS.items()
    }
    peers = {"WikiWho": by_token_origins, "mwreverts": by_identity_revert}
    deciders |= {name: decide for name, decide in peers.items() if importlib.util.find_spec(name)}
    scorer = [sys.executable, data.parent / "tools" / "supersession_score.py", path]
    figures = {name: scored(decide, cases, scorer) for name, decide in deciders.items()}
    pages = sorted({case.parent for case in cases if len(case.parent or "") in PLANTED_PAGE_SIZES})
    return {**figures, **on_planted_edits(pages)}


def scored(decide: Callable[[Edit], bool], cases: list[Case], scorer: list[str | Path]) -> dict[str, object]:
    seconds, rows = timed(lambda: [{"id": case.id, "superseded": decide(case.edit)} for case in cases])
    with tempfile.NamedTemporaryFile("w") as verdicts:
        verdicts.writelines(json.dumps(row) + "\n" for row in rows)
        verdicts.flush()
        score = json.loads(run_measured([*scorer, verdicts.name]).stdout)
    return {**score, "ms an edit": round(1000 * seconds / len(cases), 1)}


def by_token_origins(edit: Edit) -> bool:
    """No token that the edit added is left, and every one that it removed is back."""
    from WikiWho.utils import iter_rev_tokens
    from WikiWho.wikiwho import Wikiwho

    analysis = Wikiwho("page")
    # As minor edits with a comment, so that it skips none as vandalism.
    revision = {"timestamp": "", "userid": 1, "user": "", "comment": "edit", "minor": ""}
    analysis.analyse_article([{**revision, "revid": n, "*": text} for n, text in enumerate(edit.texts, 1)])
    if len(analysis.revisions) < len(edit.texts):
        return False
    parent, pending, latest = (set(map(id, iter_rev_tokens(each))) for each in analysis.revisions.values())
    return parent != pending and latest.isdisjoint(pending - parent) and latest >= parent - pending


def by_identity_revert(edit: Edit) -> bool:
    """It sees these three texts only, not the revisions between them."""
    import mwreverts

    return any(mwreverts.detect((text, number) for number, text in enumerate(edit.texts)))


def on_planted_edits(pages: list[str]) -> dict[str, str]:
    planted = list(planted_edits(pages, seed=0, rounds=PLANTING_ROUNDS))
    half_undone = half_undone_edits(pages, seed=0, rounds=5 * PLANTING_ROUNDS)
    tidied = tidied_edits(pages, seed=0, rounds=PLANTING_ROUNDS // 2)
    restated = {
        moved: [
            Edit(*texts) for _, *texts in restated_edits(pages, seed=0, rounds=PLANTING_ROUNDS, moved=moved)
        ]
        for moved in (False, True)
    }
    undone = {
        crowded: [Edit(e.parent, e.pending, e.undone) for e in planted if e.crowded == crowded]
        for crowded in (False, True)
    }
    return {
        "trace approves, of plants left in": approved(Edit(e.parent, e.pending, e.left_in) for e in planted),
        "trace approves, of plants half undone": approved(Edit(*texts) for _, *texts in half_undone),
        "trace approves, of plants tidied": approved(Edit(*texts) for _, *texts in tidied),
        "trace approves, of plants restated": approved(restated[False]),
        "trace approves, of plants restated and lines moved": approved(restated[True]),
        "trace approves, of plants undone": approved(undone[False]),
        "trace approves, of plants undone with new words near them": approved(undone[True]),
    }


def approved(edits: Iterable[Edit]) -> str:
    verdicts = [trace.judge(edit, DEFAULT_THRESHOLD).superseded for edit in edits]
    return f"{sum(verdicts)} of {len(verdicts)}"
