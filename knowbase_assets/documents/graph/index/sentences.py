"""Sentences in the index: those that have some words, and those that remark on a concept."""

from sqlite3 import Connection
from typing import NamedTuple

from knowbase_assets.documents.graph.folding import fold, places_of_words
from knowbase_assets.documents.graph.index.schema import as_beginnings, unpack, words_of
from knowbase_assets.documents.graph.remarks import Remark
from knowbase_assets.documents.graph.sentences import Sentence
from knowbase_assets.documents.store.tables import Mark


class Search(NamedTuple):
    text: str
    by_beginnings: bool
    total: int


def search_for(db: Connection, text: str) -> Search:
    """As for names, the beginning of a word counts only if no sentence has all the words."""
    words, query = words_of(fold(text)), "SELECT count(*) FROM sentence_search(?)"
    if total := db.execute(query, (words,)).fetchone()[0]:
        return Search(text, False, total)
    return Search(text, True, db.execute(query, (as_beginnings(words),)).fetchone()[0])


def sentences_found(db: Connection, search: Search, *, offset: int, limit: int) -> list[Sentence]:
    """With the words marked. Those that have them side by side come first, and then by document."""
    query = """
        SELECT content FROM sentences WHERE id IN (SELECT rowid FROM sentence_search(?))
        ORDER BY instr(words, ?) = 0, key, position LIMIT ? OFFSET ?
    """
    words = words_of(fold(search.text))
    rows = db.execute(query, (as_beginnings(words) if search.by_beginnings else words, words, limit, offset))
    found = [unpack(content, Sentence) for (content,) in rows]
    for each in found:
        places = places_of_words(each.sentence, search.text, as_beginnings=search.by_beginnings)
        each.marks = [Mark(role="found", start=place.start, end=place.stop) for place in places]
    return found


def count_remarks(db: Connection, concept: str) -> int:
    return db.execute("SELECT count(*) FROM remarks WHERE concept = ?", (concept,)).fetchone()[0]


def remarks_on(db: Connection, concept: str, *, offset: int, limit: int) -> list[Remark]:
    query = "SELECT content FROM remarks WHERE concept = ? ORDER BY kind, key, position LIMIT ? OFFSET ?"
    return [unpack(content, Remark) for (content,) in db.execute(query, (concept, limit, offset))]
