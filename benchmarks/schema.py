"""How much of the English manuals' relations the 15 largest proposals hold, and how true they read under those names.

`python -m benchmarks.schema DATA` prints the claims that have no verdict yet.
"""

import sys
import tempfile
import tomllib
from pathlib import Path

from benchmarks.corpus import Part, documents_in, unpack
from benchmarks.verdicts import TRUE, for_reader, key_of, read_verdicts, text_of
from knowbase_assets.documents.extraction import Extractor
from knowbase_assets.documents.graph.status import Decisions
from knowbase_assets.documents.graph.types.as_settings import as_toml
from knowbase_assets.documents.graph.types.proposals import propose
from knowbase_assets.documents.graph.types.usage import usage_of
from knowbase_assets.documents.relations.claims import section_name
from knowbase_assets.documents.relations.model import EvidenceBundle
from knowbase_assets.documents.schema.fitting import fit_to_schema
from knowbase_assets.project.folder import Project
from knowbase_assets.project.settings import Settings
from knowbase_assets.quality.precision import Rate

TYPES = 15
PARTS: tuple[Part, ...] = ("learn", "choose", "aside")
Texts = dict[str, str]  # by document id


def measure(data: Path) -> dict[str, object]:
    parts = {part: _extracted(data, part)[0] for part in PARTS}
    figures: dict[str, object] = {}
    for name, found in (parts | {"all": [each for bundles in parts.values() for each in bundles]}).items():
        figures[f"held, {name}"] = _share(found)
        figures[f"held, {name}, prose alone"] = _share([each for each in found if each.kind != "table"])
    verdicts, kept = read_verdicts(), _one_a_relation(_under_schema(parts["aside"]))
    for name, bundles in {
        "all": kept,
        "renamed": [each for each in kept if each.found_type],
        "tables": [each for each in kept if each.kind == "table"],
    }.items():
        read = [verdicts.get(key_of(each.model_dump())) for each in bundles]
        figures[f"true, aside, {name}"] = [
            str(Rate.of(e in TRUE for e in read if e)),
            f"{read.count(None)} unread",
        ]
    return figures


def _extracted(data: Path, part: Part) -> tuple[list[EvidenceBundle], Texts]:
    with tempfile.TemporaryDirectory() as corpus:
        files = [each for each in unpack(data, part, Path(corpus)) if each.name.startswith("en-manual")]
        extractor, documents = Extractor(Project(Path(corpus), Settings())), list(documents_in(files))
        bundles = [bundle for each in documents for bundle in extractor.extract(each).bundles]
    return bundles, {each.document_id: text_of(each) for each in documents}


def _under_schema(found: list[EvidenceBundle]) -> list[EvidenceBundle]:
    """With what `knowbase types --propose --top 15` prints, pasted unread. In the order of `found`."""
    proposals = propose(usage_of(Decisions().final_status(found)), Settings())[:TYPES]
    pasted = tomllib.loads(as_toml(proposals, with_schema=True))
    settings = Settings.model_validate(pasted | {"relations": {"only_schema": True}})
    return Decisions().final_status(fit_to_schema(found, {}, settings))


def _share(found: list[EvidenceBundle]) -> str:
    """Of the relations as they were, so that joining two does not count against it."""
    pairs = zip(Decisions().final_status(found), _under_schema(found), strict=True)
    kept = {old.relation_id: _is_promoted(new) for old, new in pairs if _is_promoted(old)}
    return str(Rate.of(kept.values()))


def _is_promoted(bundle: EvidenceBundle) -> bool:
    return bundle.validation_status == "PROMOTED"


def _one_a_relation(bundles: list[EvidenceBundle]) -> list[EvidenceBundle]:
    return list({each.relation_id: each for each in bundles if _is_promoted(each)}.values())


def _print_unread(data: Path) -> None:
    found, texts = _extracted(data, "aside")
    bundles = {key_of(each.model_dump()): each for each in _one_a_relation(_under_schema(found))}
    for bundle in map(bundles.__getitem__, sorted(bundles.keys() - read_verdicts())):
        row = f"{section_name(bundle)}\n{bundle.table_head}\n{bundle.sentence}"
        print(for_reader(bundle.model_dump(), row if bundle.kind == "table" else texts[bundle.document_id]))


if __name__ == "__main__":
    _print_unread(Path(sys.argv[1]))
