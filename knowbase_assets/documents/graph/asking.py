"""The stored graph, for the commands, the pages and other programs."""

import os
from pathlib import Path
from sqlite3 import Connection

from knowbase_assets.documents.graph.conflicts import Conflict
from knowbase_assets.documents.graph.index.chains import Step, shortest_chains
from knowbase_assets.documents.graph.index.concepts import Concept, concepts_meant, ids_named
from knowbase_assets.documents.graph.index.conflicts import all_conflicts
from knowbase_assets.documents.graph.index.database import ConceptIndex
from knowbase_assets.documents.graph.index.relations import statements_with
from knowbase_assets.documents.graph.index.sentences import search_for, sentences_found
from knowbase_assets.documents.graph.sentences import Sentence
from knowbase_assets.documents.store.tables import SemanticRelation
from knowbase_assets.project.errors import KnowbaseError
from knowbase_assets.project.folder import Project

NAMESAKES_SHOWN = 5


class Graph:
    """Each answer is of the project as it stands, with all runs, answers and corrections so far."""

    def __init__(self, project: Project) -> None:
        self._home, self.index = project.home, ConceptIndex(project)

    def relations(
        self, concept: str | None = None, type: str | None = None, class_: str | None = None
    ) -> list[SemanticRelation]:
        """A row for each place that states a relation. `class_` is that of its subject or its object."""
        concept, type, class_ = (each and _typed(each) for each in (concept, type, class_))
        return self.index.read(
            lambda db: statements_with(db, None if concept is None else ids_named(db, concept), type, class_)
        )

    def paths(self, a: str, b: str) -> list[Step]:
        """A row for each step of the shortest chains from `a` to `b`, which are names or ids of concepts."""
        return self.index.read(lambda db: shortest_chains(db, *_ends(db, a, b)))

    def search(self, text: str, limit: int | None = None) -> list[Sentence]:
        """The sentences and table rows, of all documents, that have all these words."""
        most = -1 if limit is None else max(limit, 0)
        return self.index.read(lambda db: sentences_found(db, search_for(db, text), offset=0, limit=most))

    def conflicts(self) -> list[Conflict]:
        """What one document states and another denies, and one-valued types that have several values."""
        settings = Project.open(self._home).settings
        return self.index.read(lambda db: all_conflicts(db, settings))


def open_graph(path: str | os.PathLike[str]) -> Graph:
    """Of the project in this folder."""
    return Graph(Project.open(Path(path).expanduser()))


def _ends(db: Connection, a: str, b: str) -> tuple[str, str]:
    start, goal = (_the_concept(db, _typed(name)) for name in (a, b))
    if start.id == goal.id:
        raise KnowbaseError(f"{a!r} and {b!r} name the same concept")
    return start.id, goal.id


def _the_concept(db: Connection, name: str) -> Concept:
    if not (found := concepts_meant(db, name)):
        raise KnowbaseError(f"no stored relation has a concept named {name!r}")
    if found[1:]:
        listed = ", ".join(
            f"{each.id} for {each.label} ({each.distinction or f'in {each.document_id}'})"
            for each in found[:NAMESAKES_SHOWN]
        )
        raise KnowbaseError(f"{name!r} names {len(found)} concepts; give an id instead, such as {listed}")
    return found[0]


def _typed(text: str) -> str:
    """A terminal in another encoding gives characters that SQLite refuses."""
    return text.encode(errors="replace").decode()
