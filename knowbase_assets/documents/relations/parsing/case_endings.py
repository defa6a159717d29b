"""Corrections to a parse in a language whose nouns show their roles by their endings."""

from knowbase_assets.documents.languages.lexicon import Lexicon
from knowbase_assets.documents.relations.parsing.tree import Word


def follow_case_endings(words: list[Word], lexicon: Lexicon) -> None:
    for word in words:
        for step in _STEPS:
            step(word, words, lexicon)


def _follow_endings(verb: Word, words: list[Word], lexicon: Lexicon) -> None:
    """In "X:n osti Y" the name without an ending is the subject."""
    nouns = verb.dependents("nsubj", "obj")
    if len(nouns) == 2 and verb.features.get("Voice") == "Act":
        first, second = nouns
        is_bare = second.features.get("Case") == "Nom" and second.features.get("Number") != "Plur"
        if is_bare and second.within and first.features.get("Case") in ("Gen", "Par"):
            first.label, second.label = "obj", "nsubj"


def _mark_agent(word: Word, words: list[Word], lexicon: Lexicon) -> None:
    """Finnish names an agent by a noun ("X:n toimesta") or before a participle ("on X:n tekemä")."""
    owners = [child for child in word.children if child.features.get("Case") == "Gen"]
    if len(owners) != 1:
        return
    if word.text in lexicon.agent_markers and word.role == "obl" and (verb := word.head):
        owners[0].replace_head("case")
        word.pos = "ADP"
        for patient in verb.dependents("obj"):
            patient.label = "nsubj:pass"
    elif word.features.get("PartForm") == "Agt" and (copulas := word.dependents("cop", "aux")):
        owners[0].label, copulas[0].label = "obl:agent", "aux:pass"
        word.features["Voice"] = "Pass"


_STEPS = (_follow_endings, _mark_agent)
