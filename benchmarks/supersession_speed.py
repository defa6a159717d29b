"""How fast trace and similarity are beside difflib, and how trace grows with the page."""

import difflib
import random
from functools import partial
from pathlib import Path

from benchmarks.timing import timed
from knowbase_assets.project.wiki_settings import DEFAULT_THRESHOLD
from knowbase_assets.wikis.backlog.cases import read_cases
from knowbase_assets.wikis.supersession import similarity, trace
from knowbase_assets.wikis.supersession.edit import Edit

TURN = 40  # edits
MEGABYTE = 1_000_000


def measure(data: Path) -> dict[str, object]:
    edits = [case.edit for case in read_cases(data / "wiki" / "edits.jsonl.xz")]
    return {**beside_difflib(edits), **on_large_pages()}


def beside_difflib(edits: list[Edit]) -> dict[str, object]:
    """One diff an edit, from the parent to the pending text, where the methods read all three texts."""
    seconds = dict.fromkeys(("difflib", trace.NAME, similarity.NAME), 0.0)
    # They take turns, so that whatever else the machine does weighs on all alike.
    for start in range(0, len(edits), TURN):
        turn = edits[start : start + TURN]
        seconds["difflib"] += sum(timed(partial(character_diff, edit))[0] for edit in turn)
        for method in (trace, similarity):
            seconds[method.NAME] += sum(seconds_to_judge(method.judge, edit) for edit in turn)
    baseline = seconds.pop("difflib")
    return {
        "difflib's character diff, ms an edit": round(1000 * baseline / len(edits), 1),
        **{f"{name}, times faster than that": round(baseline / own) for name, own in seconds.items()},
    }


def character_diff(edit: Edit) -> object:
    return difflib.SequenceMatcher(None, *edit.texts[:2]).get_opcodes()


def on_large_pages() -> dict[str, object]:
    figures: dict[str, object] = {}
    for kind, unit in PAGE_UNITS.items():
        seconds = {}
        for size in (MEGABYTE // 2, 2 * MEGABYTE):
            edits = edits_of(page_of(unit, size))
            seconds[size] = {name: seconds_to_judge(trace.judge, edit) for name, edit in edits.items()}
        small, large = seconds.values()
        slowest = max(large, key=large.get)
        figures[f"trace, 2 MB of {kind}"] = {
            "slowest edit": slowest,
            "seconds": round(large[slowest], 2),
            "times as long as a quarter of the size": round(sum(large.values()) / sum(small.values()), 1),
        }
    return figures


def seconds_to_judge(judge, edit: Edit) -> float:
    return timed(lambda: judge(edit, DEFAULT_THRESHOLD))[0]


def words(rng: random.Random, count: int) -> str:
    return " ".join(f"w{int(rng.paretovariate(0.3)) % 50_000}" for _ in range(count))


PAGE_UNITS = {
    "prose": lambda rng: ". ".join(words(rng, 15) for _ in range(4)) + ".\n\n",
    "prose on one line": lambda rng: words(rng, 15) + ". ",
    "words without a stop": lambda rng: words(rng, 15) + " ",
    "table rows": lambda rng: f"|-\n| {rng.randrange(10**6)} || {words(rng, 3)}\n",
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
        "moved": Edit(page, moved, spread(moved, " later ", 7)),
        "blanked": Edit(page, "junk and more junk", spread(page, " later ", 7)),
        "doubled": Edit(page[:third], page[:third] * 3, spread(page[:third], " later ", 7)),
        "replaced later": Edit(page, vandalised, "junk " + page[::-1]),
    }
