"""The French tagger takes rare verbs for nouns."""

from knowbase_assets.documents.languages.dictionary import base_form, infinitive_of
from knowbase_assets.documents.languages.lexicon import Lexicon
from knowbase_assets.documents.tree import Token

_MASKS = {  # by ending
    "e": "contient",
    "ent": "contiennent",
    **dict.fromkeys(("a", "it", "ut", "ait"), "contenait"),
    **dict.fromkeys(("aient", "èrent", "irent"), "contenaient"),
    **dict.fromkeys(("ra", "rait", "raient"), ""),  # a mask would hide a future or a conditional
}
_VERBLIKE_PREPOSITIONS = {"contre", "entre", "outre", "de"}


def verb_mask(earlier: list[Token], word: str, after: Token, lexicon: Lexicon) -> tuple[str, str] | None:
    if not word.islower() or earlier[-1].shown.lower() in lexicon.determiners:
        return None
    ending = max((ending for ending in _MASKS if word.endswith(ending)), key=len, default="")
    infinitive = infinitive_of(word, "", "fr") if _MASKS.get(ending) else None
    unmasked = lexicon.auxiliaries | lexicon.copulas | lexicon.modal_verbs | _VERBLIKE_PREPOSITIONS
    if not infinitive or infinitive == word or {word, infinitive} & unmasked:
        return None
    is_before_object = after.within or after.shown in lexicon.determiners - lexicon.contractions.keys()
    if ending == "e" and not (is_before_object or after.shown.endswith(lexicon.adverb_endings)):
        return None
    # Adjectives and participles come in pairs: "construit", "construite".
    is_feminine = ending == "e" and base_form(word[:-1], "fr") and infinitive != word[:-1] + "er"
    return None if is_feminine or base_form(word + "e", "fr") else (_MASKS[ending], infinitive)
