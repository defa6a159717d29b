"""What the rules would promote from some files, with nothing stored and no gate asked."""

import logging
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from tempfile import TemporaryDirectory

from knowbase_assets.documents.extraction import Extractor
from knowbase_assets.documents.formats.coverage import Coverage
from knowbase_assets.documents.formats.reading import documents_in, read_documents
from knowbase_assets.documents.graph.explaining.cells import explain_cells
from knowbase_assets.documents.graph.explaining.explanations import ExplainedSentence, Explainer
from knowbase_assets.documents.graph.exports.listings import counted
from knowbase_assets.documents.graph.status import Decisions
from knowbase_assets.documents.model import Document, Mention
from knowbase_assets.documents.relations.model import EvidenceBundle
from knowbase_assets.documents.scoring.weights import ScorerUnavailableError
from knowbase_assets.documents.store.notes import ProcessingResult
from knowbase_assets.project.errors import KnowbaseError
from knowbase_assets.project.files import printable_path
from knowbase_assets.project.folder import Project

logger = logging.getLogger(__name__)

TEXT_ID = "text"


def extract(
    path: str | PathLike[str] | None = None, *, text: str | None = None, language: str | None = None
) -> list[EvidenceBundle]:
    """The bundles of a file or of plain text, as `knowbase extract` gives them. Nothing is stored.

    In a project folder, its settings and glossary apply. Raises `KnowbaseError` for what cannot be read.
    """
    preview = Preview(Extractor(Project.open_or_defaults()), language=language)
    if path is not None and text is None:
        bundles = [bundle for found in preview.documents([Path(path)]) for bundle in found.bundles]
        if preview.failures:
            raise KnowbaseError("; ".join(preview.failures))
        return bundles
    if text is not None and path is None:
        return preview.bundles_of_text(text)
    raise TypeError("extract() takes either a path or text=")


@dataclass(frozen=True)
class PreviewedDocument:
    document: Document
    mentions: list[Mention]
    bundles: list[EvidenceBundle]
    explainer: Explainer

    def sentences(self) -> Iterator[ExplainedSentence]:
        """And the cells of its tables, other than headers and subjects."""
        mentions: defaultdict[str, list[Mention]] = defaultdict(list)
        bundles: defaultdict[str, list[EvidenceBundle]] = defaultdict(list)
        for mention in self.mentions:
            mentions[mention.context_id].append(mention)
        for bundle in self.bundles:
            bundles[bundle.evidence_subject.source_context_id].append(bundle)
        for each in self.document.sections:
            if each.table:
                cells = explain_cells(each, bundles[each.context_id], range(len(each.text)))
                yield from (cell for cell in cells if cell.bundles or not (cell.names or cell.is_header))
            else:
                yield from self.explainer.sentences(each, mentions[each.context_id], bundles[each.context_id])


class Preview:
    def __init__(self, extractor: Extractor, *, language: str | None) -> None:
        self._extractor = extractor
        self._language = language or extractor.project.settings.documents.language
        self.failures: list[str] = []

    def documents(self, paths: Iterable[Path]) -> Iterator[PreviewedDocument]:
        """One that cannot be read is added to `failures`, and the others go on."""
        self._extractor.check_glossary()
        for path in paths:
            try:
                listed = documents_in(path, document_id=printable_path(path), language=self._language)
            except KnowbaseError as error:
                self.failures.append(str(error))
                continue
            for each in listed:
                try:
                    yield self._preview(each.read())
                except ScorerUnavailableError:
                    raise
                except KnowbaseError as error:
                    self.failures.append(str(error))

    def bundles_of_text(self, text: str) -> list[EvidenceBundle]:
        """Read as a .txt file is. The readers take files, so it is one for a moment."""
        with TemporaryDirectory() as folder:
            path = Path(folder, f"{TEXT_ID}.txt")
            path.write_bytes(text.encode(errors="replace"))
            try:
                [document] = read_documents(path, document_id=TEXT_ID, language=self._language)
            except KnowbaseError as error:
                raise KnowbaseError(str(error).replace(str(path), TEXT_ID)) from None
        return self._preview(document).bundles

    def _preview(self, document: Document) -> PreviewedDocument:
        if (coverage := Coverage.of(document)).needs_warning:
            logger.warning("%s: %s", document.document_id, coverage.describe())
        extraction = self._extractor.extract(document)
        bundles = Decisions().final_status(extraction.bundles)
        ProcessingResult.of(document.document_id, len(extraction.pairs), bundles).log()
        abstained = Counter(extraction.pairing.counts)
        del abstained["pairs_across_sentences"]
        if abstained.total():
            logger.warning("%s: abstained on %s", document.document_id, counted(abstained))
        explainer = Explainer(document.language, extraction.allowed, self._extractor.is_glossary_only)
        return PreviewedDocument(document, extraction.mentions, bundles, explainer)
