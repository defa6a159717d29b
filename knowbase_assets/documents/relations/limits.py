"""Adverbs that limit a claim without taking it back: "usually", "in part", "previously"."""

from collections.abc import Iterator

from knowbase_assets.documents.relations.clauses import Clause
from knowbase_assets.documents.relations.model import Qualifier

ADVERB = "ADVERB"


def limits_of(clause: Clause) -> Iterator[Qualifier]:
    """Not those of an adjective, which stay in its noun's label: "a commonly used tool"."""
    sentence = clause.sentence
    for span in () if clause.aside else sentence.limits:
        words = [word for word in clause.words if word.start in span]
        heads = {word.head for word in words if word.head and word.head not in words}
        is_in_name = any(word.within and sentence.is_name(word.within) for word in words)
        is_of_noun = any(head.role in ("amod", "acl") and head not in clause.chain for head in heads)
        opens_sentence = span.start == sentence.start and clause.verb.head is None
        if not (is_in_name or is_of_noun) and (opens_sentence or clause.scope.intersection(words)):
            text = sentence.section_text[span.start : span.stop]
            yield Qualifier(role=ADVERB, text=text, char_start=span.start, char_end=span.stop)
