"""Brings the index up to date with the store, redoing only what has changed."""

import json
from collections import Counter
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
from knowbase_assets.project.notes_index import INDEX_FILE
from knowbase_assets.project.store import Store
from knowbase_assets.quality.labels import ALL_DOCUMENTS, RELATION_LABELS


def update(db: Connection, project: Project) -> None:
    """In one transaction. Each version is taken before its file is read, so a change meanwhile is seen next time."""
    store = project.store
    with db:
        db.execute("BEGIN IMMEDIATE")
        has_changed = _has_changed(db, "store", _store_files(store))
        touched = _update_documents(db, Results(store)) if has_changed else set()
        _sum_up(db, touched)
        if _has_changed(db, "glossary", [project.concepts_file]):
            _update_glossary(db, project.concepts_file)


def watched_version(project: Project) -> str:
    """A quick hint that an update is due. A folder changes whenever a table's file is replaced."""
    store = project.store
    return _version([*_store_files(store), project.concepts_file])


def _store_files(store: Store) -> list[Path]:
    """The relations, what people have decided, and the bundles that tell which relations that concerns."""
    return [
        store.folder / SEMANTIC_RELATIONS.name,
        store.folder / SEMANTIC_RELATIONS.name / INDEX_FILE,  # grows with each write, however quick
        store.path(RELATION_LABELS, ALL_DOCUMENTS),
        store.path(CORRECTIONS, ALL_DOCUMENTS),
        store.folder / VALIDATED_BUNDLES.name,
    ]


def _version(paths: Iterable[Path]) -> str:
    versions = []
    for path in paths:
        with suppress(OSError):
            versions.append((path.name, file_version(path)))
    return str(versions)


def _has_changed(db: Connection, source: str, paths: Iterable[Path]) -> bool:
    current = (source, _version(paths))
    if db.execute("SELECT 1 FROM sources WHERE name = ? AND version = ?", current).fetchone():
        return False
    db.execute("REPLACE INTO sources VALUES (?, ?)", current)
    return True


def _update_documents(db: Connection, results: Results) -> set[str]:
    """Returns the ids of the concepts in the statements that came or went."""
    known = dict(db.execute("SELECT * FROM documents"))
    touched: set[str] = set()
    for key, version in results.versions().items():
        if known.pop(key, None) != version:
            touched |= _set_statements(db, key, results.statements(key))
            db.execute("REPLACE INTO documents VALUES (?, ?)", (key, version))
    for key in known:
        touched |= _set_statements(db, key, [])
        db.execute("DELETE FROM documents WHERE key = ?", (key,))
    return touched


def _set_statements(db: Connection, key: str, rows: list[SemanticRelation]) -> set[str]:
    """Leaves the unchanged ones alone, since summing up a concept with thousands of relations takes time."""
    query = "SELECT content, id FROM statements JOIN contents ON statement = id WHERE key = ?"
    stored = dict(db.execute(query, (key,)))
    wanted = {pack(row): row for row in rows}
    touched: set[str] = set()
    for number in (number for content, number in stored.items() if content not in wanted):
        touched.update(_concepts_in(db, number))
        db.execute("DELETE FROM roles WHERE statement = ?", (number,))
        db.execute("DELETE FROM contents WHERE statement = ?", (number,))
        db.execute("DELETE FROM statements WHERE id = ?", (number,))
    for content, row in wanted.items():
        if content not in stored:
            ids = (key, row.context_id, row.sentence_start, row.claim_id, row.relation_id)
            number = db.execute("INSERT INTO statements VALUES (NULL, ?, ?, ?, ?, ?, 1)", ids).lastrowid
            db.execute("INSERT INTO contents VALUES (?, ?)", (number, content))
            roles = list(_roles(number, row))
            db.executemany("INSERT OR IGNORE INTO roles VALUES (?, ?, ?, ?, 1, ?, ?, ?, ?, ?, ?)", roles)
            touched.update(str(role[0]) for role in roles)
    return touched


def _concepts_in(db: Connection, statement: int) -> list[str]:
    return [each for (each,) in db.execute("SELECT concept FROM roles WHERE statement = ?", (statement,))]


def _roles(number: int | None, row: SemanticRelation) -> Iterator[tuple[object, ...]]:
    subject, target = row.subject_concept_id, row.object_concept_id
    parts = [
        (subject, "subject", target, row.subject, row.subject_aliases, None),
        (target, "object", subject, row.object, row.object_aliases, row.object_value),
        *(
            (each.concept_id, "qualifier", subject, each.label, [each.text], each.value)
            for each in row.qualifiers
            if each.concept_id and each.label
        ),
    ]
    for concept, role, other, label, aliases, date in parts:
        naming = (label, json.dumps(aliases) if aliases else "[]", date is not None)
        yield concept, role, row.relation_id, number, row.relation_type, other, row.document_id, *naming


def _sum_up(db: Connection, concepts: set[str]) -> None:
    """A concept whose relations are all withdrawn stays, so that its address still answers."""
    for concept in sorted(concepts):
        db.execute("DELETE FROM concepts WHERE id = ?", (concept,))
        db.execute("DELETE FROM names WHERE concept = ? AND NOT in_glossary", (concept,))
        namings = db.execute(
            "SELECT label, aliases, count(*) FROM roles WHERE concept = ? GROUP BY 1, 2", (concept,)
        ).fetchall()
        if not namings:
            continue
        labels: Counter[str] = Counter()
        for label, _, count in namings:
            labels[label] += count
        label = labels.most_common(1)[0][0]
        db.execute(_SUM, {"concept": concept, "label": label, "folded": fold(label), "is_a": IS_A})
        aliases = {alias for _, listed, _ in namings for alias in json.loads(listed)}
        _add_names(db, concept, aliases.union(labels), in_glossary=False)


_SUM = """
INSERT INTO concepts
SELECT :concept, :label, :folded, count(DISTINCT relation), count(DISTINCT document_id), min(document_id),
    (SELECT other FROM roles WHERE concept = :concept AND role = 'subject' AND type = :is_a AND shown
     GROUP BY other ORDER BY count(*) DESC, other LIMIT 1),
    coalesce(max(is_date), 0)
FROM roles WHERE concept = :concept AND shown
"""


def _update_glossary(db: Connection, path: Path) -> None:
    db.execute("DELETE FROM names WHERE in_glossary")
    # A broken glossary is named on the home page, and must not take the other pages with it.
    with suppress(KnowbaseError):
        for label, aliases in read_concepts(path):
            _add_names(db, concept_id(label), filter(None, aliases), in_glossary=True)


def _add_names(db: Connection, concept: str, names: Iterable[str], *, in_glossary: bool) -> None:
    for name in names:
        folded = fold(name)
        rows = [(concept, in_glossary, name, word, folded) for word in words_of(folded)]
        db.executemany("INSERT OR IGNORE INTO names VALUES (?, ?, ?, ?, ?)", rows)
