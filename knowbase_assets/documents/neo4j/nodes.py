"""The nodes that stand for a document, as query parameters.

Each node that we make has the label KnowbaseNode and a `knowbase_key`, which begins with its tenant's prefix.
The keys of a document's nodes begin with the document's prefix, so that one index finds them all.
Projects that have the same document id each have a copy, with a prefix of its own.

Documents share concepts and relations. Each mention or bundle that supports one has a `knowbase_rank`: the
shared node's key, then a sort order. The first in that index gives the concept its label or the relation
its source, whatever the order of writing and however many others there are.
Likewise, a document's first mention under each other name has a `knowbase_alias`: the concept's key, then that name.
Its first mention of a concept with a class has a `knowbase_class`, made in the same way.
"""

import re
from dataclasses import dataclass

from pydantic import TypeAdapter

from knowbase_assets.documents.concept_ids import normalise
from knowbase_assets.documents.model import Mention, Section
from knowbase_assets.documents.neo4j.connection import Row
from knowbase_assets.documents.neo4j.mentions import PHRASE, mentions_to_write
from knowbase_assets.documents.neo4j.snapshot import DocumentSnapshot
from knowbase_assets.documents.relations.model import EvidenceBundle, EvidenceFragment, Qualifier
from knowbase_assets.project.exports import printable
from knowbase_assets.project.identifiers import content_id

RANKED_CHARACTERS = 200  # an index entry holds about 8 kB
INTEGER = re.compile(r"0|-?[1-9][0-9]{0,18}")
OWN_LABELS = re.compile(
    r"Knowbase\w+|SectionContext|(?:Proto|Canonical)Concept|EvidenceBundle|SemanticRelation"
)
FRAGMENTS = TypeAdapter(list[EvidenceFragment])
QUALIFIERS = TypeAdapter(list[Qualifier])
BUNDLE_PROPERTIES = {
    "bundle_id",
    "subject_concept_id",
    "object_concept_id",
    "relation_type_candidate",
    "typing_confidence",
    "confidence",
    "probability",
    "gate",
    "validation_status",
    "rejection_reason",
    "hold_reason",
    "sentence",
    "sentence_start",
    "kind",
    "tense",
    "subject_label",
    "object_label",
    "object_value",
}


def tenant_prefix(tenant_id: str) -> str:
    return content_id(tenant_id)[:12]


def document_prefix(tenant_id: str, document_id: str, project: str | None = None) -> str:
    """Also the key of the KnowbaseDocument node. With `project`, of its copy where another has the first."""
    copy = "" if project is None else content_id(project)[:12]
    return f"{tenant_prefix(tenant_id)}/document/{content_id(document_id)}{copy}/"


def concept_prefix(tenant_id: str) -> str:
    """A concept's key is this, then its id."""
    return f"{tenant_prefix(tenant_id)}/concept/"


def stored_forms(identifier: str) -> list[str | int]:
    """Ids are text to us, but a user's graph may hold them as integers."""
    if INTEGER.fullmatch(identifier) and abs(int(identifier)) < 2**63:
        return [identifier, int(identifier)]
    return [identifier]


@dataclass
class DocumentNodes:
    """Each row has the node's `key` and its `properties`."""

    snapshot: DocumentSnapshot
    document: Row
    sections: list[Row]
    mentions: list[Row]
    bundles: list[Row]

    @property
    def keys(self) -> list[str]:
        return [row["key"] for row in (self.document, *self.sections, *self.mentions, *self.bundles)]


def document_nodes(tenant_id: str, snapshot: DocumentSnapshot, prefix: str = "") -> DocumentNodes:
    """Without a `prefix`, of the first copy."""
    document = snapshot.document
    key = prefix or document_prefix(tenant_id, document.document_id)
    properties = {"language": document.language, "digest": snapshot.digest, "from_graph": snapshot.from_graph}
    nodes = DocumentNodes(
        snapshot,
        {"key": key, "properties": properties},
        [] if snapshot.from_graph else [_section(key, section) for section in document.sections],
        _mentions(key, concept_prefix(tenant_id), snapshot),
        [_bundle(key, tenant_id, bundle) for bundle in snapshot.bundles],
    )
    for row in (nodes.document, *nodes.sections, *nodes.mentions, *nodes.bundles):
        row["properties"]["document_id"] = document.document_id
    nodes.document["properties"]["node_count"] = len(set(nodes.keys))
    return nodes


def as_twin(bundle: Row) -> Row:
    """For a bundle whose id another copy of the document holds. Its own gets an ending, and ranks after that."""
    ending, given = f"-{content_id(bundle['key'])[:6]}", bundle["properties"]
    longer = {name: given[name] and given[name] + ending for name in ("bundle_id", "knowbase_rank")}
    return bundle | {"properties": given | longer}


def _section_key(document_prefix: str, context_id: str) -> str:
    return f"{document_prefix}s{context_id}"


def _section(document_prefix: str, section: Section) -> Row:
    return {
        "key": _section_key(document_prefix, section.context_id),
        "properties": section.model_dump(include={"context_id", "text", "path", "first_page"}),
    }


def _mentions(document_prefix: str, concept_prefix: str, snapshot: DocumentSnapshot) -> list[Row]:
    sections = {section.context_id: section for section in snapshot.document.sections}
    dates = {each.object_concept_id: each.object_value for each in snapshot.bundles if each.object_value}
    classes = _classes(concept_prefix, snapshot.bundles)
    rows: dict[str, Row] = {}
    aliases: set[str | None] = set()
    for mention in mentions_to_write(snapshot):
        row = _mention(document_prefix, concept_prefix, mention, sections[mention.context_id])
        alias = _alias(concept_prefix, mention, row["properties"]["definition"])
        row["properties"]["knowbase_alias"] = None if alias in aliases else alias
        row["properties"]["value"] = dates.get(mention.concept_id)
        row["properties"]["knowbase_class"] = classes.pop(mention.concept_id, None)
        aliases.add(alias)
        rows.setdefault(row["key"], row)
    return list(rows.values())


def _classes(concept_prefix: str, bundles: list[EvidenceBundle]) -> dict[str, str]:
    """A class that is named as one of our labels would make a concept pass for another kind of node."""
    return {
        concept: f"{concept_prefix}{concept}\x1f{printable(name)[:RANKED_CHARACTERS]}"
        for each in bundles
        for concept, name in (
            (each.subject_concept_id, each.subject_class),
            (each.object_concept_id, each.object_class),
        )
        if name and each.validation_status != "REJECTED" and not OWN_LABELS.fullmatch(name)
    }


def _alias(concept_prefix: str, mention: Mention, written: str | None) -> str | None:
    """A phrase's place may hold more or fewer words than its name, so it gives no alias."""
    if not written or written == mention.label or mention.method == PHRASE:
        return None
    is_other = len(written) < RANKED_CHARACTERS and normalise(written) != normalise(mention.label)
    return f"{concept_prefix}{mention.concept_id}\x1f{written}" if is_other else None


def _mention(document_prefix: str, concept_prefix: str, mention: Mention, section: Section) -> Row:
    start, end, label = mention.char_start, mention.char_end, mention.label
    order = label if len(label) < RANKED_CHARACTERS else label[:RANKED_CHARACTERS] + content_id(label)
    return {
        "key": f"{document_prefix}m{start}:{end}:{mention.context_id}\x1f{mention.concept_id}",
        "concept_id": mention.concept_id,
        "properties": {
            "context_id": mention.context_id,
            "char_start": start,
            "char_end": end,
            "label": label,
            "definition": None if start is None or end is None else section.text[start:end],
            "extract_confidence": mention.confidence,
            "extraction_method": mention.method,
            "knowbase_rank": f"{concept_prefix}{mention.concept_id}\x1f{order}",
        },
    }


def _bundle(document_prefix: str, tenant_id: str, bundle: EvidenceBundle) -> Row:
    fragments = [bundle.evidence_subject, *bundle.evidence_predicate, bundle.evidence_object]
    if bundle.evidence_link:
        fragments.append(bundle.evidence_link)
    relation = _relation(tenant_id, bundle) if bundle.validation_status == "PROMOTED" else None
    named = dict.fromkeys((each.role, each.concept_id) for each in bundle.qualifiers if each.concept_id)
    qualifiers = [{"role": role, "concept_id": concept_id} for role, concept_id in named] if relation else []
    # A relation is marked as a person's only if no bundle supports it without a correction.
    order = f"{2 * bool(bundle.corrected_by_person) + 1 - (bundle.probability or 0):.12f}"
    return {
        "key": f"{document_prefix}b{bundle.bundle_id}",
        "created_at": bundle.created_at or None,
        "relation": relation,
        "section_key": _section_key(document_prefix, bundle.evidence_subject.source_context_id),
        "qualifiers": qualifiers,
        "properties": {
            **bundle.model_dump(include=BUNDLE_PROPERTIES),
            "context_id": bundle.evidence_subject.source_context_id,
            # A property cannot hold maps.
            "fragments": FRAGMENTS.dump_json(fragments).decode(),
            "qualifiers": QUALIFIERS.dump_json(bundle.qualifiers).decode(),
            "times": [each.value for each in bundle.qualifiers if each.role == "time" and each.value],
            "table_head": bundle.table_head or None,
            "antecedent": bundle.evidence_link and bundle.evidence_link.text,
            "corrected_by_person": bundle.corrected_by_person or None,
            "knowbase_edges": 1 + len(qualifiers),
            "knowbase_rank": relation and f"{relation['key']}\x1f{order}{bundle.bundle_id}",
        },
    }


def _relation(tenant_id: str, bundle: EvidenceBundle) -> Row:
    relation_id = bundle.relation_id
    return {
        "key": f"{tenant_prefix(tenant_id)}/relation/{relation_id}",
        "relation_id": relation_id,
        "relation_type": bundle.relation_type_candidate,
        "subject_id": bundle.subject_concept_id,
        "object_id": bundle.object_concept_id,
    }
