"""The index's tables, and the form in which they hold names and statements."""

import re
import unicodedata
import zlib

from knowbase_assets.documents.concept_ids import normalise
from knowbase_assets.documents.store.tables import SemanticRelation

SCHEMA = """
-- The version of each thing that the index was made from, other than documents.
CREATE TABLE sources (name TEXT PRIMARY KEY, version TEXT);
CREATE TABLE documents (key TEXT PRIMARY KEY, version TEXT);

CREATE TABLE statements (
    id INTEGER PRIMARY KEY, key TEXT, context TEXT, start INTEGER, claim TEXT, relation TEXT, shown INTEGER
);
CREATE INDEX statements_by_key ON statements (key, context, start);
CREATE INDEX statements_by_claim ON statements (claim);
CREATE INDEX statements_by_relation ON statements (relation);
CREATE INDEX statements_withdrawn ON statements (id) WHERE NOT shown;
CREATE TABLE contents (statement INTEGER PRIMARY KEY, content BLOB);

-- One row for each concept that takes part in a statement. `other` is the concept at the far end.
CREATE TABLE roles (
    concept TEXT, role TEXT, relation TEXT, statement INTEGER, shown INTEGER, type TEXT, other TEXT,
    document_id TEXT, label TEXT, aliases TEXT, is_date INTEGER,
    PRIMARY KEY (concept, role, relation, statement)
) WITHOUT ROWID;
CREATE INDEX roles_by_statement ON roles (statement);

-- Summed up from the roles. `kind` is what the concept is most often said to be.
CREATE TABLE concepts (
    id TEXT PRIMARY KEY, label TEXT, folded TEXT, relations INTEGER, documents INTEGER, document_id TEXT,
    kind TEXT, is_date INTEGER
) WITHOUT ROWID;
CREATE INDEX concepts_by_label ON concepts (folded);
CREATE INDEX concepts_by_relations ON concepts (relations);

-- One row for each word of each name.
CREATE TABLE names (
    concept TEXT, in_glossary INTEGER, name TEXT, word TEXT, folded TEXT,
    PRIMARY KEY (concept, in_glossary, name, word)
) WITHOUT ROWID;
CREATE INDEX names_by_word ON names (word, folded);
"""
WORD = re.compile(r"\w+[+#]*")  # C, C++ and C# are three words


def fold(name: str) -> str:
    """Without case, accents and hyphens, which people seldom type as a document has them."""
    letters = unicodedata.normalize("NFKD", normalise(name))
    return letters if letters.isascii() else "".join(c for c in letters if not unicodedata.combining(c))


def words_of(folded: str) -> list[str]:
    return list(dict.fromkeys(WORD.findall(folded))) or [folded]


def pack(statement: SemanticRelation) -> bytes:
    """Compressed for the checksum as much as for the size: SQLite does not notice a changed letter."""
    return zlib.compress(statement.model_dump_json(exclude_defaults=True).encode(), 1)


def unpack(content: bytes) -> SemanticRelation:
    return SemanticRelation.model_validate_json(zlib.decompress(content))
