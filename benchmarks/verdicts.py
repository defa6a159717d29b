"""Model-made verdicts on claims, by `corpus/reading_guide.md`. `readings.tsv` holds each under a hash, with no text."""

import csv
import hashlib
import json
from pathlib import Path
from typing import Any

from knowbase_assets.documents.model import Document

TRUE = ("U", "T")
TEXT_BEFORE = 400  # characters


def key_of(bundle: dict[str, Any]) -> str:
    return hashlib.sha256(f"{bundle['sentence']}\n{_in_words(bundle)}".encode()).hexdigest()[:12]


def text_of(document: Document) -> str:
    return "\n".join(" ".join([*each.path[-1:], "\n", each.text]) for each in document.sections)


def for_reader(bundle: dict[str, Any], text: str) -> str:
    """A line of JSON that shows no rule, status or score."""
    sentence = bundle["sentence"]
    before = text[: max(text.find(sentence[:80]), 0)][-TEXT_BEFORE:]
    entry = {"key": key_of(bundle), "before": before, "sentence": sentence, "claim": _in_words(bundle)}
    return json.dumps(entry, ensure_ascii=False)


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


def read_verdicts() -> dict[str, str]:
    """U, T, or the cause of an F."""
    with Path(__file__).with_name("readings.tsv").open(encoding="utf-8") as file:
        return {row["key"]: row["cause"] or row["verdict"] for row in csv.DictReader(file, delimiter="\t")}
