"""Running the chain without Dagster, and finding what to correct."""

from knowbase_assets.documents.graph.results import Results
from knowbase_assets.documents.steps.batches import Failed, run_batch
from knowbase_assets.documents.steps.planning import plan_round, withdraw_deleted
from knowbase_assets.documents.store.tables import SEMANTIC_RELATIONS, STEP_NAMES
from knowbase_assets.facts.page_sources import list_documents
from knowbase_assets_tests.project_folder import score_by

FILES = {
    "berg.md": "# History\n\nAnna Berg founded Norvik. The firm grew fast. Berg acquired Halden. She sued Oracle.",
    "deals.md": "Microsoft sold Expedia to Google in 2019.\n\nGoogle acquired YouTube.\n\nGoogle sued Alphabet.",
    "again.md": "In 2006, Google acquired YouTube.\n\nAlphabet owns Waymo.",
    "doubts.md": "Nokia nominally owns Withings.\n\nIntel may buy Cisco.\n\nNokia and Siemens met. It owns Halden.",
}


def update(project):
    """Returns the first step that was due for each document."""
    catalog, due = list_documents(project), {}
    withdraw_deleted(project.store, catalog)
    for _ in range(4):
        if not (batches := plan_round(project, catalog, retry_before=0)):
            return due
        for batch in batches:
            due = batch.first_steps | due
            redo = {key: [step] for key, step in batch.first_steps.items()}
            steps = STEP_NAMES if batch.promote else STEP_NAMES[:-1]
            results = list(run_batch(project, catalog, redo, if_outdated=steps))
            assert not [each for each in results if isinstance(each, Failed)]
    raise AssertionError("documents stay due")


def place(store, words):
    """The document id and bundle id of the first bundle that reads as "subject TYPE object"."""
    results = Results(store)
    return next(
        (bundle.document_id, bundle.bundle_id)
        for key in store.keys(SEMANTIC_RELATIONS)
        for bundle in results.bundles(key)
        if f"{bundle.subject_label} {bundle.relation_type_candidate} {bundle.object_label}" == words
    )


def statements(store):
    """All, straight from the store and not from the index."""
    results = Results(store)
    return [row for key in store.keys(SEMANTIC_RELATIONS) for row in results.statements(key)]


def shown(store):
    """Each relation in words, with what a person did to its statements."""
    found = {}
    for row in statements(store):
        found.setdefault(f"{row.subject} {row.relation_type} {row.object}", []).extend(
            row.corrected_by_person
        )
    return found


def score_by_adverb(monkeypatch):
    """For tests that need odd labels in the graph, which the real scorer would hold."""
    score_by(monkeypatch, lambda claim: 0.1 if "nominally" in claim.text or "falsely" in claim.text else 0.99)
