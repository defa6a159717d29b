"""From a phrase in a tree to the mentions that it names, through coordination and apposition."""

from collections.abc import Iterator
from dataclasses import dataclass

from knowbase_assets.documents.model import Anchor
from knowbase_assets.documents.relations.model import SUPPLIED_METHODS
from knowbase_assets.documents.relations.statements.coordination import is_partner, partners
from knowbase_assets.documents.relations.statements.parsed_sentence import ParsedSentence
from knowbase_assets.documents.tree import VERBAL, Word


@dataclass(frozen=True)
class Participant:
    word: Word  # heads the mention
    mention: Anchor
    phrase: Word  # the trigger's own dependent, which the word is, is joined with, or is named by
    links: tuple[str, ...] = ()  # the way from the trigger to the word
    antecedent: Word | None = None  # the noun that the clause hangs on


def named_by(
    word: Word, phrase: Word, links: tuple[str, ...], parsed: ParsedSentence
) -> Iterator[Participant]:
    """Of a name and the noun that describes it, only the name takes part."""
    name = parsed.name_for(word)
    is_own_argument = not is_partner(word, parsed.sentence)
    if is_own_argument and name and name is not word and not partners(word, parsed.sentence):
        link = "naming" if name.role == "nmod" else "apposition"
        yield from named_by(name, phrase, (*links, link), parsed)
    elif is_own_argument and word.mention:
        yield Participant(word, word.mention, phrase, links)
    for child in word.dependents("conj", "appos", "flat"):
        if child.pos in VERBAL or child is name or child.dependents("cop"):
            continue
        if child.role == "conj":
            yield from named_by(child, phrase, (*links, "coordination"), parsed)
        elif _is_other_name(word, child, parsed):
            yield from named_by(child, phrase, (*links, "apposition"), parsed)


def appositions(parsed: ParsedSentence) -> Iterator[tuple[Word, Word]]:
    """Each name with a common noun beside it that says what it is."""
    for word in parsed.words:
        if word.head and word.is_noun and (word.role in ("appos", "flat") or _is_title(word, word.head)):
            for name, noun in ((word, word.head), (word.head, word)):
                is_value = any(noun.start in each.span for each in parsed.sentence.values)
                is_common = noun.pos == "NOUN" or noun.mention is not None
                is_common = is_common and noun.lemma not in parsed.lexicon.namesake_nouns
                if parsed.is_name(name) and is_common and not is_value and not parsed.is_name(noun):
                    yield name, noun


def _is_title(noun: Word, name: Word) -> bool:
    """As in "singer Anna Berg"."""
    is_bare = noun.label in ("compound", "compound:nn", "nmod") and not noun.dependents("case")
    is_next = name.mention is not None and 0 <= name.mention.char_start - noun.end <= 1
    return name.category == "person" and is_bare and is_next and noun.case in ("Nom", "")


def _is_other_name(word: Word, child: Word, parsed: ParsedSentence) -> bool:
    """Two given concepts in apposition both take part, unless one is a name and the other describes it."""
    is_alike = parsed.is_name(word) == parsed.is_name(child)
    return child.method in SUPPLIED_METHODS and is_alike and (child.role != "flat" or word.pos == "NOUN")


def is_full_name(anchor: Anchor | None) -> bool:
    """Of a person. The recognizer takes many a single unknown word for one."""
    return anchor is not None and anchor.category == "person" and " " in anchor.label
