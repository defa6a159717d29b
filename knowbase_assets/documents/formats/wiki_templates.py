"""What common templates put into a sentence. A wiki's templates cannot be expanded without the wiki."""

import re

from mwparserfromhell.nodes import Template

# Notes, citations and maintenance tags, which add no words.
WORDLESS = re.compile(
    r"cit(?:e|ation needed|ation$)\b.*|cn|fact|sfn\w*|harv\w*|efn.*|refn|ref|r|rp|note|anchor"
    r"|clarify|when|who|dead link|update inline|better source.*|,"
    r"|refnec|lien web|ouvrage|lähde|selvennä|kb|källa behövs"
)
# Wikitext in which {1} is the first unnamed parameter.
WORDINGS = {
    **dict.fromkeys(("nowrap", "nobr", "small", "em", "strong", "abbr", "sic", "code", "mvar"), "{1}"),
    **dict.fromkeys(("lang", "langue", "transl"), "{2}"),
    **dict.fromkeys(("convert", "cvt", "unité", "nombre"), "{1} {2}"),
    **dict.fromkeys(("ill", "interlanguage link", "lien"), "[[{1}]]"),
    **dict.fromkeys(("quote", "blockquote", "cquote", "zitat"), "<blockquote>{1}</blockquote>"),
    **dict.fromkeys(("ndash", "snd", "spaced ndash", "mdash"), " – "),
    **dict.fromkeys(("circa", "c."), "c. {1}"),
    **dict.fromkeys(("date", "date-"), "{1}"),
    "as of": "As of {1}",
    "citation": "« {1} »",
    "us$": "US${1}",
    "nbsp": " ",
    "'": "'",
    "'s": "'s",
}
PARAMETER = re.compile(r"\{(\d)\}")


def wording_of(template: Template) -> str | None:
    """Wikitext; empty for a template that adds no words, and None for one that is not known."""
    name = " ".join(template.name.strip_code().replace("_", " ").split()).casefold()
    wording = WORDINGS.get(name)
    if wording is not None and all(template.has(number) for number in PARAMETER.findall(wording)):
        return PARAMETER.sub(lambda number: str(template.get(number[1]).value).strip(), wording)
    return "" if WORDLESS.fullmatch(name) else None
