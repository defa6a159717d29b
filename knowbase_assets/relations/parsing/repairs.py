"""Corrections to a parse where articles, endings or punctuation leave no doubt."""

from knowbase_assets.relations.languages import Lexicon
from knowbase_assets.relations.parsing.tree import Word


def repair(words: list[Word], lexicon: Lexicon) -> None:
    for word in words:
        _part_at_semicolon(word, words)
        _follow_articles(word, lexicon)
        _follow_endings(word, lexicon)
        _mark_agent(word, lexicon)
        _take_bare_object(word, words, lexicon)
        _join_apposition(word, words)


def article_of(noun: Word) -> str:
    """The determiner's text, or a relative pronoun's own."""
    return next((word.text for word in noun.dependents("det")), noun.text)


def _part_at_semicolon(word: Word, words: list[Word]) -> None:
    if word.head and word.role in ("ccomp", "parataxis") and word.heads_finite_clause:
        low, high = sorted((word.index, word.head.index))
        if word.dependents("nsubj") and any(between.text == ";" for between in words[low:high]):
            word.label = "conj"


def _follow_articles(verb: Word, lexicon: Lexicon) -> None:
    """In "Den Server betreibt X" the server is the object."""
    nouns = verb.dependents("nsubj", "obj")
    if len(nouns) != 2 or any(noun.text in lexicon.reflexives for noun in nouns):
        return
    first, second = nouns
    has_subject_article = (
        article_of(second) in lexicon.subject_articles and second.features.get("Gender") == "Masc"
    )
    if article_of(first) in lexicon.object_articles or has_subject_article:
        first.label, second.label = "obj", "nsubj"


def _follow_endings(verb: Word, lexicon: Lexicon) -> None:
    """In "X:n osti Y" the name without an ending is the subject."""
    nouns = verb.dependents("nsubj", "obj")
    if lexicon.case_endings and len(nouns) == 2 and verb.features.get("Voice") == "Act":
        first, second = nouns
        is_bare = second.features.get("Case") == "Nom" and second.features.get("Number") != "Plur"
        if is_bare and second.within and first.features.get("Case") in ("Gen", "Par"):
            first.label, second.label = "obj", "nsubj"


def _mark_agent(word: Word, lexicon: Lexicon) -> None:
    """Finnish names an agent by a noun ("X:n toimesta") or before a participle ("on X:n tekemä")."""
    owners = [child for child in word.children if child.features.get("Case") == "Gen"]
    if len(owners) != 1:
        return
    if word.text in lexicon.agent_markers and word.role == "obl":
        owners[0].replace_head("case")
        owners[0].label = "obl:agent"
        for patient in owners[0].head.dependents("obj") if owners[0].head else ():
            patient.label = "nsubj:pass"
    elif word.features.get("PartForm") == "Agt" and (copulas := word.dependents("cop")):
        owners[0].label, copulas[0].label = "obl:agent", "aux:pass"
        word.features["Voice"] = "Pass"


def _take_bare_object(word: Word, words: list[Word], lexicon: Lexicon) -> None:
    """A name that follows its verb without a preposition is its object."""
    verb = word.head
    if (
        word.role == "obl"
        and word.pos == "PROPN"
        and verb
        and verb.index < word.index
        and lexicon.scheme == "universal"
    ):
        is_next = all(between.pos == "ADV" for between in words[verb.index + 1 : word.opening.index])
        if is_next and not (lexicon.case_endings or word.dependents("case") or verb.dependents("obj")):
            word.label = "obj"


def _join_apposition(verb: Word, words: list[Word]) -> None:
    """In "bought X, a maker of Y" the verb has one object, not two."""
    objects = [word for word in verb.dependents("obj") if word.is_noun]
    if len(objects) == 2 and words[objects[1].opening.index - 1].text == ",":
        objects[1].attach(objects[0], "dep")
