"""Adverbs that limit a claim without taking it back: "usually", "in part", "previously"."""

from collections.abc import Iterator

from knowbase_assets.documents.relations.model import Qualifier
from knowbase_assets.documents.relations.statements.clauses import Clause
from knowbase_assets.documents.tree import Word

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
        is_ours = opens_sentence or clause.scope.intersection(words)
        if is_ours and not (is_in_name or is_of_noun or _limits_later_phrase(words, clause)):
            text = sentence.section_text[span.start : span.stop]
            yield Qualifier(role=ADVERB, text=text, char_start=span.start, char_end=span.stop)


def _limits_later_phrase(limit: list[Word], clause: Clause) -> bool:
    """As in "sells Y, mainly in Oslo" and "is a feature most often asked for"."""
    if not limit or clause.lexicon.verb_final:
        return False
    passed = clause.words[clause.verb.index + 1 : limit[0].index]
    following = clause.words[limit[-1].index + 1 :][:1]
    return any(word.is_noun for word in passed) and any(word.pos != "PUNCT" for word in following)
