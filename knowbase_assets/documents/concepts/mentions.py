"""Where a document names concepts: as given, by the glossary, or as found in its text."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING

from knowbase_assets.documents.concept_ids import concept_id
from knowbase_assets.documents.concepts.aliases import merge_names
from knowbase_assets.documents.concepts.categories import with_categories
from knowbase_assets.documents.concepts.discovery import discover
from knowbase_assets.documents.concepts.glossary import Glossary
from knowbase_assets.documents.concepts.marked import find_links
from knowbase_assets.documents.concepts.matches import Match, without_overlaps
from knowbase_assets.documents.languages.lexicon import Lexicon, lexicon_of
from knowbase_assets.documents.model import Document, Mention, Section

if TYPE_CHECKING:
    from spacy.language import Language


def find_mentions(
    document: Document,
    *,
    glossary: Glossary | None,
    load_pipeline: Callable[[], Language],
    adds_found: bool = False,
    with_category: bool = False,
) -> list[Mention]:
    """In the order of the sections. With `adds_found`, a glossary adds to the found concepts.

    The pipeline is loaded only to find concepts, or for `with_category`.
    """
    lexicon = lexicon_of(document.language)
    open_sections = [section for section in document.sections if section.given_mentions is None]
    finds = bool(open_sections) and (glossary is None or adds_found)
    found: list[list[Match]] = [[] for _ in open_sections]
    if finds:
        found = discover(open_sections, lexicon, load_pipeline(), title=document.subject_title)
    if glossary:
        with_links = adds_found or document.revision_id is not None
        found = [
            _longest([*_listed(section, glossary, lexicon, with_links=with_links), *matches])
            for section, matches in zip(open_sections, found, strict=True)
        ]
    remaining = iter(found)
    mentions: list[Mention] = []
    for section in document.sections:
        given = section.given_mentions
        mentions += _mentions(section, next(remaining)) if given is None else given
    texts = {section.context_id: section.text for section in document.sections}
    if mentions and (finds or with_category):
        mentions = with_categories(mentions, texts, lexicon, load_pipeline())
    return merge_names(mentions, texts, document.subject_title, lexicon) if finds else mentions


def _longest(matches: Sequence[Match]) -> list[Match]:
    """The longer match stays, and of two equally long ones the first."""
    return without_overlaps(sorted(matches, key=lambda match: match.start - match.end))


def _listed(section: Section, glossary: Glossary, lexicon: Lexicon, *, with_links: bool) -> list[Match]:
    matches = list(glossary.find(section.text, lexicon))
    if not with_links:
        return matches
    known, unknown = [], []
    for link in find_links(section, lexicon):
        if label := glossary.label_of(link.label):
            known.append(link._replace(label=label))
        else:
            unknown.append(link)
    return _longest([*known, *matches, *unknown])


def _mentions(section: Section, matches: Sequence[Match]) -> Iterator[Mention]:
    for match in matches:
        yield Mention(
            context_id=section.context_id,
            char_start=match.start,
            char_end=match.end,
            label=match.label,
            concept_id=concept_id(match.label),
            confidence=match.confidence,
            method=match.method,
        )
