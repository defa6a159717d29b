"""How true the relations of tables read on the corpus's quarter set aside, and how a sheet's cost grows.

`python -m benchmarks.tables DATA` prints the sampled claims that have no verdict yet.
"""

import json
import random
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from openpyxl import Workbook

from benchmarks.corpus import Part, documents_in, unpack
from benchmarks.timing import KNOWBASE, run_measured
from benchmarks.verdicts import TRUE, for_reader, key_of, read_verdicts
from knowbase_assets.documents.extraction import Extraction, Extractor
from knowbase_assets.documents.gate.trust import SET_ASIDE
from knowbase_assets.documents.model import Document
from knowbase_assets.documents.relations.model import EvidenceBundle
from knowbase_assets.project.folder import Project
from knowbase_assets.project.settings import Settings
from knowbase_assets.project.spreadsheets import to_csv
from knowbase_assets.quality.precision import Rate

READ, DRAWN = 300, 100
ROWS = (10_000, 100_000)
COLUMNS = ("Company", "Owner", "Country", "Employees", "Founded")


def measure(data: Path) -> dict[str, object]:
    return _readings(data) | {
        f"{suffix}, {rows:,} rows": _cost(suffix, rows) for suffix in ("csv", "xlsx") for rows in ROWS
    }


def _readings(data: Path) -> dict[str, object]:
    found = list(_promoted(data, "aside"))
    verdicts = read_verdicts()
    read = Counter(verdicts.get(key, "unread") for key in _sample(found))
    true = Rate.of(each in TRUE for each in read.elements() if each != "unread")
    figures = json.loads(SET_ASIDE.read_text(encoding="utf-8")) | {"tables": [true.hits, true.total]}
    SET_ASIDE.write_text(json.dumps(figures) + "\n", encoding="utf-8")
    cells = [is_used for document, bundles in found for is_used in _data_cells(document, bundles)]
    return {
        "documents with tables": len(found),
        "relations of tables": sum(each.kind == "table" for _, bundles in found for each in bundles),
        "read": {"true": str(true), **read},
        f"of {DRAWN} data cells, in a relation": sum(random.Random(0).sample(cells, DRAWN)),
        "of all data cells": str(Rate.of(cells)),
    }


def _promoted(data: Path, part: Part) -> Iterator[tuple[Document, list[EvidenceBundle]]]:
    with tempfile.TemporaryDirectory() as folder:
        files = [path for path in unpack(data, part, Path(folder)) if path.suffix != ".txt"]
        extractor = Extractor(Project(Path(folder), Settings()))
        for document in documents_in(files):
            if any(section.table for section in document.sections):
                yield (
                    document,
                    [each for each in Extraction(extractor, document).bundles if each.is_promotable],
                )


def _sample(found: list[tuple[Document, list[EvidenceBundle]]]) -> dict[str, str]:
    """The first by their hashes, each as a reader is shown it."""
    shown = {}
    for document, bundles in found:
        tables = {section.context_id: section.table for section in document.sections}
        for bundle in bundles:
            if table := tables[bundle.evidence_subject.source_context_id]:
                entry = json.loads(for_reader(bundle.model_dump(), ""))
                entry["before"] = f"{table.lead_in}\n{bundle.table_head}".strip()
                shown[key_of(bundle.model_dump())] = json.dumps(entry, ensure_ascii=False)
    return dict(sorted(shown.items())[:READ])


def _data_cells(document: Document, bundles: list[EvidenceBundle]) -> Iterator[bool]:
    """Of each filled cell that is not marked as a header: whether a relation's subject or object stands in it."""
    texts = {section.context_id: section.text for section in document.sections if section.is_in_table}
    sentences = {each.sentence for each in bundles if each.evidence_subject.source_context_id in texts}
    for section in document.sections:
        ends = {
            end.char_start
            for each in bundles
            for end in (each.evidence_subject, each.evidence_object, each.evidence_predicate[-1])
            if end.source_context_id == section.context_id
        }
        origin = None
        above: dict[int, object] = {}
        used: dict[object, bool] = {}
        for cell in section.table.cells if section.table else ():
            origin = origin if cell.continues_left else above[cell.column] if cell.continues_above else cell
            above[cell.column], text = origin, section.text[cell.char_start : cell.char_end]
            if cell.role != "header":
                is_used = not ends.isdisjoint(cell.span) or any(each in text for each in sentences)
                used[origin] = used.get(origin, False) or is_used
        yield from used.values()


def _cost(suffix: str, size: int) -> dict[str, object]:
    """Of a first `knowbase run`."""
    pick = random.Random(size).randrange
    rows = [
        (
            f"Firm {number}",
            f"Holding {pick(999)}",
            f"Land {pick(50)}",
            pick(9999),
            f"19{pick(10, 99)}-05-{pick(10, 28)}",
        )
        for number in range(size)
    ]
    with tempfile.TemporaryDirectory() as folder:
        run_measured([*KNOWBASE, "init", folder])
        path = Path(folder, "documents", f"firms.{suffix}")
        if suffix == "csv":
            path.write_text(
                to_csv(COLUMNS, (dict(zip(COLUMNS, row, strict=True)) for row in rows)), encoding="utf-8"
            )
        else:
            book = Workbook(write_only=True)
            sheet = book.create_sheet()
            for row in (COLUMNS, *rows):
                sheet.append(row)
            book.save(path)
        usage = run_measured([*KNOWBASE, "run"], folder=Path(folder))
    return {"CPU seconds": round(usage.cpu_seconds), "peak MB": round(usage.peak_mb)}


if __name__ == "__main__":
    sample, known = _sample(list(_promoted(Path(sys.argv[1]), "aside"))), read_verdicts()
    print(*(entry for key, entry in sample.items() if key not in known), sep="\n")
