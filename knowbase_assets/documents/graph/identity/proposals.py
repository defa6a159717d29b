"""Pairs of things that may be one, though the documents do not show it."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from knowbase_assets.documents.concept_ids import name_words, normalise
from knowbase_assets.documents.concepts.aliases import without_legal_form
from knowbase_assets.documents.graph.identity.things import Thing, Things
from knowbase_assets.documents.languages.lexicon import base_forms, lexicon_of

MOST_COMPARED = 5  # so that a thousand documents' "Smith" make no million pairs
MOST_SHARED = 3  # a point for each name that the two have around them
SHORTEST_INFLECTED = 4
OTHER_KIND = -2


class Proposal(NamedTuple):
    points: int
    reason: str
    one: Thing
    into: Thing


class _Likeness(NamedTuple):
    """A thing is compared with those that offer one of the keys that it seeks."""

    points: int
    reason: str
    seeks: Callable[[Thing], str | list[str]]
    offers: Callable[[Thing], str]


def _label(thing: Thing) -> str:
    return normalise(thing.label)


def _name(thing: Thing) -> str:
    return _label(thing) if thing.is_name else ""


def _term(thing: Thing) -> str:
    """Where compounds are written solid, two words are a description, as in "större företag"."""
    lexicon, (first, *rest) = lexicon_of(thing.uses[0].language), _label(thing).split() or [""]
    is_pointing = lexicon.is_vague(first) or first in lexicon.announcing_words
    is_term = rest and not (lexicon.writes_compounds_solid or is_pointing)
    return f"{lexicon.code} {_label(thing)}" if is_term else ""


def _inflecting_name(thing: Thing) -> str:
    use = thing.uses[0]
    return f"{use.language} {_label(thing)}" if thing.is_name and use.naming.listed != "word" else ""


def _base_forms(thing: Thing) -> list[str]:
    """Of a name that kept its ending: "Nokian Renkaiden", "Vantors"."""
    head, _, last = _inflecting_name(thing).rpartition(" ")
    forms = base_forms(last, lexicon_of(thing.uses[0].language)) if len(last) > SHORTEST_INFLECTED else ()
    return [f"{head} {form}" for form in sorted(forms)]


def _letters(thing: Thing) -> str:
    """Without accents, spaces, an article, or the plural of a name of several words."""
    words = _label(thing).split()
    if not (thing.is_name or len(words) > 1) or re.search(r"\d\W+\d", thing.label):
        return ""
    words = words[len(words) > 1 and words[0] in lexicon_of(thing.uses[0].language).definite_articles :]
    letters = re.sub(r"[^\w+#]", "", unicodedata.normalize("NFKD", "".join(words)))
    return letters.removesuffix("s") if len(words) > 1 else letters


def _bare_firm(thing: Thing) -> str:
    return without_legal_form(thing.label)


def _person(thing: Thing) -> list[str]:
    is_person = any(each.naming.category == "person" for each in thing.uses)
    return words if is_person and len(words := name_words(thing.label)) > 1 else []


def _abbreviation(thing: Thing) -> str:
    return _label(thing) if thing.label.isupper() else ""


def _spelt_out(thing: Thing) -> str:
    return next((normalise(short) for each in thing.uses for short in each.naming.abbreviations), "")


def _initials(thing: Thing) -> str:
    initials = "".join(word[0] for word in thing.label.split() if word[0].isupper())
    return initials.lower() if len(initials) > 2 else ""


# The first that fits a pair counts.
_LIKENESSES = (
    _Likeness(3, "They have the same name.", _name, _name),
    _Likeness(3, "They are the same term.", _term, _term),
    _Likeness(4, "One is an inflected form of the other.", _base_forms, _inflecting_name),
    _Likeness(5, "They differ only in spelling.", _letters, _letters),
    _Likeness(4, "They differ only in a legal form.", _name, _bare_firm),
    _Likeness(1, "They have different legal forms.", _bare_firm, _bare_firm),
    _Likeness(4, "A document spells out the abbreviation so.", _abbreviation, _spelt_out),
    _Likeness(2, "The abbreviation fits the initials.", _abbreviation, _initials),
    _Likeness(
        4,
        "They have the same first and last name.",
        lambda thing: " ".join(words) if len(words := _person(thing)) == 2 else "",
        lambda thing: f"{words[0]} {words[-1]}" if len(words := _person(thing)) > 2 else "",
    ),
    _Likeness(1, "One is the other's surname.", _name, lambda thing: "".join(_person(thing)[-1:])),
)


def proposals_of(things: Things) -> list[Proposal]:
    """The likeliest first, among the things that are in some statement."""
    stated = [
        each
        for each in things
        if each.node_id not in things.joins and any(use.naming.is_stated for use in each.uses)
    ]
    stated.sort(key=lambda each: (-len(each.uses), each.node_id))
    found: dict[frozenset[str], Proposal] = {}
    for likeness in _LIKENESSES:
        for each in _proposals(likeness, stated):
            found.setdefault(frozenset([each.one.node_id, each.into.node_id]), each)
    return sorted(
        (each for each in found.values() if each.points >= 0),
        key=lambda each: (-each.points, -len(each.one.uses) - len(each.into.uses), each.one.node_id),
    )


def _proposals(likeness: _Likeness, things: Sequence[Thing]) -> Iterator[Proposal]:
    offered = defaultdict[str, list[Thing]](list)
    for thing in things:
        if (key := likeness.offers(thing)) and len(offered[key]) < MOST_COMPARED:
            offered[key].append(thing)
    for thing in things:
        keys = sought if isinstance(sought := likeness.seeks(thing), list) else [sought]
        for other in (each for key in keys for each in offered.get(key, [])):
            if other is thing:
                break
            if likeness.seeks is _letters and _label(other) == _label(thing):
                continue
            yield Proposal(likeness.points + _support(thing, other), likeness.reason, thing, other)


def _support(one: Thing, other: Thing) -> int:
    points = min(len(one.context & other.context), MOST_SHARED)
    are_unlike = one.kinds and other.kinds and one.kinds.isdisjoint(other.kinds)
    return points + OTHER_KIND * bool(are_unlike)
