"""What the parser is shown in place of a mention, or of a verb that it would take for a noun."""

import re
from collections.abc import Sequence

from knowbase_assets.documents.languages.dictionary import base_form, infinitive_of
from knowbase_assets.documents.languages.lexicon import Lexicon
from knowbase_assets.documents.model import Anchor
from knowbase_assets.documents.relations.parsing.surface import Sentence

_PLAIN_WORD = re.compile(r"[^\W\d_]{2,}(-[^\W\d_]+)*")


def mask_for(sentence: Sentence, mention: Anchor, before: Sequence[str], choice: int) -> list[str]:
    """The words that follow `before`. The first choice of masks hides names; the others, bare nouns too."""
    lexicon = sentence.lexicon
    head = sentence.text_of(mention).split()[0 if lexicon.head_comes_first else -1]
    if sentence.is_open_ended(mention) and _PLAIN_WORD.fullmatch(head):
        is_plural = not mention.label.lower().endswith(head.lower())
        return [
            lexicon.noun_masks[is_plural]
            if choice and lexicon.noun_masks
            else _as_common(head, lexicon, opens=not before)
        ]
    second_last, last = ["", "", *before][-2:]
    may_be_relative = choice > 0 and second_last == "," and last in lexicon.relatives
    after_determiner = last.lower() in lexicon.determiners and not may_be_relative
    after_mention = any(other.char_end == mention.char_start - 1 for other in sentence.mentions)
    after_modifier = second_last.lower() in lexicon.determiners and last.isalpha() and not after_mention
    is_modified_noun = after_modifier and (head.islower() or (lexicon.capitalizes_nouns and last.islower()))
    is_kept = (
        is_modified_noun or after_determiner or (choice == 0 and _is_common(head, sentence, opens=not before))
    )
    if is_kept and _PLAIN_WORD.fullmatch(head):
        return [head]
    # Only the first choice has no articles of its own.
    masks = lexicon.masks[0 if after_determiner or after_modifier else choice]
    case = "Gen" if _is_s_genitive(sentence, mention) else sentence.case_of(mention)
    in_turn = masks[case].split(", ")
    mask = in_turn[sentence.anchors.index(mention) % len(in_turn)]
    return (mask if before else mask[0].upper() + mask[1:]).split()


def _is_s_genitive(sentence: Sentence, mention: Anchor) -> bool:
    """Where the dictionary lacks the word, a noun after it shows that its -s is an ending."""
    lexicon, written = sentence.lexicon, sentence.text_of(mention)
    if lexicon.case_endings or "Gen" not in lexicon.masks[0] or not written.endswith("s"):
        return False
    if " " not in written and (listed := base_form(written, lexicon.code)):
        return listed != written.lower()
    return not mention.label.endswith("s") or any(
        other.char_start == mention.char_end + 1 and sentence.text_of(other).islower()
        for other in sentence.mentions
    )


def past_mask(word: str, lexicon: Lexicon) -> tuple[str, str] | None:
    """For a past tense that is spelled like a participle: a verb that is not, and its own infinitive."""
    ending = next((ending for ending in lexicon.past_masks if word.endswith(ending)), "")
    infinitive = infinitive_of(word, "", lexicon.code) if ending else None
    return (lexicon.past_masks[ending], infinitive) if infinitive else None


def _as_common(noun: str, lexicon: Lexicon, *, opens: bool) -> str:
    return noun.capitalize() if opens or lexicon.capitalizes_nouns else noun.lower()


def verb_mask(word: str, following: str, lexicon: Lexicon) -> tuple[str, str] | None:
    """For a finite verb: a well-known one of the same form, and its own infinitive.

    `following` is the next word, or empty for a mention.
    """
    ending = max((ending for ending in lexicon.verb_masks if word.endswith(ending)), key=len, default="")
    infinitive = infinitive_of(word, "", lexicon.code) if lexicon.verb_masks.get(ending) else None
    unmasked = lexicon.auxiliaries | lexicon.copulas | lexicon.modal_verbs | lexicon.verblike_prepositions
    if not infinitive or infinitive == word or {word, infinitive} & unmasked:
        return None
    # Adjectives and participles come in pairs: "construit", "construite".
    has_feminine = bool(base_form(word + "e", lexicon.code))
    may_be_feminine = ending == "e" and bool(base_form(word[:-1], lexicon.code))
    is_before_object = not following or following in lexicon.determiners - lexicon.contractions.keys()
    is_before_adverb = following.endswith(tuple(lexicon.adverb_endings))
    if has_feminine or (ending == "e" and not (is_before_object or is_before_adverb)):
        return None
    is_participle = may_be_feminine and infinitive != word[:-1] + "er"
    return None if is_participle else (lexicon.verb_masks[ending], infinitive)


def _is_common(word: str, sentence: Sentence, *, opens: bool) -> bool:
    """Where a capital proves nothing, the dictionary decides."""
    lexicon = sentence.lexicon
    if word.islower() or not (opens or lexicon.capitalizes_nouns):
        return word.islower()
    return bool(base_form(word if lexicon.capitalizes_nouns else word.lower(), lexicon.code))
