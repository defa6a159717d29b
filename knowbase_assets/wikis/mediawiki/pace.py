"""One rate of requests for an operator, shared by every wiki, project and process of this user."""

from pathlib import Path
from time import sleep, time

from filelock import FileLock
from platformdirs import user_cache_path

from knowbase_assets.project.errors import KnowbaseError
from knowbase_assets.project.identifiers import content_id


def pace_folder() -> Path:
    return user_cache_path("knowbase") / "pace"


class Pace:
    """A file holds when a turn was last booked, and when the next is free."""

    def __init__(self, operator: str, *, requests_per_minute: float) -> None:
        self._file = pace_folder() / content_id(operator)
        self._interval = 60 / requests_per_minute
        self._not_before = 0.0

    def pause(self, seconds: float) -> None:
        """Holds back this wiki's next request, and no other's."""
        self._not_before = time() + seconds

    def wait_for_turn(self) -> None:
        if (paused := self._not_before - time()) > 0:
            sleep(paused)
        try:
            self._file.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(self._file.with_suffix(".lock")):
                now = time()
                turn = max(now, self._next_free(now))
                self._file.write_text(f"{now} {turn + self._interval}", "ascii")
        except OSError as error:
            raise KnowbaseError(
                f"{self._file.parent}: the pace of requests cannot be kept here: {error.strerror}"
            ) from error
        sleep(max(0, turn - time()))

    def _next_free(self, now: float) -> float:
        try:
            booked, free = map(float, self._file.read_bytes().split())
        except (FileNotFoundError, ValueError):
            return now
        return free if booked <= now else now  # else the clock was set back
