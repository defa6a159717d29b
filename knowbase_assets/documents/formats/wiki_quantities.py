"""The words of templates for dates and measures. Each function gives None for arguments that it cannot read."""

import re
from collections.abc import Callable, Mapping
from functools import partial

Arguments = Mapping[str, str]

ENGLISH_MONTHS = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)
FRENCH_MONTHS = (
    *("janvier", "février", "mars", "avril", "mai", "juin"),
    *("juillet", "août", "septembre", "octobre", "novembre", "décembre"),
)
NUMBER = re.compile(r"[-−+]?[\d.,][\d.,+/ ]*")
RANGE_WORDS = {
    **dict.fromkeys(("-", "–"), "–"),
    **dict.fromkeys(("to", "to(-)"), " to "),
    **dict.fromkeys(("and", "and(-)"), " and "),
    **dict.fromkeys(("x", "×", "by"), " by "),
    "or": " or ",
    "+/-": " ± ",
}
UNITS = {"C": "°C", "F": "°F", "km2": "km²", "m2": "m²", "m3": "m³", "sqmi": "sq mi", "sqft": "sq ft"}
SCALED_UNIT = re.compile(r"e([369])(.+)")
SCALES = {"3": "thousand", "6": "million", "9": "billion"}


def _unnamed(arguments: Arguments) -> list[str]:
    return [value for key, value in arguments.items() if key.isdecimal() and key != "0"]


def _month(value: str, names: tuple[str, ...]) -> str:
    return names[int(value) - 1] if re.fullmatch(r"0?[1-9]|1[0-2]", value) else value


def _english_date(arguments: Arguments, *, parts: int = 3) -> str | None:
    """Year, month and day come first. A date of death goes on with that of birth, which is not shown."""
    year, month, day = (arguments.get(str(at), "") if at <= parts else "" for at in (1, 2, 3))
    month, day = _month(month, ENGLISH_MONTHS), day.lstrip("0")
    if day and arguments.get("df", "").lower() not in ("y", "yes"):
        return f"{month} {day}, {year}"
    return f"{day} {month} {year}".strip() or None


def _as_of(arguments: Arguments) -> str | None:
    opening = "Since" if "since" in arguments else "As of"
    date = _english_date({**arguments, "df": "" if "df" in arguments else "y"})
    if "alt" in arguments or "bare" in arguments or not date:
        return arguments.get("alt", date)
    return f"{opening.lower() if 'lc' in arguments else opening} {date}"


def _french_date(arguments: Arguments) -> str | None:
    """Day, month and year, or a whole date. The English template of this name adds a format."""
    first, month, year = (arguments.get(key, "") for key in "123")
    if not first.isdecimal() and first not in ("", "1er", "{{1er}}"):
        return first
    return " ".join(filter(None, (first.lstrip("0"), _month(month, FRENCH_MONTHS), year))) or None


def _measure(arguments: Arguments) -> str | None:
    """As given, without its conversion: "3 to 5 km", "6 ft 2 in"."""
    values, words = _unnamed(arguments), ""
    while len(values) > 2 and values[1] in RANGE_WORDS:
        words, values = words + values[0] + RANGE_WORDS[values[1]], values[2:]
    measures = []
    while len(values) > 1 and NUMBER.fullmatch(values[0]):
        number, unit, *values = values
        scale = SCALED_UNIT.fullmatch(unit)
        unit = scale[2] if scale else unit
        measures += [number, *([SCALES[scale[1]]] if scale else []), UNITS.get(unit, unit)]
    return words + " ".join(measures) if measures else None


def _french_measure(arguments: Arguments) -> str | None:
    """A number, then units, each of which may have an exponent."""
    if not (values := _unnamed(arguments)):
        return None
    words = values[0] + (f"e{arguments['e']}" if "e" in arguments else "")
    words += "".join(f" {word} {arguments[word]}" for word in ("à", "et", "ou") if word in arguments)
    return words + "".join({"2": "²", "3": "³"}.get(unit, f" {unit}") for unit in values[1:])


QUANTITIES: dict[str, Callable[[Arguments], str | None]] = {
    **dict.fromkeys(("birth date", "birth date and age", "bda", "dob", "birth-date"), _english_date),
    **dict.fromkeys(("death date", "death date and age", "dda", "death-date"), _english_date),
    **dict.fromkeys(("start date", "start date and age", "end date"), _english_date),
    **dict.fromkeys(
        ("birth year", "birth year and age", "death year", "death year and age", "death-date and age"),
        partial(_english_date, parts=1),
    ),
    **dict.fromkeys(("date", "date-", "date de naissance", "date de décès", "date de mort"), _french_date),
    **dict.fromkeys(("convert", "cvt"), _measure),
    **dict.fromkeys(("unité", "nombre", "nb"), _french_measure),
    "as of": _as_of,
}
