"""What the parser is shown in place of a mention."""

import re
from collections.abc import Sequence

from knowbase_assets.relations.dictionary import base_form
from knowbase_assets.relations.model import Anchor
from knowbase_assets.relations.surface import Sentence

_PLAIN_WORD = re.compile(r"[^\W\d_]{2,}(-[^\W\d_]+)*")


def mask_for(sentence: Sentence, mention: Anchor, before: Sequence[str], choice: int) -> list[str]:
    """The words that follow `before`. The first choice of masks hides only names; the others, bare nouns too."""
    lexicon = sentence.lexicon
    head = sentence.text_of(mention).split()[0 if lexicon.head_comes_first else -1]
    second_last, last = ["", "", *before[-2:]][-2:]
    may_be_relative = choice > 0 and second_last == "," and last in lexicon.relatives
    after_determiner = last.lower() in lexicon.determiners and not may_be_relative
    after_modifier = (
        second_last.lower() in lexicon.determiners
        and last.isalpha()
        and not _follows_mention(sentence, mention)
    )
    is_common = head.islower() or (lexicon.capitalizes_nouns and after_modifier and last.islower())
    if not sentence.is_short and choice == 0 and (lexicon.capitalizes_nouns or not before):
        is_common = is_common or bool(
            base_form(head if lexicon.capitalizes_nouns else head.lower(), lexicon.code)
        )
    if _PLAIN_WORD.fullmatch(head) and (after_determiner or (is_common and (choice == 0 or after_modifier))):
        return [head]
    masks = lexicon.masks[0 if after_determiner or after_modifier else choice]
    in_turn = masks[sentence.case_of(mention)].split(", ")
    mask = in_turn[sentence.mentions.index(mention) % len(in_turn)]
    return (mask if before else mask[0].upper() + mask[1:]).split()


def _follows_mention(sentence: Sentence, mention: Anchor) -> bool:
    return any(other.char_end == mention.char_start - 1 for other in sentence.mentions)
