"""From format 1. Each file is written again with today's columns and notes, and spare copies move to folders.

Content hashes stay, so the tables still belong together and Neo4j still equals them.
"""

import json
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import pyarrow as pa
import pyarrow.parquet as pq
from pydantic import ValidationError

from knowbase_assets.documents.concept_ids import concept_id
from knowbase_assets.documents.gate.answers import follow_answers
from knowbase_assets.documents.graph.corrections.following import follow_corrections
from knowbase_assets.documents.graph.corrections.table import CORRECTIONS, Correction
from knowbase_assets.documents.graph.explaining.reasons import known_reasons
from knowbase_assets.documents.model import Document
from knowbase_assets.documents.neo4j.ownership import UNNAMED_DIGESTS
from knowbase_assets.documents.places.document import place_in_sentence
from knowbase_assets.documents.places.fingerprints import fingerprint, fingerprints_of
from knowbase_assets.documents.places.follower import Follower
from knowbase_assets.documents.relations.model import GATE_CLOSED, EvidenceBundle
from knowbase_assets.documents.store.failures import FAILURES
from knowbase_assets.documents.store.notes import promotable_of
from knowbase_assets.documents.store.sources import document_key
from knowbase_assets.documents.store.tables import (
    CHAIN,
    MENTIONS,
    SECTION_PAIRS,
    SECTIONS,
    SEMANTIC_RELATIONS,
    VALIDATED_BUNDLES,
    DocumentTable,
)
from knowbase_assets.facts.table import FACT_CHANGES
from knowbase_assets.migrations.format_1_audits import (
    bare_answers,
    delete_copies,
    keep_gates_closed,
    keep_withdrawn,
)
from knowbase_assets.project.files import read_bytes, write_bytes
from knowbase_assets.project.settings import GateSettings, RelationSettings
from knowbase_assets.project.store import (
    CHECKSUM_MARK,
    COPY,
    NOTES_KEY,
    PREVIOUS,
    Store,
    Table,
    encode,
    is_sound,
    spare_of,
)
from knowbase_assets.quality.labels import EDIT_LABELS, EXPORTED_CLAIMS, RELATION_LABELS, RelationLabel
from knowbase_assets.quality.places import Claim, ClaimPlace, Name
from knowbase_assets.wikis.notes import Retrieval
from knowbase_assets.wikis.tables import PENDING_REVISIONS, TABLES

Record = dict[str, Any]
DOCUMENT_NAMES = {"stamp": "inputs_hash", "digest": "content_hash", "source_digest": "source_hash"}
WIKI_NAMES = {"digest": "edits_hash", "edits": "edits_hash"}


def migrate(store: Store, gate: GateSettings) -> None:
    # Each table's changes may read the tables before it.
    documents = (*CHAIN, FAILURES, CORRECTIONS, EXPORTED_CLAIMS, RELATION_LABELS)
    for table in (*TABLES, FACT_CHANGES, EDIT_LABELS, *documents):
        folder = store.folder / table.name
        for ending, kind in ((".copy", COPY), (".previous", PREVIOUS)):
            for path in folder.glob(f"*.parquet{ending}"):
                (folder / kind).mkdir(exist_ok=True)
                path.replace(spare_of(path.with_suffix(""), kind))
        for path in folder.glob("*.parquet.lock"):
            path.unlink()
        if table is RELATION_LABELS:
            keep_gates_closed(store, gate)
        for path in sorted(folder.rglob("*.parquet")):
            _rewrite(store, table, path)
    keep_withdrawn(store)
    delete_copies(store)
    # They show which of Neo4j's documents are this project's, also after a run has changed or deleted some.
    digests = {each.document_id: each.content_hash for each in SEMANTIC_RELATIONS.all_notes(store).values()}
    write_bytes(store.folder.parent / UNNAMED_DIGESTS, json.dumps(digests).encode())


def _rewrite(store: Store, table: Table[Any], path: Path) -> None:
    """A damaged file stays as it is, for a run to make again or to restore from its copy."""
    content = read_bytes(path)
    try:
        file = pq.ParquetFile(pa.BufferReader(content))
        rows, notes = file.read(use_threads=False).to_pylist(), json.loads(file.metadata.metadata[NOTES_KEY])
    except (OSError, ValueError, LookupError, TypeError, NotImplementedError):
        if is_sound(path):
            raise
        return
    if CHECKSUM_MARK in content and not is_sound(path):  # the earliest files have no checksum
        return
    names = DOCUMENT_NAMES if isinstance(table, DocumentTable) else WIKI_NAMES
    notes = {names.get(name, name): value for name, value in notes.items()}
    with suppress(ValidationError):  # format 1 could not read it either
        if change := CHANGES.get(table.name):
            change(store, unquote(path.stem), rows, notes)
        rows = [table.row.model_validate(row).model_dump() for row in rows]
        write_bytes(path, encode(pa.Table.from_pylist(rows, table.schema), notes), synced=table.irreplaceable)


def _name_the_kinds(_store: Store, _key: str, _rows: list[Record], notes: Record) -> None:
    is_safe = notes.pop("verbs_only", True)
    notes["allowed"] = notes.get("allowed") or RelationSettings().allowed(from_graph=is_safe)


def _complete_bundles(store: Store, key: str, rows: list[Record], notes: Record) -> None:
    """A score does the work of each doubt that is gone, but there is none until the next run."""
    decided = store.notes(SEMANTIC_RELATIONS, key)
    held = {*decided.get("held", ()), *decided.get("overruled", ())}
    for row in rows:
        if row["bundle_id"] in held:
            row["hold_reason"] = GATE_CLOSED
        if row.get("hold_reason") and row["hold_reason"] not in known_reasons():
            row["hold_reason"] = "UNSCORED"
    document = Document(document_id=key, language="", sections=store.rows(SECTIONS, key))
    bundles = [EvidenceBundle.model_validate(row) for row in rows]
    notes["hold_reasons"] = Counter(each.hold_reason for each in bundles if each.hold_reason)
    notes["promotable"] = promotable_of(bundles)
    notes["fingerprints"] = fingerprints_of(document, store.rows(MENTIONS, key), bundles)


def _name_the_hash(_store: Store, _key: str, rows: list[Record], _notes: Record) -> None:
    for row in rows:
        row.setdefault("inputs_hash", row.get("stamp"))


def _complete_labels(store: Store, key: str, rows: list[Record], notes: Record) -> None:
    """The earliest hold two ids alone, and get the rest from the documents before a run can change those."""
    for row, claim in bare_answers(store, rows):
        row.update(claim or {})
    for row in rows:
        row.setdefault("was_first_format_no", not row["correct"])
    _place_answers(store, key, rows, notes)


def _place_answers(store: Store, _key: str, rows: list[Record], _notes: Record) -> None:
    """Now, while the stored bundles are still those that people saw."""
    labels = [RelationLabel.model_validate({"correct": True} | row) for row in rows]
    unplaced = [each for each in labels if not each.places]
    own = _places_of(store, [(each.document_id, each.claim_id) for each in unplaced])
    for each in unplaced:
        if place := own.get((each.document_id, each.claim_id)):
            each.places = [place]
        elif each.statement:
            claim = _claim(each.claim_id, each.relation_id, *_parts_of(each.statement, each.sentence))
            each.places = [place_in_sentence(each.document_id, each.sentence, claim)]
    for row, label in zip(rows, follow_answers(Follower(store), labels, are_new=True), strict=True):
        row["places"] = label.places


def _place_corrections(store: Store, _key: str, rows: list[Record], _notes: Record) -> None:
    corrections = [Correction.model_validate(row) for row in rows]
    for each in corrections:
        each.name_id = each.name and concept_id(each.name)
    unplaced = [each for each in corrections if not (each.places or each.name_places)]
    own = _places_of(store, [(each.document_id, claim) for each in unplaced for claim in each.claim_ids])
    for each in (each for each in unplaced if each.claim_ids):
        ends = [each.subject_id, each.object_id]
        stored = filter(None, (own.get((each.document_id, claim)) for claim in each.claim_ids))
        # An acceptance had stopped holding if its words named other concepts.
        each.places = [
            place
            for place in stored
            if each.action == "withdraw" or [name.concept_id for name in place.seen.names[:2]] == ends
        ]
        if not each.places:
            claim = _claim(each.claim_ids[0], "", each.subject, each.relation_type, each.object, ends)
            each.places = [place_in_sentence(each.document_id, each.sentence, claim)]
    new = {each.correction_id for each in unplaced}
    rows[:] = (each.model_dump() for each in follow_corrections(Follower(store), corrections, new=new))


def _places_of(store: Store, sought: list[tuple[str, str]]) -> dict[tuple[str, str], ClaimPlace]:
    """By document id and claim id. A claim that its document no longer makes is looked for in the others."""
    follower = Follower(store)
    keys = follower.keys_with({fingerprint(claim) for _, claim in sought})
    by_key: defaultdict[str, defaultdict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for document_id, claim in sought:
        if having := keys[fingerprint(claim)]:
            key = document_key(document_id)
            by_key[key if key in having else having[0]][claim].append(document_id)
    return {
        (document_id, bundle.claim_id): document.place_of(bundle)
        for document, claims in follower.documents(by_key.items())
        for bundle in sorted(document.bundles, key=lambda each: each.is_promotable)
        if bundle.validation_status != "REJECTED"
        for document_id in claims.get(bundle.claim_id, ())
    }


def _parts_of(statement: str, sentence: str) -> tuple[str, str, str]:
    """Of "Norvik AB OWN Halden". Unlike the capitals in a name, the type's are not in the sentence."""
    words = statement.split(" ")
    inner = range(1, len(words) - 1)
    at = max(inner, key=lambda number: (words[number].isupper(), words[number] not in sentence), default=0)
    return " ".join(words[:at]), words[at], " ".join(words[at + 1 :])


def _claim(
    claim_id: str, relation_id: str, subject: str, relation_type: str, target: str, ids: Sequence[str] = ()
) -> Claim:
    """All that format 1 kept of one that no stored document makes. Its qualifiers are not known."""
    labels = subject, target
    return Claim(
        claim_id=claim_id,
        relation_id=relation_id,
        relation_type=relation_type,
        names=[
            Name(concept_id=each, label=label, written=label)
            for each, label in zip(ids or map(concept_id, labels), labels, strict=True)
        ],
        description=f"{subject} {relation_type} {target}",
    )


def _write_the_time_alike(_store: Store, _key: str, _rows: list[Record], notes: Record) -> None:
    """As the record of a failed attempt has it, which is compared with it as text."""
    notes["read_at"] = Retrieval.model_validate(notes).model_dump(mode="json")["read_at"]


CHANGES: dict[str, Callable[[Store, str, list[Record], Record], None]] = {
    PENDING_REVISIONS.name: _write_the_time_alike,
    SECTION_PAIRS.name: _name_the_kinds,
    VALIDATED_BUNDLES.name: _complete_bundles,
    FAILURES.name: _name_the_hash,
    CORRECTIONS.name: _place_corrections,
    EXPORTED_CLAIMS.name: _place_answers,
    RELATION_LABELS.name: _complete_labels,
}
