"""Concepts in the index: by id, by name, and the most related."""

from collections.abc import Iterable
from sqlite3 import Connection
from typing import NamedTuple

from knowbase_assets.documents.concept_ids import normalise
from knowbase_assets.documents.graph.folding import fold
from knowbase_assets.documents.graph.index.schema import as_beginnings, words_of

_CONCEPTS = """
SELECT c.id, c.label, c.relations, c.documents, c.document_id, kind.label, c.is_date
FROM concepts c LEFT JOIN concepts kind ON kind.id = c.kind
"""
_NAMESAKES = "WHERE c.folded = ? AND c.id != ?"
_NAMES = """
FROM search CROSS JOIN names n ON n.id = search.rowid CROSS JOIN concepts c ON c.id = n.concept WHERE search MATCH ?1
"""


class Concept(NamedTuple):
    id: str
    label: str
    relations: int
    documents: int
    document_id: str  # the first that has it
    kind: str | None  # what it is most often said to be
    is_date: bool
    distinction: str = ""  # what tells it from other concepts of its label, if there are any


def concept_of(db: Connection, concept_id: str) -> Concept | None:
    return next(iter(_concepts(db, "WHERE c.id = ?", concept_id)), None)


def concepts_of(db: Connection, ids: Iterable[str]) -> dict[str, Concept]:
    return {each: concept for each in dict.fromkeys(ids) if (concept := concept_of(db, each))}


def namesakes_of(db: Connection, concept: Concept, most: int) -> list[Concept]:
    return _concepts(
        db, f"{_NAMESAKES} ORDER BY c.relations DESC LIMIT ?", fold(concept.label), concept.id, most
    )


def main_concepts(db: Connection, most: int) -> list[Concept]:
    return _concepts(db, "WHERE NOT c.is_date ORDER BY c.relations DESC, c.folded LIMIT ?", most)


def other_names(db: Connection, concept: Concept) -> list[str]:
    query = "SELECT min(name) FROM names WHERE concept = ? AND folded != ? GROUP BY folded ORDER BY folded"
    return [name for (name,) in db.execute(query, (concept.id, fold(concept.label)))]


def totals(db: Connection) -> tuple[int, int]:
    """How many concepts and relations there are."""
    return db.execute(
        "SELECT (SELECT count(*) FROM concepts), count(DISTINCT relation) FROM statements"
    ).fetchone()


def find(db: Connection, text: str) -> list[tuple[str, str, bool]]:
    """Concepts with this name, then with all its words in a name: the id, that name, and whether it is this one.

    Only if there are none does the beginning of a word count, so "Go" never finds Google beside Go.
    """
    query = f"""
        SELECT id, name, exact FROM (
            SELECT *, row_number() OVER (PARTITION BY id ORDER BY fit DESC, name) AS place FROM (
                SELECT c.*, n.name, n.folded = ?2 AS exact,
                    4 * (n.folded = ?2) + 2 * (n.name = ?3) + (n.folded = c.folded) AS fit {_NAMES}
            )
        ) WHERE place = 1 ORDER BY fit * exact DESC, relations DESC, folded, id
    """
    words = words_of(folded := fold(text))
    whole = db.execute(query, (words, folded, text)).fetchall()
    return whole or db.execute(query, (as_beginnings(words), folded, text)).fetchall()


def ids_named(db: Connection, name: str) -> set[str]:
    """The concepts with this id or this name. Accents count only where some concept has them as typed."""
    if concept_of(db, name):
        return {name}

    def spelled(text: str) -> list[tuple[str, str, str | None]]:
        query = "SELECT concept, name, glossary_label FROM search(?) s CROSS JOIN names n ON n.id = s.rowid"
        rows = db.execute(f"{query} WHERE folded = ?", (words_of(fold(text)), fold(text))).fetchall()
        return [row for row in rows if normalise(row[1]) == normalise(text)] or rows

    # An alias in the glossary stands for its label, whichever concept has that now.
    rows = [each for row in spelled(name) for each in (spelled(row[2]) if row[2] else [row])]
    return {concept for concept, _, glossary_label in rows if not glossary_label}


def concepts_meant(db: Connection, name: str) -> list[Concept]:
    """Those with it as their label, or else as another name. The most related first."""
    found = sorted(concepts_of(db, ids_named(db, name)).values(), key=lambda each: (-each.relations, each.id))
    return [each for each in found if fold(each.label) == fold(name)] or found


def _concepts(db: Connection, condition: str, *values: object) -> list[Concept]:
    found = (Concept(*row) for row in db.execute(f"{_CONCEPTS} {condition}", values))
    return [each._replace(distinction=_distinction(db, each)) for each in found]


def _distinction(db: Connection, concept: Concept) -> str:
    def a_namesake_has(condition: str, *values: str) -> bool:
        query = f"{_CONCEPTS} {_NAMESAKES} AND {condition} LIMIT 1"
        return db.execute(query, (fold(concept.label), concept.id, *values)).fetchone() is not None

    if not a_namesake_has("1"):
        return ""
    if concept.kind and not a_namesake_has("kind.label = ?", concept.kind):
        return concept.kind
    if not a_namesake_has("c.document_id = ?", concept.document_id):
        return f"in {concept.document_id}"
    return f"id {concept.id}"
