"""`knowbase backlog` and `knowbase approvable`"""

from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from knowbase_assets.project.folder import Project

FORMATS = click.Choice(["table", "jsonl", "csv"])
wiki_option = click.option("--wiki", help="One wiki of knowbase.toml.  [default: every enabled wiki]")
format_option = click.option("--format", "form", type=FORMATS, default="table", show_default=True)


@click.command()
@wiki_option
@format_option
@click.option(
    "--kind",
    "kinds",
    metavar="KIND",
    multiple=True,
    help="Pages on which only this kind of change is left, such as link or reference. May be repeated.",
)
@click.option(
    "--by",
    "editors",
    metavar="WHO",
    multiple=True,
    help="Pages on which all that is left is by such editors: anonymous, registered, blocked, or a group "
    "such as bot. May be repeated.",
)
@click.option("--page", "title", metavar="TITLE", help="Read and judge this page now, on the wiki.")
def backlog(
    wiki: str | None, form: str, kinds: tuple[str, ...], editors: tuple[str, ...], title: str | None
) -> None:
    """List the pages with pending edits, the riskiest first, and what is left to review on each.

    A page is clear if its pending edits cancel out, whatever the wiki's gate says. Edits that were left out
    are counted with their cause. Exits non-zero when a gate is closed, or a backlog could not be read whole.
    --page needs no earlier run and asks no gate.
    """
    from knowbase_assets.project.errors import KnowbaseError
    from knowbase_assets.project.exports import printable
    from knowbase_assets.wikis.backlog.approvals import approvals_of
    from knowbase_assets.wikis.backlog.listing import list_pages
    from knowbase_assets.wikis.backlog.overview import overview_of, overview_of_page
    from knowbase_assets.wikis.supersession.verdict import KINDS

    if unknown := [kind for kind in kinds if kind not in KINDS]:
        raise click.BadParameter(f"{unknown[0]!r} is not one of {', '.join(KINDS)}", param_hint="--kind")
    project, names = _chosen(wiki)
    if title is not None and names[1:]:
        raise KnowbaseError(f"--page needs --wiki, as several wikis are enabled: {', '.join(names)}")
    pages, is_sound = {}, True
    for name in names:
        if title is None:
            approvals = approvals_of(project, name)
            overview = overview_of(approvals)
            lines = [str(approvals.gate), *(overview.lines() if approvals.results else [])]
            is_sound &= not approvals.is_failure
        else:
            overview = overview_of_page(project, name, title)
            lines = overview.lines()
        pages[name] = [page for page in overview.pages if page.has_only(kinds=kinds, editors=editors)]
        if kinds or editors:
            lines.append(f"Pages that match: {len(pages[name])}.")
        click.echo("\n".join(map(printable, lines)), err=True)
        is_sound &= not (overview.fault or overview.failed_edits)
    click.echo(list_pages(pages, form), nl=False)
    if not is_sound:
        raise SystemExit(1)


@click.command()
@wiki_option
@format_option
def approvable(wiki: str | None, form: str) -> None:
    """List the edits that need no review of their own.

    Accept only an `accept_revid`. It is empty unless the page is clear, since other edits may stand there.
    Exits non-zero when a wiki's gate is closed. An empty backlog is no failure.
    """
    from knowbase_assets.wikis.backlog.approvals import approvals_of
    from knowbase_assets.wikis.backlog.listing import list_approvals

    project, names = _chosen(wiki)
    approvals = {name: approvals_of(project, name) for name in names}
    for each in approvals.values():
        click.echo(each, err=True)
    click.echo(list_approvals(approvals, form), nl=False)
    if any(each.is_failure for each in approvals.values()):
        raise SystemExit(1)


def _chosen(wiki: str | None) -> tuple["Project", list[str]]:
    from knowbase_assets.project.errors import KnowbaseError
    from knowbase_assets.project.folder import Project

    project = Project.open()
    if not (names := [wiki] if wiki else list(project.settings.enabled_wikis)):
        raise KnowbaseError(f"{project.home}: no wiki is enabled in knowbase.toml")
    return project, names
