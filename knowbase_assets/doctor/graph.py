"""Neo4j, and the pre-flight checks of a user's own graph."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from knowbase_assets.doctor.diagnosis import Diagnosis, Finding, examine
from knowbase_assets.documents.model import Document
from knowbase_assets.documents.neo4j.conflicts import find_conflicts
from knowbase_assets.documents.neo4j.connection import Graph, connect
from knowbase_assets.documents.neo4j.reader import sample_documents
from knowbase_assets.documents.neo4j.survey import CONTENT, Gap, describe_gaps, find_gaps, other_tenants
from knowbase_assets.documents.relations.parsing.pairs import anchor_mentions
from knowbase_assets.project.errors import KnowbaseError
from knowbase_assets.project.folder import Project

SCHEMA, NAMES, TEXT, SPANS = "Neo4j schema", "Property names", "Section text", "Character spans"
VERSION = "CALL dbms.components() YIELD versions, edition RETURN versions[0] + ' ' + edition AS version"


def check_graph(project: Project) -> Iterator[Finding]:
    try:
        with connect(project.settings.neo4j) as graph:
            if graph is None:
                yield Finding("Neo4j", "skipped", "NEO4J_URI is not set, so only the embedded store is used")
            else:
                yield Finding("Neo4j", "ok", f"{graph.read(VERSION)[0]['version']} answers")
                yield from _check_contents(project, graph)
                return
    except KnowbaseError as error:
        yield Finding("Neo4j", "failed", str(error))
    yield from (Finding(name, "skipped", "needs Neo4j") for name in (SCHEMA, NAMES, TEXT, SPANS))


def _check_contents(project: Project, graph: Graph) -> Iterator[Finding]:
    theirs = UsersGraph(graph, project.settings.tenant, project.settings.documents.language)
    yield examine(SCHEMA, theirs.schema)
    for name, check in ((NAMES, theirs.names), (TEXT, theirs.text), (SPANS, theirs.spans)):
        if graph.settings.read_documents:
            yield examine(name, check)
        else:
            yield Finding(name, "skipped", "read_documents is false")


@dataclass
class UsersGraph:
    graph: Graph
    tenant_id: str
    language: str | None

    def schema(self) -> Diagnosis:
        if conflicts := find_conflicts(self.graph):
            return "failed", "; ".join(conflicts)
        return "ok", "nothing conflicts with HAS_RELATION, RELATES_TO, PROMOTED_TO or the constraints"

    def names(self) -> Diagnosis:
        if self._lacks_ids():
            return "failed", describe_gaps(self._gaps)
        if any(self._sample):
            return "ok", "your nodes have the ids and labels that are read"
        if others := other_tenants(self.graph, self.tenant_id):
            found = f"your graph has documents of {', '.join(others)}, but none of {self.tenant_id!r}"
            return "warning", f"{found}; to read them, set tenant in knowbase.toml"
        return "skipped", "the graph holds no documents of your own"

    def text(self) -> Diagnosis:
        if gaps := [gap for gap in self._gaps if gap.name == "text"]:
            return "failed", describe_gaps(gaps)
        documents, causes = self._sample
        if causes:
            count = f"{len(causes)} of {len(documents) + len(causes)} sampled documents cannot be read"
            return "failed", f"{count}; mend their nodes, starting with {causes[0]}"
        if not documents:
            return "skipped", "no documents of your own were found"
        return "ok", f"every section has its text; documents sampled: {len(documents)}"

    def spans(self) -> Diagnosis:
        if gaps := [gap for gap in self._gaps if gap.name in ("char_start", "char_end")]:
            return "failed", describe_gaps(gaps)
        faults: Counter[str] = Counter()
        total = 0
        for document in self._sample[0]:
            mentions = [mention for section in document.sections for mention in section.given_mentions or []]
            anchor_mentions(document, mentions, faults)
            total += len(mentions)
        if not total:
            return "skipped", "no mentions of your own were found"
        absent, wrong = faults["mentions_without_offsets"], faults["mentions_with_wrong_offsets"]
        if not absent + wrong:
            return "ok", f"all {total} sampled mentions are where their offsets say"
        return "failed" if 2 * (absent + wrong) >= total else "warning", (
            f"of {total} sampled mentions, {absent} lack offsets and {wrong} are not where theirs say, and "
            "give no relation; char_start and char_end must count characters in the section's own text"
        )

    def _lacks_ids(self) -> bool:
        return any(gap.name not in CONTENT for gap in self._gaps)

    @cached_property
    def _gaps(self) -> list[Gap]:
        return find_gaps(self.graph, self.tenant_id)

    @cached_property
    def _sample(self) -> tuple[list[Document], list[str]]:
        """The documents that can be read, and why each other cannot."""
        documents, causes = [], []
        if not self._lacks_ids():
            for found in sample_documents(self.graph, self.tenant_id, language=self.language):
                try:
                    documents.append(found.read())
                except KnowbaseError as error:
                    causes.append(str(error))
        return documents, causes
