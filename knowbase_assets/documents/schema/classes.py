"""The classes of a document's concepts: from the glossary, or else from what the document shows."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from knowbase_assets.documents.languages.dictionary import base_form, listed_as
from knowbase_assets.documents.languages.lexicon import LEGAL_FORMS, lexicon_of
from knowbase_assets.documents.languages.table_words import header_words, is_ordinary, table_words, words_of
from knowbase_assets.documents.languages.thesaurus import kinds_of, thesaurus_of
from knowbase_assets.documents.model import COMMON_METHODS, Document, Mention
from knowbase_assets.documents.relations.model import VALUE_METHODS, EvidenceBundle, Predicate
from knowbase_assets.documents.relations.statements.kinds.nouns import IS_A


class ConceptClass(NamedTuple):
    name: str
    language: str | None = None  # None for one of the user's own
    claim_id: str = ""  # of the IS_A that gave it


def classes_in(
    document: Document,
    mentions: Sequence[Mention],
    predicates: Sequence[Predicate],
    bundles: Sequence[EvidenceBundle],
    given: Mapping[str, str],
) -> dict[str, list[ConceptClass]]:
    """By concept id, the best first. The bundles are scored, one a predicate, and have the rules' types."""
    sound = [pair for pair in zip(predicates, bundles, strict=True) if pair[1].is_promotable]
    found: defaultdict[str, dict[str, ConceptClass]] = defaultdict(dict)
    for concept, each in (*_stated(sound), *_of_rows(sound)):
        found[concept].setdefault(each.name, each)
    ends = {end for bundle in bundles for end in (bundle.subject_concept_id, bundle.object_concept_id)}
    languages = {each.context_id: each.language or document.language for each in document.sections}
    names = {each.concept_id: each for each in mentions if each.method not in COMMON_METHODS}
    for concept in ends.intersection(names).difference(found):
        mention = names[concept]
        if name := _recognized(mention, languages.get(mention.context_id, document.language)):
            found[concept][name] = ConceptClass(name, "en")
    shown = {concept: list(classes.values()) for concept, classes in found.items()}
    return shown | {concept: [ConceptClass(given[concept])] for concept in ends if concept in given}


def _stated(sound: Sequence[tuple[Predicate, EvidenceBundle]]) -> Iterator[tuple[str, ConceptClass]]:
    """A common noun gets none: "the disk is a bottleneck" says nothing of disks."""
    for predicate, bundle in sound:
        is_of_name = predicate.subject.method not in (*COMMON_METHODS, *VALUE_METHODS)
        is_class = predicate.relation_type == IS_A and is_of_name and bundle.kind != "table"
        if is_class and (noun := _head_noun(bundle.object_label, bundle.language)):
            yield bundle.subject_concept_id, ConceptClass(noun.capitalize(), bundle.language, bundle.claim_id)


def _head_noun(phrase: str, language: str) -> str:
    """Empty unless it names a kind of thing: "port" of "busy port in Averil", nothing of "former port"."""
    lexicon, words = lexicon_of(language), phrase.split()
    ends = (at for at, word in enumerate(words) if at and word in lexicon.function_words)
    own = words[: next(ends, len(words))]
    if not own or not lexicon.changing_words.isdisjoint(words_of(phrase)):
        return ""
    head = lexicon.head_of(" ".join(own))
    is_noun = head.isalpha() and (head.islower() or lexicon.capitalizes_nouns) and is_ordinary(head, language)
    return head.lower() if is_noun and head.lower() not in thesaurus_of(language).vague_nouns else ""


def _of_rows(sound: Sequence[tuple[Predicate, EvidenceBundle]]) -> Iterator[tuple[str, ConceptClass]]:
    keyed = {(b.subject_concept_id, p.key_header, b.language): None for p, b in sound if p.key_header}
    nouns = {each: _header_noun(*each) for each in {(header, language) for _, header, language in keyed}}
    for concept, header, language in keyed:
        if noun := nouns[header, language]:
            yield concept, ConceptClass(noun.capitalize(), language)


def _header_noun(header: str, language: str) -> str:
    """ "Ship" and "Ship name" name a kind of thing. "Name" does not, and "Ship / Owner" names two."""
    lists = table_words()
    words = [each for each in words_of(header_words(header)) if each not in lists.names]
    if not words or not all(each.isalpha() for each in header_words(header).split()):
        return ""
    if not lexicon_of(language).function_words.isdisjoint(words):
        return ""
    head = lexicon_of(language).head_of(" ".join(words))
    forms = (
        each for each in (head, base_form(head, language)) if each not in thesaurus_of(language).vague_nouns
    )
    return next((each for each in forms if each in lists.things or kinds_of(each, language)), "")


def _recognized(mention: Mention, language: str) -> str:
    """The recognizer takes many a product for a person or a place, so the name's words must bear it out."""
    words = mention.label.split()
    if not words or not words[0][0].isupper():
        return ""
    head = lexicon_of(language).head_of(mention.label)
    kinds = kinds_of(head, language) if words[1:] else set()
    if words[1:] and words[-1] in LEGAL_FORMS:
        return "Organization"
    # Where all nouns have capitals, the dictionary cannot tell a name.
    is_listed = listed_as(words[0], "en" if lexicon_of(language).capitalizes_nouns else language).istitle()
    if mention.category == "place":
        return "Place" if "Place" in kinds or (is_listed and not words[1:]) else ""
    if mention.category == "person" and words[1:] and not kinds and mention.label.istitle():
        is_name = is_listed or not is_ordinary(words[-1], language)
        return "Person" if is_name else ""
    return "Organization" if kinds == {"Organization"} and not mention.category else ""
