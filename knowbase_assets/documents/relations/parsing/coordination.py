"""Repairs for an "and" that joins two clauses, where the parser let it join two nouns."""

from knowbase_assets.documents.languages.lexicon import Lexicon
from knowbase_assets.documents.tree import Word


def split_clauses(verb: Word, words: list[Word], lexicon: Lexicon) -> None:
    """In "X bought Y and Z bought W" the noun after "and" is the second verb's subject."""
    first = verb.head
    if first is None or first.lemma not in lexicon.clauseless_verbs or verb.role not in ("conj", "ccomp"):
        return
    start = min(word.index for word in verb.group)
    subject = next((word for word in words[:start][::-1] if word.mention or not word.within), None)
    other = subject.head if subject and subject.role == "conj" else None
    if not (subject and other and verb.heads_finite_clause and other.dependents("conj") == [subject]):
        return
    joints = subject.dependents("cc")
    is_object = (other.head, other.role) in (
        (first, "obj"),
        (verb, "nsubj"),
    ) and other.opening.index == first.index + 1
    if joints and is_object and not set(verb.dependents("nsubj")) - {other}:
        other.attach(first, "obj")
        subject.attach(verb, "nsubj")
        joints[0].attach(verb, "cc")
        verb.label = "conj"


def cut_off_gapping(verb: Word, words: list[Word], lexicon: Lexicon) -> None:
    """In "sold A to B and C to D" the last two nouns are a clause without its verb, which states nothing here."""
    if verb.pos != "VERB" or not any(word.dependents("conj") for word in verb.dependents("obl")):
        return
    phrases = [word for word in verb.subtree() if word.index > verb.index and word.dependents("case")]
    for earlier in (word for word in phrases if word.head is verb):
        for noun in earlier.dependents("conj"):
            repeats = [
                word
                for word in phrases
                if word.opening.index == noun.index + 1
                and word.opening.text == earlier.opening.text
                and word.pos == earlier.pos
            ]
            if repeats and noun.dependents("cc") and not noun.dependents("case"):
                noun.attach(verb, "orphan")
                repeats[0].attach(noun, "orphan")
