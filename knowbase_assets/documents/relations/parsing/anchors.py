"""What can take part in a statement: the usable mentions, and the dates and amounts between them."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from operator import attrgetter

from knowbase_assets.documents.concept_ids import concept_id
from knowbase_assets.documents.concepts.values import find_values
from knowbase_assets.documents.languages.lexicon import Lexicon
from knowbase_assets.documents.model import Anchor, Document, Mention


def anchor_mentions(
    document: Document, mentions: Sequence[Mention], counts: Counter[str]
) -> defaultdict[str, list[Anchor]]:
    """Each section's usable mentions in text order. The others are added to `counts`."""
    texts = {section.context_id: section.text for section in document.sections}
    anchors: defaultdict[str, list[Anchor]] = defaultdict(list)
    for mention in sorted(mentions, key=lambda m: (m.char_start or 0, -(m.char_end or 0))):
        earlier = anchors[mention.context_id]
        if mention.char_start is None or mention.char_end is None:
            counts["mentions_without_offsets"] += 1
        elif not _agrees(mention, texts.get(mention.context_id, ""), mention.char_start, mention.char_end):
            counts["mentions_with_wrong_offsets"] += 1
        elif earlier and mention.char_start < earlier[-1].char_end:
            counts["mentions_overlapping"] += 1
        else:
            earlier.append(Anchor.model_validate(mention, from_attributes=True))
    return anchors


def anchors_between(anchors: list[Anchor], start: int, end: int) -> list[Anchor]:
    first, last = (bisect_left(anchors, edge, key=attrgetter("char_start")) for edge in (start, end))
    return [anchor for anchor in anchors[first:last] if anchor.char_end <= end]


def _agrees(mention: Mention, text: str, start: int, end: int) -> bool:
    words = text[start:end]
    if not (0 <= start < end <= len(text)) or "\n" in words or words != words.strip():
        return False
    if mention.method != "given" or words == mention.label:
        return True
    cuts_word = any(text[edge - 1 : edge + 1].isalnum() for edge in (start, end) if 0 < edge < len(text))
    return not cuts_word and _resembles(words.casefold(), mention.label.casefold())


def _resembles(words: str, label: str) -> bool:
    """A given label may be the base form, a longer or shorter name, or the initials."""
    stems = [word[: max(3, len(word) - 3)] for word in label.split()]
    initials = ["".join(word[0] for word in name.split()) for name in (words, label)]
    return any(stem in words for stem in stems) or label == initials[0] or words == initials[1]


def anchor_at(
    span: range, label: str, method: str, confidence: float = 1, *, concept: str | None = None
) -> Anchor:
    """One that is no stored mention. Its concept is its label's, unless another is given."""
    concept = concept_id(label) if concept is None else concept
    return Anchor(
        char_start=span.start,
        char_end=span.stop,
        label=label,
        concept_id=concept,
        confidence=confidence,
        method=method,
    )


def value_anchors(text: str, start: int, end: int, lexicon: Lexicon) -> list[Anchor]:
    values = find_values(text[start:end], lexicon)
    return [
        anchor_at(range(start + each.start, start + each.end), each.label, each.method) for each in values
    ]


def with_free(anchors: Sequence[Anchor], others: Iterable[Anchor]) -> list[Anchor]:
    """Adds those of the others that overlap no anchor."""
    free = [other for other in others if not any(_overlap(other, anchor) for anchor in anchors)]
    return sorted([*anchors, *free], key=attrgetter("char_start"))


def _overlap(first: Anchor, second: Anchor) -> bool:
    return first.char_start < second.char_end and second.char_start < first.char_end
