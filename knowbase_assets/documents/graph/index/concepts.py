"""Concepts in the index: by id, by name, and the most related."""

from dataclasses import dataclass
from sqlite3 import Connection

from knowbase_assets.documents.graph.index.schema import fold, words_of

MOST_WORDS = 12
LAST_CHARACTER = "\U0010ffff"

_CONCEPTS = """
SELECT c.id, c.label, c.relations, c.documents, c.document_id, kind.label, c.is_date
FROM concepts c LEFT JOIN concepts kind ON kind.id = c.kind
"""


@dataclass(frozen=True)
class Concept:
    id: str
    label: str
    relations: int
    documents: int
    document_id: str | None  # the first that has it
    kind: str | None  # what it is most often said to be
    distinction: str  # what tells it from other concepts of its label; empty if there are none
    is_date: bool = False


@dataclass(frozen=True)
class Found:
    concept_id: str
    name: str  # the one that matched
    is_exact: bool


def concept_of(db: Connection, concept_id: str) -> Concept | None:
    if not (row := db.execute(f"{_CONCEPTS} WHERE c.id = ?", (concept_id,)).fetchone()):
        return None
    _, label, relations, documents, document_id, kind, is_date = row
    namesakes = "WHERE c.folded = ? AND c.id != ? AND c.relations"

    def one_has(condition: str, *values: str) -> bool:
        query = f"{_CONCEPTS} {namesakes} AND {condition} LIMIT 1"
        return db.execute(query, (fold(label), concept_id, *values)).fetchone() is not None

    if not one_has("1"):
        distinction = ""
    elif kind and not one_has("kind.label = ?", kind):
        distinction = kind
    elif document_id and not one_has("c.document_id = ?", document_id):
        distinction = f"in {document_id}"
    else:
        distinction = f"id {concept_id}"
    return Concept(concept_id, label, relations, documents, document_id, kind, distinction, bool(is_date))


def concepts_of(db: Connection, ids: list[str]) -> dict[str, Concept]:
    return {each: concept for each in dict.fromkeys(ids) if (concept := concept_of(db, each))}


def namesakes_of(db: Connection, concept: Concept, most: int) -> list[Concept]:
    query = (
        "SELECT id FROM concepts WHERE folded = ? AND id != ? AND relations ORDER BY relations DESC LIMIT ?"
    )
    ids = [each for (each,) in db.execute(query, (fold(concept.label), concept.id, most))]
    return list(concepts_of(db, ids).values())


def other_names(db: Connection, concept: Concept) -> list[str]:
    query = "SELECT min(name) FROM names WHERE concept = ? AND folded != ? GROUP BY folded ORDER BY folded"
    return [name for (name,) in db.execute(query, (concept.id, fold(concept.label)))]


def main_concepts(db: Connection, most: int) -> list[Concept]:
    query = "SELECT id FROM concepts WHERE relations AND NOT is_date ORDER BY relations DESC, folded LIMIT ?"
    return list(concepts_of(db, [each for (each,) in db.execute(query, (most,))]).values())


def totals(db: Connection) -> tuple[int, int]:
    """How many concepts and relations there are."""
    (concepts,) = db.execute("SELECT count(*) FROM concepts WHERE relations").fetchone()
    (relations,) = db.execute("SELECT count(DISTINCT relation) FROM statements WHERE shown").fetchone()
    return concepts, relations


class Search:
    """The concepts with this name, then those with all its words in a name.

    Only if there are none does the beginning of a word count, so "Go" never finds Google beside Go.
    """

    def __init__(self, db: Connection, text: str) -> None:
        self._db = db
        words = sorted(words_of(fold(text)), key=len, reverse=True)[:MOST_WORDS]
        self._values = {f"word{number}": word for number, word in enumerate(words)}
        self._values |= {"text": text, "folded": fold(text)}
        self._matches = _matching_names(len(words))
        for end in ("", LAST_CHARACTER):
            self._values["end"] = end
            (self.total,) = db.execute(
                f"SELECT count(DISTINCT c.id) {self._matches}", self._values
            ).fetchone()
            if self.total:
                break

    def page(self, *, offset: int, limit: int) -> list[Found]:
        # With max(), SQLite takes the other columns from the best name of each concept.
        query = f"""
            SELECT c.id, n.name, n.folded = :folded AS exact,
                max(4 * (n.folded = :folded) + 2 * (n.name = :text) + (n.folded = c.folded)) AS fit
            {self._matches} GROUP BY c.id
            ORDER BY fit * exact DESC, c.relations DESC, c.folded, c.id LIMIT :limit OFFSET :offset
        """
        rows = self._db.execute(query, {**self._values, "offset": offset, "limit": limit})
        return [Found(concept, name, bool(exact)) for concept, name, exact, _ in rows]


def _matching_names(word_count: int) -> str:
    further_words = "".join(
        f"""AND EXISTS (SELECT 1 FROM names o WHERE o.concept = n.concept AND o.in_glossary = n.in_glossary
            AND o.name = n.name AND o.word BETWEEN :word{number} AND :word{number} || :end) """
        for number in range(1, word_count)
    )
    return f"""
        FROM names n CROSS JOIN concepts c ON c.id = n.concept
        WHERE n.word BETWEEN :word0 AND :word0 || :end AND c.relations {further_words}
    """
