"""Whether a claim says what a person saw. An answer or an acceptance holds for no other."""

import operator
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from itertools import starmap

from knowbase_assets.documents.concept_ids import concept_id, normalise
from knowbase_assets.documents.languages.lexicon import LEGAL_FORMS, lexicon_of
from knowbase_assets.documents.places.fingerprints import concepts_in, fingerprint, sentence_hash
from knowbase_assets.documents.relations.claims import describe_qualifiers
from knowbase_assets.documents.relations.model import EvidenceBundle, Qualifier
from knowbase_assets.project.identifiers import content_id
from knowbase_assets.quality.places import Claim, Name

SHORTEST_STEM = 3  # "Mrs" is no form of "Mr"


def claim_of(bundle: EvidenceBundle) -> Claim:
    found = bundle.as_found
    labels = [found.subject_label, found.object_label]
    labels += [each.label or each.text for each in bundle.qualifiers if each.concept_id]
    link = bundle.evidence_link.text if bundle.evidence_link else ""
    qualifiers = f" ({describe_qualifiers(bundle.qualifiers)})" if bundle.qualifiers else ""
    values = [bundle.object_value, *(each.value for each in bundle.qualifiers)]
    return Claim(
        claim_id=bundle.claim_id,
        relation_id=bundle.relation_id,
        relation_type=bundle.relation_type_candidate,
        names=[
            Name(concept_id=concept, label=label, written=written)
            for (concept, written), label in zip(concepts_in(found), labels, strict=True)
        ],
        is_turned=bundle.is_turned,
        predicate=content_id([plain(each.text) for each in bundle.evidence_predicate]),
        qualifiers=sorted(map(qualifier_hash, bundle.qualifiers)),
        values=sorted(map(content_id, filter(None, values))),
        sentence_hash=sentence_hash(bundle.wording),
        sentence=bundle.sentence,
        link=list(map(fingerprint, link.split())),
        description=f"{bundle.subject_label} {bundle.relation_type_candidate} {bundle.object_label}{qualifiers}",
        probability=bundle.gate_score,
        is_rejected=bundle.validation_status == "REJECTED",
        doubt=(bundle.hold_reason or "") if bundle.kind == "table" else "",
    )


def reworded(seen: Claim, now: Claim) -> Claim:
    """What was seen, with only such text as today's claim in its place has."""
    if seen.equals(now):
        names = now.names
    else:
        names = [
            new
            if old.concept_id == new.concept_id
            else Name(
                concept_id=old.concept_id,
                label=new.written if concept_id(new.written) == old.concept_id else "",
                written=new.written,
            )
            for old, new in zip(seen.names[:2], now.names, strict=False)
        ] + [each.without_text() for each in seen.names[2:]]
    worded = seen.model_copy(update={"names": names, "sentence": now.sentence})
    is_alike = seen.equals(now) and (seen.relation_type, seen.is_turned) == (now.relation_type, now.is_turned)
    triple = worded.triple if worded.has_labels else ""
    return worded.model_copy(update={"description": now.description if is_alike else triple})


def qualifier_hash(qualifier: Qualifier) -> str:
    return content_id(qualifier.role, plain(qualifier.text))


@dataclass(frozen=True)
class Sameness:
    """For the claims of one document as it is read today."""

    language: str
    spellings: Mapping[str, Collection[str]]  # by concept id
    supplied: Collection[str]  # the ids of the concepts that the user labelled

    def judged(self, seen: Claim, now: Claim) -> Claim:
        """Today's claim, with how it stands to the one that was seen."""
        ends = list(zip(seen.names[:2], now.names[:2], strict=True))
        # A qualifier's words may be a concept in one reading and not in the other.
        others = [(old, new) for old in seen.names[2:] for new in now.names[2:] if old.written == new.written]
        if not (set(seen.values) <= set(now.values) and all(starmap(self._is_one_thing, ends + others))):
            return now.model_copy(update={"is_same": False})
        # With the same words, a type's name does not matter.
        has_its_words = seen.claim_id == now.claim_id or (
            seen.predicate == now.predicate
            and all(self.is_one_name(old.written, new.written) for old, new in ends)
        )
        before, today = set(seen.qualifiers or ()), set(now.qualifiers or ())
        # A description that was made again after a deletion lacks the qualifiers.
        reads_alike = seen.description == now.description and (
            seen.qualifiers is None or len(before) == len(today)
        )
        is_same = reads_alike or (has_its_words and before == today)
        says_more = has_its_words and before < today and seen.qualifiers is not None
        return now.model_copy(update={"is_same": is_same, "says_more": says_more})

    def _is_one_thing(self, old: Name, new: Name) -> bool:
        if old.concept_id == new.concept_id:
            return True
        if not old.written:
            return False  # its text is forgotten
        if old.concept_id in self.spellings and plain(old.written) == plain(new.written):
            return False  # the document still has the one, and these words now name another
        # Only the text's own spelling mends an ending: another base form may be another word.
        is_as_written = plain(new.label) == plain(new.written)
        spellings = self.spellings[new.concept_id] if new.concept_id in self.supplied else ()
        return self.is_one_name(old.label, new.label, is_spelled_as if is_as_written else operator.eq) or any(
            self.is_one_name(old.label or old.written, each, is_spelled_as) for each in spellings
        )

    def is_one_name(self, one: str, other: str, are_alike: Callable[[str, str], bool] = operator.eq) -> bool:
        """The longer may have a title in front and a legal form behind, and no other word."""
        short, long = sorted((plain(one).split(), plain(other).split()), key=len)
        if not short:
            return False
        lexicon, legal_forms = lexicon_of(self.language), set(map(plain, LEGAL_FORMS))
        titles = lexicon.titles - lexicon.determiners
        return any(
            (not start or plain(long[start - 1]) in titles)
            and legal_forms.issuperset(map(plain, long[start + len(short) :]))
            and are_alike(" ".join(short), " ".join(long[start : start + len(short)]).removesuffix(","))
            for start in range(len(long) - len(short) + 1)
        )


def is_spelled_as(label: str, written: str) -> bool:
    """Word for word, but for the endings: "fran" is spelled as "Frans", and "Berg" not as "Anna Berg"."""

    def is_one_word(one: str, other: str) -> bool:
        stem = max(len(one) // 2 + 1, len(other) // 2 + 1, SHORTEST_STEM)
        return one == other or (one[:stem] == other[:stem] and not any(map(str.isdigit, one + other)))

    ours, theirs = plain(label).split(), plain(written).split()
    return len(ours) == len(theirs) and all(map(is_one_word, ours, theirs))


def plain(words: str) -> str:
    """The full stop of "Ltd." may be the name's or the sentence's."""
    return normalise(words).removesuffix(".")
