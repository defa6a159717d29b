"""Which of the properties that we read the user's nodes have, and which mapping would fit the rest."""

import re
from dataclasses import dataclass

from knowbase_assets.documents.neo4j.connection import Cypher, Graph
from knowbase_assets.project.errors import KnowbaseError
from knowbase_assets.project.neo4j_settings import PropertyName

NEEDED: dict[str, list[PropertyName]] = {
    "ProtoConcept": ["tenant_id", "document_id", "context_id", "char_start", "char_end"],
    "CanonicalConcept": ["tenant_id", "canonical_id", "label"],
    "SectionContext": ["tenant_id", "context_id", "text"],
}
# A document can be found without these properties, though it gives no relation. The others are needed to find it.
CONTENT = {"char_start", "char_end", "text"}
OTHER_NAMES: dict[PropertyName, list[str]] = {
    "tenant_id": ["tenant"],
    "document_id": ["doc_id", "source_document_id", "source_doc_id"],
    "context_id": ["section_id"],
    "char_start": ["start_char", "start_offset", "start"],
    "char_end": ["end_char", "end_offset", "end"],
    "canonical_id": ["concept_id", "id"],
    "label": ["canonical_name", "name", "title"],
    "text": ["content", "full_text", "body"],
}
PROPERTIES = """
MATCH (n:{label}) WHERE NOT n:KnowbaseNode AND coalesce(n.@tenant_id, $tenant_id) = $tenant_id
UNWIND keys(n) AS name
RETURN collect(DISTINCT name) AS names
"""
TENANTS = Cypher("""
MATCH (n:ProtoConcept) WHERE NOT n:KnowbaseNode AND n.@tenant_id <> $tenant_id
RETURN DISTINCT n.@tenant_id AS tenant LIMIT 3
""")


@dataclass(frozen=True)
class Gap:
    """A property that none of the user's nodes with this label has."""

    label: str
    name: PropertyName
    sought: str
    fitting: str | None


def find_gaps(graph: Graph, tenant_id: str) -> list[Gap]:
    gaps = []
    for label, needed in NEEDED.items():
        [found] = graph.read(graph.mapped(Cypher(PROPERTIES.format(label=label))), tenant_id=tenant_id)
        if names := found["names"]:
            gaps += [
                Gap(label, name, graph.property_name(name), _fitting(name, names))
                for name in needed
                if graph.property_name(name) not in names
            ]
        elif label == "ProtoConcept":
            break  # without mentions the graph holds no documents
    return gaps


def other_tenants(graph: Graph, tenant_id: str) -> list[str]:
    """Up to three other tenants that the user's mentions belong to."""
    return [repr(row["tenant"]) for row in graph.read(graph.mapped(TENANTS), tenant_id=tenant_id)]


def describe_gaps(gaps: list[Gap]) -> str:
    missing = ", ".join(f"{gap.label}.{gap.sought}" for gap in gaps)
    mapping = ", ".join(dict.fromkeys(f'{gap.name} = "{gap.fitting or "YOUR_NAME"}"' for gap in gaps))
    return (
        f"no node of your graph has {missing}; add that, or under [neo4j] in knowbase.toml "
        f"set properties = {{ {mapping} }}, or read_documents = false"
    )


def require_readable(graph: Graph, tenant_id: str) -> None:
    """Raises if a property mapping is missing, as the graph would otherwise seem to have no documents."""
    if gaps := [gap for gap in find_gaps(graph, tenant_id) if gap.fitting or gap.name not in CONTENT]:
        raise KnowbaseError(f"Neo4j: {describe_gaps(gaps)}")


def _fitting(name: PropertyName, names: list[str]) -> str | None:
    spellings = {_letters(found): found for found in sorted(names)}
    guesses = (_letters(guess) for guess in (name, *OTHER_NAMES[name]))
    return next((spellings[guess] for guess in guesses if guess in spellings), None)


def _letters(name: str) -> str:
    return re.sub(r"[\W_]", "", name).lower()
