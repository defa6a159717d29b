"""Dates and amounts: where a text has one, and what a date's ISO 8601 form is."""

import re
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from typing import Any

from knowbase_assets.documents.languages.lexicon import Lexicon
from knowbase_assets.documents.model import Match

YEAR = r"(?:1\d|20)\d\d"
_DAY = r"[0-3]?\d(?:st|nd|rd|th|er|\.|:[ae])?"
_NUMBER = r"\d+(?:[.,\u00a0\u202f]\d+| \d{3}\b)*"
_CURRENCY = r"(?:[A-Z]{1,2}\$|[$€£¥])"
_SYMBOLS = r"%|€|\$|°[CF]|[kKMGT]i?[Bbo]|[kMG]?Hz|[kMG]Wh?|[kcm]?m[²³2]?|km/h|mi|ft|kg|ha|ms"
_ZONE = r"(?:UTC|[A-Z]{2,3}T)"
_CLOCK = rf"\d\d?(?::\d\d)? ?(?:[ap]\.m\.|[ap]m|[AP]M)(?: {_ZONE})?|\d\d?:\d\d {_ZONE}"


def find_values(text: str, lexicon: Lexicon) -> Iterator[Match]:
    """Their methods are "date" and "amount"."""
    for match in _pattern(lexicon).finditer(text) if re.search(r"\d", text) else ():
        method = "amount" if match["amount"] else "date"
        yield Match(*match.span(), match["amount"] or match["date"], method)


@lru_cache(maxsize=10_000)
def iso_date(written: str, lexicon: Lexicon) -> str | None:
    """As precise as written. None for a century, a range of days, a day without a year, or the ambiguous 03/04/2020."""
    if re.fullmatch(YEAR, written):
        return written
    if span := re.fullmatch(rf"({YEAR}) ?[–-] ?({YEAR})", written):
        return f"{span[1]}/{span[2]}"
    if len(re.findall(r"(?<!\d)\d\d?(?!\d)", written)) > 1 and re.search(r"[^\W\d]{3}", written):
        return None
    is_spelt = re.search(_months(lexicon), written, re.IGNORECASE) and re.search(r"\d{4}", written)
    is_dotted = lexicon.ordinals_take_stop and re.fullmatch(rf"\d\d?\.\d\d?\.{YEAR}", written)
    if not (is_spelt or re.fullmatch(rf"{YEAR}-\d\d-\d\d", written) or is_dotted):
        return None
    found = _date_parser(lexicon.code).get_date_data(written)
    if found.date_obj is None:
        return None
    return found.date_obj.date().isoformat()[: 7 if found.period == "month" else 10]


@cache
def _date_parser(language: str) -> Any:
    from dateparser.date import DateDataParser

    return DateDataParser(languages=[language], settings={"PARSERS": ["absolute-time"]})


def _either(words: Iterable[str]) -> str:
    return "|".join(map(re.escape, sorted(words, key=lambda word: (-len(word), word)))) or "(?!)"


def _months(lexicon: Lexicon) -> str:
    ending = r"\w*" if lexicon.case_endings else ""
    return rf"(?:{_either(lexicon.months)}){ending}"


@cache
def _pattern(lexicon: Lexicon) -> re.Pattern[str]:
    month = rf"(?i:{_months(lexicon)})"
    scale, unit = rf"(?i:{_either(lexicon.scales)})", rf"(?:{_SYMBOLS}|(?i:{_either(lexicon.units)}))"
    amounts = [
        rf"{_CURRENCY} ?{_NUMBER}(?: ?{scale}|[mk])?",
        rf"{_NUMBER}(?: {scale})?(?: d[e'’])?\s?{unit}",
        rf"{_NUMBER} {scale}",
    ]
    to = rf"(?: ?[–-] ?| (?:{_either(lexicon.range_words)}) )"
    dates = [
        rf"{_DAY}{to}{_DAY} {month}(?:,? {YEAR})?|{month} {_DAY}{to}{_DAY}(?! {month})(?:,? {YEAR})?",
        rf"{_DAY} (?:of )?{month}(?:,? \d{{3,4}})?",
        rf"{month} {_DAY}(?<!\.)(?:,? \d{{4}})?",
        rf"{month},? (?:of )?{YEAR}",
        rf"{YEAR}-\d\d-\d\d|\d\d?[./]\d\d?[./]{YEAR}",
        lexicon.periods,
        _CLOCK,
        rf"{YEAR}(?: ?[–-] ?{YEAR}|[–/-]\d\d)?",
    ]
    return re.compile(
        rf"(?<![\w.,/$€£¥])(?:(?P<amount>{'|'.join(amounts)})"
        rf"|(?:(?i:{_either(lexicon.date_words)}) )?(?P<date>{'|'.join(dates)}))(?!\w|[.,/]\d)"
    )
