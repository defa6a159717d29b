"""A relation's type: the verb's lemma with its reflexive, particle and preposition."""

import re

from knowbase_assets.relations.statements import Statement


def relation_type(statement: Statement) -> str:
    clause, lexicon = statement.clause, statement.clause.lexicon
    stem = statement.infinitive or statement.verb.lemma
    if statement.kind == "passive_preposition":
        stem = lexicon.passive_type.format(participle=statement.verb.text, lemma=stem)
    particles = [word.text for word in clause.particles]
    parts = ["".join([*particles, stem])] if lexicon.particle_is_prefix else [stem, *particles]
    if clause.reflexive:
        parts.insert(0 if lexicon.reflexive_comes_first else 1, clause.reflexive.text)
    if statement.kind != "agent":
        parts += [word.text for word in statement.preposition] or filter(None, [statement.case_name])
    return type_name(" ".join(lexicon.contractions.get(part, part) for part in parts))


def type_name(words: str) -> str:
    return "_".join(re.findall(r"\w+", words)).upper()
