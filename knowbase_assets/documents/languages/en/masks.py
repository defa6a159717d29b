"""The English tagger takes "stores" for a noun."""

from knowbase_assets.documents.languages.dictionary import base_form
from knowbase_assets.documents.languages.lexicon import Lexicon
from knowbase_assets.documents.tree import Token


def verb_mask(earlier: list[Token], word: str, after: Token, lexicon: Lexicon) -> tuple[str, str] | None:
    """Between a subject and an object it is a verb, unless it was taken for part of a concept."""
    before = earlier[-1]
    follows_subject = before.within or before.shown.lower() in lexicon.anaphors - lexicon.determiners
    opens_object = after.within or after.shown in lexicon.determiners | lexicon.quantifiers
    infinitive = base_form(word, "en") if follows_subject and opens_object and word.endswith("s") else word
    return ("contains", infinitive) if infinitive != word and infinitive in lexicon.nounlike_verbs else None
