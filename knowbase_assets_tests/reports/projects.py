"""Projects whose reports the tests read."""

import shutil
from dataclasses import replace

from bs4 import BeautifulSoup

from knowbase_assets.documents.store.tables import SEMANTIC_RELATIONS, Mark, SemanticRelation
from knowbase_assets.project.folder import Project
from knowbase_assets.project.store import Partition
from knowbase_assets.wikis.tables import PENDING_REVISIONS

MARKUP = '</script><!--<img src=x onerror="document.title=1"><b>bold</b>&amp;{{7*7}}'


def copy_of(project, folder):
    shutil.copytree(project.home, folder, dirs_exist_ok=True, ignore=shutil.ignore_patterns("dagster"))
    return Project.open(folder)


def parsed(path):
    page = BeautifulSoup(path.read_text(encoding="utf-8"), "lxml")
    for script in page("script"):
        script.decompose()
    return page


def words(element):
    return " ".join(element.get_text().split())


def rewrite_rows(project, table, key, change):
    """`change` gives the fields to set in a row. The notes stay, so the rows still count as current."""
    partition = project.store.read(table, key)
    rows = [row.model_copy(update=change(row)) for row in partition.rows]
    project.store.write(table, key, replace(partition, rows=rows))


def rewrite_edits(project, **fields):
    rewrite_rows(project, PENDING_REVISIONS, "sample", lambda _: fields)


def relation(subject, target, *, opening="", **fields):
    start = len(opening)
    verb = start + len(subject) + 1
    sentence = f"{opening}{subject} uses {target}."
    defaults = {
        "relation_id": f"{subject}>{target}",
        "subject": subject,
        "relation_type": "USE",
        "object": target,
        "confidence": 0.8,
        "document_id": "made.md",
        "sentence": sentence,
        "section": "Parts",
        "page": 7,
        "revision_id": None,
        "language": "en",
        "subject_concept_id": subject,
        "object_concept_id": target,
        "source_bundle_id": sentence,
        "claim_id": sentence,
        "marks": [
            Mark(role="subject", start=start, end=verb - 1),
            Mark(role="predicate", start=verb, end=verb + 4),
            Mark(role="object", start=verb + 5, end=len(sentence) - 1),
        ],
    }
    return SemanticRelation(**defaults | fields)


def store_only(project, relations):
    """Puts these in the place of all stored relations."""
    store = project.store
    for number, key in enumerate(store.keys(SEMANTIC_RELATIONS)):
        notes = store.notes(SEMANTIC_RELATIONS, key) | {"content_hash": "made"}
        store.write(SEMANTIC_RELATIONS, key, Partition([] if number else relations, notes))
