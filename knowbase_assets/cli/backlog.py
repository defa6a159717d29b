"""`knowbase backlog`"""

import click


@click.command()
@click.option("--wiki", help="One wiki of knowbase.toml.  [default: every enabled wiki]")
@click.option(
    "--format", "form", type=click.Choice(["table", "jsonl", "csv"]), default="table", show_default=True
)
def backlog(wiki: str | None, form: str) -> None:
    """List the pages with pending edits, and what is left to review on each.

    A page is clear if its pending edits cancel out, whatever the wiki's gate says. Edits that were left out
    are counted with their cause. Exits non-zero when a gate is closed, or a backlog could not be read whole.
    """
    from knowbase_assets.project.errors import KnowbaseError
    from knowbase_assets.project.exports import printable
    from knowbase_assets.project.folder import Project
    from knowbase_assets.wikis.backlog.approvals import approvals_of
    from knowbase_assets.wikis.backlog.listing import list_pages
    from knowbase_assets.wikis.backlog.overview import overview_of

    project = Project.open()
    if not (names := [wiki] if wiki else list(project.settings.enabled_wikis)):
        raise KnowbaseError(f"{project.home}: no wiki is enabled in knowbase.toml")
    pages, is_sound = {}, True
    for name in names:
        approvals = approvals_of(project, name)
        overview = overview_of(project, name, approvals)
        for line in [approvals.gate, *(overview.lines() if approvals.retrieval else [])]:
            click.echo(printable(line), err=True)
        pages[name] = overview.pages
        is_sound &= not (approvals.is_failure or overview.fault or overview.failed_edits)
    click.echo(list_pages(pages, form), nl=False)
    if not is_sound:
        raise SystemExit(1)
