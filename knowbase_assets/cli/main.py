"""The `knowbase` command. Results go to standard output, progress and logs to standard error."""

import errno
import io
import logging
import sys
from typing import Any

import click

from knowbase_assets.cli.approvable import approvable
from knowbase_assets.cli.audit import audit
from knowbase_assets.cli.benchmark import benchmark_superseded, with_underscore
from knowbase_assets.cli.doctor import doctor
from knowbase_assets.cli.extract import extract
from knowbase_assets.cli.init import init
from knowbase_assets.cli.judge import judge
from knowbase_assets.cli.messages import show_error
from knowbase_assets.cli.models import models
from knowbase_assets.cli.relations import relations
from knowbase_assets.cli.run import demo, run
from knowbase_assets.cli.ui import ui

DISK_FAULTS = (errno.ENOSPC, errno.EDQUOT, errno.EROFS, errno.EACCES, errno.EPERM, errno.EIO)


class Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        """Turns what a user can mend into one line, with no usage text or traceback."""
        from knowbase_assets.project.errors import KnowbaseError

        try:
            return super().invoke(ctx)
        except KnowbaseError as error:
            show_error(str(error))
            raise SystemExit(1) from error
        except OSError as error:
            if error.errno not in DISK_FAULTS:
                raise
            show_error(f"{error.filename}: {error.strerror}" if error.filename else str(error.strerror))
            raise SystemExit(1) from error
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


main.add_command(demo)
main.add_command(init)
main.add_command(run)
main.add_command(ui)
main.add_command(extract)
main.add_command(relations)
main.add_command(audit)
main.add_command(models)
main.add_command(judge)
main.add_command(benchmark_superseded)
main.add_command(with_underscore)
main.add_command(approvable)
main.add_command(doctor)
