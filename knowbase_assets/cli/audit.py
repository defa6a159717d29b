"""`knowbase audit`"""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

import click

if TYPE_CHECKING:
    from knowbase_assets.project.folder import Project
    from knowbase_assets.quality.audit_sheets import Item

ItemT = TypeVar("ItemT")
ValueT = TypeVar("ValueT")


@click.group()
def audit() -> None:
    """Check a random sample in a spreadsheet, for the precision gate."""


@audit.command("export")
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--size", type=click.IntRange(min=1), default=50, show_default=True, help="Rows to draw.")
@click.option("--seed", default=0, show_default=True, help="The same seed draws the same rows.")
@click.option("--gate", "--language", help="Draw only for this gate: a language's code, or `tables`.")
@click.option("--wiki", help="Draw this wiki's approvals instead of relations.")
def export_sample(file: Path, size: int, seed: int, gate: str | None, wiki: str | None) -> None:
    """Write a sample to the CSV file FILE. Its `correct` column takes yes or no."""
    from knowbase_assets.documents.gate.audit import draw_relations
    from knowbase_assets.documents.gate.relation_gate import Audits, next_step
    from knowbase_assets.project.folder import Project
    from knowbase_assets.project.gate_names import gate_name
    from knowbase_assets.quality.audit_sheets import refuse_to_lose, write_sheet
    from knowbase_assets.wikis.backlog.approvals import approvals_of
    from knowbase_assets.wikis.benchmark.audit import draw_verdicts

    if wiki and gate:
        raise click.UsageError(
            "--gate or --language draws relations, and --wiki draws verdicts; give one of them"
        )
    project = Project.open()
    refuse_to_lose(project.store, file)
    if wiki:
        rows = draw_verdicts(project, wiki, size=size, seed=seed)
    else:
        rows = draw_relations(project, size=size, seed=seed, gate=gate)
    write_sheet(project.store, file, rows)
    click.echo(f"Wrote {len(rows)} rows to {file}.")
    if wiki and (shortfall := approvals_of(project, wiki).audit_shortfall):
        click.echo(shortfall)
    gates = Counter(gate_name(str(row["kind"]), str(row["language"])) for row in rows if not wiki)
    for name, count in gates.most_common():
        levels = Audits(project.store).levels(name, project.settings.gate_rule)
        click.echo(f"{name}: {count} rows. {next_step(levels)}")
    if len(gates) > 1:
        click.echo("Each of these has a gate of its own; --gate NAME draws for one.")
    click.echo(f"Put yes or no in the `correct` column, then run `knowbase audit import {file}`.")


@audit.command("import")
@click.argument("file", type=click.Path(path_type=Path))
def import_answers(file: Path) -> None:
    """Keep the answers in FILE as labels. Blank rows are passed over."""
    from knowbase_assets.documents.gate.audit import record_answers as record_relations
    from knowbase_assets.project.folder import Project
    from knowbase_assets.quality.audit_ids import AuditedRelation, AuditedVerdict
    from knowbase_assets.quality.audit_sheets import read_sheet
    from knowbase_assets.wikis.backlog.answers import record_answers
    from knowbase_assets.wikis.benchmark.audit import check_sheet

    project, sheet = Project.open(), read_sheet(file)
    relations, verdicts = _of(AuditedRelation, sheet.answers), _of(AuditedVerdict, sheet.answers)
    check_sheet(project, _of(AuditedVerdict, sheet.rows))
    if relations:
        record_relations(project, relations, _of(AuditedRelation, sheet.rows))
    record_answers(project, verdicts)
    answers = list(sheet.answers.values())
    click.echo(f"Imported {len(answers)} labels: {answers.count(True)} yes, {answers.count(False)} no.")
    _show_gates(project, of_relations=bool(relations), wikis={item.wiki for item in verdicts})
    click.echo("Run `knowbase run` to apply them." if answers else "The `correct` column is blank.")


@audit.command()
@click.option(
    "--gate", "--language", help="A language's code, or `tables`. Needed if there are several gates."
)
def restart(gate: str | None) -> None:
    """Set a gate's answers aside, and close it until a level passes.

    For when you have mended what the wrong relations share. The answers still confirm or withdraw their claims.
    """
    from knowbase_assets.documents.gate.audit import known_gate, restart_audit
    from knowbase_assets.documents.gate.relation_gate import gate_names
    from knowbase_assets.project.errors import KnowbaseError
    from knowbase_assets.project.folder import Project

    project = Project.open()
    if not (present := gate_names(project.store)):
        raise KnowbaseError("there is no audit to restart; add documents and run `knowbase run`")
    if not gate and len(present) > 1:
        raise click.UsageError(f"say which audit to restart with --gate or --language: {', '.join(present)}")
    restart_audit(project.store, known_gate(gate or present[0], present))
    _show_gates(project, of_relations=True, wikis=set())


def _of(kind: type[ItemT], values: Mapping[Item, ValueT]) -> dict[ItemT, ValueT]:
    return {item: value for item, value in values.items() if isinstance(item, kind)}


def _show_gates(project: Project, *, of_relations: bool, wikis: set[str]) -> None:
    from knowbase_assets.documents.gate.relation_gate import gates_of
    from knowbase_assets.project.errors import KnowbaseError
    from knowbase_assets.wikis.backlog.approvals import approvals_of

    try:
        for wiki in sorted(wikis):
            click.echo(approvals_of(project, wiki).gate)
        for gate in gates_of(project) if of_relations else []:
            click.echo(f"{gate} {gate.next_step}")
    except KnowbaseError as error:
        click.echo(f"The answers are kept, but the gates cannot be judged: {error}", err=True)
