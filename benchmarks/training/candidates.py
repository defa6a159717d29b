"""The claims to learn from: those of the corpus, and those of the model-written sentences in `written/`.

Real text has too few hedges, retractions, hidden conditions and plain short sentences, and no given mentions.
"""

import hashlib
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from benchmarks.corpus import documents_in, unpack
from benchmarks.verdicts import key_of, text_of
from knowbase_assets.documents.extraction import Extraction, Extractor
from knowbase_assets.documents.gate.reference import as_labelled, marked_section, reference_examples
from knowbase_assets.documents.model import Document, Section
from knowbase_assets.documents.relations.model import EvidenceBundle
from knowbase_assets.documents.scoring.claims import Claim, claim_of
from knowbase_assets.project.folder import Project
from knowbase_assets.project.settings import LANGUAGES, Settings

WRITTEN = "written"


class Candidate(NamedTuple):
    bundle: EvidenceBundle
    claim: Claim
    text: str  # of its document
    is_for_levels: bool  # and so not for training


def find_candidates(data: Path) -> dict[str, Candidate]:
    """By key. With some that a rule holds: they are never scored, but teach as much."""
    found: dict[str, Candidate] = {}
    with tempfile.TemporaryDirectory() as home:
        extractor = Extractor(Project(Path(home), Settings()))
        for document, is_for_levels in (*_written(), *_of_corpus(data)):
            sections, text = {section.context_id: section for section in document.sections}, text_of(document)
            for bundle in Extraction(extractor, document).unscored:
                is_held = bundle.hold_reason in ("UNSURE_MENTION", "LEFTOVER_WORDS", "UNCLEAR_ROLES")
                if (bundle.is_promotable or is_held) and bundle.kind != "table":
                    candidate = Candidate(bundle, claim_of(bundle, sections), text, is_for_levels)
                    found.setdefault(key_of(bundle.model_dump()), candidate)
    return found


def plain_claims() -> Iterator[tuple[Claim, bool]]:
    """With whether each is true. Real text has hardly any, so they are the reference sets', never trained on."""
    extractor = Extractor(Project(Path(), Settings()))
    for language in LANGUAGES:
        for example in reference_examples(language):
            section = marked_section("0", example.marked)
            document = Document(document_id="reference", language=language, sections=[section])
            for bundle in Extraction(extractor, document).unscored:
                if bundle.is_promotable and (claim := claim_of(bundle, {"0": section})).is_plain:
                    yield claim, as_labelled(bundle) in example.relations


def _of_corpus(data: Path) -> Iterator[tuple[Document, bool]]:
    """Levels rest on `choose` and a fifth of `further`, translations together. Finnish has no other fair text."""
    for part in ("learn", "choose", "further"):
        with tempfile.TemporaryDirectory() as folder:
            for document in documents_in(unpack(data, part, Path(folder))):
                language, _, name = document.document_id.partition("-")
                is_drawn = language == "fi" or hashlib.sha256(name.encode()).digest()[1] % 5 == 0
                yield document, part == "choose" or (part == "further" and is_drawn)


def _written() -> Iterator[tuple[Document, bool]]:
    """Each sentence twice: with its mentions given, and as plain text."""
    for file in sorted(Path(__file__).with_name(WRITTEN).glob("*.txt")):
        for line in file.read_text(encoding="utf-8").splitlines():
            marked = marked_section(WRITTEN, line)
            for section in (marked, Section(context_id=WRITTEN, text=marked.text)):
                yield Document(document_id=WRITTEN, language=file.stem, sections=[section]), False
