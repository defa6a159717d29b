"""The stored fact changes of a wiki's sample."""

import logging

from knowbase_assets.documents.extraction import Extractor
from knowbase_assets.documents.scoring.cache import scoring_version
from knowbase_assets.documents.scoring.weights import ScorerUnavailableError
from knowbase_assets.documents.versions import formats_version, relations_version
from knowbase_assets.facts.changes import Fact, changed_facts
from knowbase_assets.project.errors import KnowbaseError
from knowbase_assets.project.folder import Project
from knowbase_assets.project.identifiers import content_id
from knowbase_assets.project.rule_versions import rule_version
from knowbase_assets.project.settings import LANGUAGES
from knowbase_assets.project.store import Partition, Table
from knowbase_assets.wikis.notes import Edits, FactNotes
from knowbase_assets.wikis.tables import EditKey

logger = logging.getLogger(__name__)


class FactChange(Fact, EditKey):
    page_title: str


FACT_CHANGES = Table("fact_changes", FactChange)


def facts_version() -> str:
    return content_id(rule_version("facts"), formats_version(), relations_version(), scoring_version())[:12]


def find_fact_changes(project: Project, edits: Edits) -> Partition[FactChange]:
    site, extractor = edits.retrieval.site, Extractor(project)
    rows: list[FactChange] = []
    skipped = []
    if site.language and site.language in LANGUAGES:
        extractor.check_glossary()
        for edit in (edit for edit in edits.rows if edit.in_sample and not edit.error):
            try:
                facts = changed_facts(
                    extractor, edit.for_judging(site), language=site.language, title=edit.page_title
                )
            except ScorerUnavailableError:
                raise
            except KnowbaseError as error:
                skipped.append(f"No facts for revision {edit.revid}: {error}.")
                continue
            place = edit.model_dump(include={"revid", "latest_revid", "page_title"})
            rows += [FactChange(**fact.model_dump(), **place) for fact in facts]
    else:
        skipped.append(
            f"No facts are read: the wiki's language ({site.language or 'unknown'}) has no pipeline."
        )
    for cause in skipped:
        logger.warning(cause)
    return FactNotes(edits_hash=edits.retrieval.edits_hash, skipped=skipped).with_rows(rows)
