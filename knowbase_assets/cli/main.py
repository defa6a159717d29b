"""The `knowbase` command. Results go to standard output, progress and logs to standard error."""

import errno
import gc
from typing import Any

import click

from knowbase_assets.cli.audit import audit
from knowbase_assets.cli.backlog import approvable, backlog
from knowbase_assets.cli.benchmark import benchmark_superseded, with_underscore
from knowbase_assets.cli.corrections import corrections
from knowbase_assets.cli.doctor import doctor
from knowbase_assets.cli.extract import extract
from knowbase_assets.cli.init import init
from knowbase_assets.cli.judge import judge
from knowbase_assets.cli.messages import show_error
from knowbase_assets.cli.models import models
from knowbase_assets.cli.relations import conflicts, path, relations
from knowbase_assets.cli.run import demo, run
from knowbase_assets.cli.types import types
from knowbase_assets.cli.ui import ui
from knowbase_assets.project.terminal import guard_terminal

WIKI_COMMANDS = [judge, benchmark_superseded, with_underscore, backlog, approvable]
QUESTIONS = [relations, types, path, conflicts]
COMMANDS = [demo, init, run, ui, extract, *QUESTIONS, audit, corrections, models, doctor, *WIKI_COMMANDS]
DISK_FAULTS = (errno.ENOSPC, errno.EDQUOT, errno.EROFS, errno.EACCES, errno.EPERM, errno.EIO)
DATABASE_FAULTS = tuple(
    f"SQLITE_{name}" for name in ("FULL", "IOERR", "READONLY", "CANTOPEN", "CORRUPT", "NOTADB")
)


class Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        """Turns what a user can mend into one line, with no usage text or traceback."""
        try:
            return super().invoke(ctx)
        except click.BadParameter as error:
            error.ctx = None
            raise
        except Exception as error:
            if not (line := _one_line(error)):
                raise
            show_error(line)
            raise SystemExit(1) from error


def _one_line(error: BaseException) -> str | None:
    """Looks through the causes too, since Dagster and SQLAlchemy wrap what the disk said."""
    from knowbase_assets.project.errors import KnowbaseError
    from knowbase_assets.project.folder import home_folder
    from knowbase_assets.project.history import describe_database_fault

    if isinstance(error, KnowbaseError):
        return str(error)
    if isinstance(error, OSError) and error.errno in DISK_FAULTS:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    if getattr(error, "sqlite_errorname", "").startswith(DATABASE_FAULTS):
        return describe_database_fault(home_folder(), error)
    return _one_line(error.__cause__) if error.__cause__ else None


@click.group(cls=Commands, commands=COMMANDS, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="knowbase")
def main() -> None:
    """Find superseded wiki edits and evidence-backed relations, behind a 95% precision gate."""
    # At the default of 700, the collector takes up to half of a run to look at objects that all stay.
    gc.set_threshold(50_000)
    guard_terminal()
