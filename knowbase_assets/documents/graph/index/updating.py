"""Brings the index up to date with the store, redoing only what has changed."""

import json
import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from sqlite3 import Connection

from knowbase_assets.documents.concept_ids import concept_id
from knowbase_assets.documents.concepts.glossary import read_concepts
from knowbase_assets.documents.graph.corrections.table import CORRECTIONS
from knowbase_assets.documents.graph.index.schema import fold, pack, words_of
from knowbase_assets.documents.graph.results import Results
from knowbase_assets.documents.relations.statements.kinds.nouns import IS_A
from knowbase_assets.documents.store.tables import SEMANTIC_RELATIONS, VALIDATED_BUNDLES, SemanticRelation
from knowbase_assets.project.errors import KnowbaseError
from knowbase_assets.project.files import file_version
from knowbase_assets.project.folder import Project
from knowbase_assets.project.identifiers import content_id
from knowbase_assets.quality.labels import ALL_DOCUMENTS, CLOSURES, RELATION_LABELS

_CONCEPTS = """
INSERT INTO concepts SELECT concept, label, fold(label), relations, documents, document_id, kind, is_date FROM (
    SELECT concept, count(DISTINCT relation) AS relations, count(DISTINCT document_id) AS documents,
        min(document_id) AS document_id, max(is_date) AS is_date,
        (SELECT label FROM roles WHERE concept = r.concept GROUP BY label ORDER BY count(*) DESC, label) AS label,
        (SELECT other FROM roles WHERE concept = r.concept AND role = 'subject' AND type = ?
         GROUP BY other ORDER BY min(tense IS 'past'), count(*) DESC, other) AS kind
    FROM roles r WHERE concept IN stale GROUP BY concept
)
"""
_NAMES = """
SELECT DISTINCT concept, value FROM (SELECT DISTINCT concept, names FROM roles WHERE concept IN stale), json_each(names)
"""


def update(db: Connection, project: Project) -> None:
    """In one transaction. Each version is taken before its file is read, so a change meanwhile is seen next time."""
    store = project.store
    decisions = [store.path(table, ALL_DOCUMENTS) for table in (RELATION_LABELS, CLOSURES, CORRECTIONS)]
    # The bundles tell which relations a decision concerns. Their folder changes whenever one is replaced.
    watched = [*decisions, store.folder / VALIDATED_BUNDLES.name]
    with db:
        if _has_changed(db, "store", [*watched, *store.files(SEMANTIC_RELATIONS).values()]):
            _update_documents(db, Results(store))
            _sum_up(db)
        if _has_changed(db, "glossary", [project.concepts_file]):
            db.execute("DELETE FROM names WHERE in_glossary")
            # A broken glossary is named on the home page, and must not take the other pages with it.
            with suppress(KnowbaseError):
                listed = read_concepts(project.concepts_file).names
                names = [(concept_id(label), name) for label, aliases in listed for name in aliases if name]
                _add_names(db, names, in_glossary=True)


def compact(db: Connection) -> None:
    """Deleted rows stay in the file's unused space, and deleted words in the search table's older parts."""
    with db:
        db.execute("INSERT INTO search (search) VALUES ('delete-all')")
        db.execute("INSERT INTO search (rowid, words) SELECT id, words FROM names")
    db.execute("VACUUM")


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


def _update_documents(db: Connection, results: Results) -> None:
    known = dict(db.execute("SELECT * FROM documents"))
    for key, version in results.versions().items():
        if known.pop(key, None) != version:
            _set_statements(db, key, results.statements(key))
            db.execute("REPLACE INTO documents VALUES (?, ?)", (key, version))
    for key in known:
        db.execute("DELETE FROM statements WHERE key = ?", (key,))
        db.execute("DELETE FROM documents WHERE key = ?", (key,))


def _set_statements(db: Connection, key: str, rows: list[SemanticRelation]) -> None:
    """Keeps the unchanged ones, since summing up a concept with thousands of relations takes time."""
    stored = dict(db.execute("SELECT content, id FROM statements WHERE key = ?", (key,)))
    for position, row in enumerate(rows):
        if number := stored.pop(content := pack(row), None):
            db.execute(
                "UPDATE statements SET position = ?1 WHERE id = ?2 AND position != ?1", (position, number)
            )
        else:
            values = (key, position, row.relation_id, row.probability, content)
            number = db.execute("INSERT INTO statements VALUES (NULL, ?, ?, ?, ?, ?)", values).lastrowid
            db.executemany(
                "INSERT OR IGNORE INTO roles VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", _roles(number, row)
            )
    db.executemany("DELETE FROM statements WHERE id = ?", zip(stored.values()))


def _roles(number: int | None, row: SemanticRelation) -> Iterator[tuple[object, ...]]:
    subject, target = row.subject_concept_id, row.object_concept_id
    parts = [("subject", target, None), ("object", subject, row.object_value)]
    parts += [("qualifier", subject, each.value) for each in row.qualifiers if each.concept_id and each.label]
    for (concept, names), (role, other, date) in zip(row.concept_names(), parts, strict=True):
        naming = (names[0], json.dumps(names), date is not None)
        stated = (row.relation_id, number, row.relation_type, row.tense, row.probability)
        yield concept, role, *stated, other, row.document_id, *naming


def _sum_up(db: Connection) -> None:
    db.create_function("fold", 1, fold)
    db.execute("DELETE FROM concepts WHERE id IN stale")
    db.execute(_CONCEPTS, (IS_A,))
    db.execute("DELETE FROM names WHERE concept IN stale AND NOT in_glossary")
    _add_names(db, db.execute(_NAMES).fetchall(), in_glossary=False)
    db.execute("DELETE FROM stale")


def _add_names(db: Connection, names: list[tuple[str, str]], *, in_glossary: bool) -> None:
    rows = ((concept, in_glossary, name, folded := fold(name), words_of(folded)) for concept, name in names)
    db.executemany("INSERT INTO names VALUES (NULL, ?, ?, ?, ?, ?)", rows)
