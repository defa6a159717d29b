"""Pass 3.5: relations for one document of a user's graph, called from their own pipeline.

It takes the settings, audits and corrections of the project folder, if there is one, and writes to Neo4j alone.
"""

from __future__ import annotations

import logging
from dataclasses import replace
from typing import TYPE_CHECKING

from knowbase_assets.documents.extraction import Extractor
from knowbase_assets.documents.gate.relation_gate import relation_gate
from knowbase_assets.documents.graph.promotion import Promoter
from knowbase_assets.documents.model import Document
from knowbase_assets.documents.neo4j.connection import Graph, connect
from knowbase_assets.documents.neo4j.digests import STANDALONE, written_documents
from knowbase_assets.documents.neo4j.ownership import claim_documents, project_name, unnamed_digests
from knowbase_assets.documents.neo4j.reader import GraphDocument, read_graph_document
from knowbase_assets.documents.neo4j.snapshot import DocumentSnapshot
from knowbase_assets.documents.neo4j.writer import remove_documents, write_documents
from knowbase_assets.documents.places.document import PlacedDocument
from knowbase_assets.documents.relations.model import GATE_CLOSED
from knowbase_assets.documents.store.notes import ProcessingResult
from knowbase_assets.project.errors import KnowbaseError
from knowbase_assets.project.folder import SETTINGS_FILE, Project
from knowbase_assets.project.neo4j_settings import Neo4jAccess

if TYPE_CHECKING:
    from neo4j import Driver
    from spacy.language import Language

logger = logging.getLogger(__name__)

SHORT_TEXT = 300  # characters


class EvidenceBundleResolver:
    """`neo4j_client` takes the place of NEO4J_URI, and `nlp_model` that of its language's pipeline."""

    def __init__(self, neo4j_client: Driver | None = None, nlp_model: Language | None = None) -> None:
        if nlp_model is not None and not nlp_model.has_pipe("parser"):
            raise KnowbaseError("nlp_model: has no parser; pass one such as en_core_web_md, or none")
        self._driver = neo4j_client
        self._nlp = nlp_model

    def process_document(self, document_id: str, tenant_id: str) -> ProcessingResult:
        """Replaces the document's bundles and relations; withdraws them if the graph no longer has it."""
        project = Project.open_or_defaults()
        if self._driver:
            graph = Graph(self._driver, project.settings.neo4j, Neo4jAccess().database)
            return self._process(project, graph, str(document_id), tenant_id)
        with connect(project.settings.neo4j) as connected:
            if connected is None:
                raise KnowbaseError("NEO4J_URI is not set; set it, or pass a neo4j.Driver as neo4j_client")
            return self._process(project, connected, str(document_id), tenant_id)

    def _process(self, project: Project, graph: Graph, document_id: str, tenant_id: str) -> ProcessingResult:
        found = read_graph_document(
            graph, tenant_id, document_id, language=project.settings.documents.language
        )
        if (project.home / SETTINGS_FILE).exists():
            graph.project = project_name(project)
            digests = STANDALONE, unnamed_digests(project).get(document_id)
            claim_documents(graph, tenant_id, [(document_id, each) for each in digests])
        elif len(copies := written_documents(graph, tenant_id, document_id)) == 1:
            [graph.project] = copies  # outside a project, it serves the only one that has the document
        if not written_documents(graph, tenant_id, document_id).get(graph.project, True):
            raise KnowbaseError(f"{document_id}: came from a file or a wiki, so `knowbase run` processes it")
        if found:
            result = self._resolve(project, graph, found, tenant_id)
        else:
            logger.warning("%s: tenant %r has no ProtoConcept of such a document", document_id, tenant_id)
            remove_documents(graph, tenant_id, [document_id])
            result = ProcessingResult.of(document_id, 0, [])
        result.log()
        return result

    def _resolve(
        self, project: Project, graph: Graph, found: GraphDocument, tenant_id: str
    ) -> ProcessingResult:
        document = self._read(found)
        for_tenant = replace(project, settings=project.settings.model_copy(update={"tenant": tenant_id}))
        extraction = Extractor(for_tenant, nlp=self._nlp).extract(document, from_graph=True)
        # The audits were made under the project's own tenant.
        placed = PlacedDocument(document, extraction.mentions, extraction.bundles, source_hash="")
        extractor = Extractor(project, nlp=self._nlp)
        decisions = Promoter(extractor, unstored=placed).decisions
        if tenant_id != project.settings.tenant:
            decisions = replace(decisions, corrector=decisions.corrector.for_another_tenant())
        bundles = decisions.final_status(extraction.bundles)
        for name in sorted({bundle.gate_name for bundle in bundles if bundle.hold_reason == GATE_CLOSED}):
            gate = relation_gate(extractor, name)
            logger.warning("%s %s", gate, gate.advice)
        snapshot = DocumentSnapshot(document, extraction.mentions, bundles, STANDALONE, from_graph=True)
        write_documents(graph, tenant_id, [snapshot])
        return ProcessingResult.of(document.document_id, len(extraction.pairs), bundles)

    def _read(self, found: GraphDocument) -> Document:
        """The caller's pipeline names the language of a text that is too short to tell."""
        try:
            return found.read()
        except KnowbaseError:
            if self._nlp is None or found.size > SHORT_TEXT:
                raise
            return replace(found, language=self._nlp.lang).read()


def process_pass35_evidence_bundles(document_id: str, tenant_id: str) -> ProcessingResult:
    """As `EvidenceBundleResolver.process_document`, on the database that the environment names."""
    return EvidenceBundleResolver().process_document(document_id, tenant_id)
