"""Short named rules: CHECKS reject a statement, and DOUBTS keep a sound one from promotion."""

from collections.abc import Callable
from typing import NamedTuple

from knowbase_assets.documents.relations.clauses import Clause
from knowbase_assets.documents.relations.rules import (
    mood,
    polarity,
    reporting,
    roles,
    shapes,
    substance,
    wording,
)
from knowbase_assets.documents.relations.statements import Statement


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
    _of_clause(reporting.reporting_clause, "REPORTED"),
    _of_clause(reporting.lead_in, "LEAD_IN"),
    _of_clause(mood.intention, "INTENTIONAL"),
    _of_clause(substance.auxiliary, "GENERIC_VERB"),
    _of_clause(substance.copula, "GENERIC_VERB"),
    _of_statement(substance.open_complement, "INCOMPLETE"),
    _of_statement(substance.dropped_object, "DROPS_OBJECT"),
    _of_statement(substance.partial_word, "PARTIAL_MENTION"),
    _of_statement(substance.partial_name, "PARTIAL_MENTION"),
)

# A bundle's hold reason is the name of the first of these that applies, in capitals.
DOUBTS = (
    wording.stray_clause,
    roles.unclear_subject,
    roles.unclear_object,
    roles.unclear_case,
    roles.unclear_direction,
    roles.unclear_number,
    roles.unclear_order,
    roles.unclear_attachment,
    roles.unclear_antecedent,
    roles.unclear_participle,
    roles.unclear_coordination,
    roles.unclear_apposition,
    wording.unclear_aside,
    wording.unclear_setting,
    wording.unclear_contrast,
    wording.in_brackets,
    wording.unsure_preposition,
    wording.needs_more_words,
    wording.unknown_adverb,
    wording.unknown_verb,
    shapes.unsure_structure,
)
