"""A word's base form, where the dictionary or the document bears it out. Any other word stays as written.

An odd ending misleads nobody, but a guess makes "Fran" of "Frans" and "specie" of "species".
"""

import re
from collections.abc import Iterable, Iterator

from knowbase_assets.documents.concepts.tagging import TaggedWord
from knowbase_assets.documents.concepts.usage import Usage
from knowbase_assets.documents.languages.dictionary import SHORTEST_PART, base_form, listed_as
from knowbase_assets.documents.languages.lexicon import Lexicon, base_forms

LONGEST_WORD = 60
_FOREIGN_DICTIONARIES = ("en", "de")  # they list many names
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
    if lexicon.inflects_names and (base := _sure_base(word, usage)):
        return base
    is_compound = "-" in text and (lexicon.capitalizes_nouns or text.rpartition("-")[2].islower())
    if is_compound or (lexicon.inflects_names and word.case in lexicon.name_cases):
        return _attested(text, word, usage)
    if word.case not in lexicon.name_cases:
        return text
    bare, listed = text.removesuffix("s"), base_form(text, lexicon.code)
    is_listed = listed == base_form(bare, lexicon.code) != text.lower()
    return bare if (is_listed if listed else bare in usage.written) else text


def _sure_base(word: TaggedWord, usage: Usage) -> str:
    """The pipeline's guess for a name in no dictionary, where its ending, a dictionary or another case agrees."""
    text, lexicon = word.text, usage.lexicon
    languages = (lexicon.code, *_FOREIGN_DICTIONARIES)
    if len(text) > LONGEST_WORD or any(listed_as(text, code) for code in languages):
        return ""
    for ending, replacement in lexicon.sure_name_endings:
        base, count = ending.subn(replacement, text)
        if count and base in (word.lemma, listed_as(base, lexicon.code)):
            return base
    if word.case not in lexicon.name_cases or word.lemma not in base_forms(text, lexicon):
        return ""
    # An i before the ending may be the name's own, so no other case shows where "Tbilisin" ends.
    stem = word.lemma.removesuffix("i")
    for base in (word.lemma, stem):
        if len(base) >= SHORTEST_PART and any(listed_as(base, code) == base for code in languages):
            return base
    others = {stem + ending for endings in lexicon.case_endings.values() for ending in endings} - {text}
    is_shown = text.startswith(stem) and stem.endswith(tuple("aouyäö")) and stem == word.lemma
    return stem if is_shown and any(other in usage.written for other in others) else ""


def _attested(text: str, word: TaggedWord, usage: Usage) -> str:
    """The pipeline's guess if the dictionary or the document has it; else a form that one of those two gives."""
    lexicon, lemma = usage.lexicon, word.lemma.lower()
    if len(text) > LONGEST_WORD:
        return text
    forms = sorted(base_forms(text, lexicon), key=lambda form: (-usage.written[form], form))
    guess = next((form for form in forms if form.lower() == lemma), "")
    if _is_base(text, lexicon):
        # The Finnish "kukkia" is a verb, and also a case of "kukka".
        is_oblique = lexicon.inflects_names and word.case in lexicon.name_cases and text.islower()
        return guess if is_oblique and _is_base(guess, lexicon) else text
    listed = _listed(text, lexicon)
    if lemma == _listed(text, lexicon, cuts=_solid_cuts(text, lexicon)):
        return guess or _with_capitals_of(text, lemma)
    is_name = lexicon.inflects_names and text.istitle()
    is_foreign = is_name and base_form(guess, "en") == lemma
    if guess and (guess in usage.written or is_foreign or _is_base(guess, lexicon)):
        return guess
    # The dictionary has one base a form, which may be a verb: "laga" for the noun "lagar".
    is_verb = not is_name and listed.endswith(lexicon.infinitive_endings)
    known = [form for form in forms if form.lower() == listed and not is_verb]
    return next(iter(known or [form for form in forms if is_name and form in usage.written]), text)


def _is_base(text: str, lexicon: Lexicon) -> bool:
    """The dictionary has one base a form: "teknik" for "tekniker", which "teknikern" shows to be a base too."""
    forms = (text, text + "n") if text.endswith(("er", "e")) else (text,)
    return bool(text) and any(base_form(form, lexicon.code) == text.lower() for form in forms)


def _listed(text: str, lexicon: Lexicon, *, cuts: Iterable[int] = ()) -> str:
    """The dictionary's base form in lower case; that of a compound by its last part, after a hyphen or a cut."""
    for cut in (0, text.rfind("-") + 1, *cuts):
        if listed := base_form(text[cut:], lexicon.code):
            return text[:cut].lower() + (text[cut:].lower() if _is_base(text[cut:], lexicon) else listed)
    return ""


def _solid_cuts(text: str, lexicon: Lexicon) -> Iterator[int]:
    """Where a word of the dictionary ends inside this one."""
    cuts = range(SHORTEST_PART, len(text) - SHORTEST_PART + 1) if lexicon.writes_compounds_solid else ()
    return (cut for cut in cuts if base_form(text[:cut].split()[-1].removesuffix("s"), lexicon.code))


def _with_capitals_of(text: str, base: str) -> str:
    return "".join(
        new.upper() if old.isupper() else new for old, new in zip(text.ljust(len(base)), base, strict=False)
    )
