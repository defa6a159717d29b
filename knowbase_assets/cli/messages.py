"""How the commands report a fault."""

import click


def show_error(cause: str) -> None:
    click.echo(f"Error: {' '.join(cause.splitlines())}", err=True)
