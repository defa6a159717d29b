"""What a graph already holds that does not fit the schema that we write."""

from knowbase_assets.documents.neo4j.connection import Graph
from knowbase_assets.documents.neo4j.schema import RANGE_INDEXES, UNIQUE

EDGES = {
    "HAS_RELATION": ("CanonicalConcept", "SemanticRelation"),
    "RELATES_TO": ("SemanticRelation", "CanonicalConcept"),
    "PROMOTED_TO": ("EvidenceBundle", "SemanticRelation"),
}
# An edge of the same type can be mistaken for ours only if it has one of our labels at an end.
OTHER_EDGES = """
MATCH (a)-[:{type}]->(b)
WHERE NOT (a:{start} AND b:{end}) AND (a:{start}|{end} OR b:{start}|{end})
RETURN labels(a)[0] AS start, labels(b)[0] AS end LIMIT 1
"""
DUPLICATES = """
MATCH (n:{label}) WHERE n.{name} IS NOT NULL
WITH n.{name} AS id, count(*) AS nodes WHERE nodes > 1
RETURN id LIMIT 1
"""


def find_conflicts(graph: Graph) -> list[str]:
    """Each says what is there and how to mend it."""
    conflicts = [
        f"{name} edges lead from {row['start']} to {row['end']}, but Knowbase's from {start} to {end}, "
        "so queries would mix the two; rename yours, or use another database"
        for name, (start, end) in EDGES.items()
        for row in graph.read(OTHER_EDGES.format(type=name, start=start, end=end))
    ]
    indexes = {(row["label"], *row["properties"]): row for row in graph.read(RANGE_INDEXES)}
    for label, name in UNIQUE.values():
        index = indexes.get((label, name))
        if index is None:
            conflicts += [
                f"several {label} nodes have the {name} {row['id']!r}, which must be unique; merge them"
                for row in graph.read(DUPLICATES.format(label=label, name=name))
            ]
        elif not index["is_unique"]:
            conflicts.append(
                f"the index {index['name']} keeps {label}.{name} from being made unique; drop it"
            )
    return conflicts
