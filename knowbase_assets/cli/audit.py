"""`knowbase audit`"""

from pathlib import Path

import click


@click.group()
def audit() -> None:
    """Check a random sample in a spreadsheet, for the precision gate."""


@audit.command("export")
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--size", type=click.IntRange(min=1), default=50, show_default=True, help="Rows to draw.")
@click.option("--seed", default=0, show_default=True, help="The same seed draws the same rows.")
@click.option("--language", help="Draw relations of this language only.")
@click.option("--wiki", help="Draw this wiki's verdicts instead of relations.")
def export_sample(file: Path, size: int, seed: int, language: str | None, wiki: str | None) -> None:
    """Write a sample to the CSV file FILE. Its `correct` column takes yes or no."""
    from knowbase_assets.documents.chain.audit import draw_relations
    from knowbase_assets.project.folder import Project
    from knowbase_assets.quality.audit_sheets import write_sheet
    from knowbase_assets.wikis.benchmark.audit import draw_verdicts

    project = Project.open()
    if wiki:
        rows = draw_verdicts(project, wiki, size=size, seed=seed)
    else:
        rows = draw_relations(project.store, size=size, seed=seed, language=language)
    write_sheet(project.store, file, rows)
    click.echo(f"Wrote {len(rows)} rows to {file}.")
    click.echo(f"Put yes or no in the `correct` column, then run `knowbase audit import {file}`.")


@audit.command("import")
@click.argument("file", type=click.Path(path_type=Path))
def import_answers(file: Path) -> None:
    """Keep the answers in FILE as labels. Blank rows are passed over."""
    from knowbase_assets.project.folder import Project
    from knowbase_assets.quality.audit_sheets import import_sheet
    from knowbase_assets.wikis.backlog.approvals import enforce_gate

    project = Project.open()
    answers = list(import_sheet(project.store, file).values())
    for wiki in project.settings.enabled_wikis:
        enforce_gate(project, wiki)
    click.echo(f"Imported {len(answers)} labels: {answers.count(True)} yes, {answers.count(False)} no.")
    click.echo("Run `knowbase run` to apply them." if answers else "The `correct` column is blank.")
