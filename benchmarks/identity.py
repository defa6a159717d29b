"""Whether the nodes that several documents share are one thing each, and whether the proposed merges are right.

`identity.tsv` holds a model's blind verdicts by a hash of what it was shown. The whole corpus is read, since
one part shares too few nodes.
`python -m benchmarks.identity DATA` prints the items that have no verdict, as JSON Lines, for a reader.
"""

import csv
import json
import sys
import tempfile
from collections import defaultdict
from itertools import islice
from pathlib import Path

from benchmarks.corpus import Part, unpack
from benchmarks.timing import KNOWBASE, run_measured
from knowbase_assets.documents.graph.corrections.merge_queue import proposed_merges
from knowbase_assets.documents.graph.results import Results
from knowbase_assets.documents.store.tables import SEMANTIC_RELATIONS, SemanticRelation
from knowbase_assets.project.folder import Project
from knowbase_assets.project.identifiers import content_id
from knowbase_assets.project.store import Store
from knowbase_assets.quality.precision import Rate

PARTS: tuple[Part, ...] = ("learn", "choose", "aside")
NODES, MERGES, MOST_DOCUMENTS = 100, 50, 6

Item = list[dict[str, str]]  # passages, each with the name in question. Do they all name one thing?


def measure(data: Path) -> dict[str, object]:
    with Path(__file__).with_suffix(".tsv").open(encoding="utf-8") as file:
        verdicts = {row["key"]: row["same"] == "yes" for row in csv.DictReader(file, delimiter="\t")}
    figures: dict[str, object] = {}
    for name, items in _items_of_corpus(data).items():
        read = [verdicts[key] for key in map(key_of, items) if key in verdicts]
        figures |= {
            f"{name} that are one thing": str(Rate.of(read)),
            f"{name} unread": len(items) - len(read),
        }
    return figures


def key_of(item: Item) -> str:
    return content_id(item)[:12]


def items_of(store: Store) -> dict[str, list[Item]]:
    merges = [
        [_passage(side.label, row) for side in (each.one, each.into) for row in side.statements]
        for each in islice(proposed_merges(store), MERGES)
    ]
    return {"shared nodes": _shared_nodes(store), "proposed merges": merges}


def _items_of_corpus(data: Path) -> dict[str, list[Item]]:
    with tempfile.TemporaryDirectory() as scratch:
        run_measured([*KNOWBASE, "init", scratch])
        project = Project.open(Path(scratch))
        for part in PARTS:
            unpack(data, part, project.documents_folder)
        run_measured([*KNOWBASE, "run"], folder=project.home)
        return items_of(project.store)


def _shared_nodes(store: Store) -> list[Item]:
    """Drawn by a hash, with a passage from each of some documents. Dates and amounts are no things."""
    results, passages = Results(store), defaultdict[str, dict[str, dict[str, str]]](dict)
    for key in store.keys(SEMANTIC_RELATIONS):
        for row in results.statements(key):
            ends = [(row.subject_concept_id, row.subject), (row.object_concept_id, row.object)]
            for node, label in ends[: 1 if row.object_value else 2]:
                if label[:1].isalpha():
                    passages[node].setdefault(key, _passage(label, row))
    shared = sorted((node for node, found in passages.items() if len(found) > 1), key=content_id)
    return [sorted(passages[node].values(), key=content_id)[:MOST_DOCUMENTS] for node in shared[:NODES]]


def _passage(label: str, row: SemanticRelation) -> dict[str, str]:
    return {"name": label, "document": row.document_id, "sentence": row.sentence}


if __name__ == "__main__":
    known = Path(__file__).with_suffix(".tsv").read_text(encoding="utf-8")
    every = {key_of(item): item for items in _items_of_corpus(Path(sys.argv[1])).values() for item in items}
    for item_key in sorted(key for key in every if key not in known):
        sys.stdout.write(
            json.dumps({"key": item_key, "passages": every[item_key]}, ensure_ascii=False) + "\n"
        )
