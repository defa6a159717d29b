"""The notice that takes the place of a wiki's report, so that an old report cannot pass for today's."""

from pathlib import Path

from knowbase_assets.project.errors import KnowbaseError
from knowbase_assets.project.folder import Project
from knowbase_assets.project.settings import Settings
from knowbase_assets.reports.page import write_page
from knowbase_assets.wikis.tables import PENDING_REVISIONS
from knowbase_assets.wikis.wiki import Wiki


def wiki_report_file(project: Project, name: str) -> Path:
    return project.reports_folder / f"wiki-{name}.html"


def open_for_run(home: Path) -> Project:
    """The project. If its settings are refused, no wiki's report is known to be true, and each gives way."""
    try:
        project = Project.open(home)
        for name in project.settings.enabled_wikis:
            Wiki.of(project, name)  # refuses an unknown method
    except KnowbaseError as error:
        _withdraw_reports(Project(home, Settings()), error)
        raise
    return project


def write_notice(project: Project, name: str, cause: KnowbaseError) -> None:
    write_page(wiki_report_file(project, name), "wiki_outdated.html", name=name, cause=str(cause))


def _withdraw_reports(project: Project, cause: KnowbaseError) -> None:
    # The store names the wikis. A file's name could be that of a copy which the user keeps.
    for name in project.store.keys(PENDING_REVISIONS):
        if wiki_report_file(project, name).exists():
            write_notice(project, name, cause)
