"""Whether a name may begin earlier or end later than it was found to."""

from collections.abc import Sequence
from itertools import takewhile

from knowbase_assets.documents.concepts.tagging import NOUNS, TaggedWord
from knowbase_assets.documents.concepts.usage import Usage
from knowbase_assets.documents.languages.dictionary import listed_as
from knowbase_assets.documents.tree import VERBAL

JOINING = ("ADP", "DET", "PART", "SCONJ", "CCONJ")
# English names keep these in a text of any language.
ENGLISH_JOINTS = {"the", "for", "of", "to", "and"}
OPENING_QUOTES = ('"', "“", "„", "«")
LONGEST_GAP = 2


def may_be_cut_wrongly(words: Sequence[TaggedWord], start: int, end: int, usage: Usage) -> bool:
    """The name is `words[start:end]`."""
    lexicon, first, last = usage.lexicon, words[start], words[end - 1]
    earlier, later = words[max(start - LONGEST_GAP - 1, 0) : start][::-1], words[end : end + LONGEST_GAP + 1]
    if _may_go_on(first, earlier, usage) or _may_go_on(last, later, usage):
        return True
    before, after = earlier[0], later[0]
    if _opens_title(before, later) or _is_honour(words, start, end):
        return True
    if before.plain in lexicon.maiden_name_words and end - start == 1:
        return True
    if before.opens_sentence and before.pos == "ADP" and end - start > 1 and after.pos in VERBAL:
        # "In Redmond Microsoft opened", where the verb cannot come second.
        return not lexicon.verb_second
    is_person = first.entity is not None and first.entity.is_full_name
    may_begin_earlier = (
        before.opens_sentence
        and before.pos in ("ADJ", "NOUN")
        and not (is_person or before.is_stop or usage.is_title(before) or usage.is_date(words, start - 1))
        and not lexicon.capitalizes_nouns
        # Where compounds are written solid, a noun before a name is its title.
        and not (lexicon.writes_compounds_solid and before.pos == "NOUN" and before.case != "Gen")
    )
    may_end_later = after.text[0].isupper() and after.pos in NOUNS and not usage.is_name_word(after)
    is_common_word = end - start == 1 and first.text.istitle() and usage.is_mostly_lower_case(first.text)
    return may_begin_earlier or may_end_later or is_common_word or usage.is_title(after)


def _opens_title(before: TaggedWord, later: Sequence[TaggedWord]) -> bool:
    """A quotation mark opens before the name, and closes only after more words."""
    return before.text in OPENING_QUOTES and later[0].text[0].isalpha()


def _is_honour(words: Sequence[TaggedWord], start: int, end: int) -> bool:
    """As in "Anna Berg, OBE (born 1950)"."""
    is_short = end - start == 1 and words[start].text.isupper() and words[end].text in (",", "(")
    return is_short and start > 1 and words[start - 1].text == "," and words[start - 2].category == "person"


def _may_go_on(edge: TaggedWord, beyond: Sequence[TaggedWord], usage: Usage) -> bool:
    """Past small words stands another capital, and "Toys for Tots" may be one name or two."""
    gap = list(takewhile(_is_small, beyond))
    if not 0 < len(gap) < len(beyond):
        return False
    other = beyond[len(gap)]
    if not other.text[0].isupper() or other.plain in usage.lexicon.calendar_words or usage.is_title(other):
        return False
    # No sentence needs these words between two names: "Yusuf ibn Ayyub", "the Chile – Peru Treaty".
    if edge.goes_with(other) or any(word.is_unknown or word.text == "–" for word in gap):
        return True
    if any(word.category for word in (edge, other)):
        return False  # a person or a place is a name of its own
    are_recognized = all(word.entity and word.entity.capitals > 1 for word in (edge, other))
    if gap[0].pos == "CCONJ":
        are_recognized = any(word.entity for word in (edge, other))
    if are_recognized or (other.opens_sentence and not usage.is_name_word(other) and other.pos != "VERB"):
        return False
    language = "en" if gap[0].text in ENGLISH_JOINTS else usage.lexicon.code
    return all(word.text.istitle() and listed_as(word.plain, language).islower() for word in (edge, other))


def _is_small(word: TaggedWord) -> bool:
    is_joint = (
        word.pos in JOINING or word.text in ENGLISH_JOINTS or (word.is_unknown and word.pos not in VERBAL)
    )
    return (word.text.islower() and is_joint) or word.text == "–"
