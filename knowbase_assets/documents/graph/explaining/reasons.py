"""Why a bundle or a sentence gave no relation, in plain words. The words are in reasons.toml."""

import tomllib
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from knowbase_assets.documents.relations.checks import CHECKS
from knowbase_assets.documents.relations.model import EvidenceBundle
from knowbase_assets.documents.relations.parsing.pairs import MAX_SENTENCE_MENTIONS
from knowbase_assets.documents.relations.parsing.series import LONGEST_LIST
from knowbase_assets.documents.relations.parsing.surface import MAX_SENTENCE_CHARACTERS

REASONS_FILE = Path(__file__).with_suffix(".toml")
_REASON_OF_CHECK = {check.name: check.reason for check in CHECKS}


@dataclass(frozen=True)
class Reason:
    """Commands and settings stand in backquotes."""

    code: str
    title: str
    meaning: str
    advice: str
    example: tuple[str, ...] = ()  # a text that gets this reason, and one that gives a relation
    language: str = "en"  # of the example
    is_claim: bool = True
    is_about_concepts: bool = False


@cache
def known_reasons() -> dict[str, Reason]:
    limits = {
        "characters": MAX_SENTENCE_CHARACTERS,
        "mentions": MAX_SENTENCE_MENTIONS,
        "list_characters": LONGEST_LIST,
    }
    entries = tomllib.loads(REASONS_FILE.read_text(encoding="utf-8"))
    found = [Reason(code, **fields) for code, fields in entries.items()]
    return {
        each.code: replace(each, meaning=each.meaning.format(**limits), example=tuple(each.example))
        for each in found
    }


def reason(code: str) -> Reason:
    return known_reasons()[code]


def reasons_of(bundle: EvidenceBundle) -> list[Reason]:
    """Its own reason, then those of the other checks that it failed, since mending one is not enough."""
    codes = [bundle.rejection_reason or bundle.hold_reason, *map(_REASON_OF_CHECK.get, bundle.checks_failed)]
    return [reason(code) for code in dict.fromkeys(codes) if code]


def is_claim(bundle: EvidenceBundle) -> bool:
    """Whether the sentence puts this subject, type and object together, if only to deny or doubt them."""
    return all(each.is_claim for each in reasons_of(bundle))
