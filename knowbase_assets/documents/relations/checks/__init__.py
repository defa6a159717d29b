"""Short named rules: CHECKS reject a statement, and HOLDS keep one from being scored."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from knowbase_assets.documents.relations.checks import (
    completeness,
    mood,
    polarity,
    reporting,
    roles,
    substance,
)
from knowbase_assets.documents.relations.statements.clauses import Clause
from knowbase_assets.documents.relations.statements.statement import Rule


class Check(NamedTuple):
    name: str
    reason: str
    rejects: Rule


def _of_clause(rule: Callable[[Clause], bool], reason: str) -> Check:
    """Asks each clause once, however many statements it makes."""
    answer = lru_cache(maxsize=1)(rule)
    return Check(rule.__name__, reason, lambda statement: answer(statement.clause))


def _of_statement(rule: Rule, reason: str) -> Check:
    return Check(rule.__name__, reason, rule)


# A bundle's rejection reason is that of the first check that it fails.
CHECKS = (
    _of_clause(mood.question, "QUESTION"),
    _of_clause(mood.supposition, "SUPPOSITION"),
    _of_clause(mood.condition, "CONDITIONAL"),
    _of_clause(mood.inverted_condition, "CONDITIONAL"),
    _of_clause(mood.command, "COMMAND"),
    _of_clause(polarity.denial, "DENIED"),
    _of_clause(polarity.retraction, "DENIED"),
    _of_clause(polarity.negation, "NEGATED"),
    _of_statement(polarity.exclusion, "NEGATED"),
    _of_clause(polarity.hedge, "HEDGED"),
    _of_clause(mood.future, "FUTURE"),
    _of_clause(mood.modal, "MODAL"),
    _of_statement(polarity.alternative, "ALTERNATIVE"),
    _of_clause(reporting.attribution, "REPORTED"),
    _of_clause(reporting.quotation, "REPORTED"),
    _of_clause(reporting.embedding, "REPORTED"),
    _of_clause(reporting.introduction, "REPORTED"),
    _of_clause(reporting.reporting_clause, "REPORTED"),
    _of_clause(reporting.lead_in, "LEAD_IN"),
    _of_statement(mood.intention, "INTENTIONAL"),
    _of_statement(substance.auxiliary, "GENERIC_VERB"),
    _of_statement(substance.copula, "GENERIC_VERB"),
    _of_statement(substance.open_complement, "INCOMPLETE"),
    _of_statement(substance.dropped_object, "DROPS_OBJECT"),
    _of_statement(substance.partial_word, "PARTIAL_MENTION"),
    _of_statement(substance.partial_name, "PARTIAL_MENTION"),
)

# A bundle's hold reason is the name of the first that applies, in capitals.
HOLDS = (
    completeness.missing_words,
    completeness.cut_sentence,
    completeness.leftover_words,
    roles.unclear_roles,
)
