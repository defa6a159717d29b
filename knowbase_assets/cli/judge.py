"""`knowbase judge`"""

import gc
import json
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

import click


@click.command()
@click.argument("cases", type=click.Path(path_type=Path))
@click.option("--method", default="trace", show_default=True, help="similarity, wordlevel, hybrid or trace.")
@click.option(
    "--threshold",
    default=0.2,
    show_default=True,
    help="Approve when less than this share of the edit is left, from 0 to 1. trace does not use it.",
)
@click.option("--facts", is_flag=True, help="Also list the relations that each edit adds and removes.")
@click.option("--language", help="For --facts, in cases that give none. Detected otherwise.")
def judge(cases: Path, method: str, threshold: float, facts: bool, language: str | None) -> None:
    """Say which edits are superseded, offline.

    CASES is JSON Lines, plain or .xz, with id, parent, pending and latest. Prints one JSON line a case.
    """
    from knowbase_assets.wikis.backlog.cases import Case, read_cases
    from knowbase_assets.wikis.backlog.judging import judge_edits
    from knowbase_assets.wikis.supersession.edit import Edit

    gc.freeze()  # so that no collection, nor the last one, goes through what was imported
    describe_facts = _fact_reader(language) if facts else None
    waiting = deque[Case]()  # `tee` would hold dozens, and their memory is costly to take and give back

    def edits() -> Iterator[Edit]:
        for case in read_cases(cases):
            waiting.append(case)
            yield replace(case.edit, lists_changes=False)

    for verdict in judge_edits(edits(), method, threshold=threshold):
        case = waiting.popleft()
        answer = {name: getattr(verdict, name) for name in ("method", "superseded", "retention", "reason")}
        if describe_facts:
            answer |= describe_facts(case)
        click.echo(json.dumps({"id": case.id, **answer}))


def _fact_reader(language: str | None) -> Callable[..., dict[str, object]]:
    from knowbase_assets.documents.extraction import Extractor
    from knowbase_assets.facts.changes import facts_of_case
    from knowbase_assets.project.folder import Project

    extractor = Extractor(Project.open_or_defaults())
    extractor.check_glossary()
    return partial(facts_of_case, extractor, language=language)
