"""What the model reads of a bundle: its evidence, and its claim in plain words."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from knowbase_assets.documents.languages.dictionary import base_form
from knowbase_assets.documents.languages.lexicon import lexicon_of
from knowbase_assets.documents.model import COMMON_METHODS, Section
from knowbase_assets.documents.relations.model import (
    LINK_METHODS,
    SUPPLIED_METHODS,
    VALUE_METHODS,
    EvidenceBundle,
    EvidenceFragment,
)
from knowbase_assets.project.identifiers import content_id

FARTHEST_ANTECEDENT = 300  # characters; one further back is shown without the text between
_UNWORDED_ROLES = ("time", "ADVERB")

Span = tuple[int, int]


class Claim(NamedTuple):
    text: str
    words: tuple[str, ...]  # the subject, the type, the object and the qualifiers
    evidence: tuple[tuple[Span, ...], ...] = ()  # where the first three stand in the text
    is_plain: bool = False

    @property
    def key(self) -> str:
        return content_id(*self)


def claim_of(bundle: EvidenceBundle, sections: Mapping[str, Section]) -> Claim:
    """`sections` are by context id. The bundle's type must be as the rules name it."""
    parts = [bundle.evidence_subject], bundle.evidence_predicate, [bundle.evidence_object]
    spans = [[_span(fragment, bundle.sentence_start) for fragment in part] for part in parts]
    # Only the last item of a list is the claim's. With the others, a list would cost the square of its length.
    others = range(*match.span()) if (match := re.search(r"\n.*(?=\n)", bundle.sentence, re.S)) else range(0)
    before = _text_before(bundle, sections)

    def moved(at: int) -> int:
        return len(before) + at - (len(others) if at >= others.stop else 0)

    qualifiers = (
        f"{'' if each.role in _UNWORDED_ROLES else _plain(each.role)} {each.label or each.text}".strip()
        for each in bundle.qualifiers
    )
    return Claim(
        before + bundle.sentence[: others.start] + bundle.sentence[others.stop :],
        (
            _named(bundle.evidence_subject, bundle.subject_label),
            _plain(bundle.relation_type_candidate),
            _named(bundle.evidence_object, bundle.object_label),
            " ".join(qualifiers),
        ),
        tuple(tuple((moved(start), moved(end)) for start, end in part) for part in spans),
        _is_plain(bundle),
    )


def _is_plain(bundle: EvidenceBundle) -> bool:
    """A sentence of a verb, names and values, all in the claim. The model doubts these only for their unknown names."""
    subject, other = bundle.evidence_subject, bundle.evidence_object
    fragments, lexicon = [subject, *bundle.evidence_predicate, other], lexicon_of(bundle.language)
    starts = [each.char_start or 0 for each in fragments]
    said = [_named(subject, bundle.subject_label), _named(other, bundle.object_label)]
    are_names = subject.extraction_method not in VALUE_METHODS and not any(
        end.extraction_method in (*COMMON_METHODS, *LINK_METHODS) or name[0].islower()
        for end, name in zip((subject, other), said, strict=True)
    )
    if bundle.kind != "verb" or "+" in bundle.structure or not are_names or starts != sorted(starts):
        return False
    said += (each.text for each in fragments)
    for each in bundle.qualifiers:
        if each.role == "time" or _words(each.text) & lexicon.time_nouns:
            said.append(each.text)
        elif each.char_start > starts[-1] and not each.text[0].islower():
            said += each.text, _plain(each.role)
    rest = _words(bundle.sentence) - _words(" ".join(said)) - lexicon.function_words
    return all(base_form(word, bundle.language) in lexicon.auxiliaries for word in rest)


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text.lower()))


def _named(end: EvidenceFragment, label: str) -> str:
    """The user vouches for a label of their own, however unlike the text it is."""
    return end.text if end.extraction_method in SUPPLIED_METHODS else label


def _span(fragment: EvidenceFragment, offset: int) -> Span:
    start = (fragment.char_start or 0) - offset
    return start, start + len(fragment.text)


def _text_before(bundle: EvidenceBundle, sections: Mapping[str, Section]) -> str:
    """From the mention that a pronoun stands for."""
    link, context_id = bundle.evidence_link, bundle.evidence_subject.source_context_id
    if link is None:
        return ""
    between = sections[context_id].text[link.char_start : bundle.sentence_start]
    is_near = link.source_context_id == context_id and len(between) <= FARTHEST_ANTECEDENT
    return between if is_near else f"{link.text}. "


def _plain(name: str) -> str:
    return name.lower().replace("_", " ")
