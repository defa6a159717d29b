"""A backlog of 2,000 edits on a local MediaWiki: requests, memory against the texts' size, and a second night."""

import json
import random
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from datetime import timedelta
from itertools import cycle
from pathlib import Path

import requests

from benchmarks.timing import KNOWBASE, run_measured
from knowbase_assets_tests.servers.mediawiki_server import MediaWiki, running_mediawiki
from knowbase_assets_tests.servers.mediawiki_stand_in import StandIn, standing_in
from knowbase_assets_tests.wikis.histories import START, export, revisions, wiki_project

EDITS = 2000
ROWS_A_REPLY = 500  # as FlaggedRevs gives at most
SPREAD, LARGE = "one to three edits a page", "the same with long texts"
# The pending edits of each page in turn, and the lines of a page.
SHAPES = {
    SPREAD: ([1, 2, 3], 20),
    LARGE: ([1, 2, 3], 400),
    "one edit a page": ([1], 5),
    "fifty edits a page": ([50], 5),
}
OPENING = """
import json
from knowbase_assets.project.folder import Project
from knowbase_assets.wikis.backlog.edits import read_edits
from knowbase_assets.wikis.backlog.whole.run import judge_backlog
from knowbase_assets.wikis.tables import BACKLOG_VERDICTS, PENDING_REVISIONS
from knowbase_assets.wikis.wiki import Wiki

wiki = Wiki.of(Project.open(), "test")
"""
SAMPLE = f"""{OPENING}
edits = read_edits(wiki)
wiki.project.store.write(PENDING_REVISIONS, "test", edits.retrieval.with_rows(edits.rows))
"""
BACKLOG = f"""{OPENING}
judged = judge_backlog(wiki)
wiki.project.store.write(BACKLOG_VERDICTS, "test", judged)
edits = [edit for page in judged.rows for edit in page.edits if not edit.left_out]
print(json.dumps({{"edits": len(edits), "judged anew": judged.notes["judged_anew"]}}))
"""


def measure(_data: Path) -> dict[str, object]:
    figures: dict[str, dict[str, float]] = {}
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        with running_mediawiki(folder) as wiki, standing_in(wiki) as stand_in:
            for number, (shape, (depths, lines)) in enumerate(SHAPES.items(), start=1):
                _offer(stand_in, _loaded(wiki, number, depths, lines))
                home = _home(folder / str(number), stand_in, sample_size=1, history_size=0)
                for night in ("first", "second"):
                    figures[f"{shape}, {night} night"] = _night(home, stand_in)
                if shape == SPREAD:
                    figures[f"{shape}, all of `knowbase run`"] = _whole_run(folder / "whole", stand_in)
    short, long = (figures[f"{shape}, first night"] for shape in (SPREAD, LARGE))
    ratios = {
        "text": SHAPES[LARGE][1] / SHAPES[SPREAD][1],
        "memory": round(long["peak MB"] / short["peak MB"], 2),
    }
    return {**figures, "long texts / short texts": ratios}


def _night(home: Path, stand_in: StandIn) -> dict[str, float]:
    """The backlog's step, after a sample of one edit."""
    subprocess.run([sys.executable, "-c", SAMPLE], cwd=home, check=True)
    stand_in.requests.clear()
    usage = run_measured([sys.executable, "-c", BACKLOG], folder=home)
    return json.loads(usage.stdout) | _requests(stand_in) | {"peak MB": round(usage.peak_mb)}


def _whole_run(folder: Path, stand_in: StandIn) -> dict[str, float]:
    """With the default sample. The pages have no earlier edits to open the gate, so the run exits with 1."""
    home = _home(folder, stand_in)
    stand_in.requests.clear()
    subprocess.run([*KNOWBASE, "run"], cwd=home, capture_output=True, check=False)
    listed = subprocess.run(
        [*KNOWBASE, "backlog", "--format=jsonl"], cwd=home, capture_output=True, check=False
    )
    edits = sum(json.loads(line)["pending_edits"] for line in listed.stdout.splitlines())
    return {"edits": edits, **_requests(stand_in), "for the sample's diffs": len(stand_in.asked("compare"))}


def _requests(stand_in: StandIn) -> dict[str, float]:
    return {
        "requests": len(stand_in.requests),
        "requests for 10 edits": round(10 * len(stand_in.requests) / EDITS, 2),
        "for texts": len(stand_in.asked("content")),
    }


def _home(folder: Path, stand_in: StandIn, **settings: object) -> Path:
    (folder / "documents").mkdir(parents=True)
    return wiki_project(folder, url=stand_in.url, requests_per_minute=60_000, **settings).home


def _loaded(wiki: MediaWiki, number: int, depths: list[int], lines: int) -> list[dict[str, object]]:
    """Imports the pages, and gives FlaggedRevs' rows for them."""
    pending: dict[str, int] = {}
    batch = []
    for pageid, depth in enumerate(cycle(depths), start=number * 100_000):
        if not (depth := min(depth, EDITS - sum(pending.values()))):
            break
        history = revisions(*_texts(random.Random(pageid), depth, lines), pageid=pageid)
        pending[history[0].page.title] = depth
        batch += history
        # A child's peak memory starts from the size of this process, so it must not hold many texts.
        if len(batch) * lines > 40_000 or sum(pending.values()) == EDITS:
            wiki.load(export(batch))
            batch = []
    titles, rows = list(pending), []
    for start in range(0, len(titles), 50):
        query = {"action": "query", "prop": "info", "titles": "|".join(titles[start : start + 50])}
        reply = requests.get(wiki.url, query | {"format": "json", "formatversion": "2"}, timeout=60).json()
        rows += reply["query"]["pages"]
    return [
        {
            **{key: row[key] for key in ("pageid", "ns", "title")},
            "revid": row["lastrevid"],
            "stable_revid": row["lastrevid"] - pending[row["title"]],  # an import numbers them in order
            "pending_since": f"{START + timedelta(seconds=index):%FT%TZ}",
        }
        for index, row in enumerate(rows)
    ]


def _texts(chance: random.Random, edits: int, lines: int) -> Iterator[str]:
    """The reviewed text, then additions, of which every other one is reverted."""

    def sentence() -> str:
        return " ".join("".join(chance.choices("aeiouklmnprstv", k=8)) for _ in range(11)).capitalize() + "."

    page = [sentence() for _ in range(lines)]
    yield "\n".join(page)
    for edit in range(edits):
        if edit % 3 == 1:
            page.pop()
        else:
            page.append(sentence())
        yield "\n".join(page)


def _offer(stand_in: StandIn, rows: list[dict[str, object]]) -> None:
    """The stand-in's own list asks the wiki for each page, and gives two rows a reply."""

    def backlog(query: dict[str, str]) -> dict[str, object]:
        wanted = query["ornamespace"].split("|")
        left = [
            r for r in rows if str(r["ns"]) in wanted and str(r["pending_since"]) >= query.get("orstart", "")
        ]
        reply: dict[str, object] = {"query": {"oldreviewedpages": left[:ROWS_A_REPLY]}}
        if left[ROWS_A_REPLY:]:
            reply["continue"] = {"orstart": left[ROWS_A_REPLY]["pending_since"], "continue": "-||"}
        return reply

    stand_in._backlog = backlog
