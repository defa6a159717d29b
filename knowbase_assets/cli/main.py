"""The `knowbase` command. Results go to standard output, progress and logs to standard error."""

import io
import logging
import sys
from typing import Any

import click


class Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        """Turns what a user can mend into one line, with no usage text or traceback."""
        from knowbase_assets.errors import KnowbaseError

        try:
            return super().invoke(ctx)
        except KnowbaseError as error:
            raise click.ClickException(" ".join(str(error).splitlines())) from error
        except click.BadParameter as error:
            error.ctx = None
            raise


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="knowbase")
def main() -> None:
    """Find superseded wiki edits and evidence-backed relations, behind a 95% precision gate."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    logger = logging.getLogger("knowbase_assets")
    logger.handlers = [logging.StreamHandler(sys.stderr)]
    logger.setLevel(logging.INFO)
