"""What common templates put into a sentence. A wiki's templates cannot be expanded without the wiki."""

import re

from mwparserfromhell.nodes import Template

from knowbase_assets.documents.formats.wiki_quantities import QUANTITIES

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
# Wikitext in which {1} is the first unnamed parameter. The first wording whose parameters are given is used.
WORDINGS: dict[str, tuple[str, ...]] = {
    **dict.fromkeys(("nowrap", "nobr", "small", "smaller", "big", "em", "strong", "code", "mvar"), ("{1}",)),
    **dict.fromkeys(("abbr", "tooltip", "abréviation", "nobold", "noitalic", "smallcaps", "sc"), ("{1}",)),
    **dict.fromkeys(
        ("var", "kbd", "samp", "vanchor", "visible anchor", "not a typo", "as written"), ("{1}",)
    ),
    **dict.fromkeys(("citation needed span", "petites capitales", "kapitälchen", "polytonic"), ("{1}",)),
    **dict.fromkeys(("anglais", "latin", "en anglais", "nq", "script"), ("{2}", "{1}")),
    **dict.fromkeys(("lang", "langue", "langx", "native name"), ("{2}", "{texte}", "{text}")),
    **dict.fromkeys(("transl", "transliteration", "tlit"), ("{3}", "{2}")),
    **dict.fromkeys(("w", "wikipedia link"), ("[[{1}|{2}]]", "[[{1}]]")),
    **dict.fromkeys(
        ("ill", "illm", "interlanguage link", "interlanguage link multi"), ("[[{1}|{lt}]]", "[[{1}]]")
    ),
    "lien": ("[[{fr}|{texte}]]", "[[{1}|{texte}]]", "[[{fr}]]", "[[{1}]]", "{texte}", "{trad}"),
    **dict.fromkeys(("nihongo", "japonais"), ("{1} ({2}, {3})", "{1} ({2})", "{3} ({2})", "{1}")),
    "nihongo2": ("{1}",),
    "zh": ("{c}", "{s}", "{t}", "{p}", "{1}"),
    **dict.fromkeys(("flag", "flagcountry", "flagu", "pays"), ("[[{1}|{name}]]", "[[{1}]]")),
    **dict.fromkeys(
        ("quote", "blockquote", "cquote", "zitat", "citation bloc"), ("<blockquote>{1}</blockquote>",)
    ),
    **dict.fromkeys(("ndash", "snd", "spnd", "spaced ndash", "spaced en dash", "mdash", "dash"), (" – ",)),
    **dict.fromkeys(("circa", "c.", "ca"), ("c. {1} – c. {2}", "c. {1}", "c.")),
    **dict.fromkeys(("floruit", "fl.", "fl"), ("fl. {1}–{2}", "fl. {1}", "fl.")),
    **dict.fromkeys(("frac", "sfrac", "fraction", "bruch"), ("{1} {2}/{3}", "{1}/{2}", "1/{1}")),
    **dict.fromkeys(("us$", "usd"), ("US${1}", "US$")),
    **dict.fromkeys(("gbp", "£"), ("£{1}", "£")),
    **dict.fromkeys(("eur", "€", "euro"), ("€{1}", "€")),
    **dict.fromkeys(("jpy", "¥"), ("¥{1}", "¥")),
    **dict.fromkeys(("aud", "a$"), ("A${1}", "A$")),
    **dict.fromkeys(("cad", "ca$"), ("CA${1}", "CA$")),
    **dict.fromkeys(("inr", "₹"), ("₹{1}", "₹")),
    **dict.fromkeys(("1er", "1re", "2e", "3e"), ("{0}",)),
    **dict.fromkeys(("s", "s-", "siècle"), ("{1}e siècle",)),
    **dict.fromkeys(("nbsp", "nnbsp", "thinsp", "spaces", "sp"), (" ",)),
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
    "citation": ("« {1} »",),
    "citation étrangère": ("« {1} »",),
    '"': ("„{1}“", "„{Text}“"),
    "incise": ("– {1} –",),
    "numéro": ("no {1}",),
    "e": ("×10^{1}", "e"),
    "er": ("er",),
    "'": ("'",),
    "'s": ("'s",),
    "=": ("=",),
}
PARAMETER = re.compile(r"\{(\w+)\}")
# {{lang-fr}} and the German {{frS}}, which also name the language.
IN_LANGUAGE = re.compile(r"[Ll]ang-[a-z-]+|[A-Za-z][a-z]{1,2}S")


def wording_of(template: Template) -> str | None:
    """Wikitext; empty for a template that adds no words, and None for one that is not known."""
    written = " ".join(template.name.strip_code().replace("_", " ").split())
    name = written.casefold()
    if name.startswith("formatnum:"):
        return written.partition(":")[2]
    values = {str(each.name).strip(): str(each.value).strip() for each in template.params}
    arguments = {"0": name} | {key: value for key, value in values.items() if value}
    if name in QUANTITIES:
        return QUANTITIES[name](arguments)
    for wording in WORDINGS.get(name, ("{1}",) if IN_LANGUAGE.fullmatch(written) else ()):
        if all(key in arguments for key in PARAMETER.findall(wording)):
            return PARAMETER.sub(lambda key: arguments[key[1]], wording)
    return "" if WORDLESS.fullmatch(name) else None
