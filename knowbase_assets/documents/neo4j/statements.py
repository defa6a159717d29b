"""The Cypher that replaces documents, in the order in which a transaction runs it.

Only nodes with the label KnowbaseNode, and edges with `knowbase: true`, are ever changed or deleted.
Each match names its index: with the statistics of a graph that was empty a moment ago, the server would scan.
"""

from collections.abc import Sequence

from knowbase_assets.documents.neo4j.connection import Cypher

# Creating a unique key locks it until the transaction ends, so a tenant's writers take turns.
LOCK_TENANT = "CREATE (lock:KnowbaseNode {knowbase_key: $tenant_prefix}) DELETE lock"

FIND_COPIES = """
UNWIND $document_ids AS document_id
OPTIONAL MATCH (n:KnowbaseDocument) USING INDEX SEEK n:KnowbaseDocument(tenant_id, document_id)
WHERE n.tenant_id = $tenant_id AND n.document_id = document_id
RETURN document_id, collect(n.knowbase_key) AS taken,
       collect(CASE WHEN coalesce(n.project, '') = $project THEN n.knowbase_key END) AS own
"""

UNLINK_DOCUMENTS = """
UNWIND $document_prefixes AS document_prefix
MATCH (n:KnowbaseNode) USING INDEX SEEK n:KnowbaseNode(knowbase_key)
WHERE n.knowbase_key STARTS WITH document_prefix
OPTIONAL MATCH (n)-[edge:INSTANCE_OF|PROMOTED_TO|STATED_IN|QUALIFIED_BY {knowbase: true}]->(shared)
DELETE edge
RETURN collect(DISTINCT n.knowbase_key) AS parts,
       collect(DISTINCT CASE WHEN shared:SemanticRelation THEN shared.knowbase_key END) AS relations,
       collect(DISTINCT CASE WHEN shared:CanonicalConcept THEN shared.knowbase_key END) AS concepts
"""

# Uses the user's concept if there is one. Else creates ours, but only for a mention that we write.
FIND_CONCEPTS = Cypher("""
UNWIND $concepts AS concept
OPTIONAL MATCH (theirs:CanonicalConcept) USING INDEX SEEK theirs:CanonicalConcept(@tenant_id, @canonical_id)
WHERE theirs.@tenant_id = $tenant_id AND theirs.@canonical_id IN concept.forms AND NOT theirs:KnowbaseNode
WITH concept, min(elementId(theirs)) AS their_element
FOREACH (_ IN CASE WHEN their_element IS NULL AND concept.mentioned THEN [1] ELSE [] END |
  MERGE (ours:KnowbaseNode {knowbase_key: concept.key})
  ON CREATE SET ours:CanonicalConcept, ours.tenant_id = $tenant_id, ours.canonical_id = concept.id
)
WITH concept, their_element
OPTIONAL MATCH (ours:KnowbaseNode {knowbase_key: concept.key}) USING INDEX SEEK ours:KnowbaseNode(knowbase_key)
RETURN collect([concept.id, coalesce(their_element, elementId(ours))]) AS elements
""")

_MERGE_ROWS = """
UNWIND $rows AS row
MERGE (n:KnowbaseNode {knowbase_key: row.key})
REMOVE n:KnowbaseWithdrawn
SET n.tenant_id = $tenant_id
"""
WRITE_DOCUMENTS = _MERGE_ROWS + "SET n:KnowbaseDocument, n += row.properties, n.project = $project"
WRITE_SECTIONS = _MERGE_ROWS + "SET n:SectionContext, n += row.properties"
WRITE_MENTIONS = (
    _MERGE_ROWS
    + """
SET n:ProtoConcept, n += row.properties
WITH n, row
MATCH (concept) WHERE elementId(concept) = $concepts[row.concept_id]
CREATE (n)-[:INSTANCE_OF {knowbase: true}]->(concept)
"""
)

UNLINK_RELATIONS = """
UNWIND $keys AS key
MATCH (n:KnowbaseNode {knowbase_key: key})-[edge:HAS_RELATION|RELATES_TO {knowbase: true}]-(concept)
USING INDEX SEEK n:KnowbaseNode(knowbase_key)
DELETE edge
RETURN collect(DISTINCT concept.knowbase_key) AS concepts
"""

WRITE_RELATIONS = (
    _MERGE_ROWS
    + """
SET n:SemanticRelation, n.relation_id = row.relation_id, n.relation_type = row.relation_type,
    n.created_at = coalesce(n.created_at, datetime())
WITH n, row
MATCH (subject) WHERE elementId(subject) = $concepts[row.subject_id]
MATCH (object) WHERE elementId(object) = $concepts[row.object_id]
CREATE (subject)-[:HAS_RELATION {knowbase: true}]->(n)-[:RELATES_TO {knowbase: true}]->(object)
"""
)

FIND_TWINS = """
UNWIND $bundles AS bundle
MATCH (other:EvidenceBundle {bundle_id: bundle[0]}) USING INDEX SEEK other:EvidenceBundle(bundle_id)
WHERE other.knowbase_key <> bundle[1]
RETURN bundle[1] AS key
"""

# The id comes before the label: a withdrawn bundle may have one that its twin holds by now.
WRITE_BUNDLES = (
    _MERGE_ROWS
    + """
SET n += row.properties, n:EvidenceBundle, n.created_at = coalesce(n.created_at, datetime(row.created_at))
WITH n, row
OPTIONAL MATCH (section:KnowbaseNode {knowbase_key: row.section_key})
USING INDEX SEEK section:KnowbaseNode(knowbase_key)
FOREACH (_ IN CASE WHEN section:SectionContext THEN [1] ELSE [] END |
  CREATE (n)-[:STATED_IN {knowbase: true}]->(section)
)
WITH n, row WHERE row.relation IS NOT NULL
MATCH (relation:KnowbaseNode {knowbase_key: row.relation.key})
USING INDEX SEEK relation:KnowbaseNode(knowbase_key)
CREATE (n)-[:PROMOTED_TO {knowbase: true}]->(relation)
WITH n, row UNWIND row.qualifiers AS qualifier
MATCH (concept) WHERE elementId(concept) = $concepts[qualifier.concept_id]
CREATE (n)-[:QUALIFIED_BY {knowbase: true, role: qualifier.role}]->(concept)
"""
)

LINK_USERS_SECTIONS = Cypher("""
UNWIND $rows AS row
MATCH (n:KnowbaseNode {knowbase_key: row.key}) USING INDEX SEEK n:KnowbaseNode(knowbase_key)
MATCH (section:SectionContext) USING INDEX SEEK section:SectionContext(@tenant_id, @context_id)
WHERE section.@tenant_id = $tenant_id AND section.@context_id IN row.context_forms AND NOT section:KnowbaseNode
  AND coalesce(section.@document_id, n.document_id) IN row.document_forms
CREATE (n)-[:STATED_IN {knowbase: true}]->(section)
""")

_WITH_BEST_SUPPORT = """
UNWIND $keys AS key
MATCH (n:KnowbaseNode {knowbase_key: key}) USING INDEX SEEK n:KnowbaseNode(knowbase_key)
WITH key, n, COLLECT {
  MATCH (support:KnowbaseNode) USING INDEX SEEK support:KnowbaseNode(knowbase_rank)
  WHERE support.knowbase_rank STARTS WITH key + '\\u001f'
  RETURN support ORDER BY support.knowbase_rank LIMIT 1
} AS best
UNWIND best AS support
"""
UPDATE_RELATIONS = (
    _WITH_BEST_SUPPORT
    + """
SET n.confidence = support.confidence, n.probability = support.probability, n.source_bundle_id = support.bundle_id,
    n.corrected_by_person = support.corrected_by_person, n.tense = support.tense, n.gate = support.gate
RETURN collect(key) AS supported
"""
)
UPDATE_CONCEPTS = (
    _WITH_BEST_SUPPORT
    + """
SET n.label = support.label, n.value = support.value, n.aliases = COLLECT {
  MATCH (mention:KnowbaseNode) USING INDEX SEEK mention:KnowbaseNode(knowbase_alias)
  WHERE mention.knowbase_alias STARTS WITH key + '\\u001f' AND mention.definition <> support.label
  RETURN DISTINCT mention.definition AS alias ORDER BY alias
}
"""
)

# `knowbase_labels` lists the labels that we gave. One that the user gave first is not among them, and so stays.
FIND_CHANGED_CLASSES = """
UNWIND $keys AS key
MATCH (n:KnowbaseNode {knowbase_key: key}) USING INDEX SEEK n:KnowbaseNode(knowbase_key)
WITH key, n, coalesce(n.knowbase_labels, []) AS ours, COLLECT {
  MATCH (mention:KnowbaseNode) USING INDEX SEEK mention:KnowbaseNode(knowbase_class)
  WHERE mention.knowbase_class STARTS WITH key + '\\u001f'
  RETURN DISTINCT substring(mention.knowbase_class, size(key) + 1) AS name ORDER BY name
} AS classes
WITH key, n, ours, [name IN classes WHERE name IN ours OR NOT name IN labels(n)] AS wanted
WHERE wanted <> ours OR any(name IN wanted WHERE NOT name IN labels(n))
RETURN key, wanted, [name IN ours WHERE NOT name IN wanted] AS gone
"""


def set_classes(gone: Sequence[str], wanted: Sequence[str]) -> str:
    """Before 5.26 a label cannot be a parameter. A backslash is left no chance to spell a backtick."""

    def changed(verb: str, names: Sequence[str]) -> str:
        quoted = (name.replace("\\", "/").replace("`", "``") for name in names)
        return "".join(f"{verb} n:`{name}`\n" for name in quoted)

    return f"""
UNWIND $keys AS key
MATCH (n:KnowbaseNode {{knowbase_key: key}}) USING INDEX SEEK n:KnowbaseNode(knowbase_key)
{changed("REMOVE", gone)}{changed("SET", wanted)}SET n.knowbase_labels = $wanted
"""


# A bundle that goes leaves its id to a twin, whose relation then names it by that.
HAND_OVER_IDS = """
UNWIND $keys AS key
MATCH (n:KnowbaseNode:EvidenceBundle {knowbase_key: key}) USING INDEX SEEK n:KnowbaseNode(knowbase_key)
MATCH (twin:KnowbaseNode:EvidenceBundle) USING INDEX SEEK twin:EvidenceBundle(bundle_id)
WHERE twin.bundle_id STARTS WITH n.bundle_id + '-'
WITH n, head(collect(twin)) AS twin
REMOVE n:EvidenceBundle
SET twin.bundle_id = n.bundle_id
WITH twin MATCH (twin)-[:PROMOTED_TO {knowbase: true}]->(relation)
RETURN collect(relation.knowbase_key) AS relations
"""

# Takes the labels off, so that queries no longer find the node. It is deleted unless the user has an edge to it.
# Those that stay lose their text, even if an earlier release withdrew them. The key tells which properties are ours.
WITHDRAW = """
UNWIND $keys AS key
MATCH (n:KnowbaseNode {knowbase_key: key}) USING INDEX SEEK n:KnowbaseNode(knowbase_key)
REMOVE n:KnowbaseDocument:SectionContext:ProtoConcept:EvidenceBundle:SemanticRelation
REMOVE n.knowbase_rank, n.knowbase_alias, n.knowbase_class
SET n:KnowbaseWithdrawn
WITH count(*) AS withdrawn
MATCH (n:KnowbaseWithdrawn:KnowbaseNode) USING SCAN n:KnowbaseWithdrawn
WHERE n.tenant_id = $tenant_id AND EXISTS { (n)--() }
WITH n, split(n.knowbase_key, '/') AS parts
SET n += CASE coalesce(left(parts[3], 1), parts[1])
  WHEN 's' THEN {text: null, path: null}
  WHEN 'm' THEN {label: null, definition: null, value: null}
  WHEN 'b' THEN {
    sentence: null, subject_label: null, relation_type_candidate: null, object_label: null, object_value: null,
    fragments: null, qualifiers: null, times: null, antecedent: null, table_head: null
  }
  WHEN 'relation' THEN {relation_type: null}
  ELSE {} END
"""

DELETE_WITHDRAWN = """
MATCH (n:KnowbaseWithdrawn:KnowbaseNode) USING SCAN n:KnowbaseWithdrawn
WHERE n.tenant_id = $tenant_id AND NOT EXISTS { (n)--() }
DELETE n
"""

DELETE_UNUSED_CONCEPTS = """
UNWIND $keys AS key
MATCH (n:KnowbaseNode {knowbase_key: key}) USING INDEX SEEK n:KnowbaseNode(knowbase_key)
WHERE NOT EXISTS { (n)--() }
DELETE n
"""
