"""`knowbase judge`"""

import json
from itertools import tee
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
def judge(cases: Path, method: str, threshold: float) -> None:
    """Say which edits are superseded, offline.

    CASES is JSON Lines, plain or .xz, with id, parent, pending and latest. Prints one JSON line a case.
    """
    from knowbase_assets.wikis.cases import read_cases
    from knowbase_assets.wikis.judging import judge_edits

    to_judge, to_print = tee(read_cases(cases))
    verdicts = judge_edits((case.edit for case in to_judge), method, threshold=threshold)
    for verdict, case in zip(verdicts, to_print, strict=True):
        answer = verdict.model_dump(include={"method", "superseded", "retention", "reason"})
        click.echo(json.dumps({"id": case.id, **answer}))
