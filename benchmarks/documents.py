"""What the document chain yields on real files, and what it costs beside spaCy's bare parse."""

import json
import random
import string
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from itertools import combinations
from pathlib import Path

from benchmarks.timing import KNOWBASE, Usage, quickest, run_measured
from knowbase_assets.documents.concepts.glossary import Glossary
from knowbase_assets.documents.extraction import Extraction, Extractor
from knowbase_assets.documents.formats.reading import read_documents
from knowbase_assets.documents.languages.pipelines import Pipelines
from knowbase_assets.project.folder import Project
from knowbase_assets.project.settings import Settings
from knowbase_assets.project.spreadsheets import to_csv

LANGUAGES = ("en", "fr", "de")
HISTORIES = ("debian-history.pdf", "debian-history.txt", "debian-history-detailed.html")
LONGEST = "en/wikipedia-microsoft.html"
LONG_DOCUMENTS = [
    LONGEST,
    *(f"{language}/{name}" for language in LANGUAGES for name in (*HISTORIES, "owasp-asvs-4.0.3.docx")),
]
GLOSSARY_SIZE = 50

Figures = Iterator[tuple[str, object]]


def measure(data: Path) -> dict[str, object]:
    folder = data / "documents"
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        # First, since a child's peak memory starts from the size of its parent.
        growth = list(_growth(folder, scratch))
        extractor = Extractor(Project(scratch, Settings()))
        extractions = {name: _extract(folder / name, extractor) for name in LONG_DOCUMENTS}
        figures = [
            *((f"promoted, {name}", len(_relations(found))) for name, found in extractions.items()),
            *_overlaps(extractions),
            *_reading_against_parsing(folder),
            *_against_the_bare_parse(folder, extractions, scratch),
            *_with_a_large_glossary(folder / LONGEST, extractions[LONGEST], scratch),
            *growth,
        ]
    return dict(figures)


def _extract(path: Path, extractor: Extractor) -> Extraction:
    (document,) = read_documents(path, document_id=path.name)
    return extractor.extract(document)


def _relations(extraction: Extraction) -> set[str]:
    return {bundle.relation_id for bundle in extraction.bundles if bundle.is_promotable}


def _overlaps(extractions: dict[str, Extraction]) -> Figures:
    """Of all that either gives; but of the HTML file's own, since it holds only one chapter of the history."""
    for language in LANGUAGES:
        for pair in combinations(HISTORIES, 2):
            first, second = (_relations(extractions[f"{language}/{name}"]) for name in pair)
            formats = " and ".join(Path(name).suffix[1:] for name in pair)
            whole = second if pair[1].endswith(".html") else first | second
            shared = len(first & second) / max(len(whole), 1)
            yield f"relations shared by {formats}, {language}", round(shared, 3)


def _reading_against_parsing(folder: Path) -> Figures:
    for language in LANGUAGES:
        path = folder / language / "debian-history.pdf"
        reading = quickest(partial(read_documents, path, document_id=path.name))
        yield (
            f"reading the PDF / bare parse of its text, {language}",
            round(reading / quickest(_bare_parse(path)), 2),
        )


def _against_the_bare_parse(folder: Path, extractions: dict[str, Extraction], scratch: Path) -> Figures:
    """The quickest run finds its claims scored, so this is the cost of the rules."""
    found, listed = {}, {}
    for name, extraction in extractions.items():
        glossary = _write_glossary(scratch / "glossary.csv", _commonest_labels(extraction))
        bare = quickest(_bare_parse(folder / name))
        found[name] = (
            quickest(partial(_extract, folder / name, Extractor(Project(scratch, Settings())))) / bare
        )
        with_glossary = Extractor(Project(scratch, Settings()), concepts=glossary)
        listed[name] = quickest(partial(_extract, folder / name, with_glossary)) / bare
    for title, ratios in (("found concepts", found), (f"a glossary of {GLOSSARY_SIZE}", listed)):
        yield f"chain / bare parse with {title}, mean", round(sum(ratios.values()) / len(ratios), 2)
        yield f"chain / bare parse with {title}, worst", round(max(ratios.values()), 2)


def _bare_parse(path: Path) -> Callable[[], object]:
    (document,) = read_documents(path, document_id=path.name)
    pipeline = Pipelines().load(document.language)
    return lambda: list(pipeline.pipe(section.text for section in document.sections))


def _with_a_large_glossary(path: Path, extraction: Extraction, scratch: Path) -> Figures:
    labels = _commonest_labels(extraction)
    chance = random.Random(0)
    words = ["".join(chance.choices(string.ascii_lowercase, k=8)).title() for _ in range(200_000)]
    invented = [f"{first} {second}" for first, second in zip(words[::2], words[1::2], strict=True)]
    files = [_write_glossary(scratch / f"{len(rows)}.csv", rows) for rows in (labels, labels + invented)]
    small, large = (
        quickest(partial(_extract, path, Extractor(Project(scratch, Settings()), concepts=file)))
        for file in files
    )
    yield f"chain with 100,000 entries / with {GLOSSARY_SIZE}", round(large / small, 2)
    yield "seconds to read 100,000 entries, once a run", round(quickest(partial(Glossary.read, files[1])), 2)


def _growth(folder: Path, scratch: Path) -> Figures:
    """Whole commands, less what one takes for a single sentence."""
    (document,) = read_documents(folder / "en/owasp-asvs-4.0.3.docx", document_id="longest")
    sections = [{"text": section.text} for section in document.sections]
    start_up = _timed_extract(scratch, [_crowded_section(2)])
    for title, small, large in (
        ("ten times the longest document / once", sections, sections * 10),
        ("10,000 mentions in a section / 1,000", [_crowded_section(1000)], [_crowded_section(10_000)]),
    ):
        once, tenfold = (_timed_extract(scratch, part) for part in (small, large))
        seconds = [usage.cpu_seconds - start_up.cpu_seconds for usage in (tenfold, once)]
        megabytes = [usage.peak_mb - start_up.peak_mb for usage in (tenfold, once)]
        yield f"CPU seconds past start-up, {title}", "{:.1f} / {:.1f}".format(*seconds)
        yield f"MB past start-up, {title}", "{:.0f} / {:.0f}".format(*megabytes)


def _crowded_section(mentions: int) -> dict[str, str]:
    return {"text": " ".join(f"Acme{number} acquired Globex{number}." for number in range(mentions // 2))}


def _timed_extract(scratch: Path, sections: list[dict[str, str]]) -> Usage:
    path = scratch / "given.jsonl"
    path.write_text(json.dumps({"document_id": "d", "language": "en", "sections": sections}))
    command: list[str | Path] = [*KNOWBASE, "extract", path, "--format", "jsonl"]
    return run_measured(command, folder=scratch)


def _commonest_labels(extraction: Extraction) -> list[str]:
    counts = Counter(mention.label for mention in extraction.mentions)
    return [label for label, _ in counts.most_common(GLOSSARY_SIZE)]


def _write_glossary(path: Path, labels: list[str]) -> Path:
    path.write_text(to_csv(["label"], ({"label": label} for label in labels)), encoding="utf-8")
    return path
