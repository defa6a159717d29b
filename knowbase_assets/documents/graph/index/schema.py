"""The index's tables, and the form in which they hold names and statements."""

import zlib
from typing import TypeVar

from pydantic import BaseModel

from knowbase_assets.documents.graph.folding import WORD
from knowbase_assets.documents.relations.statements.kinds.nouns import IS_A

RowT = TypeVar("RowT", bound=BaseModel)

SCHEMA = f"""
-- The version of each part of each document, of the corrections by fingerprint, and of each other thing
-- that the index was made from.
CREATE TABLE documents (part TEXT, key TEXT, version TEXT, PRIMARY KEY (part, key)) WITHOUT ROWID;
CREATE TABLE sources (name TEXT PRIMARY KEY, version TEXT);
-- Has a row while the file may hold text that was removed.
CREATE TABLE uncompacted (id INTEGER PRIMARY KEY);

CREATE TABLE statements (
    id INTEGER PRIMARY KEY, key TEXT, position INTEGER, relation TEXT, probability REAL,
    folded_type TEXT, subject_class TEXT, object_class TEXT, content BLOB
);
CREATE INDEX statements_in_order ON statements (key, position);
CREATE INDEX statements_by_relation ON statements (relation, key, position);

-- One row for each concept that takes part in a statement. `other` is the concept at the far end.
CREATE TABLE roles (
    concept TEXT, role TEXT, relation TEXT, statement INTEGER REFERENCES statements ON DELETE CASCADE,
    type TEXT, tense TEXT, probability REAL, other TEXT, document_id TEXT, label TEXT, names TEXT, is_date INTEGER,
    is_value INTEGER, other_is_value INTEGER,
    PRIMARY KEY (concept, role, relation, statement, names)
) WITHOUT ROWID;
CREATE INDEX roles_by_statement ON roles (statement);
CREATE INDEX roles_of_kinds ON roles (concept, other, tense) WHERE role = 'subject' AND type = '{IS_A}';

-- How often a document names a concept in one way, so that summing up a concept does not read all its roles.
CREATE TABLE namings (
    concept TEXT, names TEXT, document_id TEXT, is_date INTEGER, label TEXT, times INTEGER,
    PRIMARY KEY (concept, names, document_id, is_date)
) WITHOUT ROWID;

-- Summed up again whenever `stale` has it. `kind` is what it is most often said to be.
CREATE TABLE concepts (
    id TEXT PRIMARY KEY, label TEXT, folded TEXT, relations INTEGER, documents INTEGER, document_id TEXT,
    kind TEXT, is_date INTEGER
) WITHOUT ROWID;
CREATE INDEX concepts_by_label ON concepts (folded);
CREATE INDEX concepts_by_relations ON concepts (relations);
CREATE TABLE stale (concept TEXT PRIMARY KEY, gained INTEGER) WITHOUT ROWID;  -- in relations
CREATE TRIGGER role_added BEFORE INSERT ON roles BEGIN
    INSERT INTO stale VALUES (new.concept, NOT EXISTS (
        SELECT 1 FROM roles
        WHERE concept = new.concept AND role IN ('subject', 'object', 'qualifier') AND relation = new.relation
    )) ON CONFLICT DO UPDATE SET gained = gained + excluded.gained;
    INSERT INTO namings VALUES (new.concept, new.names, new.document_id, new.is_date, new.label, 1)
    ON CONFLICT DO UPDATE SET times = times + 1;
END;
CREATE TRIGGER role_gone AFTER DELETE ON roles BEGIN
    INSERT INTO stale VALUES (old.concept, -(NOT EXISTS (
        SELECT 1 FROM roles
        WHERE concept = old.concept AND role IN ('subject', 'object', 'qualifier') AND relation = old.relation
    ))) ON CONFLICT DO UPDATE SET gained = gained + excluded.gained;
    UPDATE namings SET times = times - 1
    WHERE (concept, names, document_id, is_date) = (old.concept, old.names, old.document_id, old.is_date);
    DELETE FROM namings
    WHERE (concept, names, document_id, is_date, times) = (old.concept, old.names, old.document_id, old.is_date, 0);
END;

-- `glossary_label` is set where the name is an alias in the glossary.
CREATE TABLE names (id INTEGER PRIMARY KEY, concept TEXT, glossary_label TEXT, name TEXT, folded TEXT, words TEXT);
CREATE INDEX names_by_concept ON names (concept);
CREATE VIRTUAL TABLE search USING fts5 (words, content = '', detail = none, columnsize = 0);
CREATE TRIGGER name_added AFTER INSERT ON names BEGIN INSERT INTO search (rowid, words) VALUES (new.id, new.words); END;
CREATE TRIGGER name_gone AFTER DELETE ON names BEGIN
    INSERT INTO search (search, rowid, words) VALUES ('delete', old.id, old.words);
END;

CREATE TABLE sentences (id INTEGER PRIMARY KEY, key TEXT, position INTEGER, kind TEXT, words TEXT, content BLOB);
CREATE INDEX sentences_in_order ON sentences (key, position);
CREATE VIRTUAL TABLE sentence_search USING fts5 (
    words, content = sentences, content_rowid = id, detail = none, columnsize = 0
);
CREATE TRIGGER sentence_gone AFTER DELETE ON sentences BEGIN
    INSERT INTO sentence_search (sentence_search, rowid, words) VALUES ('delete', old.id, old.words);
END;

-- Neither is in the graph. A denial has the id of the relation that it denies.
CREATE TABLE remarks (id INTEGER PRIMARY KEY, key TEXT, position INTEGER, concept TEXT, kind TEXT, content BLOB);
CREATE INDEX remarks_by_key ON remarks (key);
CREATE INDEX remarks_in_order ON remarks (concept, kind, key, position);
CREATE TABLE denials (id INTEGER PRIMARY KEY, key TEXT, position INTEGER, relation TEXT, content BLOB);
CREATE INDEX denials_by_key ON denials (key);
"""


def words_of(folded: str) -> str:
    """In hexadecimal, so that FTS5 neither cuts a word at a sign nor reads one as part of a query."""
    return " ".join(word.encode(errors="replace").hex() for word in WORD.findall(folded) or [folded or " "])


def as_beginnings(words: str) -> str:
    return words.replace(" ", "* ") + "*"


def pack(row: BaseModel) -> bytes:
    """Compressed for the checksum as much as for the size: SQLite does not notice a changed letter."""
    return zlib.compress(row.model_dump_json(exclude_defaults=True).encode(), 1)


def unpack(content: bytes, row_type: type[RowT]) -> RowT:
    return row_type.model_validate_json(zlib.decompress(content))
