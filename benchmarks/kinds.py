"""The kinds of 200 real edits against model-made labels, and what finding kinds costs.

`kinds.tsv` names an edit by the start of its id's SHA-256. It holds the 200 uniformly drawn edits whose hashes
come first, labelled by the table in docs/backlog.md. They are set aside: score on them, but read no error.
"""

import csv
import hashlib
import time
from pathlib import Path

from knowbase_assets.quality.precision import Rate
from knowbase_assets.wikis.backlog.cases import read_cases
from knowbase_assets.wikis.backlog.pieces import in_page_order, kinds_of, piece_of
from knowbase_assets.wikis.backlog.whole.authors import net_changes
from knowbase_assets.wikis.supersession.kinds import give_kinds
from knowbase_assets.wikis.supersession.trace.descriptions import describe
from knowbase_assets.wikis.supersession.trace.diff import Diff
from knowbase_assets.wikis.supersession.verdict import KINDS


def measure(data: Path) -> dict[str, object]:
    with Path(__file__).with_suffix(".tsv").open(encoding="utf-8") as file:
        labels = {row["key"]: set(row["kinds"].split()) for row in csv.DictReader(file, delimiter="\t")}
    pairs, seconds = [], 0.0
    for case in read_cases(data / "wiki" / "edits.jsonl.xz"):
        if label := labels.get(hashlib.sha256(case.id.encode()).hexdigest()[:12]):
            found, taken = kinds_of_row(*case.edit.texts[:2])
            pairs.append((label, found))
            seconds += taken
    return {
        "edits with exactly the labelled kinds": str(Rate.of(label == found for label, found in pairs)),
        "precision of a kind": str(Rate.of(kind in label for label, found in pairs for kind in found)),
        "recall of a kind": str(Rate.of(kind in found for label, found in pairs for kind in label)),
        **{
            f"right on whether it is {kind}": str(
                Rate.of((kind in label) == (kind in found) for label, found in pairs)
            )
            for kind in KINDS
        },
        "ms an edit": round(1000 * seconds / len(pairs), 1),
    }


def kinds_of_row(old: str, new: str) -> tuple[set[str], float]:
    """As a backlog's row has them when this is its only pending edit, and the seconds that they took."""
    net = Diff(old, new)
    groups = [
        describe(each.parts, old, new, new) for each in in_page_order(net_changes(net, [], edits=1), net)
    ]
    start = time.process_time()
    give_kinds([part for parts in groups for part in parts], old, new)
    return set(kinds_of([piece_of(parts, None) for parts in groups])), time.process_time() - start
