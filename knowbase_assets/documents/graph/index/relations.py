"""Relations in the index, and the statements that state them."""

import json
from collections.abc import Collection
from sqlite3 import Connection
from typing import NamedTuple

from knowbase_assets.documents.graph.folding import fold
from knowbase_assets.documents.graph.index.concepts import Concept, concepts_of
from knowbase_assets.documents.graph.index.schema import unpack
from knowbase_assets.documents.store.tables import SemanticRelation

_CHOSEN = """
FROM roles WHERE concept = ?1 AND (?2 IS NULL OR role = ?2)
AND (?3 IS NULL OR type = ?3) AND (?4 IS NULL OR relation = ?4)
"""
_LISTED = "(SELECT value FROM json_each(?))"
_BEST_FIRST = "probability DESC, key, position"


class Choice(NamedTuple):
    """Which of a concept's relations are meant. None stands for all."""

    concept: str
    role: str | None = None  # the concept's: subject, object or qualifier
    type: str | None = None
    relation: str | None = None


class Neighbour(NamedTuple):
    concept: Concept
    types: list[str]
    of: int  # how many neighbours there are in all
    is_past: bool  # some sentence has it in the past, and none in the present


def statements_with(
    db: Connection,
    concepts: Collection[str] | None = None,
    type: str | None = None,
    class_: str | None = None,
) -> list[SemanticRelation]:
    """Each relation once for each place that states it, by document. None stands for any.

    A concept may be the subject, the object or in a qualifier.
    """
    asked = {
        f"id IN (SELECT statement FROM roles WHERE concept IN {_LISTED})": (
            None if concepts is None else json.dumps([*concepts])
        ),
        "folded_type = ?": type and fold(type),
        "? IN (subject_class, object_class)": class_ and fold(class_),
    }
    given = {condition: value for condition, value in asked.items() if value is not None}
    return _statements(db, " AND ".join(given) or "1", *given.values())


def statements_stating(db: Connection, relations: Collection[str]) -> list[SemanticRelation]:
    return _statements(db, f"relation IN {_LISTED}", json.dumps([*relations]))


def statements_of(db: Connection, choice: Choice, *, offset: int, limit: int) -> list[SemanticRelation]:
    """Of one relation, in which the concept has one role. The most probable first."""
    query = f"""
        SELECT content FROM statements
        WHERE id IN (SELECT statement FROM roles WHERE concept = ? AND role = ? AND relation = ?)
        ORDER BY {_BEST_FIRST} LIMIT ? OFFSET ?
    """
    rows = db.execute(query, (choice.concept, choice.role, choice.relation, limit, offset))
    return [unpack(content, SemanticRelation) for (content,) in rows]


def most_stated(db: Connection, most: int) -> list[tuple[SemanticRelation, int]]:
    """The most probable statement of each of these relations, and how many it has."""
    query = f"""
        SELECT content, stated FROM statements JOIN (
            SELECT id, count(*) OVER same AS stated, row_number() OVER (same ORDER BY {_BEST_FIRST}) AS place
            FROM statements WINDOW same AS (PARTITION BY relation)
        ) USING (id) WHERE place = 1 ORDER BY stated DESC, {_BEST_FIRST} LIMIT ?
    """
    return [(unpack(content, SemanticRelation), stated) for content, stated in db.execute(query, (most,))]


def count_relations(db: Connection, concept: str) -> list[tuple[str, str, int]]:
    """By role and type."""
    query = f"SELECT role, type, count(*) FROM (SELECT role, type {_CHOSEN} GROUP BY role, relation) GROUP BY 1, 2"
    return db.execute(query, Choice(concept)).fetchall()


def relations_of(db: Connection, choice: Choice, *, offset: int, limit: int) -> dict[Choice, int]:
    """How often each is stated. Those from the concept, then to it, then in a qualifier.

    The most stated come first, and of equals the most probable.
    """
    query = f"""
        SELECT concept, role, type, relation, count(DISTINCT statement) AS stated {_CHOSEN} GROUP BY role, relation
        ORDER BY role != 'subject', role, stated DESC, max(probability) DESC, type, relation LIMIT ? OFFSET ?
    """
    return {Choice(*one): stated for *one, stated in db.execute(query, (*choice, limit, offset))}


def neighbours_of(db: Connection, choice: Choice, most: int) -> list[Neighbour]:
    """The most stated concepts at the far end."""
    query = f"""
        SELECT other, json_group_array(DISTINCT type), count(*) OVER (), group_concat(DISTINCT tense) IS 'past'
        {_CHOSEN} GROUP BY other ORDER BY count(*) DESC, max(probability) DESC, min(type), other LIMIT ?
    """
    rows = db.execute(query, (*choice, most)).fetchall()
    concepts = concepts_of(db, (other for other, *_ in rows))
    return [Neighbour(concepts[other], sorted(json.loads(types)), *rest) for other, types, *rest in rows]


def _statements(db: Connection, condition: str, *values: object) -> list[SemanticRelation]:
    query = f"SELECT content FROM statements WHERE {condition} ORDER BY key, position"
    return [unpack(content, SemanticRelation) for (content,) in db.execute(query, values)]
