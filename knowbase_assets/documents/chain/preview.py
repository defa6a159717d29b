"""What the rules would promote from some files, with nothing stored and no gate asked."""

import logging
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from knowbase_assets.documents.chain.extraction import Extractor
from knowbase_assets.documents.chain.listings import counted
from knowbase_assets.documents.chain.notes import ProcessingResult
from knowbase_assets.documents.chain.promotion import with_final_status
from knowbase_assets.documents.formats.reading import documents_in
from knowbase_assets.documents.model import Document
from knowbase_assets.documents.relations.model import EvidenceBundle
from knowbase_assets.project.errors import KnowbaseError
from knowbase_assets.project.files import printable_path

logger = logging.getLogger(__name__)


class Preview:
    def __init__(self, extractor: Extractor, *, language: str | None) -> None:
        self._extractor = extractor
        self._language = language or extractor.project.settings.documents.language
        self.failures: list[str] = []

    def bundles(self, paths: Iterable[Path]) -> Iterator[list[EvidenceBundle]]:
        """Each document's. One that cannot be read is added to `failures`, and the others go on."""
        self._extractor.check_glossary()
        for path in paths:
            try:
                listed = documents_in(path, document_id=printable_path(path), language=self._language)
            except KnowbaseError as error:
                self.failures.append(str(error))
                continue
            for each in listed:
                try:
                    yield self._bundles(each.read())
                except KnowbaseError as error:
                    self.failures.append(str(error))

    def _bundles(self, document: Document) -> list[EvidenceBundle]:
        extraction = self._extractor.extract(document)
        bundles = with_final_status(extraction.bundles)
        ProcessingResult.of(document.document_id, len(extraction.pairs), bundles).log()
        abstained = Counter(extraction.pairing.counts)
        del abstained["pairs_across_sentences"]
        if abstained.total():
            logger.warning("%s: abstained on %s", document.document_id, counted(abstained))
        return bundles
