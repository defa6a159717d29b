"""A relation's type: the verb's lemma with its reflexive, particle and preposition."""

import re
from functools import lru_cache

from knowbase_assets.relations.languages import Lexicon, lexicon_of
from knowbase_assets.relations.statements import Statement
from knowbase_assets.relations.tree import Word


def relation_type(statement: Statement) -> str:
    clause, lexicon, verb = statement.clause, statement.clause.lexicon, statement.verb
    particles = [word.text for word in clause.particles]
    stem = lemma = infinitive_of(verb, lexicon) or verb.lemma
    if statement.kind == "passive_preposition":
        stem = lexicon.passive_type.format(participle=verb.text, lemma=lemma)
    parts = ["".join([*particles, stem])] if lexicon.particle_is_prefix else [stem, *particles]
    if clause.reflexive:
        parts.insert(0 if lexicon.reflexive_comes_first else 1, clause.reflexive.text)
    if statement.kind != "agent":
        prepositions = [lexicon.contractions.get(word.text, word.text) for word in statement.preposition]
        parts += prepositions or filter(None, [statement.case_name])
    return type_name(" ".join(parts))


def type_name(words: str) -> str:
    return "_".join(re.findall(r"\w+", words)).upper()


def infinitive_of(verb: Word, lexicon: Lexicon) -> str | None:
    """The pipeline's lemma, checked against a dictionary: most pipelines guess theirs from the spelling."""
    return _checked_lemma(verb.text, verb.lemma, lexicon.code) if lexicon.infinitive_endings else verb.lemma


@lru_cache(maxsize=50_000)
def _checked_lemma(form: str, guess: str, language: str) -> str | None:
    import simplemma

    def look_up(word: str) -> str:
        is_known = simplemma.is_known(word, language, low_memory=True)
        return simplemma.lemmatize(word, language, low_memory=True).lower() if is_known else ""

    endings = tuple(lexicon_of(language).infinitive_endings)
    listed = look_up(form)
    if guess.endswith(endings) and guess in (listed, look_up(guess)) and (guess != form or listed == form):
        return guess
    if listed.endswith(endings):
        return listed
    # The form is also a noun, as "stocke" and "contrôle" are, or the verb is too new for the dictionary.
    completed = (form[: len(form) - cut] + ending for cut in (0, 1) for ending in sorted(endings))
    return next(
        (word for word in completed if look_up(word) == word and cut_fits(word, form)),
        guess if guess.endswith(endings) and guess != form and not listed else None,
    )


def cut_fits(word: str, form: str) -> bool:
    return word.startswith(form)
