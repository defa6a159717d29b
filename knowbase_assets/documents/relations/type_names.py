"""A relation's type: the verb's lemma with its reflexive, particle and preposition."""

import re

from knowbase_assets.documents.relations.statements import Statement


def relation_type(statement: Statement) -> str:
    clause, lexicon = statement.clause, statement.clause.lexicon
    stem = _stem(statement)
    particles = [word.text for word in clause.particles]
    parts = ["".join([*particles, stem])] if lexicon.particle_is_prefix else [stem, *particles]
    if clause.reflexive:
        parts.insert(0 if lexicon.reflexive_comes_first else 1, clause.reflexive.text)
    if statement.kind != "agent":
        parts += [word.text for word in statement.preposition] or filter(None, [statement.case_name])
    return type_name(" ".join(lexicon.contractions.get(part, part) for part in parts))


def _stem(statement: Statement) -> str:
    """Without its agent a passive stays one: X BE_WRITTEN_IN Y, since X WRITE_IN Y would be false."""
    clause, lexicon, form = statement.clause, statement.clause.lexicon, statement.verb.text
    lemma = statement.infinitive or statement.verb.lemma
    ending = next((ending for ending in lexicon.participle_endings if form.endswith(ending)), "")
    participle = form.removesuffix(ending) + lexicon.participle_endings.get(ending, "")
    if statement.kind == "passive_preposition":
        return lexicon.passive_type.format(participle=participle, lemma=lemma)
    has_copula = any(word.lemma in lexicon.copulas for word in clause.group[:-1])
    if (
        lexicon.stative_type
        and has_copula
        and statement.kind == "preposition"
        and statement.verb.features.get("VerbForm") == "Part"
    ):
        return lexicon.stative_type.format(participle=participle)
    return lemma


def type_name(words: str) -> str:
    return "_".join(re.findall(r"\w+", words)).upper()
