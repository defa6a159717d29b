"""`knowbase run` and `knowbase demo`"""

import os
from pathlib import Path

import click

from knowbase_assets.cli.messages import show_error


@click.command()
@click.option("--backfill", is_flag=True, help="Redo every document, changed or not.")
@click.option("--skip-wikis", is_flag=True, help="Do not read the wikis; their stored results stand.")
def run(backfill: bool, skip_wikis: bool) -> None:
    """Bring the project folder up to date.

    Exits with 1 when a gate is closed or an input failed, after finishing all the rest.
    """
    from knowbase_assets.project.folder import home_folder

    _update(home_folder(), backfill=backfill, skip_wikis=skip_wikis)


@click.command()
@click.option(
    "--dir", "folder", type=click.Path(path_type=Path), help="Where to put it. Default: a temporary folder."
)
def demo(folder: Path | None) -> None:
    """Run both chains on the bundled sample."""
    import tempfile

    from knowbase_assets.project.scaffold import sample_project

    # The sample must not land in the user's own graph, or on their workers.
    for name in ("NEO4J_URI", "KNOWBASE_CELERY_BROKER"):
        os.environ.pop(name, None)
    project = sample_project(folder or Path(tempfile.mkdtemp(prefix="knowbase-demo-")))
    _update(project.home)
    click.echo(
        f"\nThe demo is a project like any other. In {project.home}, try `knowbase relations` or `knowbase ui`."
    )


def _update(home: Path, *, backfill: bool = False, skip_wikis: bool = False) -> None:
    from knowbase_assets.cli.launch.update import update_project
    from knowbase_assets.reports.outdated import open_for_run
    from knowbase_assets.reports.status import project_status

    project = open_for_run(home)
    faults = update_project(project, backfill=backfill, skip_wikis=skip_wikis)
    status = project_status(project)
    click.echo("\n".join(status.lines))
    for fault in dict.fromkeys([*faults, *status.faults]):
        show_error(fault)
    if faults or status.faults:
        raise SystemExit(1)
