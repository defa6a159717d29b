"""Raised and lowered type in any format: an exponent stays one, and the mark of a note is left out."""

import re
import unicodedata

from knowbase_assets.documents.formats.blocks import GAP

RAISED = str.maketrans("0123456789+-−–", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻")
LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
NOTE_OF_WORD = re.compile(r"[\d\W]+|[\[(]?(?:[a-z](?:,[a-z\d])*|[ivx]+|TM|SM)[\])]?")
YEAR = re.compile(r"(?<![\d.,])(?:1\d|20)\d\d$")
SIGNED = re.compile(r"[-−–+]\d+|\d?[-−–+]")  # a power, or the charge of an ion
# A word's ending, as in "21st", "XIXe", "Mme" and "no", with what it follows.
ENDING = re.compile(
    r"(?:\d|\b[IVX]+) (?:st|nd|rd|th|(?:i?[eè]me|[eè]?re|er|nde?|e)s?|o)$|\b[MDPSCNn] [a-z]{1,4}$| [®©™°′'’]$"
)
RAISED_ON = re.compile(
    r"(?<![^\W\d])(?<!['’])(?:[a-zα-ω]|[cdkmnµμ]m|ft|mi|yd|mc)$|\d ?(?:in|inch|mile|met(?:er|re))s?$"
)
CAPITAL = re.compile(r"\b[A-Z]$")  # "R²"
SUPERSCRIPT = re.compile(r"[⁰¹²³⁴-⁹](?<=[^\s⁰¹²³⁴-⁹⁺⁻].)[⁰¹²³⁴-⁹]*+(?:[,˒][⁰¹²³⁴-⁹]++)*+(?![\w⁺⁻/⁄])")


def without_note_mark(superscript: re.Match[str]) -> str:
    """For a match of SUPERSCRIPT: digits that are typed raised."""
    before = superscript.string[max(0, superscript.start() - 20) : superscript.start()]
    return superscript[0] if raised(before, unicodedata.normalize("NFKC", superscript[0])) else ""


def raised(before: str, text: str, *, is_label: bool = False) -> str:
    """`is_label` tells that a note on the page has this mark."""
    if ENDING.search(f"{before} {text}"):
        return text
    if SIGNED.fullmatch(text):
        return text.translate(RAISED)
    if not before[-1:].isdigit() or YEAR.search(before):
        if text.isdigit() and (RAISED_ON.search(before) or (text == "2" and CAPITAL.search(before))):
            return text.translate(RAISED)
        return "" if NOTE_OF_WORD.fullmatch(text) else GAP
    if text.isdigit() and re.search(r"(?<![\d.,])(?:10|2)$", before):
        return GAP if is_label else text.translate(RAISED)
    return "" if is_label or not any(map(str.isalnum, text)) or text[:1] == "[" else GAP


def lowered(before: str, text: str) -> str:
    if not (before[-1:].isdigit() and text[:1].isalnum()):
        return text
    return text.translate(LOWERED) if text.isdigit() else GAP
