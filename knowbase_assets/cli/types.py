"""`knowbase types`"""

import click

from knowbase_assets.cli.options import format_option

TYPE_COLUMNS = ["relation_type", "count", "held", "renamed_from", "example", "sentence"]
PROPOSAL_COLUMNS = ["relation_type", "proposed", "count", "sure", "why", "example"]


@click.command()
@format_option()
@click.option(
    "--propose", is_flag=True, help="Print groups of types that mean the same, as settings to paste."
)
@click.option(
    "--top",
    metavar="N",
    type=click.IntRange(min=1),
    help="Only the N largest. With --propose, they are printed as a schema.",
)
def types(output_format: str, propose: bool, top: int | None) -> None:
    """Print the types of the stored relations by count, each with an example."""
    from knowbase_assets.documents.graph.types import proposals
    from knowbase_assets.documents.graph.types.as_settings import as_toml
    from knowbase_assets.documents.graph.types.usage import stored_bundles, usage_of
    from knowbase_assets.project.exports import as_json_lines, as_table
    from knowbase_assets.project.folder import Project
    from knowbase_assets.project.spreadsheets import to_csv

    project = Project.open()
    found = usage_of(stored_bundles(project.store))
    columns, records = TYPE_COLUMNS, [each.as_record() for each in found.values()][:top]
    if propose:
        groups = [each for each in proposals.propose(found, project.settings) if top or each.renames][:top]
        columns, records = PROPOSAL_COLUMNS, [record for each in groups for record in each.as_records()]
    if output_format == "jsonl":
        click.echo(as_json_lines(records), nl=False)
    elif output_format == "csv":
        click.echo(to_csv(columns, records), nl=False)
    elif not propose:
        click.echo(as_table(columns[:-1], records), nl=False)
    elif groups:
        click.echo(as_toml(groups, with_schema=bool(top)), nl=False)

    if not found:
        click.echo("No relations are stored. Add documents and run `knowbase run`.", err=True)
        return
    if propose and not groups:
        click.echo("No two types seem to mean the same.", err=True)
    if unused := sorted(project.settings.own_types - found.keys()):
        click.echo(f"No stored relation has these types of knowbase.toml: {', '.join(unused)}.", err=True)
