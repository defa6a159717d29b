"""Finding concepts without a glossary: links, abbreviations, names and terms, and how they give way."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from knowbase_assets.documents.concepts.abbreviations import find_definitions
from knowbase_assets.documents.concepts.links import find_links
from knowbase_assets.documents.concepts.names import find_names
from knowbase_assets.documents.concepts.naming import Naming, without_overlaps
from knowbase_assets.documents.concepts.tagging import tag
from knowbase_assets.documents.concepts.terms import find_terms
from knowbase_assets.documents.concepts.usage import Usage
from knowbase_assets.documents.languages.lexicon import Lexicon
from knowbase_assets.documents.model import Section

if TYPE_CHECKING:
    from spacy.language import Language


def discover(sections: Sequence[Section], lexicon: Lexicon, pipeline: Language) -> list[list[Naming]]:
    """The namings of each section."""
    tagged = tag([section.text for section in sections], pipeline, lemmas=lexicon.inflects_names)
    usage = Usage(tagged, lexicon)
    short_forms: list[tuple[str, Naming]] = []
    found = []
    for section, words, terms in zip(sections, tagged, find_terms(tagged, usage), strict=True):
        links = list(find_links(section, lexicon))
        definitions = list(find_definitions(section.text))
        names = list(find_names(words, section.text, usage))
        marked = without_overlaps([*links, *(naming for _, naming in definitions)])
        short_forms += [*definitions, *((section.text[link.start : link.end], link) for link in links)]
        found.append(without_overlaps([*_whole(marked, names), *names, *terms]))
    meanings = _meanings(short_forms)
    return [[_resolved(naming, meanings) for naming in namings] for namings in found]


def _whole(marked: Sequence[Naming], names: Sequence[Naming]) -> Iterator[Naming]:
    """Without those that only begin a longer name, as the link in "[[Apollo]] 11"."""
    ends = {name.start: name.end for name in names}
    marked_ends = {naming.end for naming in marked}
    for naming in marked:
        name_end = ends.get(naming.start, naming.end)
        if name_end <= naming.end or name_end in marked_ends:
            yield naming


def _meanings(short_forms: Iterable[tuple[str, Naming]]) -> dict[str, Naming]:
    """What each short form stands for, where the document gives it a single meaning."""
    claims: dict[str, dict[str, Naming]] = defaultdict(dict)
    for short_form, naming in short_forms:
        claims[short_form].setdefault(naming.label.lower(), naming)
    return {short: next(iter(namings.values())) for short, namings in claims.items() if len(namings) == 1}


def _resolved(naming: Naming, meanings: dict[str, Naming]) -> Naming:
    if naming.method != "name" or not (meaning := meanings.get(naming.label)):
        return naming
    confidence = min(naming.confidence, meaning.confidence)
    return naming._replace(label=meaning.label, method=meaning.method, confidence=confidence)
