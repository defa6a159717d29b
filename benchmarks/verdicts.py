"""Model-made verdicts on claims, by `corpus/reading_guide.md`. `readings.tsv` holds each under a hash, with no text."""

import csv
import hashlib
from pathlib import Path
from typing import Any

TRUE = ("U", "T")


def key_of(bundle: dict[str, Any]) -> str:
    return hashlib.sha256(f"{bundle['sentence']}\n{in_words(bundle)}".encode()).hexdigest()[:12]


def in_words(bundle: dict[str, Any]) -> str:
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
