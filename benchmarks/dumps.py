"""Reading dumps: memory against the size of the history, and how sound the history's labels are."""

import json
import lzma
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.timing import run_measured
from knowbase_assets.quality.precision import Rate
from knowbase_assets.wikis.benchmark.labels import history_label

REPLAY = """
import sys
from pathlib import Path
from knowbase_assets.wikis.mediawiki.dump import Dump
from knowbase_assets.wikis.backlog.replay import replay

def size(revisions):
    return sum(len(edit.pending.text or "") for edit in replay(revisions, seed=0, merge=False, judged_at={}))

print(Dump([Path(name) for name in sys.argv[1:]]).read(size))
"""
# In a process of its own, since it holds a whole part in memory.
REVERSE = """
import sys
from pathlib import Path
from lxml import etree
from knowbase_assets.wikis.mediawiki.archives import read_pieces

for name in sys.argv[2:]:
    root = etree.fromstring(b"".join(read_pieces(Path(name))), etree.XMLParser(huge_tree=True))
    for page in root.iterfind("{*}page"):
        page.extend(reversed(page.findall("{*}revision")))
    etree.ElementTree(root).write(Path(sys.argv[1], Path(name).stem), encoding="utf-8")
"""


def measure(data: Path) -> dict[str, object]:
    # Memory comes first: a child's peak starts from the size of its parent.
    parts = sorted((data / "wiki" / "dumps").glob("Rocket-*"))
    with TemporaryDirectory() as folder:
        subprocess.run([sys.executable, "-c", REVERSE, folder, *parts], check=True)
        newest_first = _memory([Path(folder, part.stem) for part in parts])
    return (
        _memory(parts)
        | {f"newest first: {name}": figure for name, figure in newest_first.items()}
        | _labels(data / "wiki" / "edits.jsonl.xz")
    )


def _memory(parts: list[Path]) -> dict[str, object]:
    first, whole = (run_measured([sys.executable, "-c", REPLAY, *files]) for files in (parts[:1], parts))
    return {
        "million characters replayed, first part and whole": [
            int(run.stdout) // 10**6 for run in (first, whole)
        ],
        "peak MB, first part and whole": [round(run.peak_mb) for run in (first, whole)],
        "text, whole / first part": round(int(whole.stdout) / int(first.stdout), 1),
        "memory, whole / first part": round(whole.peak_mb / first.peak_mb, 2),
        "seconds for the whole": round(whole.seconds, 1),
    }


def _labels(edits: Path) -> dict[str, object]:
    """The set's own labels come from other rules, which also see the revisions in between."""
    with lzma.open(edits) as lines:
        pairs = [
            (
                case["superseded"],
                history_label(
                    case["parent"],
                    case["pending"],
                    case["latest"],
                    reverted=case["kind"].startswith("reverted"),
                ),
            )
            for case in map(json.loads, lines)
        ]
    return {
        "standing edits labelled survival": str(
            Rate.of(label == "survival" for gone, label in pairs if not gone)
        ),
        "superseded edits labelled revert": str(Rate.of(label == "revert" for gone, label in pairs if gone)),
        "survival labels that agree with the set": str(
            Rate.of(not gone for gone, label in pairs if label == "survival")
        ),
    }
