"""What reading a PDF costs as it grows to each limit, and how soon one past a limit is refused."""

import random
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

from reportlab.pdfgen.canvas import Canvas

from benchmarks.timing import Usage, run_measured

READ = """
import sys, pathlib
from knowbase_assets.documents.formats import pdf, reading
try:
    reading.read_documents(pathlib.Path(sys.argv[1]), document_id="d", language="en")
except reading.KnowbaseError as error:
    print(error)
"""
WORDS = ("the", "harbour", "pilots", "bought", "cranes", "from", "Globex", "in", "spring", "and", "ferries")
SIZE, STEP = 10, 12  # points

Page = Callable[[Canvas, int, int], None]


def measure(_data: Path) -> dict[str, object]:
    with tempfile.TemporaryDirectory() as name:
        return dict(_figures(Path(name, "a.pdf")))


def _figures(path: Path) -> Iterator[tuple[str, object]]:
    start_up = _read(path, _prose, 1, 3, 60)
    shapes = {
        "2,000 pages with 4.8 million characters / 200 pages": (_prose, (200, 30, 78), (2000, 30, 78)),
        "10 pages of 90,000 characters / of 9,000": (_prose, (10, 100, 88), (10, 316, 283)),
        "the same with raised and struck words": (_marked, (10, 100, 76), (10, 316, 240)),
        "the same as a table of single letters": (_letters, (10, 67, 134), (10, 212, 424)),
    }
    for title, (page, *sizes) in shapes.items():
        small, large = (_read(path, page, *size) for size in sizes)
        seconds = [usage.cpu_seconds - start_up.cpu_seconds for usage in (large, small)]
        megabytes = [usage.peak_mb - start_up.peak_mb for usage in (large, small)]
        yield f"CPU seconds past start-up, {title}", "{:.1f} / {:.1f}".format(*seconds)
        yield f"MB past start-up, {title}", "{:.0f} / {:.0f}".format(*megabytes)
    for title, size in {
        "20 million characters": (2000, 100, 100),
        "a page of 1 million": (1, 1000, 1000),
    }.items():
        usage = _read(path, _prose, *size, is_refused=True)
        yield (
            f"CPU seconds past start-up to refuse {title}",
            round(usage.cpu_seconds - start_up.cpu_seconds, 1),
        )


def _read(path: Path, page: Page, pages: int, rows: int, width: int, *, is_refused: bool = False) -> Usage:
    """`width` is in characters."""
    canvas = Canvas(str(path), pagesize=(max(595, 6 * width + 120), max(842, STEP * rows + 140)))
    random.seed(0)
    for _ in range(pages):
        canvas.setFont("Helvetica", SIZE)
        for row in range(rows, 0, -1):
            page(canvas, 70 + STEP * row, width)
        canvas.showPage()
    canvas.save()
    usage = run_measured([sys.executable, "-c", READ, path])
    if ("too large" in usage.stdout) != is_refused:
        raise RuntimeError(usage.stdout or "not refused")
    return usage


def _prose(canvas: Canvas, y: int, width: int) -> None:
    canvas.drawString(60, y, " ".join(random.choices(WORDS, k=width // 4))[: width - 1] + ".")


def _marked(canvas: Canvas, y: int, width: int) -> None:
    for x in range(60, 60 + 5 * width, 95):
        canvas.setFontSize(SIZE)
        canvas.drawString(x, y, "Globex bought 10")
        canvas.line(x + 34, y + 3, x + 65, y + 3)
        canvas.setFontSize(0.65 * SIZE)
        canvas.drawString(x + 79, y + 4, "6")


def _letters(canvas: Canvas, y: int, width: int) -> None:
    for x in range(width // 4):
        canvas.drawString(60 + 24 * x, y, random.choice("ABCDE"))
