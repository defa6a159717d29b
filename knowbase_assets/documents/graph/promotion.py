"""The last stored step: asks the gate, and gives a document's bundles their final status."""

from collections.abc import Iterable
from functools import cache, cached_property, partial

from knowbase_assets.documents.extraction import Extractor
from knowbase_assets.documents.gate.answers import Answers, follow_answers
from knowbase_assets.documents.gate.relation_gate import Audits
from knowbase_assets.documents.gate.trust import why_not_trusted
from knowbase_assets.documents.graph.corrections.corrector import Corrector
from knowbase_assets.documents.graph.corrections.following import follow_corrections
from knowbase_assets.documents.graph.corrections.table import CORRECTIONS
from knowbase_assets.documents.graph.identity.nodes import Identities
from knowbase_assets.documents.graph.status import Decisions, is_held_by_gate
from knowbase_assets.documents.places.document import PlacedDocument
from knowbase_assets.documents.places.follower import keep_followed
from knowbase_assets.documents.relations.model import EvidenceBundle
from knowbase_assets.documents.store.document import StoredDocument
from knowbase_assets.documents.store.notes import GateTerms, ProcessingResult, RelationNotes
from knowbase_assets.documents.store.tables import SECTION_PAIRS, VALIDATED_BUNDLES
from knowbase_assets.documents.versions import promotion_version
from knowbase_assets.quality.labels import RELATION_LABELS


class Promoter:
    """Asks each gate once, so make a new one for each batch.

    `unstored` is a document that is decided without being stored, as Pass 3.5 does.
    """

    def __init__(self, extractor: Extractor, unstored: PlacedDocument | None = None) -> None:
        self._project, self._unstored = extractor.project, unstored
        self._distrust = cache(partial(why_not_trusted, extractor))

    @cached_property
    def decisions(self) -> Decisions:
        """Answers and corrections first follow their places to today's bundles."""
        store, settings = self._project.store, self._project.settings.gate_rule
        audits = Audits(store, keep_followed(store, RELATION_LABELS, follow_answers))
        labels, corrections = audits.labels, keep_followed(store, CORRECTIONS, follow_corrections)
        if document := self._unstored:
            labels = [each.model_copy(update={"places": document.claims(each.places)}) for each in labels]
            corrections = [
                each.model_copy(
                    update={
                        "places": document.claims(each.places),
                        "name_places": document.names(each.name_places),
                    }
                )
                for each in corrections
            ]
        return Decisions(
            Answers.of(labels),
            Corrector(corrections, Identities.of(store)),
            lambda gate: audits.cut(gate, settings, not self._distrust(gate)),
        )

    def promote(self, stored: StoredDocument) -> tuple[list[EvidenceBundle], RelationNotes]:
        source = stored[VALIDATED_BUNDLES]
        bundles = self.decisions.final_status(stored.rows(VALIDATED_BUNDLES))
        result = ProcessingResult.of(source.document_id, stored[SECTION_PAIRS].pairs, bundles)
        result.log()
        in_tables = [each.validation_status for each in bundles if each.kind == "table"]
        return bundles, RelationNotes(
            document_id=source.document_id,
            language=source.language,
            other_languages=source.other_languages,
            terms=self._terms(source.gate_names),
            decided_on=self.decisions.bearing_on(source),
            held=[bundle.bundle_id for bundle in bundles if is_held_by_gate(bundle)],
            result=result,
            relation_ids=sorted(
                {each.relation_id for each in bundles if each.validation_status == "PROMOTED"}
            ),
            across_sections=sum(_spans_sections(bundle) for bundle in bundles),
            in_tables=len(in_tables),
            rejected_in_tables=in_tables.count("REJECTED"),
        )

    def conditions(self, stored: StoredDocument) -> object:
        source = stored[VALIDATED_BUNDLES]
        return promotion_version(), self._terms(source.gate_names), self.decisions.bearing_on(source)

    def _terms(self, gates: Iterable[str]) -> GateTerms:
        trusted = tuple(each for each in gates if not self._distrust(each))
        return GateTerms(settings=self._project.settings.gate_rule, trusted=trusted)


def _spans_sections(bundle: EvidenceBundle) -> bool:
    """The link does not count: it may go to the subject that the title names."""
    fragments = [bundle.evidence_subject, *bundle.evidence_predicate, bundle.evidence_object]
    return len({fragment.source_context_id for fragment in fragments}) > 1
