"""How many of a reader's questions the graph answers, and how many of Re-DocRED's facts it holds."""

import json
import lzma
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.timing import KNOWBASE, run_measured

# The rules were written without reading these files, or every second page of Re-DocRED.
SET_ASIDE = (
    "astro-islands.mdx",
    "elizabeth-gilbert.wiki",
    "k8s-pod-lifecycle-en.md",
    "raith-rovers.wiki",
    "sap-resilience.md",
    "sara-bisel-de.wiki",
)


def measure(data: Path) -> dict[str, object]:
    with tempfile.TemporaryDirectory() as folder:
        return dict([*_questions(data, Path(folder)), *_facts(data, Path(folder))])


def _questions(data: Path, scratch: Path) -> Iterator[tuple[str, object]]:
    header, *rows = (data / "questions" / "questions.tsv").read_text(encoding="utf-8").splitlines()
    files = sorted({row.partition("\t")[0] for row in rows})
    bundles = _extract([data / "questions" / name for name in files], scratch)
    parts = {"set aside": [row for row in rows if row.startswith(SET_ASIDE)], "all": rows}
    for name, part in parts.items():
        questions = scratch / "questions.tsv"
        questions.write_text("\n".join([header, *part]), encoding="utf-8")
        yield f"questions, {name}", json.loads(_scorer(data, "question_score.py", questions, bundles))


def _facts(data: Path, scratch: Path) -> Iterator[tuple[str, object]]:
    pages = json.loads(lzma.decompress((data / "docred" / "dev.json.xz").read_bytes()))
    for name, part in {"set aside": pages[1::2], "the rest": pages[::2]}.items():
        labelled, documents = scratch / "pages.json", scratch / "pages.jsonl"
        labelled.write_text(json.dumps(part), encoding="utf-8")
        documents.write_text(_scorer(data, "docred_score.py", "documents", labelled), encoding="utf-8")
        score = _scorer(data, "docred_score.py", "score", labelled, _extract([documents], scratch))
        yield f"Re-DocRED, {name}", json.loads(score)


def _extract(files: list[Path], scratch: Path) -> Path:
    bundles = scratch / "bundles.jsonl"
    output = run_measured([*KNOWBASE, "extract", *files, "--format", "jsonl"], folder=scratch).stdout
    bundles.write_text(output, encoding="utf-8")
    return bundles


def _scorer(data: Path, name: str, *arguments: str | Path) -> str:
    return run_measured([sys.executable, data.parent / "tools" / name, *arguments]).stdout
