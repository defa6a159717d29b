"""One pace of requests for an operator, shared by every wiki, project and process of this user."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from time import sleep, time

from filelock import FileLock
from platformdirs import user_cache_path

from knowbase_assets.project.errors import KnowbaseError
from knowbase_assets.project.identifiers import content_id

# Wikimedia's robot policy asks for this pause after a slow request.
SLOW_SECONDS = 1
PAUSE_AFTER_SLOW_SECONDS = 5
LONGEST_WAIT_SECONDS = 300
LONGEST_HOLD_SECONDS = 24 * 3600


class HeldError(Exception):
    """A wiki has asked for a longer wait than a run sits out."""


def pace_folder() -> Path:
    return user_cache_path("knowbase") / "pace"


class Pace:
    """A file holds when the last turn ended, when the next is free, and until when a wiki asked all to wait."""

    def __init__(self, operator: str, *, requests_per_minute: float) -> None:
        self._file = pace_folder() / content_id(operator)
        self._interval = 60 / requests_per_minute
        self._not_before = self._held_until = 0.0

    def pause(self, seconds: float) -> None:
        """Holds back this wiki's next request, and no other's."""
        self._not_before = time() + seconds

    def hold_all(self, seconds: float) -> None:
        """Holds back every wiki's next request. Call it during a turn."""
        self._held_until = time() + min(seconds, LONGEST_HOLD_SECONDS)

    @contextmanager
    def turn(self) -> Iterator[None]:
        """The time of one request, in which the operator sends no other."""
        if (paused := self._not_before - time()) > 0:
            sleep(paused)
        with ExitStack() as locks:
            with self._faults_named():
                self._file.parent.mkdir(parents=True, exist_ok=True)
                # Whoever is next holds the first lock, so that a busy wiki cannot take every turn.
                with FileLock(self._file.with_suffix(".next")):
                    locks.enter_context(FileLock(self._file.with_suffix(".lock")))
                now = time()
                free, held_until = self._stored(now)
            if held_until - now > LONGEST_WAIT_SECONDS:
                raise HeldError(f"a wiki has asked to wait {held_until - now:.0f} seconds more (HTTP 429)")
            start = max(now, free, held_until)
            sleep(start - now)
            try:
                yield
            finally:
                end = time()
                rested = end + PAUSE_AFTER_SLOW_SECONDS if end - start > SLOW_SECONDS else end
                with self._faults_named():
                    self._file.write_text(f"{end} {max(start + self._interval, rested)} {self._held_until}")

    def _stored(self, now: float) -> tuple[float, float]:
        try:
            ended, free, held_until = map(float, self._file.read_bytes().split())
        except (FileNotFoundError, ValueError):
            return now, now
        return (free, held_until) if ended <= now else (now, now)  # else the clock was set back

    @contextmanager
    def _faults_named(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            cause = f"the pace of requests cannot be kept here: {error.strerror}"
            raise KnowbaseError(f"{self._file.parent}: {cause}") from error
