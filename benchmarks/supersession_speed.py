"""How fast `knowbase judge` is beside difflib, and how trace grows with the page."""

import difflib
import random
import time
from pathlib import Path
from statistics import mean

from benchmarks.timing import KNOWBASE, run_measured
from knowbase_assets.project.wiki_settings import DEFAULT_THRESHOLD
from knowbase_assets.wikis.backlog.cases import read_cases
from knowbase_assets.wikis.supersession import trace
from knowbase_assets.wikis.supersession.edit import Edit

TURNS = 8
MEGABYTE = 1_000_000


def measure(data: Path) -> dict[str, object]:
    return {**beside_difflib(data / "wiki" / "edits.jsonl.xz"), **on_large_pages()}


def beside_difflib(cases: Path) -> dict[str, object]:
    """The whole command against one diff an edit, from the parent to the pending text, in processor time.

    The command's time includes starting Python, unpacking and parsing the file, and printing. difflib's does not.
    """
    edits = [case.edit for case in read_cases(cases)]
    baseline, runs = 0.0, []
    # They take turns, so that whatever else the machine does weighs on both alike.
    for turn in range(TURNS):
        start = time.process_time()
        for edit in edits[turn::TURNS]:
            character_diff(edit)
        baseline += time.process_time() - start
        runs.append(run_measured([*KNOWBASE, "judge", cases, "--method", "trace"]).cpu_seconds)
    return {
        "difflib's character diff, ms an edit": round(1000 * baseline / len(edits), 1),
        "knowbase judge --method trace, ms an edit": round(1000 * mean(runs) / len(edits), 2),
        "times as fast": round(baseline / mean(runs)),
        "times as fast, in its slowest run": round(baseline / max(runs)),
    }


def character_diff(edit: Edit) -> object:
    return difflib.SequenceMatcher(None, *edit.texts[:2]).get_opcodes()


def on_large_pages() -> dict[str, object]:
    figures: dict[str, object] = {}
    for kind, unit in PAGE_UNITS.items():
        seconds = {}
        for size in (MEGABYTE // 2, 2 * MEGABYTE):
            edits = edits_of(page_of(unit, size))
            seconds[size] = {name: seconds_to_judge(edit) for name, edit in edits.items()}
        small, large = seconds.values()
        slowest = max(large, key=large.get)
        figures[f"trace, 2 MB of {kind}"] = {
            "slowest edit": slowest,
            "seconds": round(large[slowest], 2),
            "times as long as a quarter of the size": round(sum(large.values()) / sum(small.values()), 1),
        }
    return figures


def seconds_to_judge(edit: Edit) -> float:
    start = time.process_time()
    trace.judge(edit, DEFAULT_THRESHOLD)
    return time.process_time() - start


def words(rng: random.Random, count: int) -> str:
    return " ".join(f"w{int(rng.paretovariate(0.3)) % 50_000}" for _ in range(count))


PAGE_UNITS = {
    "prose": lambda rng: ". ".join(words(rng, 15) for _ in range(4)) + ".\n\n",
    "prose on one line": lambda rng: words(rng, 15) + ". ",
    "words without a stop": lambda rng: words(rng, 15) + " ",
    "table rows": lambda rng: f"|-\n| {rng.randrange(10**6)} || {words(rng, 3)}\n",
    "nested markup": lambda rng: f"{{{{note|<span style='n{rng.randrange(999)}'>[[File:{words(rng, 3)}|<!-- ",
    "one repeated line": lambda rng: "* the same line again\n",
    "one repeated word": lambda rng: "word " * 20,
    "one repeated letter": lambda rng: "a" * 100,
    "Chinese": lambda rng: "".join(chr(0x4E00 + rng.randrange(3000)) for _ in range(30)) + "。",
}


def page_of(unit, size: int) -> str:
    rng = random.Random(0)
    parts = []
    while size > 0:
        parts.append(unit(rng))
        size -= len(parts[-1].encode())
    return "".join(parts)


def spread(page: str, text: str, count: int) -> str:
    """With `text` put in at even distances, from near the start to near the end."""
    step = len(page) // count
    return page[:50] + "".join(text + page[at : at + step] for at in range(50, len(page), step))


def edits_of(page: str) -> dict[str, Edit]:
    third = len(page) // 3
    vandalised, moved = spread(page, " junk ", 3), page[third:] + page[:third]
    return {
        "kept": Edit(page, vandalised, spread(vandalised, " later ", 7)),
        "undone": Edit(page, vandalised, spread(page, " later ", 7)),
        "200 changes": Edit(page, spread(page, " junk ", 200), spread(page, " later ", 170)),
        "200 changes reworded": Edit(page, spread(page, " junk ", 200), spread(page, " later on ", 200)),
        "200 deletions restored": Edit(
            spread(page, " junk ", 200), page, spread(page, " junk ", 200) + " later"
        ),
        "moved": Edit(page, moved, spread(moved, " later ", 7)),
        "blanked": Edit(page, "junk and more junk", spread(page, " later ", 7)),
        "doubled": Edit(page[:third], page[:third] * 3, spread(page[:third], " later ", 7)),
        "replaced later": Edit(page, vandalised, "junk " + page[::-1]),
    }
