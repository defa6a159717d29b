"""Knowbase: superseded wiki edits and evidence-backed relations, behind one precision gate.

The names below are the public Python interface. They load at first use, so that commands start quickly.
"""

from importlib import import_module
from typing import Any

_MODULES = {
    "BundleValidationResult": "documents.relations.model",
    "Conflict": "documents.graph.conflicts",
    "EvidenceBundle": "documents.relations.model",
    "EvidenceBundleResolver": "documents.neo4j.resolver",
    "EvidenceFragment": "documents.relations.model",
    "Graph": "documents.graph.asking",
    "KnowbaseError": "project.errors",
    "Neo4jResource": "defs.resources",
    "ProcessingResult": "documents.store.notes",
    "Project": "project.folder",
    "Qualifier": "documents.relations.model",
    "SemanticRelation": "documents.store.tables",
    "Sentence": "documents.graph.sentences",
    "Step": "documents.graph.index.chains",
    "build_definitions": "definitions",
    "extract": "documents.preview",
    "judge_edit": "wikis.backlog.judging",
    "open_graph": "documents.graph.asking",
    "process_pass35_evidence_bundles": "documents.neo4j.resolver",
}
__all__ = list(_MODULES)


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
