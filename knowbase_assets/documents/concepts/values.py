"""Dates, amounts and counts: where a text has one, and what a date's ISO 8601 form is.

A value holds all that changes its number: a sign, a bound, a word such as "about", the other end of a range, an era.
"""

import re
from collections.abc import Iterable, Iterator
from datetime import date
from functools import cache, lru_cache
from typing import NamedTuple

from knowbase_assets.documents.languages.lexicon import Lexicon
from knowbase_assets.documents.model import Match

YEAR = r"(?:(?:1\d|20)\d\d|2100)"
NUMBER_METHODS = ("date", "amount", "count")
PLAIN_NUMBER = "20"
_DAY = r"[0-3]?\d(?:st|nd|rd|th|er|\.|:[ae])?"
_SPACED = r"\d{1,3}(?: \d{3}){1,6}(?!\d)(?:[.,]\d+)?"
_NUMBER = rf"(?:{_SPACED}|\d+(?:[.,'’]\d+){{0,6}}(?: ?[½¼¾]| \d/\d\b)?)"
_DASH_AS_SIGN = r"(?<![\w)%-])[-–‐‑‒﹣－+](?=[\d$€£¥])|(?<= )—(?=\d)|[-–] (?=[\d.,]{1,6} ?°)"
_SIGN = rf"(?:(?:[<>]=?|[≤≥≈~∼±−]|\+/?[-−]) ?|{_DASH_AS_SIGN})"
_DASH = r" ?[–—‑-] ?"
_CURRENCY = r"(?:[A-Z]{1,2}\$|[$€£¥]|(?:USD|EUR|GBP|CHF|SEK)(?= ?\d))"
_SYMBOLS = r"%|‰|[€$£]|°[CF]|[kKMGT]i?[Bbo]|[kMG]?Hz|[kMG]Wh?|[kcm]?m[²³2]?|km/h|mi|ft|kg|ha|ms"
_ZONE = r"(?:UTC|[A-Z]{2,3}T)"
_CLOCK = rf"\d\d?(?::\d\d)? ?(?:[ap]\.m\.|[ap]m|[AP]M)(?: {_ZONE})?|\d\d?:\d\d {_ZONE}"
_START = r"(?<![\w.,/$€£¥])"
_END = r"(?!\w|[.,/]\d)"
_SPACES = str.maketrans("\u00a0\u2007\u2009\u202f’‑", "    '-")
_CLAUSE_END = re.compile(r"[,;:.!?] |\n")
_CLAUSE_REACH = 80  # characters


class _Patterns(NamedTuple):
    value: re.Pattern[str]
    measure: re.Pattern[str]  # one amount, without its bounds
    rough_year: re.Pattern[str]
    unusual: re.Pattern[str]  # the parts of a date that parsers stumble on
    day: re.Pattern[str]


def find_values(text: str, lexicon: Lexicon) -> Iterator[Match]:
    """Their methods are "date", "amount" and "count". A count is a number without a unit, if it has several parts."""
    plain, position = text.translate(_SPACES), 0
    while match := _patterns(lexicon).value.search(plain, position):
        position = match.end()
        if preposition := _verbs_preposition(match, lexicon):
            position = match.start() + len(preposition)
        elif match["count"] is None or not re.fullmatch(r"[\w.,:]+|[^\W\d]+-[^\W\d]+", match[0]):
            method = "amount" if match["amount"] else "count" if match["count"] else "date"
            yield Match(*match.span(), match["exact"] or match[0], method)


def _verbs_preposition(match: re.Match[str], lexicon: Lexicon) -> str:
    """The value's first word, where it is no bound: "took over 5 firms", "verfügt über 300 Betten"."""
    word = match[0].partition(" ")[0].lower()
    if word not in lexicon.bound_verbs:
        return ""
    text, start, end = match.string, *match.span()
    clause = _CLAUSE_END.split(text[max(0, start - _CLAUSE_REACH) : start])[-1].lower().split()
    if lexicon.verb_final:
        clause += _CLAUSE_END.split(text[end : end + _CLAUSE_REACH])[0].lower().split()
    near = clause if lexicon.verb_second or lexicon.verb_final else clause[-1:]
    return word if any(each.startswith(lexicon.bound_verbs[word]) for each in near) else ""


def may_count(label: str, lexicon: Lexicon) -> bool:
    """Whether a date is a count when a noun follows: "about 2000 people"."""
    return bool(_patterns(lexicon).rough_year.fullmatch(label))


def plain_form(written: str, method: str, lexicon: Lexicon) -> str:
    """What a parser reads in a value's place: "$20" for "between $5 and $7", "1900" for "c. 44 BC"."""
    patterns, plain = _patterns(lexicon), written.translate(_SPACES)
    if method == "date":
        usual = " ".join(patterns.unusual.sub("", plain).split())
        return written if usual == plain else re.sub(rf"{_NUMBER}$", "1900", usual)
    measures = [match[0] for match in patterns.measure.finditer(plain) if method == "amount"]
    if measures == [written] and not re.search(_SPACED, written):
        return written
    return re.sub(_NUMBER, PLAIN_NUMBER, measures[-1], count=1) if measures else PLAIN_NUMBER


def names_a_day(label: str, lexicon: Lexicon) -> bool:
    """Or a time of day; not a month, a year or a century."""
    return bool(_patterns(lexicon).day.search(label))


@lru_cache(maxsize=10_000)
def iso_date(label: str, lexicon: Lexicon) -> str | None:
    """As precise as written. None unless it is exact, possible, unambiguous and has a year of our era."""
    era = _either(lexicon.common_era)
    written = re.sub(rf"^(?:{era}) ?| ?(?:{era})$", "", label)
    if re.fullmatch(YEAR if written == label else r"[1-9]\d{0,3}", written):
        return written.zfill(4)
    if span := re.fullmatch(rf"({YEAR})(?:{_DASH}| (?:{_joints(lexicon)}) )({YEAR})", written):
        return f"{span[1]}/{span[2]}" if span[1] <= span[2] else None
    year, month = r"(?P<year>\d{4})", rf"(?P<month>{_either(lexicon.months)})\w*"
    day = r"(?P<day>\d\d?)[a-z.:]*"
    forms = [
        rf"{year}-(?P<month>\d\d)-(?P<day>\d\d)",
        rf"(?:{day} (?:of )?)?{month},? (?:of )?{year}",
        rf"{month} {day},? {year}",
        *([rf"(?P<day>\d\d?)\.(?P<month>\d\d?)\.{year}"] if lexicon.ordinals_take_stop else []),
    ]
    parts = next(filter(None, (re.fullmatch(form, written.lower()) for form in forms)), None)
    if parts is None:
        return None
    number = (
        int(parts["month"]) if parts["month"].isdecimal() else lexicon.months.index(parts["month"]) % 12 + 1
    )
    try:
        return date(int(parts["year"]), number, int(parts["day"] or 1)).isoformat()[
            : 10 if parts["day"] else 7
        ]
    except ValueError:
        return None


def first_day(label: str, lexicon: Lexicon) -> str | None:
    """Where a date begins, in ISO 8601; of a rough one only the year. None for another era."""
    if value := iso_date(label, lexicon):
        return value.partition("/")[0]
    year = re.search(rf"(?<!\d){YEAR}(?!\d)", label)
    return year[0] if year and not re.search(_either(lexicon.other_eras), label) else None


def _either(words: Iterable[str]) -> str:
    """A space after a full stop may be left out: "v.Chr."."""
    choices = "|".join(map(re.escape, sorted(words, key=lambda word: (-len(word), word))))
    return choices.replace(r"\.\ ", r"\. ?") or "(?!)"


def _before(phrases: Iterable[str]) -> str:
    return rf"(?i:{_either(phrases)})(?: |(?<=[.']))"


def _joints(lexicon: Lexicon) -> str:
    return _either({*lexicon.range_words, *lexicon.range_openers.values()})


def _spelt(lexicon: Lexicon) -> str:
    word = rf"(?i:{_either(lexicon.small_numbers | lexicon.number_words)})"
    return rf"{word}(?:-{word})?"


def _measure(lexicon: Lexicon) -> str:
    scale, unit = rf"(?i:{_either(lexicon.scales)})", rf"(?:{_SYMBOLS}|(?i:{_either(lexicon.units)}))"
    scaled = rf"(?:{_NUMBER}|{_spelt(lexicon)}|(?i:{_either(lexicon.one_articles)})) {scale}"
    return (
        rf"(?:{_CURRENCY} ?[-−]?{_NUMBER}(?: ?{scale}|[mk])?"
        rf"|(?:{scaled}|{_NUMBER})(?: d[e'])? ?{unit}|{scaled})(?!\w)"
    )


def _quantity(last: str, first: str, lexicon: Lexicon) -> str:
    """One that ends in `last`. In a range it begins with `first`, or with a bare number."""
    sign = rf"(?:{_SIGN}|{_before(lexicon.sign_words)}){{0,2}}"
    bounds = rf"(?:{_before(lexicon.bound_degrees)})?{_before((*lexicon.bounds, *lexicon.rough_words))}"
    bounds = rf"(?:{bounds}|{_before(lexicon.rough_counts)})?"
    start = rf"{sign}(?:{first}|{_NUMBER}|{_spelt(lexicon)})"
    # "rose in 2019 to 5 million" and "rose 5% to $7 million" hold no range.
    to = rf"(?!{YEAR} \w+ (?!\d[ ,.]?\d{{3}})|{_NUMBER} ?% \w+ (?!{_NUMBER} ?%))"
    ranges = [
        rf"{start}(?:{_DASH}| ?(?:±|\+/-) ?)",
        rf"{to}{start} (?:{_either(lexicon.range_words)}) ",
        *(rf"(?i:{opener}) {bounds}{start} {joint} " for opener, joint in lexicon.range_openers.items()),
    ]
    after = rf"(?:\+| (?:{_either(lexicon.later_bounds)})(?! than| als| än| de| que))?"
    return rf"{bounds}(?:{'|'.join(ranges)})?{sign}(?:{last}){after}"


def _month(lexicon: Lexicon) -> str:
    ending = r"\w*" if lexicon.case_endings else ""
    return rf"(?i:(?:{_either(lexicon.months)}){ending})"


def _dates(lexicon: Lexicon) -> str:
    """All but bare years."""
    month, joint = _month(lexicon), rf"(?:{_DASH}| (?:{_joints(lexicon)}) )"
    spelt = "|".join(
        [
            rf"{_DAY}{joint}{_DAY} {month}(?:,? {YEAR})?",
            rf"{month} {_DAY}{joint}{_DAY}(?! {month})(?:,? {YEAR})?",
            rf"{_DAY} (?:of )?{month}(?:,? \d{{3,4}})?",
            rf"{month} {_DAY}(?<!\.)(?:,? \d{{4}})?",
            rf"{month},? (?:of )?{YEAR}",
            rf"{YEAR}-\d\d-\d\d|\d\d?[./]\d\d?[./]{YEAR}",
            lexicon.periods,
        ]
    )
    common = _either(lexicon.common_era)
    era = rf" ?(?:{_either(lexicon.other_eras)}|{common})"
    any_year = rf"(?:(?:{spelt})(?:,? \d\d?)?|(?:{month} )?{_NUMBER})"
    # In "from 1250 to 1180 BC" the era is that of both.
    earlier = rf"{any_year}(?:{era})?(?:{joint}|/)(?:{_before(lexicon.rough_words)})?"
    clear = [
        rf"(?:{earlier})?(?:{any_year}{era}|(?:{common}) ?\d{{1,4}})",
        rf"(?:{spelt}|{_CLOCK})",
        rf"{YEAR}(?:{_DASH}{YEAR}|[–/-]\d\d)",
    ]
    clear += [rf"(?<=(?i:{opener}) ){YEAR} {word} {YEAR}" for opener, word in lexicon.range_openers.items()]
    return "|".join(clear)


@cache
def _patterns(lexicon: Lexicon) -> _Patterns:
    measure, clear = _measure(lexicon), _dates(lexicon)
    amount = _quantity(measure, measure, lexicon)
    count = _quantity(rf"{_NUMBER}(?::[a-zäö]+)?|{_spelt(lexicon)}", _NUMBER, lexicon)
    rough = rf"(?:{_before((*lexicon.rough_words, *lexicon.rough_dates))}|[~≈<>] ?)"
    named = rf"(?:{_before(lexicon.date_words)})?"
    unsure = rf"(?: (?:{_either(lexicon.later_rough_words)})| ?\(\?\)|\?(?=[)–;,]))"
    rough_date = rf"{rough}{named}(?:{clear}|{YEAR}){unsure}?|{named}(?:{clear}|{YEAR}){unsure}"
    # "2000+" and "2000 to 3000" are counts.
    year = rf"{YEAR}(?!\+|(?<=00) (?:{_either(lexicon.range_words)}) (?!{YEAR})\d[ ,.]?\d00)"
    years = rf"(?i:{_joints(lexicon)}|{_either(lexicon.range_openers)})"
    # A range of years is no count, nor is the first of "from 1990 to 1995".
    no_years = rf"(?!(?:{years} )?{YEAR} {years} {YEAR}{_END}|{rough}?{YEAR}{_END}(?!\+| {years} \d))"
    value = (
        rf"{_START}(?:(?P<amount>{amount})|{rough_date}|{named}(?P<exact>{clear}|{year})"
        rf"|{no_years}(?P<count>{count})){_END}"
    )
    abbreviated = [word for word in lexicon.rough_words if word.endswith(".") or word in ("circa", "ca")]
    eras = _either((*lexicon.other_eras, *lexicon.common_era))
    month = _month(lexicon)
    return _Patterns(
        value=re.compile(value),
        measure=re.compile(measure),
        rough_year=re.compile(rf"(?:{_before(lexicon.rough_words)}|[~≈<>] ?){YEAR}"),
        unusual=re.compile(
            rf"(?<!\w){_before(abbreviated)}|[~≈<>]|(?<![^\W\d])(?:{eras})(?![^\W\d])|{unsure}"
        ),
        day=re.compile(rf"(?<!\d){_DAY} (?:of )?{month}|{month} {_DAY}\b|\d[./-]\d\d?[./-]\d|{_CLOCK}"),
    )
