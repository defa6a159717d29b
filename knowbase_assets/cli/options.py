"""Options that several commands take."""

from collections.abc import Callable

import click

Command = Callable[..., None]


def format_option(*further_formats: str) -> Callable[[Command], Command]:
    return click.option(
        "--format",
        "output_format",
        type=click.Choice(["table", "jsonl", "csv", *further_formats], case_sensitive=False),
        default="table",
        show_default=True,
    )
