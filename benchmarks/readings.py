"""How true and how useful the relations read on the corpus's quarter set aside, today's and the last release's.

It writes the picture in the docs, and the figures that a provisional gate rests on.

`python -m benchmarks.readings DATA` prints the claims that have no verdict yet.
"""

import json
import sys
import tempfile
from collections import Counter
from dataclasses import dataclass, field
from itertools import accumulate, groupby
from pathlib import Path
from statistics import mean
from typing import Any

from benchmarks.corpus import documents_in, unpack
from benchmarks.gate import simulate_readings
from benchmarks.timing import KNOWBASE, Usage, run_measured
from benchmarks.verdicts import TRUE, for_reader, key_of, read_verdicts, text_of
from knowbase_assets.documents.gate.trust import SET_ASIDE
from knowbase_assets.documents.scoring.head import levels_of
from knowbase_assets.project.gate_names import TABLES
from knowbase_assets.project.settings import LANGUAGES
from knowbase_assets.quality.precision import Rate
from knowbase_assets_tests.migrations.releases import LAST, Release

ROOT = Path(__file__).parents[1]
FIRST_POINT = 100  # relations; fewer give no steady share

Bundle = dict[str, Any]


@dataclass
class Run:
    """The distinct claims that are promoted or scored, by key, and the cost of each language's extraction."""

    bundles: dict[str, Bundle] = field(default_factory=dict)
    usage: list[Usage] = field(default_factory=list)


def measure(data: Path) -> dict[str, object]:
    with tempfile.TemporaryDirectory() as corpus:
        today, release = _runs(unpack(data, "aside", Path(corpus)))
    verdicts = read_verdicts()
    scored, released = (
        [bundle | {"verdict": verdicts.get(key)} for key, bundle in run.bundles.items()]
        for run in (today, release)
    )
    kept = {"release": released, "today": [each for each in scored if _is_promoted(each)]}
    for level in (1, 2):
        kept[f"level {level + 1}"] = [
            each for each in scored if each["probability"] >= levels_of(each["language"])[level]
        ]
    figures: dict[str, object] = {
        f"{name}, {language}": _summary([each for each in bundles if language in ("all", each["language"])])
        for name, bundles in kept.items()
        for language in ("all", *LANGUAGES)
    }
    read = sorted((each for each in scored if each["verdict"]), key=lambda each: each["probability"])
    for tenth, group in groupby(read, key=lambda each: min(int(each["probability"] * 10), 9)):
        bundles = list(group)
        expected = round(mean(each["probability"] for each in bundles), 3)
        figures[f"probability from {tenth / 10}"] = {"mean": expected, "true": str(_true(bundles))}
    for language in LANGUAGES:
        own = [
            (each["probability"], each["verdict"] in TRUE) for each in read if each["language"] == language
        ]
        figures[f"audits, {language}"] = simulate_readings(language, own)
    _write_set_aside(kept["today"])
    seconds = [round(sum(each.cpu_seconds for each in run.usage), 1) for run in (today, release)]
    figures["CPU seconds, today and release"] = [*seconds, f"{seconds[0] / seconds[1]:.2f} times"]
    figures["peak MB, today and release"] = [
        round(max(each.peak_mb for each in run.usage)) for run in (today, release)
    ]
    _draw_curve(read[::-1], kept, ROOT / "docs" / "images" / "precision.png")
    return figures


def _runs(files: list[Path]) -> tuple[Run, Run]:
    today, release = Run(), Run()
    with tempfile.TemporaryDirectory() as released:
        Release(LAST, released, sys.exit)
        for language, group in groupby(files, key=lambda path: path.name[:2]):
            readable = [path for path in group if _has_prose(path)]
            command = [*KNOWBASE, "extract", *readable, "--language", language, "--format", "jsonl"]
            for run, source in ((today, ROOT), (release, Path(released))):
                run.usage.append(run_measured(command, folder=source))
                for bundle in map(json.loads, run.usage[-1].stdout.splitlines()):
                    is_wanted = _is_promoted(bundle) or bundle.get("probability") is not None
                    if is_wanted and bundle["kind"] != "table":
                        run.bundles.setdefault(key_of(bundle), bundle)
    return today, release


def _has_prose(path: Path) -> bool:
    """The release refuses a file that is only tables."""
    return any(part.sections for each in documents_in([path]) for part in each.parts(with_cells=False))


def _is_promoted(bundle: Bundle) -> bool:
    return bool(bundle["validation_status"] == "PROMOTED")


def _true(bundles: list[Bundle]) -> Rate:
    return Rate.of(each["verdict"] in TRUE for each in bundles if each["verdict"])


def _summary(bundles: list[Bundle]) -> dict[str, object]:
    verdicts = Counter(sorted(each["verdict"] or "unread" for each in bundles))
    return {"relations": len(bundles), "true": str(_true(bundles)), **verdicts}


def _write_set_aside(promoted: list[Bundle]) -> None:
    """A gate rests on these until a user has audited it."""
    rates = {
        language: _true([each for each in promoted if language in ("all", each["language"])])
        for language in ("all", *LANGUAGES)
    }
    figures = {language: [rate.hits, rate.total] for language, rate in rates.items() if rate.total}
    figures[TABLES] = json.loads(SET_ASIDE.read_bytes())[TABLES]  # these readings are of prose
    SET_ASIDE.write_text(json.dumps(figures) + "\n", encoding="utf-8")


def _draw_curve(best_first: list[Bundle], kept: dict[str, list[Bundle]], picture: Path) -> None:
    from matplotlib.figure import Figure

    def curve(bundles: list[Bundle]) -> tuple[list[int], list[float]]:
        true = accumulate(int(each["verdict"] in TRUE) for each in bundles)
        useful = accumulate(int(each["verdict"] == "U") for each in bundles)
        return list(useful), [100 * count / total for total, count in enumerate(true, 1)]

    figure = Figure(figsize=(7, 4), layout="constrained")
    axes = figure.subplots()
    axes.plot(*(each[FIRST_POINT:] for each in curve(best_first)), label="one cut for all languages")
    axes.axhline(95, color="grey", linestyle=":", label="the gate")
    for (name, bundles), marker in zip(kept.items(), "so^v", strict=True):
        axes.plot(
            *(each[-1:] for each in curve(bundles)), marker, label=name.replace("today", "default level")
        )
    axes.set(xlabel="Useful relations", ylabel="Relations that read true (%)")
    axes.legend(loc="lower left")
    figure.savefig(picture)


def _print_unread(data: Path) -> None:
    with tempfile.TemporaryDirectory() as corpus:
        files = unpack(data, "aside", Path(corpus))
        today, release = _runs(files)
        texts = {document.document_id: text_of(document) for document in documents_in(files)}
    bundles = release.bundles | today.bundles
    for key in sorted(
        bundles.keys() - read_verdicts()
    ):  # by hash, so that the order does not tell whose it is
        print(for_reader(bundles[key], texts[Path(bundles[key]["document_id"]).name]))


if __name__ == "__main__":
    _print_unread(Path(sys.argv[1]))
