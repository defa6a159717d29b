"""Corrections to a Swedish parse, where the verb comes second, before its objects."""

from knowbase_assets.documents.languages.lexicon import Lexicon
from knowbase_assets.documents.tree import Word


def repair(words: list[Word], lexicon: Lexicon) -> None:
    for word in words:
        for step in _STEPS:
            step(word, words, lexicon)


def _find_inverted_subject(verb: Word, words: list[Word], lexicon: Lexicon) -> None:
    """After an opening adverb or preposition, the noun that follows the verb is its subject."""
    is_dated = words[0].within is not None and words[0].within.method == "date"
    is_inverted = is_dated or words[0].pos in ("ADP", "ADV")
    if verb.head or verb.pos != "VERB" or not is_inverted or verb.dependents("expl"):
        return
    tensed, earlier = verb.tensed, verb.dependents("nsubj")
    if tensed is None or any(word.index > tensed.index for word in verb.dependents("nsubj", "csubj")):
        return
    if not all(word.dependents("case") or (is_dated and word.within is words[0].within) for word in earlier):
        return
    following = next((word for word in words[tensed.index + 1 :] if word.pos != "ADV"), None)
    for noun in verb.dependents("obj", "obl", "iobj"):
        is_bare = not noun.dependents("case") and noun.lemma not in lexicon.time_nouns
        if is_bare and noun.opening is following and noun.mention and noun.method != "date":
            for word in earlier:
                word.label = "obl"
            noun.label = "nsubj"
            return


def _lower_participle(word: Word, words: list[Word], lexicon: Lexicon) -> None:
    """In "är en server skriven i Rust" the participle is a verb that describes the noun."""
    if word.pos != "ADJ" or not word.is_participle or word.tense == "Pres":
        return
    for noun in word.dependents("aux"):
        if noun.is_noun and noun.dependents("cop"):
            noun.attach(word.head, word.label)
            word.attach(noun, "acl")
    subjects, copulas = word.dependents("nsubj"), word.dependents("cop")
    is_between = len(subjects) == 2 and copulas and subjects[0].index < copulas[0].index < subjects[1].index
    if is_between and subjects[1].index < word.index:
        subject, noun = subjects
        noun.attach(word.head, word.label)
        word.attach(noun, "acl")
        subject.attach(noun, "nsubj")
        copulas[0].attach(noun, "cop")
    if word.role == "acl" and word.head and word.head.dependents("cop") and not word.dependents("cop"):
        word.pos = "VERB"


def _part_subject_from_object(verb: Word, words: list[Word], lexicon: Lexicon) -> None:
    """In "2014 köpte Norvik varvet" a name without -s cannot be the owner of the noun after it."""
    if not verb.is_tensed or verb.text.endswith(lexicon.passive_ending) or verb.dependents("obj"):
        return
    for noun in verb.dependents("nsubj"):
        for name in noun.dependents("nmod") if noun.features.get("Definite") == "Def" else ():
            is_name = name.mention is not None and name.mention.label[0].isupper()
            is_between = name.opening.index == verb.index + 1 and name.closing.index == noun.index - 1
            if is_name and is_between and not (name.closing.text.endswith("s") or name.dependents("case")):
                noun.label = "obj"
                name.attach(verb, "nsubj")


def _lower_to_predicate_noun(noun: Word, words: list[Word], lexicon: Lexicon) -> None:
    """In "är ett dotterbolag till X" the phrase completes the noun, and not the clause."""
    for phrase in noun.dependents("obl") if noun.pos == "NOUN" and noun.dependents("cop") else ():
        if phrase.opening.index == noun.index + 1 and phrase.opening.pos == "ADP":
            phrase.label = "nmod"


_STEPS = (
    _find_inverted_subject,
    _part_subject_from_object,
    _lower_to_predicate_noun,
    _lower_participle,
)
