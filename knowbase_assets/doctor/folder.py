"""The project folder: its documents, glossary and store."""

import os
from collections.abc import Iterator

from knowbase_assets.doctor.diagnosis import Diagnosis, Finding, examine
from knowbase_assets.documents.concepts.glossary import Glossary
from knowbase_assets.documents.graph.corrections.table import CORRECTIONS
from knowbase_assets.documents.model import ListedDocument
from knowbase_assets.documents.steps.folder_sources import folder_sources
from knowbase_assets.documents.store.failures import read_failures
from knowbase_assets.documents.store.sources import Unavailable
from knowbase_assets.project.folder import Project
from knowbase_assets.project.history import half_made_databases, instance_folder
from knowbase_assets.project.store import COPY, is_sound, spare_of
from knowbase_assets.quality.labels import CLOSURES, EDIT_LABELS, EXPORTED_CLAIMS, RELATION_LABELS
from knowbase_assets.wikis.tables import BENCHMARK_REPORT, HISTORY_LABELS

IRREPLACEABLE = (
    RELATION_LABELS.name,
    EXPORTED_CLAIMS.name,
    CLOSURES.name,
    CORRECTIONS.name,
    EDIT_LABELS.name,
    HISTORY_LABELS.name,
    BENCHMARK_REPORT.name,
)


def check_folder(project: Project) -> Iterator[Finding]:
    checks = {"Documents": _documents, "Glossary": _glossary, "Store": _store, "Dagster's history": _history}
    for name, check in checks.items():
        yield examine(name, check, project)


def _documents(project: Project) -> Diagnosis:
    found = list(folder_sources(project))
    if causes := [each.cause for each in found if isinstance(each, Unavailable)]:
        return "failed", f"{causes[0]}; restore or mend it ({len(causes)} such in all)"
    documents = sum(isinstance(each, ListedDocument) for each in found)
    return "ok", f"{documents} in {project.documents_folder}; files of other kinds: {len(found) - documents}"


def _glossary(project: Project) -> Diagnosis:
    if not project.concepts_file.exists():
        return "skipped", f"no {project.concepts_file.name}, so concepts are found by their names in the text"
    Glossary.read(project.concepts_file)
    return "ok", str(project.concepts_file)


def _store(project: Project) -> Diagnosis:
    store = project.store
    nearest = next(folder for folder in (store.folder, *store.folder.parents) if folder.exists())
    if not (nearest.is_dir() and os.access(nearest, os.W_OK)):
        return "failed", f"{nearest}: cannot be written to; make it a folder that this user may write"
    files = sorted(store.folder.glob("*/*.parquet"))
    damaged = [file for file in files if not is_sound(file)]
    for file in damaged:
        if file.parent.name in IRREPLACEABLE and not is_sound(spare_of(file, COPY)):
            return "failed", f"{file}: is damaged, and no run can make it again; restore it from a backup"
    if damaged:
        return "warning", f"damaged files, which `knowbase run` mends: {len(damaged)}, such as {damaged[0]}"
    if failures := read_failures(store):
        return "warning", f"documents that failed when last run: {len(failures)}, such as {failures[0].cause}"
    return "ok", f"{len(files)} readable files in {store.folder}"


def _history(project: Project) -> Diagnosis:
    if not instance_folder(project).exists():
        return "skipped", "nothing has run yet"
    if half_made := half_made_databases(project, read_whole=True):
        return "warning", f"{half_made[0]}: was left half made; `knowbase run` makes it again"
    return "ok", str(instance_folder(project))
