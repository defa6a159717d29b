"""`knowbase init`"""

from pathlib import Path

import click


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
def init(folder: Path) -> None:
    """Make a project folder."""
    from knowbase_assets.project.scaffold import create_project

    project = create_project(folder)
    click.echo(f"Made a project in {project.home}.")
    click.echo(
        "Put files in its documents folder or add a wiki to knowbase.toml, then run `knowbase run` there."
    )
