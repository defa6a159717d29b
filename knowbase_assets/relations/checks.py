"""Why a statement is no relation: one short rule a cause. A rule returns True to reject."""

from collections.abc import Callable
from typing import NamedTuple

from knowbase_assets.relations.clauses import Clause, Statement
from knowbase_assets.relations.cues import find_cues
from knowbase_assets.relations.tree import VERBAL, Word


def question(clause: Clause) -> bool:
    return any("?" in word.text and not word.within for word in clause.words)


def supposition(clause: Clause) -> bool:
    return clause.sentence_has("supposition")


def condition(clause: Clause) -> bool:
    """Neither the if-clause nor its consequence is stated as a fact."""
    return clause.sentence_has("condition") or any(
        mark.text in clause.lexicon.past_subordinators and not _is_past(head)
        for head in (clause.verb, *clause.other_clauses)
        for mark in head.dependents("mark", "advmod")
    )


def inverted_condition(clause: Clause) -> bool:
    """ "Had X bought Y, …"; "Fällt X aus, nutzt Y Z"."""
    first = next(word for word in clause.words if word.pos != "PUNCT" or word.within)
    return (
        first.pos in VERBAL
        and first.features.get("VerbForm") != "Part"
        and bool(clause.other_clauses)
        and not first.within
    )


def command(clause: Clause) -> bool:
    first = next(word for word in clause.words if word.pos != "PUNCT" or word.within)
    opens_with_verb = first.pos in VERBAL and first.features.get("VerbForm") != "Part" and not first.within
    return opens_with_verb or any(word.features.get("Mood") == "Imp" for word in clause.chain)


def negation(clause: Clause) -> bool:
    return "negation" in clause.cues


def modal(clause: Clause) -> bool:
    lexicon = clause.lexicon
    governor = clause.verb.head if not clause.is_finite else None
    return (
        "modal" in clause.cues
        or any(word.lemma in lexicon.modal_verbs for word in (*clause.group[:-1], governor) if word)
        or any(word.features.get("Mood") in ("Cnd", "Pot") for word in clause.group)
        or clause.verb.text.endswith(tuple(lexicon.modal_endings))
    )


def intention(clause: Clause) -> bool:
    """An infinitive or a gerund states an aim, a wish or an attempt, and not its outcome."""
    return not clause.is_finite and not (clause.is_passive and clause.verb.role == "acl")


def future(clause: Clause) -> bool:
    lexicon = clause.lexicon
    return (
        "future" in clause.cues
        or any(word.features.get("Tense") == "Fut" for word in clause.group)
        or clause.verb.text.endswith(tuple(lexicon.future_endings))
        or (
            clause.verb.features.get("VerbForm") == "Inf"
            and any(word.lemma in lexicon.passive_auxiliaries for word in clause.group)
        )
    )


def hedge(clause: Clause) -> bool:
    return "hedge" in clause.cues


def alternative(clause: Clause) -> bool:
    joined = [word for head in clause.verb.dependents("conj") for word in head.dependents("cc")]
    starts = {cue.start for cue in clause.sentence.cues if cue.kind == "alternative"}
    return "alternative" in clause.cues or any(word.start in starts for word in joined)


def denial(clause: Clause) -> bool:
    """The sentence, or the next one, calls the claim false."""
    sequel = find_cues(clause.sentence.sequel, clause.lexicon)
    return clause.sentence_has("denial") or any(cue.kind == "denial" for cue in sequel)


def attribution(clause: Clause) -> bool:
    return clause.sentence_has("attribution")


def quotation(clause: Clause) -> bool:
    return any(clause.verb.start in quoted for quoted in clause.sentence.quotations)


def embedding(clause: Clause) -> bool:
    """The clause is, or follows, what someone says, thinks or denies."""
    return any(word.role in ("ccomp", "csubj") for word in clause.chain) or any(
        word.text == ":"
        or (word.text in clause.lexicon.complementizers and word.role == "mark")
        or (word.role == "ccomp" and word.heads_finite_clause)
        for word in clause.words[: clause.verb.index]
    )


def reporting_clause(clause: Clause) -> bool:
    """A clause that no word ties to the rest: "X bought Y, Smith says"."""
    return any(_is_loose(head, clause) for head in clause.other_clauses)


def lead_in(clause: Clause) -> bool:
    """A list under "Never assume that:" states nothing."""
    text = clause.sentence.lead_in
    words = text.lower().rstrip(": ").split()
    return bool(words) and (
        bool(find_cues(text, clause.lexicon)) or words[-1] in clause.lexicon.complementizers
    )


def auxiliary(clause: Clause) -> bool:
    return clause.verb.lemma in clause.lexicon.auxiliaries or clause.verb.pos == "AUX"


def copula(clause: Clause) -> bool:
    return clause.verb.lemma in clause.lexicon.copulas or bool(clause.verb.dependents("cop", "attr"))


def open_complement(clause: Clause) -> bool:
    """ "X allows Y to run" does not say that X allows Y."""
    return bool(clause.verb.dependents("xcomp", "ccomp"))


def dropped_object(statement: Statement) -> bool:
    """ "X sold Y to Z" does not become "X sold to Z"."""
    clause = statement.clause
    if statement.kind in ("direct_object", "agent"):
        return False
    has_agent = clause.is_passive and any(
        word.text in clause.lexicon.agent_markers
        for phrase in clause.complements
        for word in phrase.dependents("case")
    )
    return has_agent or bool(clause.direct_objects)


def _is_past(head: Word) -> bool:
    return any(word.features.get("Tense") in ("Past", "Imp") for word in head.group)


def _is_loose(head: Word, clause: Clause) -> bool:
    lexicon = clause.lexicon
    if head in clause.chain or head.role in ("acl", "ccomp", "csubj"):
        return False
    opening = min(head.subtree(), key=lambda word: (word.pos == "PUNCT", word.index))
    before = clause.words[max(0, opening.index - 1)]
    if opening.text in lexicon.comparisons:
        return not head.dependents("obj")
    if head.role == "conj" and not head.dependents("nsubj") and head.dependents("conj"):
        return False
    return not (
        head.dependents("mark", "cc")
        or before.pos == "CCONJ"
        or before.text == ";"
        or opening.text in lexicon.factive_subordinators | lexicon.past_subordinators | lexicon.relatives
    )


class Check(NamedTuple):
    name: str
    reason: str
    rejects: Callable[[Statement], bool]


def _of_clause(rule: Callable[[Clause], bool], reason: str) -> Check:
    return Check(rule.__name__, reason, lambda statement: rule(statement.clause))


# A bundle's rejection reason is that of the first check that it fails.
CHECKS = (
    _of_clause(question, "QUESTION"),
    _of_clause(supposition, "SUPPOSITION"),
    _of_clause(condition, "CONDITIONAL"),
    _of_clause(inverted_condition, "CONDITIONAL"),
    _of_clause(command, "COMMAND"),
    _of_clause(denial, "DENIED"),
    _of_clause(negation, "NEGATED"),
    _of_clause(modal, "MODAL"),
    _of_clause(future, "FUTURE"),
    _of_clause(hedge, "HEDGED"),
    _of_clause(alternative, "ALTERNATIVE"),
    _of_clause(attribution, "REPORTED"),
    _of_clause(quotation, "REPORTED"),
    _of_clause(embedding, "REPORTED"),
    _of_clause(reporting_clause, "REPORTED"),
    _of_clause(lead_in, "LEAD_IN"),
    _of_clause(intention, "INTENTIONAL"),
    _of_clause(auxiliary, "GENERIC_VERB"),
    _of_clause(copula, "GENERIC_VERB"),
    _of_clause(open_complement, "INCOMPLETE"),
    Check("dropped_object", "DROPS_OBJECT", dropped_object),
)
