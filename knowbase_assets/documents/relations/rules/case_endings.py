"""Doubts in a language whose nouns show their roles by their endings."""

from knowbase_assets.documents.relations.clauses import Clause
from knowbase_assets.documents.relations.statements import Statement


def endings_disagree(statement: Statement) -> bool:
    subject, complement = statement.subject, statement.complement
    if statement.form == "direct_object" and _follows_participle(statement.clause):
        return True
    if "relative_clause" not in subject.links and subject.word.features.get("Case") != "Nom":
        return True
    features = complement.phrase.features
    if features.get("Case") == "Nom" and features.get("Number") != "Plur":
        return True
    cases = {complement.word.features.get("Case"), features.get("Case")}
    return not cases <= {"Gen", "Par", "Nom"} if statement.form == "direct_object" else len(cases) > 1


def _follows_participle(clause: Clause) -> bool:
    """Finnish reports with one: "X näyttää omistavan Y:n"."""
    following = clause.words[clause.verb.index + 1 :][:1]
    return any(
        word.features.get("VerbForm") == "Part" and word.features.get("Case") == "Gen" for word in following
    )
