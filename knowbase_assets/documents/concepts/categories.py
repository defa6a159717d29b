"""Which names are of people and which of places, by the pipeline's entity recognizer.

For a name that got no category when it was tagged, the recognizer is shown only a few words around it.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING

from knowbase_assets.documents.concepts.tagging import CATEGORIES
from knowbase_assets.documents.concepts.values import find_values, names_a_day
from knowbase_assets.documents.languages.lexicon import Lexicon
from knowbase_assets.documents.model import COMMON_METHODS, Mention

if TYPE_CHECKING:
    from spacy.language import Language

_BEFORE = re.compile(r"(?:\S+ ){0,2}\S*\Z")
_AFTER = re.compile(r"\S*(?: \S+){0,2}")
_LOOK_BACK = 40
# The bracket after a name, past its honours and other spellings: "Anna Berg, OBE (Анна Берг) (born 1921)".
# An honour must match in one way only, or a sentence in capitals takes exponential time.
AFTER_NAME = re.compile(
    r'"?(?:,? (?:[A-Z][a-z]?[A-Z.]+|[JS]r))*,?(?: \([^()\d]*\))? (?P<inside>\((?:[^()]|\([^()]*\))*\))'
)

_Place = tuple[str, int, int]  # a text, and where a name starts and ends in it


def with_categories(
    mentions: Sequence[Mention], texts: Mapping[str, str], lexicon: Lexicon, pipeline: Language
) -> list[Mention]:
    """A concept has one category in a document: that of its first mention. `texts` are by context id."""
    found: dict[str, str] = {}
    unseen: dict[str, _Place] = {}
    for mention in mentions:
        text, start, end = texts[mention.context_id], mention.char_start, mention.char_end
        if start is None or end is None or mention.method in COMMON_METHODS or mention.concept_id in found:
            continue
        if text[start : start + 1].isupper():
            found[mention.concept_id] = _by_wording(text, start, end, lexicon) or mention.category
            if not found[mention.concept_id]:
                unseen[mention.concept_id] = text, start, end
    found |= zip(unseen, _recognize(list(unseen.values()), pipeline), strict=True)
    return [
        mention.model_copy(update={"category": category})
        if (category := found.get(mention.concept_id, "")) != mention.category
        else mention
        for mention in mentions
    ]


def _by_wording(text: str, start: int, end: int, lexicon: Lexicon) -> str:
    """The recognizer misses rare names. "(born …" marks a person, and "… County" a place."""
    if bracket := AFTER_NAME.match(text, end):
        is_born = not lexicon.birth_words.isdisjoint(bracket["inside"][1:].split())
        days = [
            value for value in find_values(bracket["inside"], lexicon) if names_a_day(value.label, lexicon)
        ]
        # "The Long War (3 May 1618 – 4 June 1648)" has an article, and a person has none.
        before = text[max(0, start - _LOOK_BACK) : start].lower().split()[-1:]
        is_bare = " " in text[start:end] and lexicon.definite_articles.isdisjoint(before)
        if is_born or (len(days) == 2 and is_bare):
            return "person"
    words = text[start:end].lower().split()
    if len(words) > 1 and words[0].rstrip(".") in lexicon.courtesy_titles:
        return "person"
    return "place" if len(words) > 1 and words[-1] in lexicon.named_kinds else ""


def _recognize(places: Sequence[_Place], pipeline: Language) -> Iterator[str]:
    needed = {"ner", "entity_ruler"} | {
        name for name, part in pipeline.pipeline if "ner" in getattr(part, "listening_components", ())
    }
    excerpts = (_excerpt(*place) for place in places)
    for doc, end in pipeline.pipe(excerpts, as_tuples=True, disable=set(pipeline.pipe_names) - needed):
        labels = (entity.label_ for entity in doc.ents if entity.start_char < end <= entity.end_char + 1)
        yield CATEGORIES.get(next(labels, ""), "")


def _excerpt(text: str, start: int, end: int) -> tuple[str, int]:
    """With where the name ends in it."""
    before, after = _BEFORE.search(text, max(0, start - _LOOK_BACK), start), _AFTER.match(text, end)
    left = before.start() if before else start
    return text[left : after.end() if after else end], end - left
