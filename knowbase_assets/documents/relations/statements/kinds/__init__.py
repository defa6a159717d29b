"""The kinds of statement. A new one is a module with a `find` function, and a line here."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from knowbase_assets.documents.relations.model import Kind
from knowbase_assets.documents.relations.statements.kinds import lists, nouns, verbs
from knowbase_assets.documents.relations.statements.statement import Reading, Statement

# Where two kinds join the same words, the later one's statement stays.
KINDS: dict[Kind, Callable[[Reading], Iterable[Statement]]] = {
    "verb": verbs.find,
    "noun": nouns.find,
    "list": lists.find,
}


def find_statements(reading: Reading) -> list[Statement]:
    statements = {
        statement.place: replace(statement, kind=kind)
        for kind, find in KINDS.items()
        if kind in reading.sentence.allowed
        for statement in find(reading)
    }
    return [statement for statement in statements.values() if statement.joins_two_things]
