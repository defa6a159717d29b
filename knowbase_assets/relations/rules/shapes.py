"""The shapes that a statement can have. A language's file names those that are unsure in long sentences."""

from knowbase_assets.relations.clauses import Clause
from knowbase_assets.relations.parsing.tree import Word
from knowbase_assets.relations.statements import Statement


def subordinate_clause(statement: Statement) -> bool:
    return statement.clause.verb.role == "advcl"


def coordinated_clause(statement: Statement) -> bool:
    verb = statement.clause.verb
    return verb.role == "conj" and bool(verb.dependents("nsubj"))


def fronted_complement(statement: Statement) -> bool:
    return statement.is_fronted


def restrictive_relative(statement: Statement) -> bool:
    clause = statement.clause
    return clause.verb.role == "acl" and clause.before(clause.verb) != ","


def nested_antecedent(statement: Statement) -> bool:
    """The relative clause follows a noun that itself depends on a noun."""
    return any(antecedent.role in ("nmod", "conj") for antecedent in statement.antecedents)


def distant_subject(statement: Statement) -> bool:
    clause, subject = statement.clause, statement.subject
    if clause.lexicon.verb_final or {"shared_subject", "participle"}.intersection(subject.links):
        return False
    return _is_apart(subject.phrase, clause, passed=set())


def distant_complement(statement: Statement) -> bool:
    if statement.is_fronted or "relative_clause" in statement.complement.links:
        return False
    return _is_apart(
        statement.complement.phrase, statement.clause, passed=set(statement.subject.phrase.subtree())
    )


def _is_apart(phrase: Word, clause: Clause, *, passed: set[Word]) -> bool:
    """Whether more than small words stand between the phrase and the nearest word of the verb group."""
    verb = min(clause.group, key=lambda word: abs(word.index - phrase.index))
    low, high = sorted((verb.index, phrase.index))
    passed = passed.union(phrase.subtree(), clause.group, clause.particles)
    return any(
        word not in passed and word is not clause.reflexive and word.pos not in ("ADV", "PUNCT", "PART")
        for word in clause.words[low + 1 : high]
    )


_SHAPES = (
    subordinate_clause,
    coordinated_clause,
    fronted_complement,
    restrictive_relative,
    nested_antecedent,
    distant_subject,
    distant_complement,
)


def structure_of(statement: Statement) -> list[str]:
    """The kind of complement, the links that lead to the mentions, and the shapes."""
    links = dict.fromkeys((*statement.subject.links, *statement.complement.links))
    return [statement.kind, *links, *(shape.__name__ for shape in _SHAPES if shape(statement))]
