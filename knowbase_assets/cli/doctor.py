"""`knowbase doctor`"""

import click

from knowbase_assets.project.terminal import echo_in_colour

COLOURS = {"ok": "green", "warning": "yellow", "failed": "red", "skipped": None}


@click.command()
def doctor() -> None:
    """Check the settings, store, models, Neo4j and wikis, and say how to mend each failure.

    Exits non-zero when a check failed. It fetches a missing model and upgrades an older store, and no more.
    """
    from knowbase_assets.defs.wikis.jobs import nightly_schedules
    from knowbase_assets.doctor import run_checks

    failed = 0
    for finding in run_checks(nightly_schedules):
        echo_in_colour(f"{finding.state:8}", COLOURS[finding.state])
        click.echo(f" {finding.name}: {finding.detail}")
        failed += finding.state == "failed"
    if failed:
        raise click.ClickException(f"{failed} of the checks failed")
