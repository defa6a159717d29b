"""Capitalised ordinary words that small words hold together: "Toys for Tots" may be one name or two."""

from collections.abc import Sequence

from knowbase_assets.documents.concepts.tagging import BOUNDARY, TaggedWord
from knowbase_assets.documents.concepts.usage import Usage
from knowbase_assets.documents.languages.dictionary import listed_as
from knowbase_assets.documents.languages.lexicon import LEGAL_FORMS, Lexicon

JOINING = ("ADP", "DET", "PART", "SCONJ")
# English names keep these in a text of any language.
ENGLISH_JOINTS = {"the", "for", "of", "to"}


def find_joints(words: Sequence[TaggedWord], usage: Usage) -> set[int]:
    """The positions of those small words."""
    joints: set[int] = set()
    for left, word in enumerate(words[:-2]):
        if word.text.istitle():
            right = left + (3 if _is_article(words[left + 2]) else 2)
            if _is_one_phrase(words, left, right, usage):
                joints.update(range(left + 1, right))
    return joints


def _is_one_phrase(words: Sequence[TaggedWord], left: int, right: int, usage: Usage) -> bool:
    first, joint, second = words[left], words[left + 1], words[right]
    if not (joint.text.islower() and second.text.istitle()):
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
        is_field = _ends_name_of_body(words, left) and _is_ordinary(second.text, language)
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


def _ends_name_of_body(words: Sequence[TaggedWord], index: int) -> bool:
    """As "Sciences" does in "the Academy of Sciences and Arts"."""
    return words[index - 1].text == "of" and words[index - 2].text.istitle()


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
