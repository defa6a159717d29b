"""Whether a name may begin earlier or end later than it was found to."""

from collections.abc import Sequence

from knowbase_assets.documents.concepts.tagging import BOUNDARY, NOUNS, TaggedWord
from knowbase_assets.documents.concepts.usage import Usage
from knowbase_assets.documents.languages.dictionary import listed_as
from knowbase_assets.documents.languages.lexicon import LEGAL_FORMS, Lexicon
from knowbase_assets.documents.tree import VERBAL

JOINING = ("ADP", "DET", "PART", "SCONJ")
# English names keep these in a text of any language.
ENGLISH_JOINTS = {"the", "for", "of", "to"}


def may_be_cut_wrongly(words: Sequence[TaggedWord], start: int, end: int, usage: Usage) -> bool:
    """The name is `words[start:end]`."""
    if _is_joint(words, start - 1, usage) or _is_joint(words, end, usage):
        return True
    lexicon, before, after = usage.lexicon, words[start - 1], words[end]
    if before.opens_sentence and before.pos == "ADP" and end - start > 1 and after.pos in VERBAL:
        # "In Redmond Microsoft opened", where the verb cannot come second.
        return not lexicon.verb_second
    may_begin_earlier = (
        before.opens_sentence
        and before.pos in ("ADJ", "NOUN")
        and not (before.is_stop or usage.is_title(before) or usage.is_date(words, start - 1))
        and not lexicon.capitalizes_nouns
        # Where compounds are written solid, a noun before a name is its title.
        and not (lexicon.writes_compounds_solid and before.pos == "NOUN" and before.case != "Gen")
    )
    may_end_later = after.text[0].isupper() and after.pos in NOUNS and not usage.is_name_word(after)
    is_common_word = end - start == 1 and _is_capitalised_common_word(words, start, usage)
    # "Nokia Devices and Services", "Intune for Education"
    may_go_on = after.pos in ("ADP", "CCONJ", "PART") and _is_capitalised_common_word(words, end + 1, usage)
    return may_begin_earlier or may_end_later or may_go_on or is_common_word or usage.is_title(after)


def _is_capitalised_common_word(words: Sequence[TaggedWord], index: int, usage: Usage) -> bool:
    word = words[index]
    is_alone = word.text.istitle() and not usage.is_name_word(words[index + 1])
    return is_alone and not word.is_stop and usage.is_mostly_lower_case(word.text)


def _is_joint(words: Sequence[TaggedWord], index: int, usage: Usage) -> bool:
    """A small word between capitalised ordinary words: "Toys for Tots" may be one name or two."""
    is_second = _is_article(words[index]) and _opens_phrase(words, index - 2, usage)
    return is_second or _opens_phrase(words, index - 1, usage)


def _opens_phrase(words: Sequence[TaggedWord], left: int, usage: Usage) -> bool:
    first, joint = words[left], words[left + 1]
    if not (first.text.istitle() and joint.text.islower()):
        return False
    right = left + (3 if _is_article(words[left + 2]) else 2)
    if not (second := words[right]).text.istitle():
        return False
    if not usage.lexicon.calendar_words.isdisjoint([first.text.lower(), second.text.lower()]):
        return False
    if first.opens_sentence and not (usage.is_name_word(first) or first.pos == "VERB"):
        return False
    if _joins_two_names(words, left, right, usage.lexicon):
        return False
    language = "en" if joint.text in ENGLISH_JOINTS else usage.lexicon.code
    if joint.pos == "CCONJ":
        # One article serves "the Food and Drug Administration"; "Apple and Oracle" are two.
        is_long = words[right + 1].text.istitle() and right == left + 2
        # "the Academy of Sciences and Arts"
        ends_name_of_body = words[left - 1].text == "of" and words[left - 2].text.istitle()
        is_field = ends_name_of_body and _is_ordinary(second.text, language)
        return ((is_long and _has_article(words, left)) or is_field) and _is_ordinary(first.text, language)
    is_joint = joint.pos in JOINING or joint.text in ENGLISH_JOINTS
    return is_joint and _is_ordinary(first.text, language) and _is_ordinary(second.text, language)


def _joins_two_names(words: Sequence[TaggedWord], left: int, right: int, lexicon: Lexicon) -> bool:
    """As in "Mayor of Long Beach", "Oak Park Stadium in New York" and "Born in New York"."""
    first, joint = words[left], words[left + 1].text
    last = first.text.lower()
    if joint in lexicon.owner_prepositions:
        # In "President of the United States Anna Berg" nothing shows where the state's name ends.
        return last in lexicon.titles and not all(word.text.istitle() for word in words[right : right + 3])
    is_site = last in lexicon.site_words and words[left - 1].text.istitle()
    is_participle = first.opens_sentence and (last in lexicon.birth_words or last.endswith("ed"))
    is_placed = joint in lexicon.place_prepositions
    return is_placed and (is_site or is_participle or _names_a_body(words, right, lexicon))


def _is_article(word: TaggedWord) -> bool:
    return word.text.islower() and (word.pos == "DET" or word.text == "the")


def _names_a_body(words: Sequence[TaggedWord], index: int, lexicon: Lexicon) -> bool:
    """As "United States" and "Acme, Inc." do."""
    following = words[index + 1].text
    if following == ",":
        return words[index + 2].text in LEGAL_FORMS
    return following in LEGAL_FORMS or (following.istitle() and lexicon.is_name_head(following))


def _has_article(words: Sequence[TaggedWord], index: int) -> bool:
    while words[index] is not BOUNDARY and words[index].pos != "DET":
        if not (words[index].text.istitle() or words[index].text in ENGLISH_JOINTS):
            return False
        index -= 1
    return words[index].pos == "DET"


def _is_ordinary(text: str, language: str) -> bool:
    """Whether the dictionary lists the word in lower case."""
    return listed_as(text.lower(), language).islower()
