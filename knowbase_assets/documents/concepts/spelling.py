"""A word's base form, where the dictionary or the document bears it out. Any other word stays as written.

An odd ending misleads nobody, but a guess makes "Fran" of "Frans" and "specie" of "species".
"""

import re

from knowbase_assets.documents.concepts.tagging import TaggedWord
from knowbase_assets.documents.concepts.usage import Usage
from knowbase_assets.documents.languages.dictionary import SHORTEST_PART, base_form
from knowbase_assets.documents.languages.lexicon import Lexicon, base_forms

LONGEST_WORD = 60
_ENDING_AFTER_COLON = re.compile(r":[a-zäö]{1,5}$")  # EU:n


def base_of_noun(word: TaggedWord, usage: Usage) -> str:
    lexicon = usage.lexicon
    is_lowered = word.opens_sentence and word.text[1:].islower() and not lexicon.capitalizes_nouns
    text = word.text.lower() if is_lowered else word.text
    is_uninflected = word.lemma.lower() == text.lower() and not lexicon.capitalizes_nouns
    if is_uninflected or text.lower() in lexicon.plural_nouns:
        return text
    return _attested(text, word, usage)


def base_of_name(word: TaggedWord, usage: Usage) -> str:
    """Of a name's last word. It loses a case ending, and keeps an article or a plural that it has anyway."""
    text, lexicon = word.text, usage.lexicon
    if not lexicon.name_cases:
        return text
    if _ENDING_AFTER_COLON.search(text):
        return text.rpartition(":")[0]
    is_compound = "-" in text and (lexicon.capitalizes_nouns or text.rpartition("-")[2].islower())
    if is_compound or (lexicon.inflects_names and word.case in lexicon.name_cases):
        return _attested(text, word, usage)
    if word.case not in lexicon.name_cases:
        return text
    bare, listed = text.removesuffix("s"), base_form(text, lexicon.code)
    is_listed = listed == base_form(bare, lexicon.code) != text.lower()
    return bare if (is_listed if listed else bare in usage.written) else text


def _attested(text: str, word: TaggedWord, usage: Usage) -> str:
    """The pipeline's guess if the dictionary agrees; else a form that the dictionary or the document has."""
    lexicon, lemma = usage.lexicon, word.lemma.lower()
    if len(text) > LONGEST_WORD:
        return text
    listed, forms = base_form(text, lexicon.code), base_forms(text, lexicon)
    if _is_base(text, lexicon):
        # The Finnish "kukkia" is a verb, and also a case of "kukka".
        is_oblique = lexicon.inflects_names and word.case in lexicon.name_cases and text.islower()
        return lemma if is_oblique and lemma in forms and _is_base(lemma, lexicon) else text
    if lemma == listed or _is_base_of_last_part(lemma, text.lower(), lexicon):
        return _with_capitals_of(text, lemma)
    known = [form for form in forms if form.lower() == listed] or [
        form for form in forms if form in usage.written
    ]
    return max(known, key=lambda form: (form.lower() == lemma, usage.written[form], form), default=text)


def _is_base(text: str, lexicon: Lexicon) -> bool:
    """The dictionary has one base a form: "teknik" for "tekniker", which "teknikern" shows to be a base too."""
    forms = (text, text + "n") if text.endswith("er") else (text,)
    return any(base_form(form, lexicon.code) == text.lower() for form in forms)


def _is_base_of_last_part(lemma: str, text: str, lexicon: Lexicon) -> bool:
    """Of a compound that the dictionary lacks, by the longest last part that it has."""
    solid = range(SHORTEST_PART, len(text) - SHORTEST_PART + 1) if lexicon.writes_compounds_solid else ()
    cuts = sorted({0, text.rfind("-") + 1, *solid})
    cut = next((cut for cut in cuts if base_form(text[cut:], lexicon.code)), 0)
    return lemma == text[:cut] + base_form(text[cut:], lexicon.code) and not _is_base(text[cut:], lexicon)


def _with_capitals_of(text: str, base: str) -> str:
    return "".join(
        new.upper() if old.isupper() else new for old, new in zip(text.ljust(len(base)), base, strict=False)
    )
