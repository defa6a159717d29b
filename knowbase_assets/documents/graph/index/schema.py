"""The index's tables, and the form in which they hold names and statements."""

import re
import unicodedata
import zlib

from knowbase_assets.documents.concept_ids import normalise
from knowbase_assets.documents.store.tables import SemanticRelation

SCHEMA = """
-- The version of each document, and of each other thing that the index was made from.
CREATE TABLE documents (key TEXT PRIMARY KEY, version TEXT);
CREATE TABLE sources (name TEXT PRIMARY KEY, version TEXT);

CREATE TABLE statements (
    id INTEGER PRIMARY KEY, key TEXT, position INTEGER, relation TEXT, probability REAL, content BLOB
);
CREATE INDEX statements_in_order ON statements (key, position);
CREATE INDEX statements_by_relation ON statements (relation, key, position);

-- One row for each concept that takes part in a statement. `other` is the concept at the far end.
CREATE TABLE roles (
    concept TEXT, role TEXT, relation TEXT, statement INTEGER REFERENCES statements ON DELETE CASCADE,
    type TEXT, tense TEXT, probability REAL, other TEXT, document_id TEXT, label TEXT, names TEXT, is_date INTEGER,
    PRIMARY KEY (concept, role, relation, statement, names)
) WITHOUT ROWID;
CREATE INDEX roles_by_statement ON roles (statement);

-- Summed up from the roles, again whenever `stale` has it. `kind` is what it is most often said to be.
CREATE TABLE concepts (
    id TEXT PRIMARY KEY, label TEXT, folded TEXT, relations INTEGER, documents INTEGER, document_id TEXT,
    kind TEXT, is_date INTEGER
) WITHOUT ROWID;
CREATE INDEX concepts_by_label ON concepts (folded);
CREATE INDEX concepts_by_relations ON concepts (relations);
CREATE TABLE stale (concept TEXT PRIMARY KEY) WITHOUT ROWID;
CREATE TRIGGER role_added AFTER INSERT ON roles BEGIN INSERT OR IGNORE INTO stale VALUES (new.concept); END;
CREATE TRIGGER role_gone AFTER DELETE ON roles BEGIN INSERT INTO stale VALUES (old.concept) ON CONFLICT DO NOTHING; END;

CREATE TABLE names (id INTEGER PRIMARY KEY, concept TEXT, in_glossary INTEGER, name TEXT, folded TEXT, words TEXT);
CREATE INDEX names_by_concept ON names (concept);
CREATE VIRTUAL TABLE search USING fts5 (words, content = '', detail = none, columnsize = 0);
CREATE TRIGGER name_added AFTER INSERT ON names BEGIN INSERT INTO search (rowid, words) VALUES (new.id, new.words); END;
CREATE TRIGGER name_gone AFTER DELETE ON names BEGIN
    INSERT INTO search (search, rowid, words) VALUES ('delete', old.id, old.words);
END;
"""
WORD = re.compile(r"\w+[+#]*")  # C, C++ and C# are three words


def fold(name: str) -> str:
    """Without case, accents and hyphens, which people seldom type as a document has them."""
    letters = unicodedata.normalize("NFKD", normalise(name))
    return letters if letters.isascii() else "".join(c for c in letters if not unicodedata.combining(c))


def words_of(folded: str) -> str:
    """In hexadecimal, so that FTS5 neither cuts a word at a sign nor reads one as part of a query."""
    return " ".join(word.encode(errors="replace").hex() for word in WORD.findall(folded) or [folded or " "])


def pack(statement: SemanticRelation) -> bytes:
    """Compressed for the checksum as much as for the size: SQLite does not notice a changed letter."""
    return zlib.compress(statement.model_dump_json(exclude_defaults=True).encode(), 1)


def unpack(content: bytes) -> SemanticRelation:
    return SemanticRelation.model_validate_json(zlib.decompress(content))
