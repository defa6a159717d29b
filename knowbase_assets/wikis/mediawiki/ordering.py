"""Bringing a dump's revisions page by page and oldest first, with a few texts in memory at a time."""

import pickle
import sqlite3
import zlib
from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Iterator, Mapping
from contextlib import closing
from typing import TypeVar

from knowbase_assets.project.errors import KnowbaseError
from knowbase_assets.wikis.mediawiki.revisions import Revision

Result = TypeVar("Result")


class _OutOfOrderError(Exception):
    def __init__(self, pageids: set[int]) -> None:
        self.pageids = pageids


def read_in_order(
    revisions: Callable[[], Iterable[Revision]], use: Callable[[Iterator[Revision]], Result]
) -> Result:
    """Most dumps are in order, and are read once. For the others `use` is stopped, and called again."""
    try:
        return use(_while_in_order(revisions()))
    except _OutOfOrderError as error:
        pageids = error.pageids
    try:
        with closing(sqlite3.connect("")) as spill:  # a temporary file, gone even after a crash
            return use(_sorted(revisions(), pageids, spill))
    except sqlite3.OperationalError as error:
        raise KnowbaseError(
            f"the dump is out of order, and sorting it failed: {error}; set TMPDIR to a folder with room"
        ) from error


def _while_in_order(revisions: Iterable[Revision]) -> Iterator[Revision]:
    """After the first misplaced revision it reads on, only to name every page that has one."""
    pageids: set[int] = set()
    last = None
    for revision in revisions:
        if last and _is_misplaced(revision, last):
            pageids.add(revision.page.pageid)
        else:
            last = revision
        if not pageids:
            yield revision
    if pageids:
        raise _OutOfOrderError(pageids)


def _is_misplaced(revision: Revision, last: Revision) -> bool:
    if revision.page.pageid != last.page.pageid:
        # Dumps ascend by page id. Telling a page that returns from one that is new would take all their ids.
        return revision.page.pageid < last.page.pageid
    if revision.parentid == last.revid:
        return False
    is_earlier = (revision.timestamp, revision.revid) < (last.timestamp, last.revid)
    return is_earlier or last.parentid == revision.revid


def _sorted(
    revisions: Iterable[Revision], pageids: Container[int], spill: sqlite3.Connection
) -> Iterator[Revision]:
    """The pages that are in order pass straight through. The others come last."""
    spill.execute("CREATE TABLE revisions (pageid, revid, parentid, time, packed, UNIQUE (pageid, revid))")
    for revision in revisions:
        if revision.page.pageid in pageids:
            place = (revision.page.pageid, revision.revid, revision.parentid, revision.timestamp.timestamp())
            packed = zlib.compress(pickle.dumps(revision), 1)
            spill.execute("INSERT OR IGNORE INTO revisions VALUES (?, ?, ?, ?, ?)", (*place, packed))
        else:
            yield revision
    for (pageid,) in spill.execute("SELECT DISTINCT pageid FROM revisions ORDER BY pageid"):
        by_time = "SELECT revid, parentid FROM revisions WHERE pageid = ? ORDER BY time, revid"
        for revid in _parents_first(dict(spill.execute(by_time, (pageid,)))):
            one = "SELECT packed FROM revisions WHERE pageid = ? AND revid = ?"
            yield pickle.loads(zlib.decompress(spill.execute(one, (pageid, revid)).fetchone()[0]))


def _parents_first(parents: Mapping[int, int | None]) -> Iterator[int]:
    """The ids in their order, but none before its parent: a wiki's clock may have been wrong."""
    to_come = dict(parents)
    waiting: defaultdict[int | None, list[int]] = defaultdict(list)
    for revid, parentid in parents.items():
        if parentid in to_come:
            waiting[parentid].append(revid)
            continue
        ready = [revid]
        while ready:
            yield (given := ready.pop())
            del to_come[given]
            ready += reversed(waiting.pop(given, []))
    yield from to_come  # only where parents form a circle
