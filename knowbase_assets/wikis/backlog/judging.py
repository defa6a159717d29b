"""Judging many edits. One that cannot be judged gets an error, never an approval, and the rest go on."""

import time
from collections.abc import Callable, Iterable, Iterator
from functools import partial

from knowbase_assets.project.errors import KnowbaseError
from knowbase_assets.project.wiki_settings import DEFAULT_THRESHOLD
from knowbase_assets.wikis.supersession.additions import find_additions
from knowbase_assets.wikis.supersession.edit import Additions, Edit, Undecidable
from knowbase_assets.wikis.supersession.kinds import give_kinds
from knowbase_assets.wikis.supersession.methods import method_named
from knowbase_assets.wikis.supersession.verdict import Verdict

TIME_LIMIT = 30.0  # seconds an edit


def judge_edits(
    edits: Iterable[Edit],
    method: str,
    *,
    threshold: float = DEFAULT_THRESHOLD,
    time_limit: float = TIME_LIMIT,
) -> Iterator[Verdict]:
    """One verdict an edit, in order. Only a few edits are read ahead."""
    chosen = method_named(method)
    if not 0 <= threshold <= 1:
        raise KnowbaseError(f"the threshold must be from 0 to 1, not {threshold:g}")
    judge = partial(_verdict_of, name=method, judge=chosen.judge, threshold=threshold)
    if chosen.linear_time:
        yield from map(judge, edits)
        return
    from knowbase_assets.project.workers import Stopped, map_in_workers  # slow to import

    for outcome in map_in_workers(judge, edits, time_limit=time_limit):
        if isinstance(outcome, Stopped):
            yield Verdict.failed(
                method, _cause(outcome.timed_out, time_limit), seconds=time_limit * outcome.timed_out
            )
        else:
            yield outcome


def additions_of_edits(edits: Iterable[Edit], *, time_limit: float = TIME_LIMIT) -> Iterator[Additions]:
    """The additions of each edit, in order, to be given back as `Edit.additions`."""
    from knowbase_assets.project.workers import Stopped, map_in_workers

    for outcome in map_in_workers(_additions_of, edits, time_limit=time_limit):
        if isinstance(outcome, Stopped):
            yield Additions(
                error=_cause(outcome.timed_out, time_limit), seconds=time_limit * outcome.timed_out
            )
        else:
            yield outcome


def _verdict_of(
    edit: Edit, *, name: str, judge: Callable[[Edit, float], Verdict], threshold: float
) -> Verdict:
    start = time.perf_counter()
    try:
        verdict = judge(edit, threshold)
    except Undecidable as error:
        verdict = Verdict.failed(name, str(error))
    verdict.seconds = time.perf_counter() - start
    give_kinds(verdict.changes, edit.parent or "", edit.pending or "", edit.category_namespaces)
    return verdict


def _additions_of(edit: Edit) -> Additions:
    start = time.perf_counter()
    try:
        additions = find_additions(edit)
    except Undecidable as error:
        additions = Additions(error=str(error))
    additions.seconds = time.perf_counter() - start
    return additions


def _cause(timed_out: bool, time_limit: float) -> str:
    if timed_out:
        return f"over the time limit of {time_limit:g} seconds"
    return "the worker process ended unexpectedly"
