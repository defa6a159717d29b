"""`knowbase run` on many documents, against `knowbase extract` on the same files."""

import os
import random
import tempfile
from pathlib import Path

from benchmarks.timing import KNOWBASE, run_measured
from knowbase_assets.documents.formats.reading import read_documents
from knowbase_assets.project.scaffold import create_project

SOURCES = ("wikipedia-microsoft.html", "debian-history.txt", "prometheus-comparison.md")
DOCUMENTS = int(os.environ.get("BENCHMARK_DOCUMENTS", 1000))
WORDS = 500
PARAGRAPH_WORDS = range(20, 150)


def measure(data: Path) -> dict[str, object]:
    with tempfile.TemporaryDirectory() as scratch:
        home = Path(scratch, "project")
        files = write_project(data, home, DOCUMENTS)
        extract = run_measured([*KNOWBASE, "extract", "--format=jsonl", *files], folder=home)
        backfill, idle = (run_measured([*KNOWBASE, "run"], folder=home) for _ in range(2))
    return {
        "extract seconds": round(extract.seconds, 1),
        "backfill seconds": round(backfill.seconds, 1),
        "backfill / extract": round(backfill.seconds / extract.seconds, 2),
        "backfill / extract, in CPU time": round(backfill.cpu_seconds / extract.cpu_seconds, 2),
        "peak MB of all processes": round(backfill.peak_mb),
        "seconds with nothing changed": round(idle.seconds, 1),
    }


def write_project(data: Path, folder: Path, count: int) -> list[Path]:
    """Each document is a seeded draw of real English paragraphs."""
    paragraphs = [
        paragraph
        for name in SOURCES
        for section in read_documents(data / "documents/en" / name, document_id=name)[0].sections
        for paragraph in section.text.splitlines()
        if len(paragraph.split()) in PARAGRAPH_WORDS
    ]
    documents = create_project(folder).documents_folder
    files = [documents / f"{number:05}.txt" for number in range(count)]
    for number, file in enumerate(files):
        drawn, text = random.Random(number).sample(paragraphs, len(paragraphs)), ""
        while len(text.split()) < WORDS - 30:
            text += drawn.pop() + "\n\n"
        file.write_text(text, encoding="utf-8")
    return files
