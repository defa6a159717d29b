"""A project folder with a glossary of invented firms, driven as a user would."""

import csv
import json
import time
from itertools import product

from knowbase_assets.documents.extraction import Extractor
from knowbase_assets.documents.gate import trust
from knowbase_assets.documents.gate.relation_gate import relation_gate
from knowbase_assets.documents.scoring.cache import CachedScorer
from knowbase_assets.documents.scoring.head import levels_of
from knowbase_assets.documents.steps.batches import run_batch
from knowbase_assets.documents.steps.planning import Retry, plan_round, withdraw_deleted
from knowbase_assets.documents.store.document import StoredDocument
from knowbase_assets.documents.store.tables import CHAIN, SCORES, SECTIONS, STEP_NAMES
from knowbase_assets.facts.page_sources import list_documents
from knowbase_assets.project.folder import Project

FIRMS = [
    start + end
    for start, end in product(
        ["Nor", "Bal", "Cas", "Dor", "Fen", "Gal", "Hal", "Kel"],
        ["vex", "tron", "mark", "dex", "lux", "tel", "corp"],
    )
]


def deals(numbers, verb="acquired"):
    return "\n\n".join(f"{FIRMS[number]} {verb} {FIRMS[number + 1]}." for number in numbers)


def markdown_table(rows):
    """The first row is the header."""
    return "".join(f"| {' | '.join(row)} |\n" for row in (rows[0], ["---"] * len(rows[0]), *rows[1:]))


def score_by(monkeypatch, probability_of):
    """In place of the scorer, which would also judge the reference sentences."""
    monkeypatch.setattr(CachedScorer, "probabilities", lambda _, claims: list(map(probability_of, claims)))
    monkeypatch.setattr(trust, "_reference_outcomes", lambda *_: [True] * 30)


def score_in_thirds(monkeypatch):
    """The deals of the firms 0, 3, 6… reach the first level alone, and those of 1, 4, 7… the second."""
    numbers = {firm: number for number, firm in enumerate(FIRMS)}
    score_by(monkeypatch, lambda claim: levels_of("en")[numbers.get(claim.words[0], 2) % 3])


class ProjectFolder:
    def __init__(self, knowbase, home):
        self.knowbase = knowbase
        self.home = home
        knowbase("init", home)
        self.configure("")
        (home / "concepts.csv").write_text("label,aliases\n" + "\n".join(FIRMS))

    @property
    def project(self):
        return Project.open(self.home)

    def configure(self, settings):
        (self.home / "knowbase.toml").write_text(f'documents.language = "en"\n{settings}\n')

    def write(self, name, text):
        path = self.home / "documents" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
        return path

    def run(self, *options, status=0):
        result = self.knowbase("run", *options)
        assert result.exit_code == status, result.output
        return result

    def update(self):
        """Does to the documents what a run does, without Dagster."""
        project, started = self.project, time.time()
        catalog = list_documents(project)
        withdraw_deleted(project.store, catalog)
        while work := plan_round(project, catalog, retry_before=started):
            for each in work:
                if isinstance(each, Retry):
                    redo = {key: STEP_NAMES[STEP_NAMES.index(each.step) :] for key in each.keys}
                    list(run_batch(project, catalog, redo, in_own_partition=True))
                else:
                    redo = {key: [step] for key, step in each.first_steps.items()}
                    steps = STEP_NAMES if each.promote else STEP_NAMES[:-1]
                    list(run_batch(project, catalog, redo, if_outdated=steps))

    def score(self, key, probability):
        """Stores this as the score of each claim of a document, and updates the project."""
        stored = StoredDocument.of(self.project.store, key)
        rows = [row.model_copy(update={"probability": probability}) for row in stored.rows(SCORES)]
        conditions = Extractor(self.project).conditions(stored[SECTIONS])[SCORES.name]
        stored.write(SCORES, rows, stored[SCORES].model_copy(), conditions)
        self.update()

    def gate(self, name="en"):
        return relation_gate(Extractor(self.project), name)

    def relations(self):
        return [json.loads(line) for line in self.knowbase("relations", "--format=jsonl").stdout.splitlines()]

    def statements(self):
        return sorted(
            (r["document_id"], r["subject"], r["relation_type"], r["object"]) for r in self.relations()
        )

    def redone_by_run(self):
        return self.redone_by(self.run)

    def redone_by(self, action):
        """The (table, key) of each partition that it writes."""

        def versions():
            store = self.project.store
            return {
                (t.name, key): store.path(t, key).stat().st_mtime_ns for t in CHAIN for key in store.keys(t)
            }

        before = versions()
        action()
        return {place for place, version in versions().items() if before.get(place) != version}

    def export(self, *options):
        assert self.knowbase("audit", "export", "audit.csv", *options).exit_code == 0
        with (self.home / "audit.csv").open(encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))

    def answer(self, rows, *, encoding="utf-8", **dialect):
        with (self.home / "audit.csv").open("w", encoding=encoding, newline="") as file:
            writer = csv.DictWriter(file, list(rows[0]), **dialect)
            writer.writeheader()
            writer.writerows(rows)
        return self.knowbase("audit", "import", "audit.csv")

    def audit(self, *, size, wrong):
        rows = [
            row | {"correct": "no" if n < wrong else "yes"}
            for n, row in enumerate(self.export("--size", size))
        ]
        assert (len(rows), self.answer(rows).exit_code) == (size, 0)
        return rows
