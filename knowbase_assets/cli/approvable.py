"""`knowbase approvable`"""

import click


@click.command()
@click.option("--wiki", help="One wiki of knowbase.toml.  [default: every enabled wiki]")
@click.option(
    "--format", "form", type=click.Choice(["table", "jsonl", "csv"]), default="table", show_default=True
)
def approvable(wiki: str | None, form: str) -> None:
    """List the edits that need no review of their own.

    Accept only an `accept_revid`. It is empty unless the page is clear, since other edits may stand there.
    Exits non-zero when a wiki's gate is closed. An empty backlog is no failure.
    """
    from knowbase_assets.project.errors import KnowbaseError
    from knowbase_assets.project.folder import Project
    from knowbase_assets.wikis.backlog.approvals import approvals_of
    from knowbase_assets.wikis.backlog.listing import list_approvals

    project = Project.open()
    if not (names := [wiki] if wiki else list(project.settings.enabled_wikis)):
        raise KnowbaseError(f"{project.home}: no wiki is enabled in knowbase.toml")
    approvals = {name: approvals_of(project, name) for name in names}
    for each in approvals.values():
        click.echo(each, err=True)
    click.echo(list_approvals(approvals, form), nl=False)
    if any(each.is_failure for each in approvals.values()):
        raise SystemExit(1)
