"""The addresses of the served pages."""

from urllib.parse import quote, urlencode

from knowbase_assets.project.gate_names import gate_option


def address(*path: str, **query: object) -> str:
    """Quotes each part, and leaves out the parameters that are None."""
    parameters = urlencode({name: value for name, value in query.items() if value is not None})
    return "/" + "/".join(quote(part, safe="") for part in path) + (f"?{parameters}" if parameters else "")


def concept_address(concept_id: str) -> str:
    return address("concepts", concept_id)


def audit_address(gate: str, *path: str, **query: object) -> str:
    return address("audit", *path, **{gate_option(gate): gate}, **query)


def sentence_address(key: str, context_id: str, start: int) -> str:
    """Any offset within the sentence or the cell chooses it."""
    return address("documents", key, sentence=f"{context_id}:{start}")
