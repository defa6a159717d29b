"""Precision and recall of promoted relations on Universal Dependencies treebanks, beside textacy's."""

import importlib.util
import json
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from benchmarks.timing import KNOWBASE, run_measured
from knowbase_assets.documents.languages.pipelines import Pipelines

TREEBANKS = ("en", "fr", "de", "fi", "sv", "en-web")


def measure(data: Path) -> dict[str, object]:
    scorer = [sys.executable, data.parent / "tools" / "treebank_score.py"]
    figures: dict[str, object] = {}
    with tempfile.TemporaryDirectory() as folder:
        documents, bundles = Path(folder, "documents.jsonl"), Path(folder, "bundles.jsonl")
        for name in TREEBANKS:
            treebank = [data / "treebanks" / f"{name}.conllu", name[:2]]
            documents.write_text(run_measured([*scorer, "documents", *treebank]).stdout, encoding="utf-8")
            extract = [*KNOWBASE, "extract", documents, "--format", "jsonl"]
            outputs = {name: run_measured(extract, folder=Path(folder)).stdout}
            if name.startswith("en") and importlib.util.find_spec("textacy"):
                outputs[f"{name}, textacy"] = "\n".join(map(json.dumps, _textacy_bundles(documents)))
            for figure, output in outputs.items():
                bundles.write_text(output, encoding="utf-8")
                figures[figure] = json.loads(run_measured([*scorer, "score", *treebank, bundles]).stdout)
    return figures


def _textacy_bundles(documents: Path) -> Iterator[dict[str, Any]]:
    """Its triples between mentions, on the same pipeline, in the fields that the scorer reads."""
    from textacy.extract import subject_verb_object_triples

    parser = Pipelines().load("en")
    for line in documents.read_text(encoding="utf-8").splitlines():
        document = json.loads(line)
        [section] = document["sections"]
        for subject, verb, other in subject_verb_object_triples(parser(section["text"])):
            for first in _mentions_of(subject, section):
                for second in _mentions_of(other, section):
                    yield {
                        "document_id": document["document_id"],
                        "validation_status": "PROMOTED",
                        "evidence_subject": first,
                        "evidence_object": second,
                        "evidence_predicate": [
                            {"char_start": t.idx, "char_end": t.idx + len(t)} for t in verb
                        ],
                    }


def _mentions_of(tokens: list[Any], section: dict[str, Any]) -> list[dict[str, Any]]:
    heads = [token.idx for token in tokens if token.dep_ != "compound"]
    return [m for m in section["mentions"] if any(m["char_start"] <= head < m["char_end"] for head in heads)]
