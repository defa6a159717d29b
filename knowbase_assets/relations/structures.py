"""What keeps a sound statement from promotion: structures that the parser often gets wrong."""

from knowbase_assets.relations.clauses import Statement


def structure_of(statement: Statement) -> list[str]:
    links = (*statement.subject.links, *statement.complement.links)
    return [statement.kind, *dict.fromkeys(links)]


def doubts_about(statement: Statement) -> list[str]:
    unsure = statement.clause.lexicon.unsure_structures | {"bare_complement"}
    return ["UNSURE_STRUCTURE"] if unsure.intersection(structure_of(statement)) else []
