"""How true and how useful the promoted relations read, today's and the last release's, on the corpus.

`readings.tsv` holds model-made verdicts by `corpus/reading_guide.md`, each under a hash of its sentence and claim.
`python -m benchmarks.readings DATA PART` prints the claims that have none yet, for a reader who knows no rule.
"""

import csv
import hashlib
import json
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import Any, cast

from benchmarks.corpus import Part, unpack
from benchmarks.timing import KNOWBASE, run_measured
from knowbase_assets.documents.formats.reading import read_documents
from knowbase_assets.project.errors import KnowbaseError
from knowbase_assets.quality.precision import Rate
from knowbase_assets_tests.migrations.releases import LAST, Release

TEXT_BEFORE = 400  # characters


@dataclass(frozen=True)
class Claim:
    language: str
    before: str
    sentence: str
    words: str

    @property
    def key(self) -> str:
        return hashlib.sha256(f"{self.sentence}\n{self.words}".encode()).hexdigest()[:12]


def measure(data: Path) -> dict[str, object]:
    verdicts, figures = _verdicts(), {}
    for code, claims in promoted(data, "choose").items():
        for language in ("all", *sorted({claim.language for claim in claims})):
            found = [verdicts.get(each.key) for each in claims if language in ("all", each.language)]
            read = [each for each in found if each]
            figures[f"{code}, {language}"] = {
                "promoted": len(found),
                "read": len(read),
                "true": str(Rate.of(each in ("U", "T") for each in read)),
                "label or part": str(Rate.of(each in ("label", "part") for each in read)),
                **Counter(sorted(read)),
            }
    return dict(figures)


def promoted(data: Path, part: Part) -> dict[str, list[Claim]]:
    """The distinct claims of today's code and of the release."""
    with tempfile.TemporaryDirectory() as corpus, tempfile.TemporaryDirectory() as released:
        texts = dict(_texts(unpack(data, part, Path(corpus))))
        Release(LAST, released, sys.exit)
        sources = {"today": Path(__file__).parents[1], "release": Path(released)}
        return {
            name: list({claim.key: claim for claim in _claims(texts, source)}.values())
            for name, source in sources.items()
        }


def _texts(files: list[Path]) -> Iterator[tuple[Path, str]]:
    for path in files:
        try:
            [document] = read_documents(path, document_id=path.name, language=path.name[:2])
        except KnowbaseError:  # it holds no prose
            continue
        yield path, "\n".join(" ".join([*each.path[-1:], "\n", each.text]) for each in document.sections)


def _claims(texts: dict[Path, str], source: Path) -> Iterator[Claim]:
    text_of = {path.name: text for path, text in texts.items()}
    for language, files in groupby(texts, key=lambda path: path.name[:2]):
        command = [*KNOWBASE, "extract", *files, "--language", language, "--format", "jsonl"]
        for bundle in map(json.loads, run_measured(command, folder=source).stdout.splitlines()):
            if bundle["validation_status"] == "PROMOTED":
                text, sentence = text_of[Path(bundle["document_id"]).name], bundle["sentence"]
                start = max(text.find(sentence[:80]), 0)
                yield Claim(language, text[max(0, start - TEXT_BEFORE) : start], sentence, _in_words(bundle))


def _in_words(bundle: dict[str, Any]) -> str:
    def valued(text: str, value: str | None) -> str:
        return f"{text} = {value}" if value and value != text else text

    qualifiers = "; ".join(
        f"{each['role']}: {valued(each['label'] or each['text'], each['value'])}"
        for each in bundle["qualifiers"]
    )
    other = valued(bundle["object_label"], bundle["object_value"])
    triple = f"[{bundle['subject_label']}] {bundle['relation_type_candidate']} [{other}]"
    return f"{triple} ({qualifiers})" if qualifiers else triple


def _verdicts() -> dict[str, str]:
    """U, T, or the cause of an F."""
    with Path(__file__).with_suffix(".tsv").open(encoding="utf-8") as file:
        return {row["key"]: row["cause"] or row["verdict"] for row in csv.DictReader(file, delimiter="\t")}


if __name__ == "__main__":
    known, found = _verdicts(), promoted(Path(sys.argv[1]), cast("Part", sys.argv[2]))
    unread = {claim.key: claim for claims in found.values() for claim in claims if claim.key not in known}
    for key, claim in sorted(unread.items()):  # by hash, so that the order does not tell whose claim it is
        print(
            json.dumps({"key": key, "before": claim.before, "sentence": claim.sentence, "claim": claim.words})
        )
