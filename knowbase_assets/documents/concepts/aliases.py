"""One concept for the names that a document gives one thing: "Gates" and "Bill Gates"."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from knowbase_assets.documents.concept_ids import DOUBTFUL, concept_id, normalise
from knowbase_assets.documents.concepts.categories import AFTER_NAME
from knowbase_assets.documents.concepts.marked import QUALIFIER
from knowbase_assets.documents.languages.lexicon import LEGAL_FORMS, Lexicon
from knowbase_assets.documents.model import COMMON_METHODS, Mention

_WORD = re.compile(r"[\w.&'’-]+")
_SENTENCE_BREAK = re.compile(r"[.!?] |\n")
_YEAR = re.compile(r"\d{4}")
_NEAR = 300  # characters; two mentions further apart are taken to be in different sentences


@dataclass(eq=False)
class _Name:
    first: Mention
    order: int
    words: tuple[str, ...]  # without a legal form or a link's qualifier
    mentions: list[Mention] = field(default_factory=list)
    short_names: list["_Name"] = field(default_factory=list)  # that stand for it

    @property
    def is_person(self) -> bool:
        return self.first.category == "person"


def merge_names(
    mentions: Sequence[Mention], texts: Mapping[str, str], title: str, lexicon: Lexicon
) -> list[Mention]:
    """A short name takes the concept of the one longer name that it fits. One that fits two is doubtful."""
    names, title = _names(mentions), QUALIFIER.sub("", title)
    # The person whose life a text tells goes by the title's first or last word, wherever it stands in the name.
    heroes = [
        name for name in names[:1] if _is_named_by(name, title) and _has_life_dates(name, texts, lexicon)
    ]
    title_words = {*title.split()[:1], *title.split()[-1:]}
    by_word: defaultdict[str, list[_Name]] = defaultdict(list)
    for name in names:
        for word in {name.words[0], name.words[-1], *(title_words if name in heroes else ())}:
            by_word[word].append(name)
    targets: dict[_Name, _Name] = {}
    ambiguous = set()
    for name in sorted(names, key=lambda name: -len("".join(name.words))):
        if name.first.method != "name":
            continue
        near = dict.fromkeys([*by_word[name.words[0]], *by_word[name.words[-1]]])
        is_title_word = name.first.label in title_words and name.first.category != "place"
        fitting = {
            targets.get(other, other)
            for other in near
            if _is_short_for(name, other, texts, lexicon) or (other in heroes and is_title_word)
            if other.order < name.order or len(name.words) > 1 or _is_named_by(other, title)
        }
        titled = {other for other in fitting if _is_named_by(other, title)}
        titled = titled or {other for other in near if _is_full_form(name, other, title, lexicon)}
        # Beside "Node Controller" and "Job Controller", a "Controller" is neither.
        things = [other for other in near if len(other.words) > 1 and not other.is_person]
        is_kind = len(things) > 1 and len(name.words) == 1
        if is_kind and not titled and not any(other.is_person for other in fitting):
            continue
        if len(chosen := titled or fitting) == 1:
            targets[name] = chosen.pop()
            targets[name].short_names.append(name)
        elif chosen and any(other.is_person for other in chosen):
            ambiguous.add(name.first.concept_id)
    full_names = [name for name in names if name not in targets]
    merged = _merged_concepts(dict.fromkeys(targets.values())) | _under_title(full_names, title)
    return [_renamed(mention, merged, ambiguous) for mention in mentions]


def _names(mentions: Sequence[Mention]) -> list[_Name]:
    names: dict[str, _Name] = {}
    for mention in mentions:
        label = QUALIFIER.sub("", mention.label) if mention.method == "link" else mention.label
        words = tuple(word for word in _WORD.findall(label) if word not in LEGAL_FORMS)
        if words and words[0][0].isupper() and mention.method not in (*COMMON_METHODS, "given"):
            names.setdefault(mention.concept_id, _Name(mention, len(names), words)).mentions.append(mention)
    return list(names.values())


def _is_short_for(short: _Name, long: _Name, texts: Mapping[str, str], lexicon: Lexicon) -> bool:
    if short is long or long.first.confidence <= DOUBTFUL:
        return False
    if short.words == long.words:
        # "Norvik" is "Norvik AB", but "Norvik Oy" is another company, and "Paris" need not be "Paris, Texas".
        is_bare = short.first.label == " ".join(short.words)
        return is_bare and long.first.method != "link"
    if len("".join(short.words)) >= len("".join(long.words)) or len(short.words) > len(long.words):
        return False
    fits = _is_short_for_person(short, long) if long.is_person else _is_short_for_thing(short, long, lexicon)
    return fits and not _share_a_sentence(short, long, texts)


def _is_short_for_person(short: _Name, long: _Name) -> bool:
    if len(short.words) == 1 and short.words[0] == long.words[0]:
        return short.is_person and long.order < short.order
    if short.order < long.order and len(short.words) > 1 and long.words[1:] == short.words:
        return False  # "Anna Berg", and later her album "Essential Anna Berg"
    initials = {f"{word[0]}." for word in long.words}
    return short.words[-1] == long.words[-1] and set(short.words) <= {*long.words, *initials}


def _is_short_for_thing(short: _Name, long: _Name, lexicon: Lexicon) -> bool:
    """The long name must come first: "Linux" before "Storm Linux" is not short for it."""
    if long.order > short.order or "place" in (short.first.category, long.first.category):
        return False
    size = len(short.words)
    if long.words[:size] == short.words:
        rest = long.words[size:]
        is_body = len(rest) == 1 and rest[0].lower() in lexicon.company_words
        return is_body or (size > 1 and rest[0] in lexicon.owner_prepositions)
    maker = long.words[:-size]
    is_product = len(maker) == 1 and not lexicon.is_vague(maker[0])
    return is_product and long.words[-size:] == short.words and not lexicon.is_name_head(short.words[0])


def _share_a_sentence(short: _Name, long: _Name, texts: Mapping[str, str]) -> bool:
    """As two things do in "Storm Linux is based on Linux". A person is often named twice."""
    one = long.first
    for other in () if long.is_person else short.mentions:
        low, high = sorted((one.char_start or 0, other.char_start or 0))
        is_near = one.context_id == other.context_id and high - low < _NEAR
        if is_near and not _SENTENCE_BREAK.search(texts[one.context_id], low, high):
            return True
    return False


def _is_named_by(name: _Name, title: str) -> bool:
    words = normalise(title).split()
    return len(words) > 1 and {words[0], words[-1]} <= set(normalise(" ".join(name.words)).split())


def _has_life_dates(name: _Name, texts: Mapping[str, str], lexicon: Lexicon) -> bool:
    """The recognizer takes many a title for a person's name; a bracket with a birth date is surer."""
    first = name.first
    bracket = AFTER_NAME.match(texts[first.context_id], first.char_end or 0) if name.is_person else None
    inside = bracket["inside"][1:] if bracket and first.confidence > DOUBTFUL else ""
    return len(_YEAR.findall(inside)) > 1 or not lexicon.birth_words.isdisjoint(inside.split())


def _is_full_form(short: _Name, long: _Name, title: str, lexicon: Lexicon) -> bool:
    """In a text titled "Norvik", that is the "Norvik Corporation", however many products bear the name."""
    is_company = long.words[:-1] == short.words and long.words[-1].lower() in lexicon.company_words
    return is_company and normalise(" ".join(short.words)) == normalise(title)


def _merged_concepts(targets: Iterable[_Name]) -> dict[str, Mention]:
    """For each merged concept id, the mention whose concept it takes."""
    merged: dict[str, Mention] = {}
    for target in targets:
        # Other documents will use a person's first and last name, rather than the middle names.
        usual = [name for name in target.short_names if target.is_person and len(name.words) == 2]
        chosen = usual[0] if usual and target.first.method == "name" else target
        concept = chosen.first.model_copy(update={"category": target.first.category})
        merged |= dict.fromkeys((name.first.concept_id for name in (target, *target.short_names)), concept)
    return merged


def _under_title(names: Sequence[_Name], title: str) -> dict[str, Mention]:
    """The title has the form that other texts use: "Anna Berg" for "Anna Maria Berg, Jr."."""
    wanted = normalise(title).split()
    for name in (each for each in names if each.first.method == "name"):
        group = [name, *name.short_names]
        kept = [word for word in name.words if normalise(word) in wanted]
        is_shorter = len(kept) < len(name.words) and normalise(" ".join(kept)).split() == wanted
        is_written = any(list(each.words) == kept for each in group)
        is_usual = len(kept) > 1 and (is_written or not name.order) if name.is_person else is_written
        if is_shorter and is_usual:
            label = " ".join(kept)
            concept = name.first.model_copy(update={"label": label, "concept_id": concept_id(label)})
            return dict.fromkeys((each.first.concept_id for each in group), concept)
    return {}


def _renamed(mention: Mention, merged: Mapping[str, Mention], ambiguous: set[str]) -> Mention:
    # The noun "support" has the id of the name "Support", but is short for nothing.
    if mention.method == "given" or (mention.method in COMMON_METHODS and mention.label.islower()):
        return mention
    if mention.concept_id in ambiguous:
        return mention.model_copy(update={"confidence": min(mention.confidence, DOUBTFUL)})
    if concept := merged.get(mention.concept_id):
        return mention.model_copy(update=concept.model_dump(include={"label", "concept_id", "category"}))
    return mention
