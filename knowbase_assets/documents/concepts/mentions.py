"""Where a document names concepts: as given, by the glossary, or as found in its text."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING

from knowbase_assets.documents.concept_ids import concept_id
from knowbase_assets.documents.concepts.aliases import merge_names
from knowbase_assets.documents.concepts.categories import with_categories
from knowbase_assets.documents.concepts.glossary import Glossary
from knowbase_assets.documents.concepts.marked import find_definitions, find_links, find_titles
from knowbase_assets.documents.concepts.names import Names
from knowbase_assets.documents.concepts.tagging import tag
from knowbase_assets.documents.concepts.terms import mark_terms, with_nouns
from knowbase_assets.documents.concepts.usage import Usage
from knowbase_assets.documents.concepts.values import find_values
from knowbase_assets.documents.languages.lexicon import Lexicon, lexicon_of
from knowbase_assets.documents.model import Document, Match, Mention, Section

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
    title = document.subject_title
    found = iter(_discover(open_sections, lexicon, load_pipeline(), title=title) if finds else ())
    with_links = adds_found or document.revision_id is not None
    mentions: list[Mention] = []
    for section in document.sections:
        if section.given_mentions is not None:
            mentions += section.given_mentions
            continue
        matches = next(found, [])
        if glossary:
            matches = _longest([*_listed(section, glossary, lexicon, with_links=with_links), *matches])
        mentions += [_mention(section, match) for match in matches]
    texts = {section.context_id: section.text for section in document.sections}
    if mentions and (finds or with_category):
        mentions = with_categories(mentions, texts, lexicon, load_pipeline())
    return merge_names(mentions, texts, title, lexicon) if finds else mentions


def find_table_mentions(document: Document, *, glossary: Glossary | None, adds_found: bool) -> list[Mention]:
    """Only by links and the glossary. Any other cell is a name as it stands, and needs no finding."""
    if not document.sections:  # then it has no language either
        return []
    lexicon, with_links = lexicon_of(document.language), adds_found or document.revision_id is not None
    return [
        _mention(section, match)
        for section in document.sections
        if section.table
        for match in (
            _listed(section, glossary, lexicon, with_links=with_links)
            if glossary
            else find_links(section, lexicon)
        )
    ]


def _without_overlaps(matches: Iterable[Match]) -> list[Match]:
    """In text order. Of two that overlap, the one that was listed first stays."""
    taken: set[int] = set()
    kept = []
    for match in matches:
        characters = range(match.start, match.end)
        if taken.isdisjoint(characters):
            taken.update(characters)
            kept.append(match)
    return sorted(kept)


def _longest(matches: Sequence[Match]) -> list[Match]:
    """The longer match stays, and of two equally long ones the first."""
    return _without_overlaps(sorted(matches, key=lambda match: match.start - match.end))


def _listed(section: Section, glossary: Glossary, lexicon: Lexicon, *, with_links: bool) -> list[Match]:
    known, unknown = [], []
    for link in find_links(section, lexicon) if with_links else ():
        if label := glossary.label_of(link.label):
            known.append(link._replace(label=label))
        else:
            unknown.append(link)
    return _longest([*known, *glossary.find(section.text, lexicon), *unknown])


def _mention(section: Section, match: Match) -> Mention:
    return Mention(
        context_id=section.context_id,
        char_start=match.start,
        char_end=match.end,
        label=match.label,
        concept_id=concept_id(match.label),
        confidence=match.confidence,
        method=match.method,
        category=match.category,
        keeps_ending=match.keeps_ending,
    )


def _discover(
    sections: Sequence[Section], lexicon: Lexicon, pipeline: Language, *, title: str
) -> list[list[Match]]:
    """The matches of each section. Of two that overlap, a link or an abbreviation stays before a name."""
    tagged = tag([section.text for section in sections], pipeline, lexicon)
    usage = Usage(tagged, lexicon)
    short_forms: list[tuple[str, Match]] = []
    found = []
    for section, words in zip(sections, tagged, strict=True):
        links = list(find_links(section, lexicon))
        definitions = list(find_definitions(section.text, lexicon))
        names = list(Names(words, section.text, usage))
        titles = find_titles(section.text, title)
        marked = _without_overlaps([*links, *(match for _, match in definitions), *titles])
        linked = [(section.text[link.start : link.end], link) for link in links if link.confidence == 1]
        short_forms += [*definitions, *linked]
        values = list(find_values(section.text, lexicon))
        # A bare year may be part of a name, as in "Windows 2000".
        clear = [value for value in values if not value.label.isdecimal()]
        named = _without_overlaps([*_whole(marked, names), *clear, *names, *values])
        found.append(with_nouns(words, named, section.text, usage))
    # In the article "Bodmin", a link to [[Bodmin (constituency)|Bodmin]] says nothing of the other places.
    meanings = _meanings(each for each in short_forms if each[0] != title or each[1].method != "link")
    return mark_terms([[_resolved(match, meanings) for match in matches] for matches in found])


def _whole(marked: Sequence[Match], names: Sequence[Match]) -> Iterator[Match]:
    """Without those that only begin or end a longer name: "[[Apollo]] 11", "North [[Velmar]]"."""
    ends = {name.start: name.end for name in names}
    starts = {name.end: name.start for name in names}
    marked_ends = {match.end for match in marked if starts.get(match.end, match.start) >= match.start}
    for match in marked:
        if match.method == "link" and match.end not in marked_ends:
            continue
        name_end = ends.get(match.start, match.end)
        if name_end <= match.end or name_end in marked_ends:
            yield match


def _meanings(short_forms: Iterable[tuple[str, Match]]) -> dict[str, Match]:
    """What each short form stands for, where the document gives it a single meaning."""
    claims: dict[str, dict[str, Match]] = defaultdict(dict)
    for short_form, match in short_forms:
        claims[short_form].setdefault(match.label.lower(), match)
    return {short: next(iter(matches.values())) for short, matches in claims.items() if len(matches) == 1}


def _resolved(match: Match, meanings: Mapping[str, Match]) -> Match:
    if match.method != "name" or not (meaning := meanings.get(match.label)):
        return match
    confidence = min(match.confidence, meaning.confidence)
    return match._replace(label=meaning.label, method=meaning.method, confidence=confidence)
