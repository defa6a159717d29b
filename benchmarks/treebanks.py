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

LANGUAGES = ("en", "fr", "de", "fi", "sv")


def measure(data: Path) -> dict[str, object]:
    figures: dict[str, object] = {}
    for language in LANGUAGES:
        parallel, fresh = (
            _sentences(data / "treebanks" / part / f"{language}.conllu") for part in ("", "fresh")
        )
        parts = {
            "PUD, set aside": parallel[::3],
            "PUD, the rest": [sentence for number, sentence in enumerate(parallel) if number % 3],
            "fresh, second half": fresh[len(fresh) // 2 :],
        }
        for name, sentences in parts.items():
            for peer, score in _scores(data, language, sentences):
                figures[f"{language} {name}{peer}"] = score
    return figures


def _sentences(treebank: Path) -> list[str]:
    return treebank.read_text(encoding="utf-8").strip().split("\n\n")


def _scores(data: Path, language: str, sentences: list[str]) -> Iterator[tuple[str, object]]:
    scorer = [sys.executable, data.parent / "tools" / "treebank_score.py"]
    with tempfile.TemporaryDirectory() as folder:
        treebank, documents, bundles = (
            Path(folder, name) for name in ("part.conllu", "in.jsonl", "out.jsonl")
        )
        treebank.write_text("\n\n".join(sentences), encoding="utf-8")
        documents.write_text(
            run_measured([*scorer, "documents", treebank, language]).stdout, encoding="utf-8"
        )
        outputs = {
            "": run_measured(
                [*KNOWBASE, "extract", documents, "--format", "jsonl"], folder=Path(folder)
            ).stdout
        }
        if language == "en" and importlib.util.find_spec("textacy"):
            outputs[", textacy"] = "\n".join(map(json.dumps, _textacy_bundles(documents)))
        for peer, output in outputs.items():
            bundles.write_text(output, encoding="utf-8")
            yield peer, json.loads(run_measured([*scorer, "score", treebank, language, bundles]).stdout)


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
