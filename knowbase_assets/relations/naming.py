"""A relation's type: the verb's lemma with its reflexive, particle and preposition."""

import re

from knowbase_assets.relations.clauses import Statement


def relation_type(statement: Statement) -> str:
    clause, lexicon = statement.clause, statement.clause.lexicon
    verb = next(iter(clause.verb.dependents("cop")), clause.verb)
    particles = [word.text for word in clause.particles]
    if statement.kind == "passive_preposition":
        parts = [lexicon.passive_type.format(participle=verb.text, lemma=verb.lemma), *particles]
    elif lexicon.particle_is_prefix:
        parts = ["".join([*particles, verb.lemma])]
    else:
        parts = [verb.lemma, *particles]
    if statement.kind != "agent":
        prepositions = [lexicon.contractions.get(word.text, word.text) for word in statement.preposition]
        parts += prepositions or filter(None, [statement.case_name])
    return type_name(" ".join(parts))


def type_name(words: str) -> str:
    return "_".join(re.findall(r"\w+", words)).upper()
