"""`knowbase corrections`"""

import click

from knowbase_assets.cli.options import format_option


@click.command()
@format_option()
@click.option("--lapsed", is_flag=True, help="Only those that no longer apply, or only in part.")
def corrections(output_format: str, lapsed: bool) -> None:
    """Print corrections and audit answers, and why any no longer applies."""
    from knowbase_assets.documents.graph.corrections.listing import Listed, corrections_and_answers
    from knowbase_assets.project.exports import as_json_lines, as_table
    from knowbase_assets.project.folder import Project
    from knowbase_assets.project.spreadsheets import to_csv

    rows = [each._asdict() for each in corrections_and_answers(Project.open()) if each.reason or not lapsed]
    if output_format == "jsonl":
        click.echo(as_json_lines(rows), nl=False)
    else:
        click.echo((to_csv if output_format == "csv" else as_table)(Listed._fields, rows), nl=False)
    if not rows:
        click.echo(
            "No correction or answer " + ("has stopped applying." if lapsed else "is stored."), err=True
        )
