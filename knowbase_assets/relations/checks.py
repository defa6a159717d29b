"""Why a statement is no relation: one short rule a cause. A rule returns True to reject."""

import re
from collections.abc import Callable
from typing import NamedTuple

from knowbase_assets.relations.clauses import Clause, Participant
from knowbase_assets.relations.cues import find_cues
from knowbase_assets.relations.statements import Statement
from knowbase_assets.relations.tree import VERBAL, Word

_PAUSES = frozenset(",;:()—–") | {"-", "--"}
_JOINED_BEFORE = re.compile(r"\w[-‑/.]?$")
_JOINED_AFTER = re.compile(r"[-‑/.:]?\w|['’]s\b|[-‑]")


def question(clause: Clause) -> bool:
    return any("?" in word.text and not word.within for word in clause.words) or any(
        "Ko" in word.features.get("Clitic", "") for word in clause.group
    )


def supposition(clause: Clause) -> bool:
    return bool(clause.sentence.cues_of("supposition"))


def condition(clause: Clause) -> bool:
    """Neither the if-clause nor its consequence is stated as a fact."""
    lexicon = clause.lexicon
    for head in (clause.verb, *clause.other_clauses):
        openers = {head.opening.text, clause.before(head), *(mark.text for mark in head.dependents("mark"))}
        is_past = any(word.features.get("Tense") in ("Past", "Imp") for word in head.group)
        is_near = head in clause.chain or head.head in clause.chain or head.opening.index == 0
        if openers & lexicon.condition_subordinators or (
            openers & lexicon.past_subordinators and is_near and not is_past
        ):
            return True
    return bool(clause.sentence.cues_of("condition"))


def inverted_condition(clause: Clause) -> bool:
    """As in "Had X bought Y, …" and "Fällt X aus, nutzt Y Z"."""
    return (
        bool(clause.other_clauses)
        and _opens_with_verb(clause)
        and any(word.text == "," for word in clause.words)
    )


def command(clause: Clause) -> bool:
    return _opens_with_verb(clause) or any(word.features.get("Mood") == "Imp" for word in clause.chain)


def denial(clause: Clause) -> bool:
    """The sentence, or the next one, takes the claim back."""
    sequel = find_cues(clause.sentence.sequel, clause.lexicon)
    return any(cue.kind == "denial" for cue in (*clause.sentence.cues, *sequel)) or any(
        head.opening.text in clause.lexicon.contrasts
        and clause.speaks_of_us(head)
        and not any(word.is_noun for word in head.dependents("obj", "obl"))
        for head in clause.other_clauses
    )


def negation(clause: Clause) -> bool:
    return clause.has_cue("negation")


def exclusion(statement: Statement) -> bool:
    """As in "runs without Y" and "uses Z instead of Y"."""
    clause = statement.clause
    for cue in clause.sentence.cues_of("exclusion"):
        for word in (statement.subject.word, clause.verb, statement.complement.word):
            between = [other for other in clause.words if cue.end <= other.start < word.start]
            follows_verb = clause.verb.start < cue.start
            if cue.start < word.start and (follows_verb or all(other.text != "," for other in between)):
                return True
    return False


def modal(clause: Clause) -> bool:
    lexicon = clause.lexicon
    governor = None if clause.is_finite else clause.verb.head
    return (
        clause.has_cue("modal")
        or any(word.lemma in lexicon.modal_verbs for word in (*clause.group[:-1], governor) if word)
        or any(word.features.get("Mood") in lexicon.unreal_moods for word in clause.group)
        or clause.verb.text.endswith(tuple(lexicon.modal_endings))
    )


def future(clause: Clause) -> bool:
    lexicon, verb = clause.lexicon, clause.verb
    has_infinitive = any(word.features.get("VerbForm") == "Inf" for word in clause.group)
    return (
        clause.has_cue("future")
        or any(word.features.get("Tense") == "Fut" for word in clause.group)
        or verb.text.endswith(tuple(lexicon.future_endings))
        or (has_infinitive and any(word.lemma in lexicon.future_auxiliaries for word in clause.group[:-1]))
    )


def hedge(clause: Clause) -> bool:
    return clause.has_cue("hedge")


def alternative(statement: Statement) -> bool:
    """An "or" in or beside the subject, the complement or the clause."""
    clause = statement.clause
    starts = {cue.start for cue in clause.sentence.cues_of("alternative")}
    if not starts:
        return False
    joined = [*clause.chain, *clause.verb.dependents("conj")]
    near = {word for head in joined for word in head.dependents("cc", "advmod")}
    for participant in statement.participants:
        last = max(word.index for word in participant.phrase.subtree())
        near.update(
            clause.scope.intersection(clause.words[max(0, participant.phrase.opening.index - 1) : last + 3])
        )
    return any(word.start in starts for word in near)


def attribution(clause: Clause) -> bool:
    return bool(clause.sentence.cues_of("attribution"))


def quotation(clause: Clause) -> bool:
    return any(clause.verb.start in quoted for quoted in clause.sentence.quotations)


def embedding(clause: Clause) -> bool:
    """The clause is, or follows, what someone says, thinks or denies."""
    lexicon = clause.lexicon
    for word in clause.words[: clause.verb.index]:
        previous = clause.words[word.index - 1].text if word.index else ""
        is_compound = (
            previous
            in lexicon.factive_subordinators | lexicon.past_subordinators | lexicon.conjunctions - {"and"}
        )
        opens_clause = word.text in lexicon.complementizers and word.role == "mark" and word.index > 0
        if (
            word.text == ":"
            or (opens_clause and not is_compound)
            or (word.role == "ccomp" and word.heads_finite_clause)
        ):
            return True
    return any(word.role in ("ccomp", "csubj") for word in clause.chain)


def reporting_clause(clause: Clause) -> bool:
    """As in "X bought Y, Smith says" and "X bought Y, as Smith claims"."""
    return any(
        head not in clause.chain and _may_report(head, clause) for head in clause.other_clauses
    ) or any(
        word.text in clause.lexicon.source_markers and clause.words[word.index - 1].text == ","
        for word in clause.words[1:]
    )


def lead_in(clause: Clause) -> bool:
    """A list under "Never assume that:" states nothing."""
    text = clause.sentence.lead_in
    words = text.lower().rstrip(": ").split()
    return bool(words) and (
        bool(find_cues(text, clause.lexicon)) or words[-1] in clause.lexicon.complementizers
    )


def intention(clause: Clause) -> bool:
    """An infinitive or a gerund states an aim, a wish or an attempt, and not its outcome."""
    return not clause.is_finite and not (clause.is_passive and clause.verb.role == "acl")


def auxiliary(clause: Clause) -> bool:
    return clause.verb.lemma in clause.lexicon.auxiliaries or clause.verb.pos == "AUX"


def copula(clause: Clause) -> bool:
    return clause.verb.lemma in clause.lexicon.copulas or bool(clause.verb.dependents("cop", "attr"))


def open_complement(statement: Statement) -> bool:
    """The claim lies in what follows: "X allows Y to run", "X calls Y a toy"."""
    return any(
        not (statement.kind == "direct_object" and word.heads_finite_clause and word.dependents("mark"))
        for word in statement.clause.verb.dependents("xcomp", "ccomp")
    )


def dropped_object(statement: Statement) -> bool:
    """From "X sold Y to Z" comes no "X sold to Z"."""
    return statement.kind not in ("direct_object", "agent") and bool(statement.clause.direct_objects)


def partial_mention(statement: Statement) -> bool:
    """The mention is only a piece of a word or of a longer name: "X-based", "Windows 95"."""
    return any(_is_partial(participant, statement) for participant in statement.participants)


def _is_partial(participant: Participant, statement: Statement) -> bool:
    clause, mention = statement.clause, participant.mention
    text = clause.sentence.section_text
    if _JOINED_BEFORE.search(
        text[max(0, mention.char_start - 2) : mention.char_start]
    ) or _JOINED_AFTER.match(text, mention.char_end):
        return True
    following = next((word for word in clause.words if word.start >= mention.char_end), None)
    if following is None or following.head is None:
        return False
    if following.text[0].isdecimal():
        is_year = len(following.text) == 4 and clause.lexicon.verb_second
        return (
            not is_year
            and following.head is not statement.complement.word
            and participant.word.pos == "PROPN"
        )
    if not following.is_noun:
        return False
    is_title = (
        participant.word.pos == "NOUN"
        and following.head is participant.word
        and following.role in ("appos", "flat")
        and following.pos == "PROPN"
    )
    is_possessive = participant.word.text.endswith("s") and participant.word.pos == "PROPN"
    starts_other = any(
        following in other.phrase.subtree() for other in statement.participants if other is not participant
    )
    has_own_case = (
        following.features.get("Case") in clause.lexicon.case_names or following.features.get("Case") == "Ess"
    )
    return not (is_title or has_own_case or (starts_other and not is_possessive))


def _opens_with_verb(clause: Clause) -> bool:
    first = next(word for word in clause.words if word.pos != "PUNCT" or word.within)
    return first.pos in VERBAL and first.features.get("VerbForm") in ("Fin", "Inf") and not first.within


def _may_report(head: Word, clause: Clause) -> bool:
    """A clause that lacks an object, or a subject, and that no word ties to the rest."""
    lexicon = clause.lexicon
    nouns = [word for word in head.dependents("obj") if word.is_noun]
    if (nouns and head.dependents("nsubj")) or head.role in ("ccomp", "csubj"):
        return False
    start = head.group[0].index
    pause = max((word.index for word in clause.words[:start] if word.text in _PAUSES), default=-1)
    openers = {head.opening.text, clause.words[pause + 1].text}
    if openers & lexicon.comparisons and head.role != "acl":
        return pause + 1 == head.opening.index
    links = (
        lexicon.relatives | lexicon.conjunctions | lexicon.factive_subordinators | lexicon.past_subordinators
    )
    is_linked = bool(openers & links or head.dependents("mark", "cc")) or clause.before(head) in links | {";"}
    in_series = (
        head.role == "conj"
        and not head.dependents("nsubj")
        and any(
            word.dependents("cc")
            for word in (*head.dependents("conj"), *head.head.dependents("conj"))
            if word.index > head.index
        )
        if head.head
        else False
    )
    is_relative = head.role == "acl" and (
        clause.before(head) not in _PAUSES
        or any(word.features.get("PronType") == "Rel" for word in head.subtree())
    )
    return not (is_linked or in_series or is_relative)


class Check(NamedTuple):
    name: str
    reason: str
    rejects: Callable[[Statement], bool]


def _of_clause(rule: Callable[[Clause], bool], reason: str) -> Check:
    return Check(rule.__name__, reason, lambda statement: rule(statement.clause))


def _of_statement(rule: Callable[[Statement], bool], reason: str) -> Check:
    return Check(rule.__name__, reason, rule)


# A bundle's rejection reason is that of the first check that it fails.
CHECKS = (
    _of_clause(question, "QUESTION"),
    _of_clause(supposition, "SUPPOSITION"),
    _of_clause(condition, "CONDITIONAL"),
    _of_clause(inverted_condition, "CONDITIONAL"),
    _of_clause(command, "COMMAND"),
    _of_clause(denial, "DENIED"),
    _of_clause(negation, "NEGATED"),
    _of_statement(exclusion, "NEGATED"),
    _of_clause(hedge, "HEDGED"),
    _of_clause(modal, "MODAL"),
    _of_clause(future, "FUTURE"),
    _of_statement(alternative, "ALTERNATIVE"),
    _of_clause(attribution, "REPORTED"),
    _of_clause(quotation, "REPORTED"),
    _of_clause(embedding, "REPORTED"),
    _of_clause(reporting_clause, "REPORTED"),
    _of_clause(lead_in, "LEAD_IN"),
    _of_clause(intention, "INTENTIONAL"),
    _of_clause(auxiliary, "GENERIC_VERB"),
    _of_clause(copula, "GENERIC_VERB"),
    _of_statement(open_complement, "INCOMPLETE"),
    _of_statement(dropped_object, "DROPS_OBJECT"),
    _of_statement(partial_mention, "PARTIAL_MENTION"),
)
