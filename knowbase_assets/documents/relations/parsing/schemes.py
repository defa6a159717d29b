"""The label schemes of spaCy's pipelines, mapped to the universal one: content words head their phrases."""

from knowbase_assets.documents.tree import NOMINAL, VERBAL, Word

_CLEAR_LABELS = {
    "nsubjpass": "nsubj:pass",
    "csubjpass": "csubj",
    "auxpass": "aux:pass",
    "dobj": "obj",
    "dative": "iobj",
    "agent": "obl:agent",
    "prep": "obl",
    "npadvmod": "obl:npmod",
    "relcl": "acl:relcl",
    "neg": "advmod",
    "prt": "compound:prt",
    "poss": "nmod:poss",
    "acomp": "attr",
    "oprd": "xcomp",
    "preconj": "cc:preconj",
    "nmod": "compound",
}
_TIGER_LABELS = {
    "sb": "nsubj",
    "oa": "obj",
    "oa2": "obj",
    "og": "iobj",
    "da": "iobj",
    "sbp": "obl:agent",
    "op": "obl:arg",
    "cvc": "xcomp",
    "mo": "advmod",
    "ng": "advmod",
    "mnr": "nmod",
    "pg": "nmod",
    "ag": "nmod:poss",
    "rc": "acl:relcl",
    "svp": "compound:prt",
    "cp": "mark",
    "pm": "mark",
    "cm": "case",
    "pnc": "compound",
    "app": "appos",
    "pd": "attr",
    "ep": "expl",
    "re": "ccomp",
    "rs": "ccomp",
    "par": "parataxis",
    "cj": "conj",
    "cd": "cc",
    "ju": "cc",
}
_TIGER_KERNEL = {"DET": "det", "PRON": "det", "NUM": "nummod"} | dict.fromkeys((*NOMINAL, "X"), "appos")


def _from_clear(words: list[Word]) -> None:
    for word in words:
        word.label = _CLEAR_LABELS.get(word.label, word.label)
        if word.label == "aux" and word.pos == "PART":  # the "to" of an infinitive
            word.label = "mark"
    for word in words:
        if word.label == "pobj":
            word.replace_head("case")
        elif word.label == "pcomp" and word.head:
            is_clause = word.pos in VERBAL
            word.replace_head("mark" if is_clause else "case")
            word.label = "advcl" if is_clause else word.label
    for word in words:
        if word.label == "obl" and word.head and word.head.pos in (*NOMINAL, "PRON", "NUM"):
            word.label = "nmod"
        elif word.label == "cc" and word.head:
            later = [conjunct for conjunct in word.head.dependents("conj") if conjunct.index > word.index]
            word.attach(later[0] if later else word.head, "cc")


def _from_tiger(words: list[Word]) -> None:
    for word in words:
        if word.label == "cj" and word.head and word.head.label == "cd":
            word.replace_head("cd")
            word.label = "cj"
    for word in words:
        if word.pos == "ADP" and (nouns := [c for c in word.dependents("nk") if c.pos in _TIGER_KERNEL]):
            noun = next((noun for noun in nouns if noun.pos in NOMINAL), nouns[-1])
            noun.replace_head("case")
            noun.label = "obl" if noun.label == "mo" else noun.label
    for word in words:
        if word.pos == "AUX" and not word.dependents("pd"):
            _lower_auxiliary(word)
    for word in words:
        word.label = _tiger_label(word)


def _lower_auxiliary(auxiliary: Word) -> None:
    for verb in auxiliary.dependents("oc"):
        if verb.pos in VERBAL and not verb.heads_finite_clause:
            verb.replace_head("aux")
            if verb.pos == "AUX":
                _lower_auxiliary(verb)
            return


def _tiger_label(word: Word) -> str:
    if word.label == "nk":
        return _TIGER_KERNEL.get(word.pos, "amod")
    if word.label == "oc":
        return "ccomp" if word.heads_finite_clause else "xcomp"
    if word.label == "mo" and word.pos in VERBAL:
        return "advcl"
    if word.label == "mo" and word.pos in (*NOMINAL, "NUM"):
        return "obl:npmod"
    return _TIGER_LABELS.get(word.label, word.label)


SCHEMES = {"clear": _from_clear, "tiger": _from_tiger}
