"""From a phrase in a tree to the mentions that it names, through coordination and apposition."""

from collections.abc import Iterator
from dataclasses import dataclass

from knowbase_assets.documents.languages.dictionary import base_form
from knowbase_assets.documents.model import Anchor
from knowbase_assets.documents.relations.model import SUPPLIED_METHODS
from knowbase_assets.documents.relations.parsing.surface import Sentence
from knowbase_assets.documents.tree import VERBAL, Word


@dataclass(frozen=True)
class Participant:
    word: Word  # heads the mention
    mention: Anchor
    phrase: Word  # the trigger's own dependent, which the word is, is joined with, or is named by
    links: tuple[str, ...] = ()  # the way from the trigger to the word
    antecedent: Word | None = None  # the noun that the clause hangs on


def named_by(word: Word, phrase: Word, links: tuple[str, ...], sentence: Sentence) -> Iterator[Participant]:
    """Of a name and the noun that describes it, only the name takes part."""
    name = name_for(word, sentence)
    if name and name is not word:
        link = "naming" if name.role == "nmod" else "apposition"
        yield from named_by(name, phrase, (*links, link), sentence)
    elif word.mention:
        yield Participant(word, word.mention, phrase, links)
    for child in word.dependents("conj", "appos", "flat"):
        if child.pos in VERBAL or child is name or child.dependents("cop"):
            continue
        if child.role == "conj":
            yield from named_by(child, phrase, (*links, "coordination"), sentence)
        elif _is_other_name(word, child, sentence):
            yield from named_by(child, phrase, (*links, "apposition"), sentence)


def is_name(word: Word, sentence: Sentence) -> bool:
    if word.mention is None or word.article in sentence.lexicon.indefinite_articles:
        return False
    lexicon, written = sentence.lexicon, sentence.text_of(word.mention)
    # Neither the capital nor an article nearby tells "Firma" from "Siemens" in "die Firma Siemens".
    needs_tag = lexicon.capitalizes_nouns and word.mention.method == "given" and " " not in written
    if needs_tag and (word.pos == "PROPN" or base_form(written, lexicon.code)):
        return word.pos == "PROPN"
    return sentence.is_name(word.mention)


def name_for(word: Word, sentence: Sentence) -> Word | None:
    """The word if it is a name; else the name in "the band X", "a band, X" or "the town of X"."""
    if is_name(word, sentence):
        return word
    lexicon = sentence.lexicon
    for child in word.children if word.is_noun else ():
        if child.index > word.index and is_name(child, sentence):
            is_found = word.mention is None or sentence.is_open_ended(word.mention)
            is_inside = [each.text for each in word.preposition] == lexicon.place_roles[:1]
            is_part = is_inside and word.text in lexicon.place_parts and child.category == "place"
            is_kind = is_found and (is_part or _is_named_kind(word, sentence))
            is_owner = any(mark.text in lexicon.owner_prepositions for mark in child.dependents("case"))
            is_named = is_kind and is_owner and word.article in lexicon.definite_articles
            if is_named or child.role in ("appos", "flat"):
                return child
    return None


def _is_named_kind(noun: Word, sentence: Sentence) -> bool:
    """As in "the border town of X", but not "the largest town of X" or "the capital city of X"."""
    lexicon = sentence.lexicon
    written = sentence.text_of(noun.mention).lower() if noun.mention else noun.text
    *before, kind = written.split() if not lexicon.head_comes_first else [noun.text]
    adjectives = noun.dependents("amod")
    is_ranked = any(each.features.get("Degree") == "Sup" or each.dependents("advmod") for each in adjectives)
    modifiers = {*before, *(each.text for each in adjectives)}
    return kind in lexicon.named_kinds and not (is_ranked or modifiers & lexicon.picking_words)


def appositions(words: list[Word], sentence: Sentence) -> Iterator[tuple[Word, Word]]:
    """Each name with a common noun beside it that says what it is."""
    for word in words:
        if word.head and word.is_noun and (word.role in ("appos", "flat") or _is_title(word, word.head)):
            for name, noun in ((word, word.head), (word.head, word)):
                is_value = any(each.char_start <= noun.start < each.char_end for each in sentence.values)
                is_common = noun.pos == "NOUN" or noun.mention is not None
                if is_name(name, sentence) and is_common and not is_value and not is_name(noun, sentence):
                    yield name, noun


def _is_title(noun: Word, name: Word) -> bool:
    """As in "singer Anna Berg"."""
    is_bare = noun.label in ("compound", "compound:nn", "nmod") and not noun.dependents("case")
    is_next = name.mention is not None and 0 <= name.mention.char_start - noun.end <= 1
    return name.category == "person" and is_bare and is_next and noun.case in ("Nom", "")


def _is_other_name(word: Word, child: Word, sentence: Sentence) -> bool:
    """Two given concepts in apposition both take part, unless one is a name and the other describes it."""
    is_alike = is_name(word, sentence) == is_name(child, sentence)
    return child.method in SUPPLIED_METHODS and is_alike and (child.role != "flat" or word.pos == "NOUN")


def is_full_name(anchor: Anchor | None) -> bool:
    """Of a person. The recognizer takes many a single unknown word for one."""
    return anchor is not None and anchor.category == "person" and " " in anchor.label
