"""One concept for the names that a document gives one thing: "Gates" and "Bill Gates".

A long name offers the short forms that custom allows. A short name joins it if no other offers the same.
Any other name stays as written, which is true, only less useful.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import dropwhile

from knowbase_assets.documents.concept_ids import DOUBTFUL, concept_id, name_words
from knowbase_assets.documents.concepts.categories import AFTER_NAME
from knowbase_assets.documents.concepts.marked import QUALIFIER
from knowbase_assets.documents.languages.lexicon import LEGAL_FORMS, Lexicon
from knowbase_assets.documents.model import COMMON_METHODS, Mention

_LEGAL_FORMS = {name_words(f"Acme {form}")[-1] for form in LEGAL_FORMS}
_GENERATIONS = {"jr", "sr", "ii", "iii", "iv", "d.y.", "d.ä."}
_SENTENCE_BREAK = re.compile(r"[.!?] |\n")
_WORD_BEFORE = re.compile(r"(\S+) \Z")
_ACRONYM = re.compile(r" (?![IVX]+$)[A-Z]{2,4}$")
_NEAR = 300  # characters; two mentions further apart are taken to be in different sentences

_Words = tuple[str, ...]


@dataclass(eq=False)
class _Name:
    first: Mention
    order: int
    words: _Words

    @property
    def is_person(self) -> bool:
        is_likely = self.first.category == "person" or self.words[-1] in ("jr", "sr")
        # The recognizer takes "Orbit CLI" for a person, who would then be "Orbit" too.
        is_product = bool(_ACRONYM.search(self.first.label))
        return is_likely and not is_product and self.words[-1] not in _LEGAL_FORMS


def merge_names(
    mentions: Sequence[Mention], texts: Mapping[str, str], title: str, lexicon: Lexicon
) -> list[Mention]:
    """A short name takes the concept of the one longer name that offers it. One that two people offer is doubtful."""
    title = QUALIFIER.sub("", title)
    names, title_words = _names(mentions), _words(title)
    subject = next((name for name in names if _is_subject(name, title_words, texts)), None)
    offers: defaultdict[_Words, set[_Name]] = defaultdict(set)
    if subject:
        offers |= {form: {subject} for form in _forms_of_title(subject, names, title_words, texts, lexicon)}
    # Beside "Anna James" and "James Berg", a "James" may be either.
    given_names = {
        name.words[:1] for name in names if name.is_person and len(name.words) > 1 and name is not subject
    }
    targets: dict[str, _Name] = {}
    ambiguous = set()
    for name in sorted(names, key=lambda name: -len(" ".join(name.words))):
        offering = offers[name.words] if name.first.method == "name" else set()
        if len(title_words) == 1 and name.words == title_words:
            # A title that the text uses before any person's name is a whole name itself.
            offering = {each for each in offering if not each.is_person or each.order < name.order}
        long, target = next(iter(offering)) if len(offering) == 1 else None, name
        if offering and name.words in given_names and subject not in offering:
            ambiguous.add(name.first.concept_id)
        elif (
            subject
            and subject in offering
            and (name.first.category != "place" or name.words == title_words[-1:])
        ):
            target = subject
        elif long and _may_join(name, long, texts):
            target = long
        elif len(name.words) == 1 < len(offering) and any(each.is_person for each in offering):
            ambiguous.add(name.first.concept_id)
        targets[name.first.concept_id] = target
        for form in _short_forms(name, texts, lexicon):
            # After "Anna Berg", her album "Essential Anna Berg" makes no second Berg.
            offers[form].discard(long)
            offers[form].add(target)
    concepts = _concepts(names, targets)
    if subject and subject.first.method == "name" and set(title_words) < set(subject.words):
        concepts[subject] = subject.first.model_copy(update={"label": title, "concept_id": concept_id(title)})
    merged = {concept: concepts[target] for concept, target in targets.items() if target in concepts}
    return [_renamed(mention, merged, ambiguous) for mention in mentions]


def without_legal_form(label: str) -> str:
    """Normalised. Empty for a name that has none."""
    words = name_words(label)
    bare = list(dropwhile(lambda word: word in _LEGAL_FORMS or word == "&", reversed(words)))[::-1]
    is_written_so = label.rpartition(" ")[2][:1].isupper() or label.rpartition(" ")[2] in LEGAL_FORMS
    return " ".join(bare) if is_written_so and len(bare) < len(words) else ""


def _names(mentions: Sequence[Mention]) -> list[_Name]:
    names: dict[str, _Name] = {}
    for mention in mentions:
        is_name = mention.method not in (*COMMON_METHODS, "given") and not mention.label.islower()
        if is_name and mention.concept_id not in names:
            label = mention.label.partition(" (")[0] if mention.method == "link" else mention.label
            names[mention.concept_id] = _Name(mention, len(names), _words(label))
    return [name for name in names.values() if name.words]


def _words(label: str) -> _Words:
    """A name is not cut at a hyphen: Alain Berg is not Pierre-Alain Berg."""
    return tuple(name_words(label.replace("-", "·")))


def _forms_of_title(
    subject: _Name, names: Sequence[_Name], title: _Words, texts: Mapping[str, str], lexicon: Lexicon
) -> Iterator[_Words]:
    """What the text may call its subject. "Zhou Enlai" is "Zhou" if no one else is, and he is never "Enlai"."""
    if not subject.is_person:
        # In the text "Norvik Falcon", the "Falcon"; unless something else ends so, or the word names a kind.
        is_own = sum(name.words[-1] == title[-1] for name in names) == 2
        if is_own and len(title) == 2 and not lexicon.is_name_head(title[-1]):
            yield title[-1:]
    elif _has_life_dates(subject, texts):
        yield from (title, title[-1:])
        others = (name for name in names if name is not subject and name.words not in (title, title[:1]))
        if not any(
            name.words == title[-1:] or (name.is_person and name.words[0] == title[0]) for name in others
        ):
            yield title[:1]


def _short_forms(name: _Name, texts: Mapping[str, str], lexicon: Lexicon) -> Iterator[_Words]:
    """A company drops its legal form. A person drops given names, but never a "Jr." while one is left."""
    words = name.words
    if name.first.confidence <= DOUBTFUL or len(words) < 2:
        return
    if not name.is_person:
        bare = words
        while len(bare) > 1 and (bare[-1] in _LEGAL_FORMS or bare[-1] in lexicon.company_words):
            bare = bare[:-1]
            yield bare
        # "the Supreme Court of Norvia", but not "the Bank of Norvia"
        yield from (words[:cut] for cut in range(2, len(words)) if words[cut] in lexicon.owner_prepositions)
        return
    generation = words[-1:] if words[-1] in _GENERATIONS else ()
    words = words[: len(words) - len(generation)]
    if len(words) < 2 or words[0] in lexicon.courtesy_titles:
        return
    for surname in (words[cut:] for cut in range(1, len(words))):
        yield from (surname, (*surname, *generation))
        yield from ((given, *surname, *generation) for given in (words[0], f"{words[0][0]}."))
        if (before := _word_before(name.first, texts)).rstrip(".") in lexicon.courtesy_titles:
            yield _words(" ".join([before, *surname]))


def _word_before(mention: Mention, texts: Mapping[str, str]) -> str:
    start = mention.char_start or 0
    match = _WORD_BEFORE.search(texts[mention.context_id], max(start - 20, 0), start)
    return match[1].lower() if match else ""


def _may_join(short: _Name, long: _Name, texts: Mapping[str, str]) -> bool:
    """A surname follows its person's name. Two things share a sentence, as in "Henry Ford founded Ford"."""
    one, other = long.first, short.first
    if long.words[-1] in _LEGAL_FORMS and other.category != "place":
        return True
    low, high = sorted((one.char_start or 0, other.char_start or 0))
    is_near = one.context_id == other.context_id and high - low < _NEAR
    if is_near and not short.is_person and not _SENTENCE_BREAK.search(texts[one.context_id], low, high):
        return False
    return long.order < short.order and (long.is_person or other.category != "place")


def _is_subject(name: _Name, title: _Words, texts: Mapping[str, str]) -> bool:
    """Whether it is what the title names, and not that person's father or son."""
    if len(title) > 1 and name.words == title and name.first.category != "place":
        return True
    if len(title) < 2 or not name.is_person or _GENERATIONS & {*name.words} != _GENERATIONS & {*title}:
        return False
    is_opening = name.order == 0 and title[-1] in name.words and _has_life_dates(name, texts)
    return (
        is_opening
        or (title[0], title[-1]) == (name.words[0], name.words[-1])
        or name.words[: len(title)] == title
    )


def _has_life_dates(name: _Name, texts: Mapping[str, str]) -> bool:
    """The recognizer takes many a title for a person's name; a bracket with a year after it is surer."""
    bracket = AFTER_NAME.match(texts[name.first.context_id], name.first.char_end or 0)
    return bracket is not None and bool(re.search(r"\d{4}", bracket["inside"]))


def _concepts(names: Sequence[_Name], targets: Mapping[str, _Name]) -> dict[_Name, Mention]:
    """For each long name that others joined, the mention whose concept they all take."""
    concepts: dict[_Name, Mention] = {}
    for name in names:
        if (target := targets[name.first.concept_id]) is not name:
            concepts.setdefault(target, target.first)
            # Other documents will use a person's first and last name, rather than the middle names.
            if (
                target.is_person
                and target.first.method == "name"
                and name.words[0] == target.words[0]
                and len(name.words) > 1
            ):
                concepts[target] = name.first.model_copy(update={"category": target.first.category})
    return concepts


def _renamed(mention: Mention, merged: Mapping[str, Mention], ambiguous: set[str]) -> Mention:
    # The noun "support" has the id of the name "Support", but is short for nothing.
    if mention.method == "given" or (mention.method in COMMON_METHODS and mention.label.islower()):
        return mention
    if mention.concept_id in ambiguous:
        return mention.model_copy(update={"confidence": min(mention.confidence, DOUBTFUL)})
    if concept := merged.get(mention.concept_id):
        return mention.model_copy(update=concept.model_dump(include={"label", "concept_id", "category"}))
    return mention
