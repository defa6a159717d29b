"""The registry of methods. A new one is a module with a `judge` function, and a line here."""

from collections.abc import Callable
from dataclasses import dataclass

from knowbase_assets.project.errors import KnowbaseError
from knowbase_assets.wikis.supersession import hybrid, similarity, trace, wordlevel
from knowbase_assets.wikis.supersession.verdict import Verdict


@dataclass(frozen=True)
class Method:
    judge: Callable[..., Verdict]  # of an edit and a `threshold`; may raise Undecidable
    approves_if: str
    uses_threshold: bool  # approves by `below_threshold`, so that stored verdicts can be swept
    linear_time: bool  # if not, it runs in worker processes, where the time limit can stop it


METHODS = {
    similarity.NAME: Method(
        similarity.judge, "one of the additions is mostly gone", uses_threshold=True, linear_time=False
    ),
    wordlevel.NAME: Method(
        wordlevel.judge, "the added words are mostly gone", uses_threshold=True, linear_time=True
    ),
    hybrid.NAME: Method(
        hybrid.judge, "similarity and wordlevel both approve", uses_threshold=True, linear_time=False
    ),
    trace.NAME: Method(trace.judge, "every change is undone", uses_threshold=False, linear_time=True),
}


def method_named(name: str, *, place: str = "") -> Method:
    if name not in METHODS:
        raise KnowbaseError(f"{place}no method is called {name!r}; known: {', '.join(METHODS)}")
    return METHODS[name]
