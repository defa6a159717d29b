"""Where a document names concepts: as given, by the glossary, or as found in its text."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from knowbase_assets.documents.concepts import concept_id
from knowbase_assets.documents.glossary import Glossary
from knowbase_assets.documents.lexicon import lexicon_of
from knowbase_assets.documents.model import Document, Mention
from knowbase_assets.documents.names import NameFinder
from knowbase_assets.documents.naming import Naming, without_overlaps
from knowbase_assets.documents.tagging import tag

if TYPE_CHECKING:
    from spacy.language import Language


def find_mentions(
    document: Document, *, glossary: Glossary | None, load_pipeline: Callable[[], Language]
) -> list[Mention]:
    lexicon = lexicon_of(document.language)
    mentions = [m for s in document.sections for m in s.given_mentions or ()]
    sections = [s for s in document.sections if s.given_mentions is None]
    if not sections:
        return mentions
    if glossary:
        found = [list(glossary.find(s.text, lexicon)) for s in sections]
    else:
        words = tag([s.text for s in sections], load_pipeline(), lemmas=bool(lexicon.name_cases))
        finder = NameFinder(words, lexicon)
        found = [
            without_overlaps(
                [
                    *(Naming(k.char_start, k.char_end, k.target, "link") for k in s.links),
                    *finder.find(w, s.text),
                ]
            )
            for s, w in zip(sections, words, strict=True)
        ]
    return mentions + [
        Mention(
            context_id=s.context_id,
            char_start=n.start,
            char_end=n.end,
            label=n.label,
            concept_id=concept_id(n.label),
            confidence=n.confidence,
            method=n.method,
        )
        for s, namings in zip(sections, found, strict=True)
        for n in namings
    ]
