"""All that Knowbase prints passes through here, since a terminal obeys the control characters in a name."""

import io
import logging
import re
import sys
from typing import TextIO

import click

# Tabs and line ends are layout. The last two turn the text after them around.
OBEYED = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u202d\u202e]|\r(?!\n)")


def escaped(text: str) -> str:
    """As JSON and Turtle write them, so that output in those forms loses nothing."""
    return OBEYED.sub(lambda character: f"\\u{ord(character[0]):04x}", text)


class GuardedStream(io.TextIOBase):
    encoding = "utf-8"

    def __init__(self, unguarded: TextIO) -> None:
        self.unguarded = unguarded

    def write(self, text: str) -> int:
        self.unguarded.write(escaped(text))
        return len(text)

    def flush(self) -> None:
        self.unguarded.flush()

    def close(self) -> None:
        """The stream belongs to the process."""

    def isatty(self) -> bool:
        return self.unguarded.isatty()

    def fileno(self) -> int:
        return self.unguarded.fileno()


def echo_in_colour(word: str, colour: str | None) -> None:
    click.secho(escaped(word), file=getattr(sys.stdout, "unguarded", None), fg=colour, nl=False)


class _OneLine(logging.Formatter):
    def formatMessage(self, record: logging.LogRecord) -> str:  # noqa: N802
        return " ".join(record.message.splitlines())


def guard_terminal() -> None:
    """For a process of Knowbase's own: guards both streams, and sends the log to standard error."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    sys.stdout, sys.stderr = GuardedStream(sys.stdout), GuardedStream(sys.stderr)
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(_OneLine())
    logger = logging.getLogger("knowbase_assets")
    logger.handlers = [handler]
    logger.setLevel(logging.INFO)
