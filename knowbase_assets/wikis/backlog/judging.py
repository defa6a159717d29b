"""Judging many edits. One that cannot be judged gets an error, never an approval, and the rest go on."""

import time
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import TypeVar

from knowbase_assets.project.errors import KnowbaseError
from knowbase_assets.project.wiki_settings import DEFAULT_THRESHOLD
from knowbase_assets.wikis.supersession.additions import find_additions
from knowbase_assets.wikis.supersession.edit import Additions, Edit, Undecidable
from knowbase_assets.wikis.supersession.methods import method_named
from knowbase_assets.wikis.supersession.verdict import Verdict

TIME_LIMIT = 30.0  # seconds an edit

Outcome = TypeVar("Outcome", Verdict, Additions)


def judge_edit(parent: str | None, pending: str | None, latest: str | None, method: str = "trace") -> Verdict:
    """Whether anything of an edit is left, from the page's wikitext before it, after it and now.

    None is a hidden text, which gives a verdict with an `error`. A new page's parent is "".
    """
    for name, text in (("parent", parent), ("pending", pending), ("latest", latest)):
        if not isinstance(text, str | None):
            raise TypeError(f"{name} must be wikitext as a str, or None if hidden, not {type(text).__name__}")
    if not isinstance(method, str):
        raise TypeError(f"method must be a name such as 'trace', not {type(method).__name__}")
    [verdict] = judge_edits([Edit(parent, pending, latest)], method)
    return verdict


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
    judge, failed = partial(chosen.judge, threshold=threshold), partial(Verdict.failed, method)
    yield from _outcomes(judge, edits, failed, None if chosen.linear_time else time_limit)


def additions_of_edits(edits: Iterable[Edit]) -> Iterator[Additions]:
    """The additions of each edit, in order, to be given back as `Edit.additions`."""
    return _outcomes(find_additions, edits, Additions, TIME_LIMIT)


def _outcomes(
    work: Callable[[Edit], Outcome],
    edits: Iterable[Edit],
    failed: Callable[..., Outcome],
    limit: float | None,
) -> Iterator[Outcome]:
    """With a time limit the work is done in other processes, which can be stopped."""
    attempt = partial(_attempt, work, failed)
    if limit is None:
        yield from map(attempt, edits)
        return
    from knowbase_assets.project.workers import Stopped, map_in_workers  # slow to import

    for outcome in map_in_workers(attempt, edits, time_limit=limit):
        if not isinstance(outcome, Stopped):
            yield outcome
        elif outcome.timed_out:
            yield failed(error=f"over the time limit of {limit:g} seconds", seconds=limit)
        else:
            yield failed(error="the worker process ended unexpectedly")


def _attempt(work: Callable[[Edit], Outcome], failed: Callable[..., Outcome], edit: Edit) -> Outcome:
    start = time.perf_counter()
    try:
        outcome = work(edit)
    except Undecidable as error:
        outcome = failed(error=str(error))
    outcome.seconds = time.perf_counter() - start
    if isinstance(outcome, Verdict) and outcome.changes:  # the kinds are no part of the method's time
        from knowbase_assets.wikis.supersession.kinds import give_kinds  # slow to import

        give_kinds(outcome.changes, edit.parent or "", edit.pending or "", edit.category_namespaces)
    return outcome
