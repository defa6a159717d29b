"""Corrections to a Finnish parse, where nouns show their roles by their endings."""

from knowbase_assets.documents.languages.lexicon import Lexicon
from knowbase_assets.documents.tree import Word


def repair(words: list[Word], lexicon: Lexicon) -> None:
    for word in words:
        for step in _STEPS:
            step(word, words, lexicon)


def _follow_endings(verb: Word, words: list[Word], lexicon: Lexicon) -> None:
    """In "X:n osti Y" the name without an ending is the subject."""
    nouns = verb.dependents("nsubj", "obj")
    if len(nouns) == 2 and verb.features.get("Voice") == "Act":
        first, second = nouns
        is_bare = second.case == "Nom" and not second.is_plural
        if is_bare and second.within and first.case in ("Gen", "Par"):
            first.label, second.label = "obj", "nsubj"


def _mark_agent(word: Word, words: list[Word], lexicon: Lexicon) -> None:
    """Finnish names an agent by a noun ("X:n toimesta") or before a participle ("on X:n tekemä")."""
    owners = [child for child in word.children if child.case == "Gen"]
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


def _free_object(verb: Word, words: list[Word], lexicon: Lexicon) -> None:
    """A name seldom has an owner, so in "myi Quillin Haldenille" the genitive is the object."""
    if verb.pos != "VERB" or verb.dependents("obj"):
        return
    for name in verb.dependents("obl"):
        is_recipient = name.pos == "PROPN" and name.case in ("All", "Abl")
        for owner in name.dependents("nmod") if is_recipient else ():
            if owner.is_noun and owner.case == "Gen" and owner.index > verb.index:
                owner.attach(verb, "obj")


def _raise_patient(verb: Word, words: list[Word], lexicon: Lexicon) -> None:
    """The passive has no subject, but a name before it is what it speaks of: "Norvik perustettiin 1921"."""
    if verb.pos == "VERB" and verb.features.get("Voice") == "Pass" and not verb.dependents("nsubj"):
        for name in verb.dependents("obj"):
            is_name = name.mention is not None and name.mention.label[0].isupper()
            if is_name and name.index < verb.index and name.case == "Nom":
                name.label = "nsubj:pass"


_STEPS = (_free_object, _follow_endings, _mark_agent, _raise_patient)
