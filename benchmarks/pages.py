"""How quickly the pages and `knowbase relations` answer with 100,000 relations, also right after a change."""

import os
import random
import tempfile
from collections.abc import Callable, Iterator
from itertools import accumulate, product
from pathlib import Path
from statistics import median

import requests

from benchmarks.timing import KNOWBASE, run_measured, timed
from knowbase_assets.documents.concept_ids import concept_id
from knowbase_assets.documents.gate.audit import record_answers
from knowbase_assets.documents.graph.corrections import actions
from knowbase_assets.documents.graph.index.concepts import concept_of, totals
from knowbase_assets.documents.graph.index.database import ConceptIndex
from knowbase_assets.documents.graph.results import Results
from knowbase_assets.project.folder import Project
from knowbase_assets.project.scaffold import create_project
from knowbase_assets.quality.audit_ids import AuditedRelation
from knowbase_assets.reports.served.addresses import address, concept_address
from knowbase_assets.reports.served.server import serving

DOCUMENTS = int(os.environ.get("BENCHMARK_DOCUMENTS", 980))
SENTENCES = 32
EDITS = 25
REPEATS = 5
VERBS = ("acquired", "sued", "funded", "hired", "supplied", "visited")
SYLLABLES = ("bar", "dor", "fen", "gal", "hol", "kir", "lum", "mar", "nor", "pel", "ros", "sil", "tor", "vel")
NAMES = ["".join(parts).title() for parts in product(SYLLABLES, repeat=4)]
# As in real text, a name's frequency falls with its rank, so the first is in thousands of relations.
WEIGHTS = list(accumulate(1 / rank for rank in range(1, len(NAMES) + 1)))
KEY = "00000.txt"
PAGES = {
    "search": address("search", q=NAMES[0]),
    "search for a beginning": address("search", q=NAMES[0][:3]),
    "largest concept": concept_address(concept_id(NAMES[0])),
    "path between rare concepts": address("path", **{"from": NAMES[3000], "to": NAMES[3001]}),
    "path from the largest": address("path", **{"from": NAMES[0], "to": NAMES[3002]}),
    "document": address("documents", KEY),
}


def measure(_data: Path) -> dict[str, object]:
    with tempfile.TemporaryDirectory() as scratch:
        return dict(measure_pages(build(Path(scratch, "project"))))


def build(home: Path) -> Project:
    project = create_project(home)
    (home / "knowbase.toml").write_text('documents.language = "en"\n')
    project.concepts_file.write_text("\n".join(["label", *NAMES]))
    _write_and_run(project, range(DOCUMENTS), random.Random(0))
    return Project.open(home)


def measure_pages(project: Project) -> Iterator[tuple[str, object]]:
    index = ConceptIndex(project)
    index.path.unlink(missing_ok=True)  # the run has made it
    seconds, (concepts, relations) = timed(lambda: index.read(totals))
    largest = index.read(lambda db: concept_of(db, concept_id(NAMES[0])))
    yield (
        "size",
        {"relations": relations, "concepts": concepts, "of the largest": largest and largest.relations},
    )
    yield "making the index", {"seconds": round(seconds, 1), "MB": index.path.stat().st_size // 2**20}
    for options in ([], ["--concept", NAMES[500]]):
        command = [*KNOWBASE, "relations", "--format=jsonl", *options]
        warm = run_measured(command, folder=project.home)
        index.path.unlink()
        cold = run_measured(command, folder=project.home)
        yield (
            " ".join(["relations", *options]),
            {"CPU seconds": round(warm.cpu_seconds, 1), "with no index": round(cold.cpu_seconds, 1)},
        )
    with serving(project) as site, requests.Session() as session:
        session.trust_env = False

        def seconds_for(path: str) -> float:
            seconds, response = timed(lambda: session.get(site + path))
            response.raise_for_status()
            return round(seconds, 3)

        yield "first request", {name: seconds_for(path) for name, path in PAGES.items()}
        yield (
            "median",
            {name: median(seconds_for(path) for _ in range(REPEATS)) for name, path in PAGES.items()},
        )
        for what, change in _changes(project).items():
            # A change for each page, so that each is the first to meet it.
            yield (
                f"right after {what}",
                {name: _after(change, seconds_for, path) for name, path in PAGES.items()},
            )


def _changes(project: Project) -> dict[str, Callable[[], object]]:
    store, chance, rare = project.store, random.Random(1), iter(NAMES[500:])

    def withdraw() -> None:
        row = Results(store).statements(KEY)[-1]
        actions.withdraw(store, row.document_id, row.source_bundle_id)

    def answer_no() -> None:
        row = Results(store).statements(KEY)[0]
        record_answers(project, {AuditedRelation(row.claim_id, row.relation_id): False})

    common = iter(NAMES[100:])
    return {
        "a withdrawal": withdraw,
        "a merge into the largest": lambda: actions.merge(
            store, concept_id(next(rare)), into=concept_id(NAMES[0])
        ),
        "a merge of a concept in a hundred documents": lambda: actions.merge(
            store, concept_id(next(common)), into=concept_id(next(rare))
        ),
        f"a run on {EDITS} edited documents": lambda: _write_and_run(project, range(EDITS), chance),
        "an audit's no": answer_no,
    }


def _after(change: Callable[[], object], seconds_for: Callable[[str], float], path: str) -> float:
    change()
    return seconds_for(path)


def _write_and_run(project: Project, numbers: range, chance: random.Random) -> None:
    for number in numbers:
        text = " ".join(_sentence(chance) for _ in range(SENTENCES))
        (project.documents_folder / f"{number:05}.txt").write_text(text)
    run_measured([*KNOWBASE, "run"], folder=project.home)


def _sentence(chance: random.Random) -> str:
    subject, *others, last = chance.choices(NAMES, cum_weights=WEIGHTS, k=5)
    return f"{subject} {chance.choice(VERBS)} {', '.join(others)} and {last}."
