"""One concept's relations in the index."""

import json
from dataclasses import asdict, dataclass
from sqlite3 import Connection

from knowbase_assets.documents.graph.index.schema import unpack
from knowbase_assets.documents.store.tables import SemanticRelation

_CHOSEN = """
FROM roles WHERE concept = :concept AND shown AND (:role IS NULL OR role = :role) AND (:type IS NULL OR type = :type)
AND (:relation IS NULL OR relation = :relation)
"""


@dataclass(frozen=True)
class Choice:
    """Which of a concept's relations are meant. None stands for all."""

    concept: str
    role: str | None = None  # the concept's: subject, object or qualifier
    type: str | None = None
    relation: str | None = None


@dataclass(frozen=True)
class Relation:
    role: str
    statements: list[SemanticRelation]  # some of them
    stated: int  # how many there are


@dataclass(frozen=True)
class Neighbour:
    concept_id: str
    types: list[str]


def count_relations(db: Connection, concept: str) -> dict[tuple[str, str], int]:
    """By role and type."""
    query = f"SELECT role, type, count(*) FROM (SELECT role, type {_CHOSEN} GROUP BY role, relation) GROUP BY 1, 2"
    return {(role, name): count for role, name, count in db.execute(query, asdict(Choice(concept)))}


def relations_of(
    db: Connection, choice: Choice, *, offset: int, limit: int, sentences: int
) -> list[Relation]:
    """Those from the concept, then to it, then with it in a qualifier; within each, the most stated first."""
    query = f"""
        SELECT role, relation, count(*) AS stated {_CHOSEN} GROUP BY role, relation
        ORDER BY role != 'subject', role, stated DESC, type, relation LIMIT :limit OFFSET :offset
    """
    rows = db.execute(query, {**asdict(choice), "offset": offset, "limit": limit}).fetchall()
    return [
        Relation(role, _statements(db, (choice.concept, role, relation), 0, sentences), stated)
        for role, relation, stated in rows
    ]


def one_relation(db: Connection, choice: Choice, *, offset: int, limit: int) -> Relation | None:
    query = f"SELECT role, count(*) {_CHOSEN} GROUP BY role ORDER BY role != 'subject', role"
    if not (row := db.execute(query, asdict(choice)).fetchone()):
        return None
    role, stated = row
    return Relation(role, _statements(db, (choice.concept, role, choice.relation), offset, limit), stated)


def neighbours_of(db: Connection, choice: Choice, most: int) -> tuple[list[Neighbour], int]:
    """The most stated concepts at the far end, and how many there are in all."""
    query = f"""
        SELECT other, json_group_array(DISTINCT type), count(*) OVER () {_CHOSEN}
        GROUP BY other ORDER BY count(*) DESC, min(type), other LIMIT :most
    """
    rows = db.execute(query, {**asdict(choice), "most": most}).fetchall()
    return [Neighbour(other, sorted(json.loads(types))) for other, types, _ in rows], rows[0][
        2
    ] if rows else 0


def most_stated(db: Connection, most: int) -> list[tuple[SemanticRelation, int]]:
    """A statement of each of these relations, and how many it has."""
    query = """
        SELECT content, stated FROM contents JOIN (
            SELECT min(id) AS statement, count(*) AS stated FROM statements WHERE shown
            GROUP BY relation ORDER BY stated DESC, statement LIMIT ?
        ) USING (statement) ORDER BY stated DESC, statement
    """
    return [(unpack(content), stated) for content, stated in db.execute(query, (most,))]


def _statements(
    db: Connection, key: tuple[str | None, ...], offset: int, limit: int
) -> list[SemanticRelation]:
    query = """
        SELECT content FROM contents JOIN (
            SELECT statement, document_id FROM roles WHERE concept = ? AND role = ? AND relation = ? AND shown
            ORDER BY document_id, statement LIMIT ? OFFSET ?
        ) USING (statement) ORDER BY document_id, statement
    """
    return [unpack(content) for (content,) in db.execute(query, (*key, limit, offset))]
