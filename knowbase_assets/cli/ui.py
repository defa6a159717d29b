"""`knowbase ui`"""

import click


@click.command()
@click.option("--port", type=click.IntRange(1, 65535), default=3000, show_default=True)
def ui(port: int) -> None:
    """Start Dagster's UI and daemon on this machine only, until Ctrl-C.

    While it runs, changed documents are noticed and wikis are benchmarked on their schedules.
    """
    from knowbase_assets.cli.launch.server import serve
    from knowbase_assets.project.folder import Project

    raise SystemExit(serve(Project.open(), port=port))
