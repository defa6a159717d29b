"""What common templates put into a sentence or a cell. A wiki's templates cannot be expanded without the wiki."""

import re
from collections.abc import Callable, Mapping
from functools import partial

from mwparserfromhell.nodes import Template

Arguments = Mapping[str, str]

WORDLESS = re.compile(
    # Notes, citations and maintenance tags
    r"cit(?:e|ation needed|ation$)\b.*|cn|fact|sfn\w*|harv\w*|efn.*|refn|ref|r|rp|note|anchor|ref label"
    r"|clarify|when|who|dead link|update inline|better source.*|,|page needed|webarchive"
    r"|refnec|lien web|ouvrage|article|ancre|lähde|selvennä|kb|källa behövs|anker|fn|internetquelle|literatur"
    # Pronunciation
    r"|ipac?(?:-.+)?|ipa2|respell|pronunciation.*|pron-en|audio(?:-.+)?|listen|api(?:-.+)?|msapi|prononciation.*"
    # Boxes, notices and icons
    r"|infobox.*|taxobox|speciesbox|short description|use .+ (?:dates|english)|about|for|main(?: article)?"
    r"|see also|further|other uses|redirect|distinguish|(?:good|featured) article|italic title|pp(?:-.+)?"
    r"|(?:defaultsort|displaytitle|sortierung):.*|clear|-|toc.*|flagicon|drapeau|coord missing|0"
    r"|voir homonymes?|ébauche|article (?:détaillé|connexe)|hauptartikel|begriffsklärungshinweis|dieser artikel"
)
# Under a template's names, split by "|".
# Wikitext in which {1} is the first unnamed parameter. The first wording whose parameters are given is used.
WORDINGS: dict[str, tuple[str, ...]] = {
    "nowrap|nobr|small|smaller|big|em|strong|mvar|var|nobold|noitalic|smallcaps|sc": ("{1}",),
    "code|kbd|samp": ("<code>{1}</code>",),
    "sup|exp": ("<sup>{1}</sup>",),
    "sub|ind": ("<sub>{1}</sub>",),
    "abbr|tooltip|abréviation|vanchor|visible anchor|not a typo|as written|citation needed span": ("{1}",),
    "petites capitales|kapitälchen|polytonic|nihongo2": ("{1}",),
    "anglais|latin|en anglais|nq|script": ("{2}", "{1}"),
    "lang|langue|langx|native name": ("{2}", "{texte}", "{text}"),
    "transl|transliteration|tlit": ("{3}", "{2}"),
    "w|wikipedia link": ("[[{1}|{2}]]", "[[{1}]]"),
    "ill|illm|interlanguage link|interlanguage link multi": ("[[{1}|{lt}]]", "[[{1}]]"),
    "lien": ("[[{fr}|{texte}]]", "[[{1}|{texte}]]", "[[{fr}]]", "[[{1}]]", "{texte}", "{trad}"),
    "nihongo|japonais": ("{1} ({2}, {3})", "{1} ({2})", "{3} ({2})", "{1}"),
    "zh": ("{c}", "{s}", "{t}", "{p}", "{1}"),
    "flag|flagcountry|flagu|pays": ("[[{1}|{name}]]", "[[{1}]]"),
    "quote|blockquote|cquote|zitat|citation bloc": ("<blockquote>{1}</blockquote>",),
    "ndash|snd|spnd|spaced ndash|spaced en dash|mdash|dash": (" – ",),
    "circa|c.|ca": ("c. {1} – c. {2}", "c. {1}", "c."),
    "floruit|fl.|fl": ("fl. {1}–{2}", "fl. {1}", "fl."),
    "frac|sfrac|fraction|bruch": ("{1} {2}/{3}", "{1}/{2}", "1/{1}"),
    "us$|usd": ("US${1}", "US$"),
    "gbp|£": ("£{1}", "£"),
    "eur|€|euro": ("€{1}", "€"),
    "jpy|¥": ("¥{1}", "¥"),
    "aud|a$": ("A${1}", "A$"),
    "cad|ca$": ("CA${1}", "CA$"),
    "inr|₹": ("₹{1}", "₹"),
    "1er|1re|2e|3e": ("{0}",),
    "s|s-|siècle": ("{1}e siècle",),
    "nbsp|nnbsp|thinsp|spaces|sp": (" ",),
    **{
        prefix.lower(): (f"[[{prefix} {{1}} ({{2}})|{prefix} {{1}}]]", f"[[{prefix} {{1}}]]")
        for prefix in ("HMS", "HMAS", "HMCS", "HMNZS", "USS", "USNS", "USCGC", "SMS", "SS", "RMS", "MS", "MV")
    },
    "ship": ("[[{1} {2} ({3})|{1} {2}]]", "[[{1} {2}]]", "{2}"),
    "sclass": ("[[{1}-class {2}]]",),
    "currency": ("{1} {2}",),
    "val": ("{1} ± {2} {u}", "{1}e{e} {u}", "{1}e{e}", "{1} ± {2}", "{1} {u}", "{1} {ul}", "{1}"),
    "sic": ("{1}{2}", "{1}", ""),
    "isbn": ("ISBN {1}",),
    "reign": ("r. {1}–{2}",),
    "citation|citation étrangère": ("« {1} »",),
    '"': ("„{1}“", "„{Text}“"),
    "incise": ("– {1} –",),
    "numéro": ("no {1}",),
    "e": ("×10^{1}", "e"),
    "er": ("er",),
    "'": ("'",),
    "'s": ("'s",),
    "=": ("=",),
}
CELL_WORDINGS: dict[str, tuple[str, ...]] = {
    "yes|ya|y|tick|check mark|aye|oui|ja|yes2": ("{1}", "✓"),
    "no|na|n|cross|x mark|nay|non|nein|nej|no2": ("✗",),
    "n/a|unknown|dunno|tba|tbd|sdash": ("—",),
    "partial|maybe|planned|pending|dropped|won|free|nonfree|proprietary": ("{1}", "{0}"),
    "nom": ("Nominated",),
    "increase|decrease|steady|gain|loss|profit|up|down|increasenegative|decreasepositive|flagicon image": (
        "",
    ),
    "marriage": ("{1} ({2}–{3})", "{1} ({2})", "{1}"),
    "url|official url": ("{1}",),
    "sortname": ("[[{3}|{1} {2}]]", "{1} {2}"),
    "sort": ("{2}", "{1}"),
    "nts|center|centre|right|left|longitem": ("{1}",),
    "hs|ntsh|dtsh": ("",),
    "height": ("{m} m", "{cm} cm", "{ft} ft {in} in"),
    "duration": ("{h}:{m}:{s}", "{m}:{s}"),
    "·|•|dot|middot|break|br": ("<br>",),
}
LISTS = re.compile(
    r"ubli?|unbulleted list|(?:plain|flat|bulleted |collapsible |[hb])list|(?:plain|flat) list"
)
PARAMETER = re.compile(r"\{(\w+)\}")
# {{lang-fr}} and the German {{frS}}, which also name the language.
IN_LANGUAGE = re.compile(r"[Ll]ang-[a-z-]+|[A-Za-z][a-z]{1,2}S")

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


def name_of(template: Template) -> str:
    return " ".join(template.name.strip_code().replace("_", " ").split())


def wording_of(template: Template, *, in_cell: bool = False) -> str | None:
    """Wikitext; empty for a template that adds no words, and None for one that is not known."""
    written = name_of(template)
    name = written.casefold()
    if name.startswith("formatnum:"):
        return written.partition(":")[2]
    values = {str(each.name).strip(): str(each.value).strip() for each in template.params}
    arguments = {"0": name} | {key: value for key, value in values.items() if value}
    if name in _QUANTITY_OF:
        return _QUANTITY_OF[name](arguments)
    if in_cell and LISTS.fullmatch(name):
        return "".join(f"\n{item}\n" if item[0] in "*#" else f"{item}<br>" for item in _unnamed(arguments))
    wordings = (in_cell and _CELL_WORDINGS_OF.get(name)) or _WORDINGS_OF.get(name)
    for wording in wordings or (("{1}",) if IN_LANGUAGE.fullmatch(written) else ()):
        if all(key in arguments for key in PARAMETER.findall(wording)):
            return PARAMETER.sub(lambda key: arguments[key[1]], wording)
    return "" if WORDLESS.fullmatch(name) else None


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


# Dates and measures. Each function gives None for arguments that it cannot read.
QUANTITIES: dict[str, Callable[[Arguments], str | None]] = {
    "birth date|birth date and age|bda|dob|birth-date": _english_date,
    "death date|death date and age|dda|death-date": _english_date,
    "start date|start date and age|end date|end date and age|film date|dts|date table sorting": _english_date,
    "birth year|birth year and age": partial(_english_date, parts=1),
    "death year|death year and age|death-date and age": partial(_english_date, parts=1),
    "date|date-|date de naissance|date de décès|date de mort": _french_date,
    "convert|cvt": _measure,
    "unité|nombre|nb": _french_measure,
    "as of": _as_of,
}
_WORDINGS_OF = {name: wordings for names, wordings in WORDINGS.items() for name in names.split("|")}
_CELL_WORDINGS_OF = {name: each for names, each in CELL_WORDINGS.items() for name in names.split("|")}
_QUANTITY_OF = {name: read for names, read in QUANTITIES.items() for name in names.split("|")}
