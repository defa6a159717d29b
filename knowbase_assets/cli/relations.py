"""`knowbase relations`"""

import click


@click.command()
@click.option(
    "--format",
    "output_format",
    type=click.Choice(["table", "jsonl", "csv", "graphml"], case_sensitive=False),
    default="table",
    show_default=True,
)
def relations(output_format: str) -> None:
    """Print the stored relations, each with the sentence that states it."""
    from knowbase_assets.documents.chain.listings import list_relations
    from knowbase_assets.documents.chain.results import stored_relations
    from knowbase_assets.project.folder import Project

    found = list(stored_relations(Project.open().store))
    click.echo(list_relations(found, output_format), nl=False)
    if not found:
        click.echo("No relations are stored. Add documents and run `knowbase run`.", err=True)
