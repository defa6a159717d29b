"""The type of a verb's relation: its lemma with its reflexive, particle and preposition."""

import re

from knowbase_assets.documents.relations.statements.phrase_roles import role_of
from knowbase_assets.documents.relations.statements.statement import Statement


def verb_type(statement: Statement) -> str:
    clause, lexicon = statement.clause, statement.clause.lexicon
    stem = _stem(statement)
    particles = [word.text for word in clause.particles]
    parts = ["".join([*particles, stem])] if lexicon.particle_is_prefix else [stem, *particles]
    if clause.reflexive:
        reflexive = clause.reflexive.text
        parts.insert(
            0 if lexicon.reflexive_comes_first else 1, lexicon.contractions.get(reflexive, reflexive)
        )
    if statement.form not in ("agent", "direct_object", "passive_object") or statement.preposition:
        parts.append("" if statement.form == "agent" else _link(statement))
    return type_name(" ".join(parts))


def type_name(words: str) -> str:
    return "_".join(re.findall(r"\w+", words)).upper()


def date_link(written: str, links: tuple[str, str]) -> str:
    """The preposition that a year takes, or that a day does."""
    return links[bool(re.search(r"(?<!\d)\d\d?(?!\d)", re.sub(r"\d{4}[–/-]\d\d$", "", written)))]


def _link(statement: Statement) -> str:
    clause, complement = statement.clause, statement.complement
    role = role_of(complement.word, statement.preposition, clause)
    if complement.mention.method == "date" and not statement.preposition:
        return date_link(complement.mention.label, clause.lexicon.date_links)
    return role


def _stem(statement: Statement) -> str:
    """Without its agent a passive stays one: X BE_WRITTEN_IN Y, since X WRITE_IN Y would be false."""
    clause, lexicon, verb = statement.clause, statement.clause.lexicon, statement.clause.main_verb
    lemma = statement.infinitive or verb.lemma
    if clause.adjective:
        adjective = clause.adjective.lemma if lexicon.head_comes_first else clause.adjective.text
        return (lexicon.stative_type or f"{lemma} {{participle}}").format(participle=adjective)
    ending = next((ending for ending in lexicon.participle_endings if verb.text.endswith(ending)), "")
    participle = verb.text.removesuffix(ending) + lexicon.participle_endings.get(ending, "")
    if statement.form in ("passive_preposition", "passive_object") and lemma not in lexicon.never_passive:
        return lexicon.passive_type.format(participle=participle, lemma=lemma)
    has_copula = any(word.lemma in lexicon.copulas for word in clause.group[:-1])
    is_state = has_copula and statement.form == "preposition" and verb.features.get("VerbForm") == "Part"
    return lexicon.stative_type.format(participle=participle) if lexicon.stative_type and is_state else lemma
