"""The reference sets: model-labelled sentences that show whether a pipeline is broken.

Each language has a table of sentences with their mentions in square brackets. Beside each stand its
true relations, as "1 ACQUIRE 2" between the first and second mention, or else why it has none.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from knowbase_assets.documents.extraction import Extraction, Extractor
from knowbase_assets.documents.languages.lexicon import language_file
from knowbase_assets.documents.model import Document, Mention, Section
from knowbase_assets.documents.relations.model import EvidenceBundle
from knowbase_assets.documents.scoring.cache import CachedScorer
from knowbase_assets.documents.scoring.weights import scorer_folder
from knowbase_assets.project.folder import Project
from knowbase_assets.project.settings import Settings

if TYPE_CHECKING:
    from spacy.language import Language

_MARKED = re.compile(r"\[([^\]]+)\]")


@dataclass(frozen=True)
class Example:
    marked: str
    expected: str  # relations split by semicolons, a rejection reason, or NONE

    @property
    def relations(self) -> list[str]:
        return self.expected.split("; ") if self.expected[0].isdecimal() else []


def reference_outcomes(language: str, parser: Language, named_weights: Path | None = None) -> list[bool]:
    """For each relation that the rules would promote, whether it is labelled true."""
    examples = reference_examples(language)
    found = bundles_of_marked([example.marked for example in examples], language, parser, named_weights)
    return [
        as_labelled(bundle) in example.relations
        for example, bundles in zip(examples, found, strict=True)
        for bundle in bundles
        if bundle.is_promotable
    ]


def reference_examples(language: str) -> list[Example]:
    _header, *rows = language_file(language, "reference.tsv").splitlines()
    return [Example(*row.replace(r"\n", "\n").split("\t")) for row in rows]


def bundles_of_marked(
    texts: Sequence[str], language: str, parser: Language, named_weights: Path | None = None
) -> list[list[EvidenceBundle]]:
    """The bundles of each text."""
    sections = [marked_section(str(number), text) for number, text in enumerate(texts)]
    document = Document(document_id="reference", language=language, sections=sections)
    # The labels hold under the default settings, whatever the project's are.
    extractor = Extractor(Project(Path(), Settings()), nlp=parser)
    extractor.glossary = None  # the working folder may have one
    # The sentences are the same in every project, so one scores them for all.
    extractor.scorer = CachedScorer(named_weights, scorer_folder() / "reference.sqlite")
    extraction = Extraction(extractor, document)
    found: list[list[EvidenceBundle]] = [[] for _ in texts]
    for bundle in extraction.bundles:
        found[int(bundle.evidence_subject.source_context_id)].append(bundle)
    return found


def marked_section(context_id: str, marked: str) -> Section:
    """What stands in square brackets is a given mention."""
    mentions = [
        Mention(
            context_id=context_id,
            char_start=match.start() - 2 * before,
            char_end=match.end() - 2 * before - 2,
            label=match.group(1),
            concept_id=f"{context_id}:{before + 1}",
            method="given",
        )
        for before, match in enumerate(_MARKED.finditer(marked))
    ]
    return Section(context_id=context_id, text=_MARKED.sub(r"\1", marked), given_mentions=mentions)


def as_labelled(bundle: EvidenceBundle) -> str:
    """An end that is no marked mention, such as a date, stands as its label."""
    subject, other = (
        concept.partition(":")[2] or label
        for concept, label in (
            (bundle.subject_concept_id, bundle.subject_label),
            (bundle.object_concept_id, bundle.object_label),
        )
    )
    return f"{subject} {bundle.relation_type_candidate} {other}"
