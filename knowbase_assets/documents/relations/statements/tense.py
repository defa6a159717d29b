"""Whether a statement speaks of the past or of the present."""

from knowbase_assets.documents.relations.model import Tense
from knowbase_assets.documents.relations.statements.clauses import Clause
from knowbase_assets.documents.relations.statements.statement import Statement

_TENSES: dict[str, Tense] = {"Past": "past", "Imp": "past", "Pres": "present"}


def tense_of(statement: Statement) -> Tense | None:
    """None without a finite verb. A perfect is past, unless it says since when: "has owned Y since 2010"."""
    clause = statement.clause
    if clause.tensed is None or statement.form == "example":
        return None
    if clause.tensed.text.endswith("it") and statement.infinitive == clause.tensed.text[:-1] + "r":
        return None  # the French "fournit" is both
    if clause.tensed.features.get("Polarity") == "Neg" and not clause.tensed.tense:  # the Finnish "ei"
        return "past" if any(word.is_participle for word in clause.group) else "present"
    tense = _TENSES.get(clause.tensed.tense)
    if tense == "present" and _is_perfect(clause):
        roles = {clause.role_of(word) for word in clause.scope if clause.is_time(word)}
        return "past" if roles.isdisjoint(clause.lexicon.since_roles) else "present"
    return tense


def _is_perfect(clause: Clause) -> bool:
    """As "has bought", "est né" and "ist gegründet worden"; not "is written" or "ist beteiligt"."""
    lexicon = clause.lexicon
    participles = [
        word
        for word in clause.group
        if (word.is_participle and word.tense != "Pres") or word.features.get("VerbForm") == "Sup"
    ]
    if participles != [clause.verb]:
        return bool(participles)
    if clause.has_auxiliary(lexicon.auxiliaries - lexicon.copulas) or not lexicon.passive_auxiliaries:
        return True
    return clause.reflexive is not None or clause.verb.lemma in {lexicon.copula, *lexicon.never_passive}
