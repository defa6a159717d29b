"""Roles that the words do not bear out. A reversed relation reads as well as the right one, so it scores high."""

from knowbase_assets.documents.relations.statements.participants import is_full_name
from knowbase_assets.documents.relations.statements.statement import Statement


def unclear_roles(statement: Statement) -> bool:
    return _is_comment(statement) or (statement.form == "direct_object" and _is_unmarked_object(statement))


def _is_unmarked_object(statement: Statement) -> bool:
    """A name without an ending is no object, and only an article shows that an object comes first."""
    clause, subject, other = statement.clause, statement.subject.phrase, statement.complement.phrase
    if clause.lexicon.case_endings:
        return other.case == "Nom" and not other.is_plural and clause.is_name(other)
    is_first = other.index < clause.verb.index < subject.index and not statement.complement.antecedent
    return (
        clause.lexicon.verb_final and is_first and not any(end.dependents("det") for end in (subject, other))
    )


def _is_comment(statement: Statement) -> bool:
    """In "hired Anna Berg, which began a feud" the clause speaks of the hiring."""
    clause, subject = statement.clause, statement.subject
    is_relative = subject.antecedent and clause.verb.opening.text in clause.lexicon.claim_relatives
    return bool(is_relative) and is_full_name(subject.mention)
