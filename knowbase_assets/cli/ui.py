"""`knowbase ui`"""

import click


@click.command()
@click.option(
    "--port", type=click.IntRange(1, 65535), default=3000, show_default=True, help="Of Dagster's UI."
)
@click.option(
    "--pages-port",
    type=click.IntRange(1, 65535),
    help="Of the pages. Default: the project's own, which it keeps.",
)
def ui(port: int, pages_port: int | None) -> None:
    """Serve the project's pages and Dagster's UI on this machine only, until Ctrl-C.

    In the pages you explore, audit and correct the graph.
    While it runs, changed documents are noticed and wikis are benchmarked on their schedules.
    """
    from knowbase_assets.cli.launch.server import serve
    from knowbase_assets.project.folder import Project

    serve(Project.open(), port=port, port_of_pages=pages_port)
