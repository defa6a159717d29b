"""A random sample of relations for a person to check, and their answers."""

from collections.abc import Collection, Mapping, Sequence
from itertools import islice

from knowbase_assets.documents.chain.audit_copies import complete_stored_labels, copy_claims
from knowbase_assets.documents.chain.claims import describe_link, describe_qualifiers
from knowbase_assets.documents.chain.notes import BundleNotes
from knowbase_assets.documents.chain.promotion import section_name
from knowbase_assets.documents.chain.tables import SECTIONS, VALIDATED_BUNDLES
from knowbase_assets.documents.model import Section
from knowbase_assets.documents.relations.model import EvidenceBundle
from knowbase_assets.project.errors import KnowbaseError
from knowbase_assets.project.folder import Project
from knowbase_assets.project.identifiers import content_id
from knowbase_assets.project.settings import LANGUAGES
from knowbase_assets.project.spreadsheets import Row
from knowbase_assets.project.store import Store
from knowbase_assets.quality.audit_ids import AuditedRelation, audit_id, parse_audit_id
from knowbase_assets.quality.audit_sheets import ANSWER, ID
from knowbase_assets.quality.labels import (
    ALL_DOCUMENTS,
    EXPORTED_CLAIMS,
    RELATION_LABELS,
    AuditedClaim,
    RelationLabel,
    add_relation_labels,
    change_rows,
    read_relation_labels,
)

CHARACTERS_BEFORE = 400


def draw_relations(store: Store, *, size: int, seed: int, language: str | None) -> list[dict[str, object]]:
    """One row a relation, drawn from the unanswered ones that the rules would promote, held ones included.

    Nothing is written. Call `keep_exported` for rows that will be answered much later.
    """
    documents = _documents_in(store, language.lower() if language else None)
    statements = _unanswered(documents, read_relation_labels(store))
    order = sorted(statements, key=lambda relation_id: content_id(seed, relation_id))
    rows = (
        _row(store, relation_id, claim_id, key)
        for relation_id in order
        for key, claim_id in [statements[relation_id]]
        # A document that is half redone has no text to keep with the answer.
        if documents[key].is_made_from(SECTIONS.name, SECTIONS.notes(store, key))
    )
    if not (drawn := list(islice(filter(None, rows), size))):
        raise KnowbaseError("no relations are left to audit; add documents and run `knowbase run`")
    return drawn


def keep_exported(store: Store, rows: Sequence[Mapping[str, object]]) -> None:
    """Copies the rows' documents, which may change before the sheet comes back."""
    items = (parse_audit_id(str(row[ID])) for row in rows)
    claims = copy_claims(store, [item for item in items if isinstance(item, AuditedRelation)])
    change_rows(
        store, EXPORTED_CLAIMS, ALL_DOCUMENTS, lambda kept: ({c.item: c for c in kept} | claims).values()
    )


def record_answers(project: Project, answers: Mapping[AuditedRelation, bool]) -> None:
    """Keeps whether each relation was right. Sheets and pages both write labels through this."""
    claims = _known_claims(project.store, answers)
    if answers.keys() - claims.keys():
        raise KnowbaseError("the answer is not kept: no document of this project states that relation now")
    _record(project.store, answers, claims)


def remove_answer(project: Project, item: AuditedRelation) -> None:
    change_rows(
        project.store, RELATION_LABELS, ALL_DOCUMENTS, lambda rows: [r for r in rows if r.item != item]
    )


def record_sheet(
    project: Project, rows: Mapping[AuditedRelation, Row], answers: Mapping[AuditedRelation, bool]
) -> int:
    """Refuses another project's sheet. Returns the number of answers whose sentence is gone without a copy."""
    claims = _known_claims(project.store, answers)
    unknown = [item for item in answers if item not in claims]
    if unknown:
        first = rows[unknown[0]]
        # The first release wrote no `kind`, and kept no record of what it exported.
        if "kind" in first.cells:
            raise first.error("this project did not export it; import the sheet in the project that did")
        if not (claims or _known_claims(project.store, rows)):
            raise KnowbaseError(
                f"{first.path}: no document of this project states any of its relations; it is another "
                "project's sheet, or its documents must be restored and run first"
            )
    _record(project.store, answers, claims | {item: _as_written(item, rows[item]) for item in unknown})
    return len(unknown)


def _record(
    store: Store, answers: Mapping[AuditedRelation, bool], claims: Mapping[AuditedRelation, AuditedClaim]
) -> None:
    labels = [RelationLabel(**dict(claims[item]) | {"correct": answers[item]}) for item in answers]
    add_relation_labels(store, labels)


def _known_claims(store: Store, items: Collection[AuditedRelation]) -> dict[AuditedRelation, AuditedClaim]:
    """A corrected answer keeps its first copy, and an exported row the one that was shown."""
    earlier = [*store.rows(EXPORTED_CLAIMS, ALL_DOCUMENTS), *complete_stored_labels(store)]
    claims = {each.item: each for each in earlier if each.item in items}
    copied = {each.item: each for each in earlier if each.item in items and each.copy_key}
    return claims | copy_claims(store, [item for item in items if item not in copied]) | copied


def _as_written(item: AuditedRelation, row: Row) -> AuditedClaim:
    def cell(column: str) -> str:
        return row.cells.get(column, "")

    return AuditedClaim(
        claim_id=item.claim_id,
        relation_id=item.relation_id,
        language=cell("language") if cell("language") in LANGUAGES else "",
        document_id=cell("document_id"),
        statement=" ".join(map(cell, ("subject", "relation_type", "object"))).strip(),
        sentence=cell("sentence"),
        copy_key="",
    )


def _documents_in(store: Store, language: str | None) -> dict[str, BundleNotes]:
    if language and language not in LANGUAGES:
        raise KnowbaseError(f"no language has the code {language!r}; known: {', '.join(LANGUAGES)}")
    stored = VALIDATED_BUNDLES.all_notes(store)
    present = sorted({notes.language for notes in stored.values()} - {""})
    if language and present and language not in present:
        raise KnowbaseError(f"no stored document is in {language}; they are in {', '.join(present)}")
    return {key: notes for key, notes in stored.items() if language in (None, notes.language)}


def _unanswered(
    documents: Mapping[str, BundleNotes], labels: Sequence[RelationLabel]
) -> dict[str, tuple[str, str]]:
    """The key and claim of each relation. One answer a relation, so that none is counted many times over."""
    # A "yes" without a copy does not count, so it can be given again.
    answers = [label for label in labels if label.copy_key != "" or not label.correct]
    claims = {label.claim_id for label in answers}
    answered = {(label.language, label.relation_id) for label in answers} | {
        (notes.language, relation_id)
        for notes in documents.values()
        for claim_id, relation_id in notes.promotable
        if claim_id in claims
    }
    withdrawn = {label.relation_id for label in answers if not label.correct}
    statements: dict[str, tuple[str, str]] = {}
    for key, notes in documents.items():
        for claim_id, relation_id in notes.promotable:
            if (notes.language, relation_id) not in answered and relation_id not in withdrawn:
                statements.setdefault(relation_id, (key, claim_id))
    return statements


def _row(store: Store, relation_id: str, claim_id: str, key: str) -> dict[str, object] | None:
    """None if a run has just changed the document."""
    promotable = (bundle for bundle in store.rows(VALIDATED_BUNDLES, key) if bundle.is_promotable)
    bundle = next((b for b in promotable if (b.claim_id, b.relation_id) == (claim_id, relation_id)), None)
    if bundle is None:
        return None
    return {
        ID: audit_id(AuditedRelation(claim_id, relation_id)),
        "subject": bundle.subject_label,
        "relation_type": bundle.relation_type_candidate,
        "object": bundle.object_label,
        "qualifiers": describe_qualifiers(bundle.qualifiers),
        "link": describe_link(bundle),
        ANSWER: "",
        "sentence": bundle.sentence,
        "document_id": bundle.document_id,
        "section": section_name(bundle),
        "page": bundle.evidence_subject.source_page,
        "language": bundle.language,
        "relation_id": relation_id,
        "kind": bundle.kind,
        "text_before": _text_before(bundle, store.rows(SECTIONS, key)) if bundle.evidence_link else "",
    }


def _text_before(bundle: EvidenceBundle, sections: list[Section]) -> str:
    """What an auditor must read to judge a link."""
    context_id, end = bundle.evidence_subject.source_context_id, bundle.sentence_start
    text = next((section.text for section in sections if section.context_id == context_id), "")
    start = max(0, end - CHARACTERS_BEFORE)
    return ("… " + text[start:end].partition(" ")[2] if start else text[:end]).strip()
