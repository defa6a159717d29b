"""What Excel shows for a value in a number format: with a decimal point, and dates in ISO 8601."""

import operator
import re
from datetime import datetime
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from openpyxl.utils.datetime import from_excel

from knowbase_assets.documents.formats.blocks import GAP

LONGEST_FORMAT = 255  # as in Excel
TOKEN = re.compile(r'"[^"]*"|[\\_*].|\[[^\]]*\]|general|am/pm|a/p|e[+-][0#]+|y+|m+|d+|h+|s+|.', re.I | re.S)
CONDITION = re.compile(r"\[([<>=]{1,2})(-?[\d.]+)\]")
COMPARISONS = {
    **{"<": operator.lt, "<=": operator.le, "=": operator.eq},
    **{">": operator.gt, ">=": operator.ge, "<>": operator.ne},
}
TIME_UNIT = re.compile(r"\[?([ymdhs])\1*\]?")
FRACTION = re.compile(r"(?:([#0?,]+) +)?[#0?]+/([#0?]+|[1-9]\d*)")
DIGITS = ("0", "#", "?")
ROUNDING = Context(prec=600, rounding=ROUND_HALF_UP)
MONTHS = "January February March April May June July August September October November December"
SECONDS_A_DAY = 86_400


class _Section(NamedTuple):
    """One of a format's parts: for positive numbers, negative ones, zero and text."""

    tokens: list[str]
    condition: re.Match[str] | None
    time_units: list[str]


def shown_text(text: str, code: str) -> str:
    sections = _sections(code)
    if len(sections) < 4 and "@" not in sections[-1].tokens:
        return text
    return "".join(text if token == "@" else _literal(token) for token in sections[-1].tokens)


def shown_number(value: float, code: str, epoch: datetime) -> str:
    if code == "General":
        return _general(value)
    sections = [each for each in _sections(code)[:3] if "@" not in each.tokens] or _sections("General")
    section = _section_for(value, sections)
    if section.time_units:
        return _moment(value, section.time_units, epoch)
    text = " ".join(_number(abs(value), section.tokens).split())
    if value >= 0 or not re.search("[1-9]", text):
        return text
    # Brackets or a colour may be all that shows the sign.
    has_sign = section is not sections[0] and re.search("[-−–]", text)
    return text if has_sign else "-" + re.sub(r"\(([^()]*\d[^()]*)\)", r"\1", text)


@lru_cache(maxsize=1024)
def _sections(code: str) -> list[_Section]:
    parts: list[list[str]] = [[]]
    for token in TOKEN.findall(code[:LONGEST_FORMAT] or "General"):
        if token == ";":
            parts.append([])
        else:
            parts[-1].append(token)
    return [
        _Section(
            tokens,
            next(filter(None, map(CONDITION.fullmatch, tokens)), None),
            []
            if "#" in tokens or tokens[:1] == ["0"]
            else list(filter(TIME_UNIT.fullmatch, map(str.lower, tokens))),
        )
        for tokens in parts
    ]


def _section_for(value: float, sections: list[_Section]) -> _Section:
    by_sign = (value > 0 or (value == 0 and len(sections) < 3), value < 0)
    for section, fits in zip(sections[:-1], by_sign, strict=False):
        if condition := section.condition:
            fits = COMPARISONS[condition[1]](value, float(condition[2]))
        if fits:
            return section
    return sections[-1]


def _literal(token: str) -> str:
    if token[0] == "[":  # a currency, or else a colour, a locale or a condition
        return token[2:-1].partition("-")[0] if token[1:2] == "$" else ""
    return {'"': token[1:-1], "\\": token[1:], "_": " ", "*": ""}.get(token[0], token)


def _general(value: float) -> str:
    if value.is_integer() and abs(value) < 1e15:
        return str(int(value))
    text = f"{value:.11g}"
    return format(Decimal(text), "f") if 1e-9 <= abs(value) < 1e15 else text.upper()


def _number(value: float, tokens: list[str]) -> str:
    places = [at for at, token in enumerate(tokens) if token in DIGITS]
    if not places or (value == 0 and {tokens[at] for at in places} == {"?"}):
        shown = (token for token in tokens if token not in DIGITS)
        return "".join(_general(value) if token.lower() == "general" else _literal(token) for token in shown)
    start, end = places[0] - (tokens[places[0] - 1 : places[0]] == ["."]), places[-1] + 1
    while end < len(tokens) and re.fullmatch(r"[,./\d]|[eE][+-].+", tokens[end]):
        end += 1
    # Excel keeps 15 digits, so 1.005 rounds up.
    number = Decimal(f"{value:.15g}") * 100 ** tokens.count("%")
    before, after = ("".join(map(_literal, part)) for part in (tokens[:start], tokens[end:]))
    return before + _digits(number, tokens[start:end]) + after


def _digits(number: Decimal, tokens: list[str]) -> str:
    pattern = "".join(map(_literal, tokens))
    if fraction := FRACTION.fullmatch(pattern):
        return _fraction(Fraction(number), fraction[2], is_mixed=bool(fraction[1]))
    point = tokens.index(".") if "." in tokens else len(tokens)
    whole, decimals = tokens[:point], [token for token in tokens[point:] if token in DIGITS]
    if tokens[-1][:2].upper() in ("E+", "E-"):
        return f"{float(number):.{len(decimals)}E}"
    number /= 1000 ** len(re.findall(r",(?=,*(?:\.|$))", pattern))
    rounded = number.quantize(Decimal(1).scaleb(-len(decimals)), context=ROUNDING)
    integer, _, rest = format(rounded, "f").partition(".")
    rest = rest.rstrip("0").ljust(decimals.count("0"), "0")
    integer = integer.zfill(whole.count("0"))
    if re.search(r"[0#?],[0#?]", pattern):
        integer = f"{int(integer):,}"
    elif any(token not in (*DIGITS, ",") for token in whole):
        integer = _in_mask(integer, whole)
    return f"{integer}.{rest}" if rest else integer


def _in_mask(digits: str, tokens: list[str]) -> str:
    """As a telephone number is: "000-0000"."""
    left, shown = list(digits), []
    for token in reversed(tokens):
        shown.append(_literal(token) if token not in DIGITS else left.pop() if left else "")
    return "".join([*left, *reversed(shown)])


def _fraction(number: Fraction, below: str, *, is_mixed: bool) -> str:
    if below[0] in DIGITS:
        number = number.limit_denominator(10 ** len(below) - 1)
    else:
        number = Fraction(round(number * int(below)), int(below))
    whole, rest = divmod(number, 1)
    return f"{whole} {rest}" if is_mixed and whole and rest else str(number)


def _moment(value: float, units: list[str], epoch: datetime) -> str:
    if not 0 <= value < (datetime.max - epoch).days:
        return GAP  # Excel fills the cell with #
    kinds = [unit.strip("[")[0] for unit in units]
    for at, unit in enumerate(units):
        if unit in ("m", "mm", "[m]", "[mm]") and (
            "h" in kinds[at - 1 : at] or "s" in kinds[at + 1 : at + 2]
        ):
            kinds[at] = "minute"
        elif unit.startswith("ddd"):
            kinds[at] = "weekday"
    seconds = round(value * SECONDS_A_DAY)
    if units[0][0] == "[":
        return _clock(seconds, kinds)
    clock = _clock(seconds % SECONDS_A_DAY, kinds) if {"h", "minute", "s"} & {*kinds} else ""
    if not {"y", "m", "d", "weekday"} & {*kinds}:
        return clock
    day = from_excel(seconds // SECONDS_A_DAY, epoch)
    return f"{_date(day, kinds)} {clock}".strip() if isinstance(day, datetime) else GAP


def _clock(seconds: int, kinds: list[str]) -> str:
    text = f"{seconds // 3600:02}:{seconds // 60 % 60:02}"
    return f"{text}:{seconds % 60:02}" if "s" in kinds else text


def _date(day: datetime, kinds: list[str]) -> str:
    if "y" in kinds:
        return day.isoformat()[: 4 if "m" not in kinds else 10 if "d" in kinds else 7]
    parts = {"d": str(day.day), "m": MONTHS.split()[day.month - 1]}
    return " ".join(text for kind, text in parts.items() if kind in kinds) or f"{day:%A}"
