"""Relations, in the form that the documents' report shows."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

from knowbase_assets.documents.graph.promotion import GATE_CLOSED, relation_of
from knowbase_assets.documents.graph.results import Results, stored_relations
from knowbase_assets.documents.relations.claims import describe_qualifiers
from knowbase_assets.documents.store.tables import SEMANTIC_RELATIONS, SemanticRelation
from knowbase_assets.project.folder import Project
from knowbase_assets.project.store import Store
from knowbase_assets.reports.titles import DocumentTitles

MOST_STATEMENTS = 50_000
STATEMENT_FIELDS = {"section", "page", "revision_id", "confidence", "kind", "link"}

Piece = tuple[str, str]  # words, and their role in the relation or ""


def relation_table(project: Project) -> dict[str, Any]:
    """Each relation with its statements, the most stated first. Held ones are entries of their own."""
    titles = DocumentTitles(project)
    statements = chain(
        ((row, False) for row in stored_relations(project.store)),
        ((row, True) for row in _held_relations(project.store)),
    )
    concepts: dict[str, tuple[int, str]] = {}
    aliases: defaultdict[str, set[str]] = defaultdict(set)
    relations: dict[tuple[str, bool], dict[str, Any]] = {}

    def concept_number(concept_id: str, label: str) -> int:
        return concepts.setdefault(concept_id, (len(concepts), label))[0]

    for row, held in islice(statements, MOST_STATEMENTS):
        aliases[row.subject_concept_id].update(row.subject_aliases)
        aliases[row.object_concept_id].update(row.object_aliases)
        entry = {
            "subject": concept_number(row.subject_concept_id, row.subject),
            "type": row.relation_type,
            "object": concept_number(row.object_concept_id, row.object),
            "held": held,
            "statements": [],
        }
        relations.setdefault((row.relation_id, held), entry)["statements"].append(
            {
                "pieces": marked_sentence(row),
                "document": titles.of(row.document_id),
                "qualifiers": describe_qualifiers(row.qualifiers),
                **row.model_dump(include=STATEMENT_FIELDS, exclude_none=True, exclude_defaults=True),
            }
        )
    return {
        "concepts": [label for _, label in concepts.values()],
        "concept_ids": list(concepts),
        "aliases": [sorted(aliases[concept_id]) for concept_id in concepts],
        "relations": sorted(relations.values(), key=lambda entry: -len(entry["statements"])),
        "cut_at": MOST_STATEMENTS if next(statements, None) else None,
    }


def marked_sentence(row: SemanticRelation) -> list[Piece]:
    """Cut here, since a browser counts the characters of a text in another way."""
    pieces, position = [], 0
    for mark in row.marks:
        start, end = max(position, mark.start), max(position, mark.end)
        pieces += [(row.sentence[position:start], ""), (row.sentence[start:end], mark.role)]
        position = end
    return [piece for piece in [*pieces, (row.sentence[position:], "")] if piece[0]]


def _held_relations(store: Store) -> Iterator[SemanticRelation]:
    results = Results(store)
    for key, notes in SEMANTIC_RELATIONS.all_notes(store).items():
        for bundle in results.bundles(key) if notes.held or notes.overruled else []:
            if bundle.hold_reason == GATE_CLOSED:
                yield relation_of(bundle)
