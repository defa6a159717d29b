"""What a cell's text is, and the one number or date that its spellings stand for."""

import re
from collections.abc import Iterable
from decimal import Decimal
from functools import cache, lru_cache
from typing import Literal, NamedTuple

from knowbase_assets.documents.concepts.values import YEAR, iso_date
from knowbase_assets.documents.languages.lexicon import Lexicon, lexicon_of
from knowbase_assets.documents.languages.table_words import WORD, table_words
from knowbase_assets.project.settings import LANGUAGES

Sort = Literal["nothing", "tick", "cross", "number", "date", "words"]

TICK = re.compile(r"[✓✔✅☑☒🗸🟢√●•]\ufe0f?|:(?:white_|heavy_)check_mark:|\[[xX]\]")
CROSS = re.compile(r"[✗✘❌✕✖×☐🗙⛔🔴🚫❎○]\ufe0f?|:x:|\[ \]")
# An error, a name to fill in, an icon or a pointer.
NO_VALUE = re.compile(
    r"#[A-ZÄÖ/0]+[!?]?|=[A-Z(].*|<\w+>|:\w+:|(?i:see|siehe|voir) (?:[a-z]|[A-Z]{2,} ).*|\\N"
)
DIGITS = re.compile(r"\d+(?:[.,'’ ]\d+)*")
AMOUNT = re.compile(
    rf"[<>≤≥~≈±+−-]? ?(?:[A-Z]{{0,3}}[$€£¥]|[A-Z]{{3}} )? ?\(?[−-]?{DIGITS.pattern}(?: ?[–/:-] ?{DIGITS.pattern})*\)?"
    r"(?: ?(?:[%‰$€£¥+]|°[CF]?|[^\W\d_]{1,3}[²³]?(?:/\w{1,3})?\.?|[a-z]+))?(?: [a-z]+)?"
)
EXPONENT = re.compile(r"-?\d(?:\.\d+)?E[-+]\d\d")
MIDNIGHT = re.compile(r"[ T](?:00:00(?::00(?:\.0+)?)?Z?|12:00(?::00)? AM|0:00)$")
YEAR_FIRST = re.compile(rf"({YEAR})[-/.](\d\d?)[-/.](\d\d?)")
YEAR_LAST = re.compile(rf"(\d\d?)([-/.]) ?(\d\d?)\2 ?({YEAR})")
SHORT_YEAR = re.compile(r"\d\d?/\d\d?/\d\d|[0-3]\d[.-][01]\d[.-]\d\d|\d\d?[- ][^\W\d]{3,4}[- ]\d\d")
DAY = re.compile(r"(\w+)\.? \d\d?|\d\d?\.?[ -](\w+)")
YEARS = re.compile(rf"{YEAR}(?: ?[–—-] ?(?:{YEAR}|\d\d|[a-z]+)?)?")
SCALE = re.compile(r"[$€£¥%]|\b(?:thousands?|mill?i\w+|bill?ions?|[MmT]io|[Mm]rd|000s?)\b")
LONGEST_DATE = 40


@lru_cache(maxsize=50_000)
def sort_of(text: str) -> Sort:
    words = table_words()
    if TICK.fullmatch(text) or words.yes.is_all_of(text):
        return "tick"
    if CROSS.fullmatch(text) or words.no.is_all_of(text):
        return "cross"
    if not any(map(str.isalnum, text)) or words.placeholders.is_all_of(text) or NO_VALUE.fullmatch(text):
        return "nothing"
    if len(text) > LONGEST_DATE or not any(map(str.isdigit, text)):
        return "words"
    if (
        YEAR_LAST.fullmatch(MIDNIGHT.sub("", text))
        or SHORT_YEAR.fullmatch(text)
        or _plain_date(text)
        or lacks_year(text)
    ):
        return "date"
    return (
        "number" if AMOUNT.fullmatch(text) or EXPONENT.fullmatch(text) or YEARS.fullmatch(text) else "words"
    )


def lacks_year(text: str) -> bool:
    day = DAY.fullmatch(text)
    return day is not None and (day[1] or day[2]).lower() in _months()


class Habits(NamedTuple):
    """How a table writes dates, numbers and ticks, as far as its cells or its language show."""

    is_day_first: bool | None
    decimal_sign: str
    has_tick_signs: bool  # beside which an "x" is a cross

    @classmethod
    def of(cls, texts: Iterable[str], lexicon: Lexicon) -> "Habits":
        orders, signs, has_tick_signs = set(), set(), False
        for text in texts:
            has_tick_signs |= sort_of(text) == "tick" and bool(TICK.fullmatch(text))
            if parts := YEAR_LAST.match(text):
                orders |= {is_day for is_day, part in ((True, parts[1]), (False, parts[3])) if int(part) > 12}
            elif sort_of(text) == "number" and (
                sign := re.search(r"^\D*[\d ]+([.,])(?:\d\d?|\d{4,})(?![\d.,])", text)
            ):
                signs.add(sign[1])
        is_english = lexicon.code == "en"
        is_day_first = orders.pop() if len(orders) == 1 else None if is_english or orders else True
        return cls(is_day_first, signs.pop() if len(signs) == 1 else ",."[is_english], has_tick_signs)

    def date_of(self, text: str) -> str | None:
        """In ISO 8601. None where the century, or which part is the month, is not known."""
        if not (parts := YEAR_LAST.fullmatch(MIDNIGHT.sub("", text))):
            return _plain_date(text)
        first, sign, second, year = parts.groups()
        is_day_first = int(first) > 12 or int(first) == int(second) or self.is_day_first
        if is_day_first is None and sign == ".":
            is_day_first = True
        if int(second) > 12:
            is_day_first = False
        if is_day_first is None:
            return None
        return _plain_date(f"{year}-{second}-{first}" if is_day_first else f"{year}-{first}-{second}")

    def plain_number(self, text: str) -> str:
        """The same for "1,250.5" and "1 250,5"."""
        if EXPONENT.fullmatch(text):
            return f"{Decimal(text).normalize():f}"
        return DIGITS.sub(lambda digits: self._plain_digits(digits[0]), text).replace(" %", "%")

    def _plain_digits(self, digits: str) -> str:
        for sign in (self.decimal_sign, ",."[self.decimal_sign == ","]):
            whole, _, fraction = digits.partition(sign)
            if re.fullmatch(r"\d+|[1-9]\d{0,2}(?:[.,'’ ]\d{3})+", whole) and re.fullmatch(r"\d*", fraction):
                return re.sub(r"\D", "", whole) + (f".{fraction}" if fraction.strip("0") else "")
        return digits


def _plain_date(text: str) -> str | None:
    """Of a date that begins with its year, or spells its month in any language."""
    text, english = MIDNIGHT.sub("", text), lexicon_of("en")
    if parts := YEAR_FIRST.fullmatch(text):
        return iso_date(f"{parts[1]}-{parts[2]:0>2}-{parts[3]:0>2}", english)
    months = [word for word in WORD.findall(text) if word.lower() in _months()]
    if len(months) != 1:
        return None
    in_english = re.sub(rf"[-/]?{months[0]}\.?[-/]?", f" {_months()[months[0].lower()]} ", text)
    return iso_date(" ".join(in_english.split()).replace(" ,", ","), english)


@cache
def _months() -> dict[str, str]:
    """The English name, under each name and abbreviation that means one month."""
    english, found = lexicon_of("en").months, dict[str, set[str]]()
    for language in LANGUAGES:
        for number, month in enumerate(lexicon_of(language).months):
            for form in (month, month[:3], month[:4], f"{month}ta"):  # the last is Finnish
                found.setdefault(form, set()).add(english[number % 12])
    usual = {month[:3]: month for month in english}
    return {form: names.pop() for form, names in found.items() if len(names) == 1} | usual
