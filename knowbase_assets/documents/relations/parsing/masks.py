"""What the parser is shown in place of a mention."""

import re
from collections.abc import Sequence

from knowbase_assets.documents.languages.dictionary import base_form
from knowbase_assets.documents.model import Anchor
from knowbase_assets.documents.relations.parsing.surface import Sentence

_PLAIN_WORD = re.compile(r"[^\W\d_]{2,}(-[^\W\d_]+)*")


def mask_for(sentence: Sentence, mention: Anchor, before: Sequence[str], choice: int) -> list[str]:
    """The words that follow `before`. The first choice of masks hides names; the others, bare nouns too."""
    lexicon = sentence.lexicon
    head = lexicon.head_of(sentence.text_of(mention))
    if sentence.is_open_ended(mention) and _PLAIN_WORD.fullmatch(head):
        if choice and lexicon.noun_masks:
            is_plural = not mention.label.lower().endswith(head.lower())
            return [lexicon.noun_masks[is_plural]]
        return [head.lower() if before and not lexicon.capitalizes_nouns else head.capitalize()]
    second_last, last = ["", "", *before][-2:]
    may_be_relative = choice > 0 and second_last == "," and last in lexicon.relatives
    after_determiner = last.lower() in lexicon.determiners and not may_be_relative
    after_mention = any(other.char_end == mention.char_start - 1 for other in sentence.mentions)
    after_modifier = second_last.lower() in lexicon.determiners and last.isalpha() and not after_mention
    is_modified_noun = after_modifier and (head.islower() or (lexicon.capitalizes_nouns and last.islower()))
    is_common = choice == 0 and _is_common(head, sentence, opens=not before)
    if (is_modified_noun or after_determiner or is_common) and _PLAIN_WORD.fullmatch(head):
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


def _is_common(word: str, sentence: Sentence, *, opens: bool) -> bool:
    """Where a capital proves nothing, the dictionary decides."""
    lexicon = sentence.lexicon
    if word.islower() or not (opens or lexicon.capitalizes_nouns):
        return word.islower()
    return bool(base_form(word if lexicon.capitalizes_nouns else word.lower(), lexicon.code))
