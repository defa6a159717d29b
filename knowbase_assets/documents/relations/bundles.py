"""From grammatical findings to evidence bundles."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from knowbase_assets.documents.concept_ids import concept_id, normalise
from knowbase_assets.documents.concepts.values import iso_date
from knowbase_assets.documents.languages.lexicon import lexicon_of
from knowbase_assets.documents.model import Document, Extent, Mention, Section
from knowbase_assets.documents.relations.model import (
    PROMOTION_THRESHOLD,
    Antecedent,
    BundleValidationResult,
    EvidenceBundle,
    EvidenceFragment,
    FragmentType,
    Predicate,
)
from knowbase_assets.documents.relations.plans import is_plan
from knowbase_assets.project.identifiers import content_id

PLANNED = "PLANNED"
CLEAR_CONFIDENCE = 0.8
UNSURE_CONFIDENCE = 0.6


def validate_bundles(
    document: Document,
    mentions: Sequence[Mention],
    predicates: Sequence[Predicate],
    *,
    tenant_id: str,
    created_at: str,
) -> list[EvidenceBundle]:
    """One bundle a predicate, CANDIDATE or REJECTED. None is scored yet."""
    sections = {section.context_id: section for section in document.sections}
    aliases = _aliases(mentions, sections)
    bundles = [_bundle(document, sections, predicate, tenant_id) for predicate in predicates]
    for bundle in bundles:
        bundle.created_at = created_at
        bundle.subject_aliases = aliases.get(bundle.subject_concept_id, [])
        bundle.object_aliases = aliases.get(bundle.object_concept_id, [])
    return bundles


def _aliases(mentions: Sequence[Mention], sections: Mapping[str, Section]) -> dict[str, list[str]]:
    """For each concept, how the document writes it other than as its label."""
    found: defaultdict[str, dict[str, str]] = defaultdict(dict)
    for mention in mentions:
        if mention.char_start is not None and mention.context_id in sections:
            written = sections[mention.context_id].text[mention.char_start : mention.char_end]
            if written != mention.label and (key := normalise(written)) != normalise(mention.label):
                found[mention.concept_id].setdefault(key, written)
    return {concept: sorted(names.values()) for concept, names in found.items()}


def validate_predicate(predicate: Predicate) -> BundleValidationResult:
    return BundleValidationResult(
        is_valid=not predicate.checks_failed,
        rejection_reason=predicate.rejection_reason,
        checks_passed=predicate.checks_passed,
        checks_failed=predicate.checks_failed,
    )


def compute_bundle_confidence(bundle: EvidenceBundle) -> float:
    """A bundle is as sure as its weakest fragment."""
    fragments = [bundle.evidence_subject, bundle.evidence_object, *bundle.evidence_predicate]
    return min(fragment.confidence for fragment in (*fragments, *filter(None, [bundle.evidence_link])))


def _bundle(
    document: Document, sections: Mapping[str, Section], predicate: Predicate, tenant_id: str
) -> EvidenceBundle:
    section = sections[predicate.context_id]
    lexicon = lexicon_of(section.language or document.language)

    def fragment(
        kind: FragmentType, part: Extent | Antecedent, confidence: float, how: str
    ) -> EvidenceFragment:
        section = sections[part.context_id if isinstance(part, Antecedent) else predicate.context_id]
        start, end = part.char_start, part.char_end
        return EvidenceFragment(
            fragment_id=content_id(tenant_id, document.document_id, section.context_id, kind, start, end),
            fragment_type=kind,
            text=section.text[start:end],
            source_context_id=section.context_id,
            source_page=section.page_at(start),
            confidence=confidence,
            extraction_method=how,
            char_start=start,
            char_end=end,
        )

    result = validate_predicate(predicate)
    sentence = section.text[predicate.sentence_start : predicate.sentence_end]
    is_planned = result.is_valid and is_plan(
        predicate, sentence.partition("\n")[0], document.read_on, lexicon
    )
    clarity = (
        CLEAR_CONFIDENCE if result.is_valid and not (predicate.doubts or is_planned) else UNSURE_CONFIDENCE
    )
    ends, earlier = (predicate.subject, predicate.object), predicate.antecedent
    subject, other = (fragment("ENTITY_MENTION", end, end.confidence, end.method) for end in ends)
    how = "table" if section.table else "dependency_parse"
    words = [fragment("PREDICATE_LEXICAL", word, clarity, how) for word in predicate.words]
    link = fragment("COREFERENCE_LINK", earlier, clarity, "antecedent_rules") if earlier else None
    value, qualifiers = predicate.object_value, sorted(predicate.qualifiers, key=lambda each: each.char_start)
    if not section.table:
        value = iso_date(predicate.object.label, lexicon) if predicate.object.method == "date" else None
        qualifiers = [
            each.model_copy(update={"value": iso_date(each.value, lexicon)}) if each.value else each
            for each in qualifiers
        ]
    bundle = EvidenceBundle(
        bundle_id=content_id(
            [part.fragment_id for part in (subject, *words, other)],
            predicate.subject.concept_id,
            predicate.object.concept_id,
            sentence,
        ),
        evidence_subject=subject,
        evidence_object=other,
        evidence_predicate=words,
        subject_concept_id=predicate.subject.concept_id,
        evidence_link=link,
        object_concept_id=concept_id(value) if value else predicate.object.concept_id,
        relation_type_candidate=predicate.relation_type,
        typing_confidence=clarity,
        confidence=clarity,
        document_id=document.document_id,
        validation_status="CANDIDATE" if result.is_valid else "REJECTED",
        rejection_reason=result.rejection_reason,
        tenant_id=tenant_id,
        language=lexicon.code,
        subject_label=predicate.subject.label,
        object_label=predicate.object.label,
        sentence=sentence,
        sentence_start=predicate.sentence_start,
        section_path=section.path,
        revision_id=document.revision_id,
        structure=predicate.structure,
        checks_passed=result.checks_passed,
        checks_failed=result.checks_failed,
        kind=predicate.kind,
        tense=predicate.tense,
        qualifiers=qualifiers,
        object_value=value,
        table_head=predicate.table_head,
    )
    bundle.confidence = compute_bundle_confidence(bundle)
    if result.is_valid and bundle.confidence < PROMOTION_THRESHOLD:
        bundle.hold_reason = PLANNED if is_planned else next(iter(predicate.doubts), "UNSURE_MENTION")
    return bundle
