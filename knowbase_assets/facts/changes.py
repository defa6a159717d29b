"""The facts that an edit adds and removes. Only sentences that differ are parsed."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from typing import Literal

from pydantic import BaseModel

from knowbase_assets.documents.concept_ids import normalise
from knowbase_assets.documents.extraction import Extraction, Extractor
from knowbase_assets.documents.formats.detection import language_of
from knowbase_assets.documents.formats.reading import document_from_wikitext
from knowbase_assets.documents.relations.claims import FactQualifier, describe_qualifiers
from knowbase_assets.documents.relations.model import EvidenceBundle, Kind, Qualifier, Tense
from knowbase_assets.documents.scoring.weights import ScorerUnavailableError
from knowbase_assets.facts.blocks import differing_blocks, opening_line
from knowbase_assets.facts.sentences import Fragment, Sentence, points_back
from knowbase_assets.project.errors import KnowbaseError
from knowbase_assets.wikis.backlog.cases import Case
from knowbase_assets.wikis.supersession.edit import Edit

# What can be gained or lost: a relation's id, with the meaning of one of its qualifiers or with "".
Part = tuple[str, str]
Bundles = Sequence[EvidenceBundle]


class Fact(BaseModel):
    change: Literal["added", "removed"]
    subject: str
    relation_type: str
    object: str
    stands: bool  # the latest revision still differs from the parent in this way
    sentence: str
    relation_id: str
    kind: Kind = "verb"
    tense: Tense | None = None
    qualifiers: list[FactQualifier] = []
    changed_qualifiers: list[FactQualifier] = []  # where the relation stays, and only these came or went

    @property
    def qualifiers_in_words(self) -> str:
        """Only the changed ones, so that a reader sees the change at once."""
        return describe_qualifiers(self.changed_qualifiers)

    @property
    def in_words(self) -> str:
        triple = f"{self.subject} {self.relation_type} {self.object}"
        return f"{triple} ({self.qualifiers_in_words})" if self.changed_qualifiers else triple


def meaning_of(qualifier: Qualifier | FactQualifier) -> str:
    """Equal for two spellings of one date or name."""
    return f"{qualifier.role} {qualifier.value or qualifier.concept_id or normalise(qualifier.text)}"


def changed_facts(extractor: Extractor, edit: Edit, *, language: str, title: str = "") -> list[Fact]:
    """Removed facts first. Where the latest text is hidden, every change is taken to stand."""
    if edit.parent is None or edit.pending is None:
        raise KnowbaseError("the edit's text is hidden")
    reader = _Reader(extractor, language, edit, title)
    before, after = reader.differing_statements(edit.parent, edit.pending)
    by_now = by_edit = _gain(before, after)
    changes = [*_changes(before, after, by_edit, sign=-1), *_changes(after, before, by_edit, sign=1)]
    if changes and edit.latest not in (None, edit.pending):
        wanted = partial(_may_state_any, [bundle for bundle, _ in changes])
        by_now = _gain(*reader.differing_statements(edit.parent, edit.latest or "", wanted))
    return [
        Fact(
            change="added" if by_edit[parts[0]] > 0 else "removed",
            subject=bundle.subject_label,
            relation_type=bundle.relation_type_candidate,
            object=bundle.object_label,
            stands=any(by_edit[part] * by_now[part] > 0 for part in parts),
            sentence=bundle.sentence,
            relation_id=bundle.relation_id,
            kind=bundle.kind,
            tense=bundle.tense,
            qualifiers=bundle.qualifiers,
            changed_qualifiers=[
                each for each in bundle.qualifiers if (bundle.relation_id, meaning_of(each)) in parts
            ],
        )
        for bundle, parts in changes
    ]


def facts_of_case(extractor: Extractor, case: Case, *, language: str | None) -> dict[str, object]:
    """As `knowbase judge --facts` prints them. Where they cannot be read, `facts_skipped` says why."""
    text = f"{case.parent or ''}\n{case.pending or ''}"
    given = case.language or language or extractor.project.settings.documents.language
    try:
        known = language_of(text, given=given, source=f"case {case.id}")
        facts = changed_facts(extractor, case.edit, language=known)
    except ScorerUnavailableError:
        raise
    except KnowbaseError as error:
        return {"facts": [], "facts_skipped": str(error)}
    return {"facts": [fact.model_dump(exclude={"relation_id"}) for fact in facts]}


def _parts(bundle: EvidenceBundle) -> list[Part]:
    """The relation itself comes first."""
    meanings = dict.fromkeys(["", *map(meaning_of, bundle.qualifiers)])
    return [(bundle.relation_id, meaning) for meaning in meanings]


def _gain(before: Bundles, after: Bundles) -> Counter[Part]:
    """Unsure statements count here, so that rewording a fact into a harder sentence does not remove it."""
    gain = Counter(part for bundle in after for part in _parts(bundle))
    gain.subtract(part for bundle in before for part in _parts(bundle))
    return gain


def _changes(
    own: Bundles, others: Bundles, gain: Counter[Part], *, sign: int
) -> Iterator[tuple[EvidenceBundle, list[Part]]]:
    """Each sure bundle with what the other side lacks: its whole relation, or else some of its qualifiers."""
    unsure = [bundle for bundle in others if not bundle.is_promotable]
    # An unsure statement may have missed a qualifier, or the antecedent of its pronoun.
    loosely_read = {bundle.relation_id for bundle in unsure}
    unlinked = {bundle.claim_id for bundle in unsure if not bundle.evidence_link}
    seen = set()
    for bundle in own:
        if not bundle.is_promotable or (bundle.evidence_link and bundle.claim_id in unlinked):
            continue
        relation, *qualifiers = _parts(bundle)
        if gain[relation] * sign > 0:
            parts = [relation]
        else:
            is_comparable = not gain[relation] and bundle.relation_id not in loosely_read
            parts = [part for part in qualifiers if is_comparable and gain[part] * sign > 0]
        if parts and tuple(parts) not in seen:
            seen.add(tuple(parts))
            yield bundle, parts


def _may_state_any(bundles: Bundles, sentence: Sentence) -> bool:
    """Whether it has both ends of one of the bundles. A pronoun may stand for one of them."""
    concepts = {each for pair in sentence.pairs for each in (pair.first_concept_id, pair.second_concept_id)}
    text = sentence.text.casefold()
    return any(
        sentence.has_pronoun
        + (each.subject_concept_id in concepts or each.evidence_subject.text.casefold() in text)
        + (each.object_concept_id in concepts or _object_words(each) in text)
        >= 2
        for each in bundles
    )


def _object_words(bundle: EvidenceBundle) -> str:
    """Of a date only the year, which every spelling has."""
    return (bundle.object_value or "")[:4] or bundle.evidence_object.text.casefold()


class _Reader:
    def __init__(self, extractor: Extractor, language: str, edit: Edit, title: str) -> None:
        self._extractor, self._language, self._title = extractor, language, title
        self._namespaces = [*edit.file_namespaces, *edit.category_namespaces]
        allowed = extractor.project.settings.relations.allowed(from_graph=False)
        self._points_back = partial(points_back, language=language, allowed=allowed)
        # The parent's side is often the same against the pending and the latest text.
        self._fragment = cache(self._read)

    def differing_statements(
        self, old: str, new: str, wanted: Callable[[Sentence], bool] = lambda _sentence: True
    ) -> tuple[Bundles, Bundles]:
        """The bundles of the sentences that only `old` has, and of those that only `new` has."""
        parts = differing_blocks(old, new, points_back=self._points_back)
        needs_opening = bool(self._title) and any(map(self._points_back, parts))
        opening = opening_line(old) if needs_opening else ""
        # A changed opening is in the parts already.
        before, after = (self._fragment("" if opening in parts[0] else opening, part) for part in parts)
        return before.bundles_not_in(after, wanted), after.bundles_not_in(before, wanted)

    def _read(self, opening: str, wikitext: str) -> Fragment:
        # A revision id marks it as a wiki's page, whose link targets are concepts.
        document = document_from_wikitext(
            f"{opening}\n\n{wikitext}",
            document_id="edit",
            language=self._language,
            namespaces=self._namespaces,
            revision_id=0,
            title=self._title,
        )
        return Fragment(Extraction(self._extractor, document))
