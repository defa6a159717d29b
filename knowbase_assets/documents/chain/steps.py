"""The stored steps from a source to validated bundles, and what each depends on."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from knowbase_assets.documents.chain import tables
from knowbase_assets.documents.chain.extraction import Extractor
from knowbase_assets.documents.chain.sources import Source
from knowbase_assets.documents.model import Document, Section
from knowbase_assets.documents.relations.pairs import find_pairs
from knowbase_assets.project.identifiers import content_id
from knowbase_assets.project.rule_versions import rule_version
from knowbase_assets.project.store import Partition, RowT, Table

Inputs = Mapping[str, Partition[Any]]  # by table name


@dataclass(frozen=True)
class Step:
    table: Table[Any]
    needs: tuple[Table[Any], ...]
    conditions: Callable[[Extractor, str], object]  # what else decides its result, given the language
    compute: Callable[[Extractor, Document, Inputs], Partition[Any]]

    def stamp(self, extractor: Extractor, key: str) -> str:
        """The stamp that the stored inputs and today's conditions give."""
        return self._stamp(extractor, [extractor.project.store.notes(table, key) for table in self.needs])

    def run(self, extractor: Extractor, inputs: Inputs) -> Partition[Any]:
        document = document_of(inputs["sections"])
        stamp = self._stamp(extractor, [inputs[table.name].notes for table in self.needs])
        result = stamped(
            self.compute(extractor, document, inputs), document.document_id, document.language, stamp
        )
        result.notes["made_from"] = lineage(inputs)
        return result

    def _stamp(self, extractor: Extractor, notes: list[dict[str, Any]]) -> str:
        conditions = self.conditions(extractor, notes[0]["language"])
        return content_id([each.get("digest") for each in notes], conditions)


def stamped(partition: Partition[RowT], document_id: str, language: str, stamp: str) -> Partition[RowT]:
    notes = {"document_id": document_id, "language": language, **partition.notes}
    digest = content_id(notes, [row.model_dump_json() for row in partition.rows])
    return Partition(partition.rows, {**notes, "digest": digest, "stamp": stamp})


def lineage(inputs: Inputs) -> dict[str, str]:
    """The digest of each input, and of all that it was made from."""
    digests: dict[str, str] = {}
    for name, partition in inputs.items():
        digests |= {**partition.notes.get("made_from", {}), name: partition.notes["digest"]}
    return digests


def read_sections(source: Source) -> Partition[Section]:
    document = source.read()
    notes = {"revision_id": document.revision_id, "origin": source.origin, "source_digest": source.digest}
    return stamped(Partition(document.sections, notes), document.document_id, document.language, source.stamp)


def document_of(sections: Partition[Section]) -> Document:
    return Document.model_validate({**sections.notes, "sections": sections.rows})


def first_outdated(extractor: Extractor, key: str, *, before: Step | None = None) -> Step | None:
    """The earliest step whose stored result no longer follows from the stored sections."""
    for step in STEPS:
        if step is before:
            break
        if extractor.project.store.notes(step.table, key).get("stamp") != step.stamp(extractor, key):
            return step
    return None


def _find_mentions(extractor: Extractor, document: Document, _inputs: Inputs) -> Partition[Any]:
    return Partition(extractor.mentions(document))


def _find_pairs(_extractor: Extractor, document: Document, inputs: Inputs) -> Partition[Any]:
    pairing = find_pairs(document, inputs["mentions"].rows)
    return Partition(pairing.pairs, {"left_out": pairing.counts})


def _find_predicates(extractor: Extractor, document: Document, inputs: Inputs) -> Partition[Any]:
    pairs = inputs["section_pairs"].rows
    return Partition(extractor.predicates(document, inputs["mentions"].rows, pairs), {"pairs": len(pairs)})


def _validate(extractor: Extractor, document: Document, inputs: Inputs) -> Partition[Any]:
    bundles = extractor.bundles(document, inputs["predicates"].rows)
    # The gate matches labels against these on every run, so they stand in the footer.
    promotable = [[bundle.claim_id, bundle.relation_id] for bundle in bundles if bundle.is_promotable]
    return Partition(bundles, {"pairs": inputs["predicates"].notes["pairs"], "promotable": promotable})


FIND_MENTIONS = Step(
    tables.MENTIONS,
    needs=(tables.SECTIONS,),
    conditions=lambda extractor, language: (
        rule_version("documents/formats", "documents/concepts", "documents/languages"),
        extractor.glossary_digest or extractor.pipeline_identity(language),
    ),
    compute=_find_mentions,
)
FIND_PAIRS = Step(
    tables.SECTION_PAIRS,
    needs=(tables.SECTIONS, tables.MENTIONS),
    conditions=lambda _extractor, _language: rule_version("documents/relations", "documents/languages"),
    compute=_find_pairs,
)
FIND_PREDICATES = Step(
    tables.PREDICATES,
    needs=(tables.SECTIONS, tables.MENTIONS, tables.SECTION_PAIRS),
    conditions=lambda extractor, language: (
        rule_version("documents/relations", "documents/languages"),
        extractor.pipeline_identity(language),
    ),
    compute=_find_predicates,
)
VALIDATE = Step(
    tables.VALIDATED_BUNDLES,
    needs=(tables.SECTIONS, tables.PREDICATES),
    conditions=lambda extractor, _language: (
        rule_version("documents/relations", "documents/languages"),
        extractor.project.settings.tenant,
        extractor.project.settings.relation_types,
    ),
    compute=_validate,
)
STEPS = (FIND_MENTIONS, FIND_PAIRS, FIND_PREDICATES, VALIDATE)
