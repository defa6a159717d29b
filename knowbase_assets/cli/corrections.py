"""`knowbase corrections`"""

from collections.abc import Mapping, Sequence
from itertools import islice
from pathlib import Path

import click

from knowbase_assets.cli.options import format_option


@click.group(invoke_without_command=True)
@format_option()
@click.option("--lapsed", is_flag=True, help="Only those that no longer apply, or only in part.")
@click.pass_context
def corrections(context: click.Context, output_format: str, lapsed: bool) -> None:
    """Print corrections and audit answers, and why any no longer applies."""
    if context.invoked_subcommand:
        return
    from knowbase_assets.documents.graph.corrections.listing import Listed, corrections_and_answers
    from knowbase_assets.project.folder import Project

    rows = [each._asdict() for each in corrections_and_answers(Project.open()) if each.reason or not lapsed]
    nothing = "No correction or answer " + ("has stopped applying." if lapsed else "is stored.")
    _print(Listed._fields, rows, output_format, nothing)


@corrections.command()
@format_option()
@click.option("--limit", type=click.IntRange(min=1), default=50, show_default=True, help="How many to print.")
def proposed(output_format: str, limit: int) -> None:
    """Print the proposed merges, best first. Answer them in `knowbase ui`."""
    from knowbase_assets.documents.graph.corrections.merge_queue import ListedMerge, proposed_merges
    from knowbase_assets.project.folder import Project

    rows = [each.listed._asdict() for each in islice(proposed_merges(Project.open().store), limit)]
    _print(ListedMerge._fields, rows, output_format, "No merge is proposed.")


@corrections.command("export")
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def export_file(file: Path) -> None:
    """Write the corrections to a text file, one a line."""
    from knowbase_assets.documents.graph.corrections.exchange import export_corrections
    from knowbase_assets.project.folder import Project

    written, forgotten = export_corrections(Project.open().store, file)
    gone = f" Left out, since their text is gone: {forgotten}." if forgotten else ""
    click.echo(f"Corrections written to {file}: {written}.{gone}", err=True)


@corrections.command("import")
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def import_file(file: Path) -> None:
    """Add the corrections of an exported file. Those that the project has stay as they are."""
    from knowbase_assets.documents.graph.corrections.exchange import import_corrections
    from knowbase_assets.project.exports import printable
    from knowbase_assets.project.folder import Project

    imported = import_corrections(Project.open().store, file)
    for cause in imported.left_out:
        click.echo(f"Left out: {printable(cause)}", err=True)
    click.echo(f"Corrections added: {imported.added}. Already there: {imported.known}.", err=True)


def _print(
    columns: Sequence[str], rows: Sequence[Mapping[str, object]], output_format: str, nothing: str
) -> None:
    from knowbase_assets.project.exports import as_json_lines, as_table
    from knowbase_assets.project.spreadsheets import to_csv

    if output_format == "jsonl":
        click.echo(as_json_lines(rows), nl=False)
    else:
        click.echo((to_csv if output_format == "csv" else as_table)(columns, rows), nl=False)
    if not rows:
        click.echo(nothing, err=True)
