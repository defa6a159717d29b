"""Names of places that follow each other: "in Oslo, Norway", "at Lund in the south of Sweden"."""

import re
from collections.abc import Sequence

from knowbase_assets.documents.languages.lexicon import Lexicon
from knowbase_assets.documents.model import COMMON_METHODS, Anchor
from knowbase_assets.documents.relations.parsing.cues import pattern_of

_NEXT_WORDS = re.compile(
    r"(?: \([^()]*\))?\s*(?P<comma>,?)\s*(?P<first>[\w'’]*) ?(?P<second>\w*) ?(?P<third>\w*)"
)
_VERB_FOLLOWS = re.compile(r" (?!and |or )[a-z]")
_LOOK_BACK = 40


def find_regions(text: str, mentions: Sequence[Anchor], lexicon: Lexicon) -> dict[int, list[Anchor]]:
    """The wider places, by where the first name starts. A series ("Oslo, Bergen and Malmö") gives none."""
    names = [
        each for each in mentions if text[each.char_start].isupper() and each.method not in COMMON_METHODS
    ]
    found = {}
    index = 0
    while index < len(names):
        town, chain = names[index], [names[index]]
        marker = _marker(text, town, lexicon)
        for name in names[index + 1 :] if marker else ():
            if name.category == "person" or not _lies_in(text, chain[-1], name, marker, lexicon):
                break
            # "In Kent, England, in the town of Deal" has turned from wider places to a narrower one.
            joint = text[chain[-1].char_end : name.char_start].split()
            if len(chain) > 1 and not lexicon.named_kinds.isdisjoint(joint) and joint[0] == ",":
                break
            chain.append(name)
        # A name that the recognizer missed is a place if a place follows it.
        while len(chain) > 1 and chain[-1].category != "place":
            chain.pop()
        following = names[index + len(chain) : index + len(chain) + 1]
        wider, last = chain[1:], chain[-1]
        if wider and (_ends_phrase(text, last, lexicon) or _precedes_person(text, last, following)):
            found[town.char_start] = wider
        index += len(chain)
    return found


def _marker(text: str, town: Anchor, lexicon: Lexicon) -> str:
    """The preposition before a name that may be a place's. Few other names stand between "in" and a place."""
    words = text[max(0, town.char_start - _LOOK_BACK) : town.char_start].lower().split()
    passed = lexicon.definite_articles | lexicon.place_parts
    is_place = town.category == "place" or _is_site(town, lexicon)
    nearest = ""
    while words and (words[-1] in passed or _is_part_of(words[-2:], lexicon)):
        nearest = nearest or ("" if words[-1] in passed else words[-1])
        del words[-1 if words[-1] in passed else -2 :]
    marker = words[-1] if words else ""
    is_placed = marker in lexicon.place_roles or (is_place and marker in lexicon.place_markers)
    return marker if is_placed else nearest if is_place else ""


def _is_site(name: Anchor, lexicon: Lexicon) -> bool:
    words = name.label.lower().split()
    return len(words) > 1 and words[-1] in lexicon.site_words and name.category != "person"


def _is_part_of(words: Sequence[str], lexicon: Lexicon) -> bool:
    """As "town of" and "north of"."""
    nouns = lexicon.named_kinds | lexicon.place_parts
    return len(words) == 2 and words[0] in nouns and words[1] in lexicon.owner_prepositions


def _lies_in(text: str, place: Anchor, wider: Anchor, marker: str, lexicon: Lexicon) -> bool:
    joint = text[place.char_end : wider.char_start]
    link, *rest = joint.replace(",", " , ").lower().split() or [""]
    link, *rest = rest if link == "," and rest[:1] == lexicon.place_roles[:1] else (link, *rest)
    small = lexicon.definite_articles | lexicon.place_parts | lexicon.named_kinds | lexicon.owner_prepositions
    if _is_part_of(rest[-2:], lexicon) and len(rest) > 2 and joint.split()[-3][0].isupper():
        del rest[-3]  # "the Indian state of"
    if not small.issuperset(rest):
        return False
    if link == ",":
        is_body = _is_site(wider, lexicon) and lexicon.is_name_head(wider.label.split()[-1])
        return lexicon.place_parts.issuperset(rest) and not is_body
    # "Lost to Norway in Oslo" and "starred in Hamlet in London" do not say where Norway and Hamlet are.
    is_place, inside = place.category == "place", lexicon.place_roles[0]
    is_site = (marker in lexicon.place_roles and (is_place or marker != inside)) or _is_site(place, lexicon)
    is_part = link in lexicon.owner_prepositions and is_place and not lexicon.adjectives_agree
    return is_site and (link == inside or is_part)


def _precedes_person(text: str, last: Anchor, following: Sequence[Anchor]) -> bool:
    """As in "Born in Lund, Sweden, Berg moved"."""
    return any(
        name.category == "person"
        and text[last.char_end : name.char_start] == ", "
        and _VERB_FOLLOWS.match(text, name.char_end)
        for name in following
    )


def _ends_phrase(text: str, last: Anchor, lexicon: Lexicon) -> bool:
    """Not where the last name opens a clause ("In Oslo, Norway won"), or a series goes on after it."""
    following = _NEXT_WORDS.match(text, last.char_end)
    assert following is not None
    first, later = following["first"], (following["second"], following["third"])
    if first in lexicon.conjunctions or pattern_of(lexicon.cues["alternative"]).fullmatch(first):
        return not (later[1] if later[0] in lexicon.definite_articles else later[0])[:1].isupper()
    if following["comma"]:
        return not first[:1].isupper()
    return not first or first in lexicon.place_markers | lexicon.dating_prepositions | lexicon.phrase_enders
