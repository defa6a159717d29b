"""The Swedish tagger takes a past tense such as "integrerade" for a participle."""

from knowbase_assets.documents.languages.dictionary import infinitive_of
from knowbase_assets.documents.languages.lexicon import Lexicon
from knowbase_assets.documents.tree import Token


def verb_mask(earlier: list[Token], word: str, after: Token, lexicon: Lexicon) -> tuple[str, str] | None:
    """Between a noun that is no genitive, or an opening year, and another noun phrase it is none."""
    before = earlier[-1]
    is_noun = before.within and not before.shown.endswith("s")
    follows_phrase = len(earlier) == 1 if before.shown.isdecimal() else is_noun
    opens_phrase = after.within or after.shown in lexicon.determiners | lexicon.reflexives
    infinitive = follows_phrase and opens_phrase and word.endswith("ade") and infinitive_of(word, "", "sv")
    return ("gjorde", infinitive) if infinitive else None
