"""Brings the index up to date with the store, redoing only what has changed."""

import json
import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from sqlite3 import Connection

from knowbase_assets.documents.concept_ids import concept_id
from knowbase_assets.documents.concepts.glossary import read_concepts
from knowbase_assets.documents.graph.bundle_columns import BundleColumns
from knowbase_assets.documents.graph.conflicts import plain_denial
from knowbase_assets.documents.graph.corrections.table import CORRECTIONS
from knowbase_assets.documents.graph.folding import fold
from knowbase_assets.documents.graph.index.schema import RowT, pack, unpack, words_of
from knowbase_assets.documents.graph.remarks import KINDS, kind_by_words, remarks_of
from knowbase_assets.documents.graph.results import Results
from knowbase_assets.documents.graph.sentences import Sentence, sentences_of
from knowbase_assets.documents.relations.model import VALUE_METHODS
from knowbase_assets.documents.relations.statements.kinds.nouns import IS_A
from knowbase_assets.documents.store.tables import (
    SECTIONS,
    SEMANTIC_RELATIONS,
    VALIDATED_BUNDLES,
    SemanticRelation,
)
from knowbase_assets.project.errors import KnowbaseError
from knowbase_assets.project.files import file_version
from knowbase_assets.project.folder import Project
from knowbase_assets.project.identifiers import content_id
from knowbase_assets.project.store import Store
from knowbase_assets.quality.labels import ALL_DOCUMENTS, CLOSURES, RELATION_LABELS

_CONCEPTS = f"""
REPLACE INTO concepts SELECT concept, label, fold(label), relations, documents, document_id, kind, is_date FROM (
    SELECT concept, gained + ifnull((SELECT relations FROM concepts WHERE id = s.concept), 0) AS relations,
        count(DISTINCT document_id) AS documents, min(document_id) AS document_id, max(is_date) AS is_date,
        (SELECT label FROM namings WHERE concept = s.concept GROUP BY label ORDER BY sum(times) DESC, label) AS label,
        (SELECT other FROM roles INDEXED BY roles_of_kinds
         WHERE concept = s.concept AND role = 'subject' AND type = '{IS_A}'
         GROUP BY other ORDER BY min(tense IS 'past'), count(*) DESC, other) AS kind
    FROM stale s CROSS JOIN namings USING (concept) GROUP BY s.concept
)
"""
_GONE_CONCEPTS = """
DELETE FROM concepts WHERE id IN (SELECT concept FROM stale) AND NOT EXISTS (SELECT 1 FROM namings WHERE concept = id)
"""
_NAMES = """
SELECT DISTINCT concept, NULL, value
FROM (SELECT DISTINCT concept, names FROM namings WHERE concept IN (SELECT concept FROM stale)), json_each(names)
"""
_NOTE_REMOVAL = "REPLACE INTO uncompacted VALUES (1)"


def update(db: Connection, project: Project) -> None:
    """In one transaction. Each version is taken before its file is read, so a change meanwhile is seen next time."""
    store = project.store
    decisions = [store.path(table, ALL_DOCUMENTS) for table in (RELATION_LABELS, CLOSURES, CORRECTIONS)]
    # The bundles tell which relations a decision concerns. Their folder changes whenever one is replaced.
    watched = [*decisions, store.folder / VALIDATED_BUNDLES.name]
    with db:
        if _has_changed(db, "text", store.files(SECTIONS).values()):
            versions = {key: notes.content_hash for key, notes in SECTIONS.all_notes(store).items()}
            for key in _changed_keys(db, "sentences", versions):
                _set_sentences(db, store, key)
        if _has_changed(db, "store", [*watched, *store.files(SEMANTIC_RELATIONS).values()]):
            _update_documents(db, Results(store))
            _sum_up(db)
        if _has_changed(db, "glossary", [project.concepts_file]):
            if db.execute("DELETE FROM names WHERE glossary_label NOT NULL").rowcount:
                db.execute(_NOTE_REMOVAL)
            # A broken glossary is named on the home page, and must not take the other pages with it.
            with suppress(KnowbaseError):
                listed = read_concepts(project.concepts_file).names
                names = [
                    (concept_id(label), label, name) for label, aliases in listed for name in aliases if name
                ]
                _add_names(db, names)


def compact(db: Connection) -> None:
    """Deleted rows stay in the file's unused space, and deleted words in the search tables' older parts.

    SQLite's own overwriting misses the copies that moving a row leaves, so the file is written anew.
    """
    if db.execute("SELECT 1 FROM uncompacted").fetchone():
        with db:
            db.execute("INSERT INTO search (search) VALUES ('delete-all')")
            db.execute("INSERT INTO search (rowid, words) SELECT id, words FROM names")
            db.execute("INSERT INTO sentence_search (sentence_search) VALUES ('rebuild')")
        db.executescript("VACUUM; DELETE FROM uncompacted")


def _has_changed(db: Connection, source: str, files: Iterable[Path | os.DirEntry[str]]) -> bool:
    versions = []
    for file in files:
        with suppress(OSError):
            versions.append((os.fspath(file), file_version(file)))
    current = (source, content_id(sorted(versions)))
    if db.execute("SELECT 1 FROM sources WHERE name = ? AND version = ?", current).fetchone():
        return False
    db.execute("REPLACE INTO sources VALUES (?, ?)", current)
    return True


def _changed_keys(db: Connection, part: str, versions: Mapping[str, str]) -> list[str]:
    """Of the documents that are new, changed or gone. Their versions are noted as done."""
    known = dict(db.execute("SELECT key, version FROM documents WHERE part = ?", (part,)))
    gone = known.keys() - versions.keys()
    changed = {key: version for key, version in versions.items() if known.get(key) != version}
    db.executemany("DELETE FROM documents WHERE part = ? AND key = ?", ((part, key) for key in gone))
    db.executemany("REPLACE INTO documents VALUES (?, ?, ?)", ((part, *each) for each in changed.items()))
    return [*gone, *changed]


def _update_documents(db: Connection, results: Results) -> None:
    """A correction may touch a few sentences in each of many documents, so only those are decided again."""
    of_claims, of_concepts = results.corrector.versions()
    claims, concepts = (
        set(_changed_keys(db, "claims", of_claims)),
        set(_changed_keys(db, "concepts", of_concepts)),
    )
    for key in _changed_keys(db, "statements", results.versions()):
        found, footing = BundleColumns(results.store, key), ("footing", key, results.footing(key))
        is_same = db.execute(
            "SELECT 1 FROM documents WHERE (part, key, version) = (?, ?, ?)", footing
        ).fetchone()
        db.execute("REPLACE INTO documents VALUES (?, ?, ?)", footing)
        numbers, rows = (is_same and results.decided_again(found, claims, concepts)) or (
            None,
            results.statements(key),
        )
        placed = [(found.numbers.get(row.source_bundle_id, number), row) for number, row in enumerate(rows)]
        _set_statements(db, key, placed, numbers)
        _set_remarks(db, results, found)


def _set_rows(
    db: Connection,
    table: str,
    key: str,
    rows: Iterable[tuple[int, RowT]],
    columns: Callable[[RowT], tuple[object, ...]],
    positions: list[int] | None = None,
) -> list[tuple[int | None, RowT]]:
    """Replaces a document's rows, or those at these positions. Returns the new ones with their ids.

    Each row comes with its position, and `columns` are those between that and its content.
    """
    among = "" if positions is None else f"AND position IN ({', '.join(map(str, positions))})"
    stored = dict(db.execute(f"SELECT content, id FROM {table} WHERE key = ? {among}", (key,)))
    added = []
    for content, (position, row) in {pack(each[1]): each for each in rows}.items():
        if number := stored.pop(content, None):
            db.execute(
                f"UPDATE {table} SET position = ?1 WHERE id = ?2 AND position != ?1", (position, number)
            )
        else:
            values = (key, position, *columns(row), content)
            query = f"INSERT INTO {table} VALUES (NULL{', ?' * len(values)})"
            added.append((db.execute(query, values).lastrowid, row))
    if stored:
        db.executemany(f"DELETE FROM {table} WHERE id = ?", zip(stored.values()))
        db.execute(_NOTE_REMOVAL)
    return added


def _set_sentences(db: Connection, store: Store, key: str) -> None:
    stored = store.read(SECTIONS, key)
    notes = stored and SECTIONS.parse(stored.notes)
    rows = list(sentences_of(notes.document_of(stored.rows))) if stored and notes else []
    added = _set_rows(
        db, "sentences", key, enumerate(rows), lambda row: (kind_by_words(row), words_of(fold(row.sentence)))
    )
    if added:
        query = "INSERT INTO sentence_search (rowid, words) SELECT id, words FROM sentences WHERE id >= ?"
        db.execute(query, (added[0][0],))


def _set_remarks(db: Connection, results: Results, found: BundleColumns) -> None:
    key, bundles = found.key, results.left_out(found, [*filter(None, KINDS)])
    query = "SELECT content FROM sentences WHERE key = ? AND kind NOT NULL ORDER BY position"
    worded = [unpack(content, Sentence) for (content,) in db.execute(query, (key,))]
    remarks = remarks_of(bundles, worded, lambda: results.mentions(key))
    _set_rows(db, "remarks", key, enumerate(remarks), lambda row: (row.concept_id, row.kind))
    denials = list(filter(None, map(plain_denial, bundles)))
    _set_rows(db, "denials", key, enumerate(denials), lambda row: (row.relation_id,))


def _set_statements(
    db: Connection, key: str, rows: list[tuple[int, SemanticRelation]], positions: list[int] | None
) -> None:
    def columns(row: SemanticRelation) -> tuple[object, ...]:
        return (
            row.relation_id,
            row.probability,
            *map(fold, (row.relation_type, row.subject_class, row.object_class)),
        )

    added = _set_rows(db, "statements", key, rows, columns, positions)
    # A concept may stand in two qualifiers.
    roles = {(role[:4], role[10]): role for each in added for role in _roles(*each)}.values()
    db.executemany(f"INSERT INTO roles VALUES (?{', ?' * 13})", roles)


def _roles(number: int | None, row: SemanticRelation) -> Iterator[tuple[object, ...]]:
    subject, target = row.subject_concept_id, row.object_concept_id
    are_values = (
        row.subject_method in VALUE_METHODS,
        row.object_method in VALUE_METHODS or bool(row.object_value),
    )
    parts = [("subject", target, None, are_values), ("object", subject, row.object_value, are_values[::-1])]
    parts += [
        ("qualifier", subject, each.value, are_values)
        for each in row.qualifiers
        if each.concept_id and each.label
    ]
    for (concept, names), (role, other, date, values) in zip(row.concept_names(), parts, strict=True):
        naming = (names[0], json.dumps(names), date is not None)
        stated = (row.relation_id, number, row.relation_type, row.tense, row.probability)
        yield concept, role, *stated, other, row.document_id, *naming, *values


def _sum_up(db: Connection) -> None:
    db.create_function("fold", 1, fold)
    db.execute(_GONE_CONCEPTS)
    db.execute(_CONCEPTS)
    db.execute("DELETE FROM names WHERE concept IN (SELECT concept FROM stale) AND glossary_label IS NULL")
    _add_names(db, db.execute(_NAMES).fetchall())
    db.execute("DELETE FROM stale")


def _add_names(db: Connection, names: Sequence[tuple[str, str | None, str]]) -> None:
    rows = ((concept, label, name, folded := fold(name), words_of(folded)) for concept, label, name in names)
    db.executemany("INSERT INTO names VALUES (NULL, ?, ?, ?, ?, ?)", rows)
