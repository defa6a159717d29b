"""Whether each enabled wiki can be read as its settings say."""

from collections.abc import Iterator

from knowbase_assets.doctor.diagnosis import Diagnosis, Finding, examine
from knowbase_assets.project.folder import Project
from knowbase_assets.wikis.benchmark.labels import read_label_file
from knowbase_assets.wikis.wiki import Wiki


def check_wikis(project: Project) -> Iterator[Finding]:
    if not project.settings.enabled_wikis:
        yield Finding("Wikis", "skipped", "none is enabled")
    for name in project.settings.enabled_wikis:
        finding = examine(f"Wiki {name}", _wiki, project, name)
        advice = f" (see [wikis.{name}] in knowbase.toml)" if finding.state == "failed" else ""
        yield Finding(finding.name, finding.state, finding.detail + advice)


def _wiki(project: Project, name: str) -> Diagnosis:
    wiki = Wiki.of(project, name)
    if wiki.settings.labels:
        read_label_file(wiki.path(wiki.settings.labels))
    if not wiki.is_live:
        wiki.open_dump()  # refuses one without revisions
        return "ok", "its dumps open and hold revisions"
    with wiki.connect() as client:
        site = client.site()
        if wiki.settings.source == "pending" and not client.has_flagged_revs():
            return "failed", f'{site.sitename} has no FlaggedRevs; set source = "recent_changes"'
    return "ok", f"{site.sitename} answers" + (
        ", and accepts the bot password" if client.session.is_logged_in else ""
    )
