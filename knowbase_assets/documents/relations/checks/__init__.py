"""Short named rules: CHECKS reject a statement, and DOUBTS keep a sound one from promotion."""

from collections.abc import Callable
from functools import cache, lru_cache
from typing import NamedTuple

from knowbase_assets.documents.languages.lexicon import language_module
from knowbase_assets.documents.relations.checks import (
    attachment,
    completeness,
    concepts,
    mood,
    nouns,
    polarity,
    reporting,
    roles,
    shapes,
    substance,
    wording,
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

# These rest on one tag or one arc of the parse, so two readings can outvote one that fails them.
PARSE_CHECKS = frozenset(["embedding", "intention", "partial_name", "open_complement", "dropped_object"])

_CLAUSE_DOUBTS = (
    wording.stray_clause,
    roles.unclear_subject,
    roles.parted_subject,
    attachment.unclear_antecedent,
    attachment.unclear_coordination,
    wording.unclear_aside,
    wording.unclear_setting,
    wording.unclear_contrast,
    wording.unknown_adverb,
)
_COMMON_DOUBTS = (
    wording.in_brackets,
    wording.unsure_preposition,
    concepts.changed_by_modifier,
    concepts.paired_lists,
    concepts.unnamed_subject,
    concepts.idiom,
    concepts.vague_concept,
    completeness.noun_in_lower_clause,
    completeness.tangled_nouns,
    completeness.leftover_words,
)
UNSURE_STRUCTURE = shapes.unsure_structure.__name__.upper()
LABEL_DOUBTS = frozenset(rule.__name__.upper() for rule in (concepts.unnamed_subject, concepts.vague_concept))


@cache
def doubts_of(construction: str, language: str) -> tuple[Rule, ...]:
    """A bundle's hold reason is the name of the first that applies, in capitals."""
    own = language_module(language, "doubts")
    of_verb = (
        roles.unclear_object,
        roles.unclear_voice,
        *getattr(own, "ROLE_DOUBTS", [roles.unclear_direction]),
        roles.unclear_order,
        attachment.unclear_attachment,
        attachment.unclear_participle,
        attachment.unclear_apposition,
        wording.needs_more_words,
        wording.unknown_verb,
    )
    of_noun = (nouns.unclear_description, nouns.unclear_owner)
    of_construction: dict[str, tuple[Rule, ...]] = {
        "verb": (*_CLAUSE_DOUBTS, *of_verb),
        "copula": (*_CLAUSE_DOUBTS, nouns.unclear_copula, *of_noun),
        "apposition": (nouns.loose_apposition, *of_noun, attachment.unclear_coordination),
    }
    return (
        completeness.missing_words,
        completeness.cut_sentence,
        *of_construction.get(construction, ()),
        *_COMMON_DOUBTS,
        *getattr(own, "DOUBTS", ()),
        shapes.unsure_structure,
    )
