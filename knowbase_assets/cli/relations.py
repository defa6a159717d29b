"""`knowbase relations`"""

import click


@click.command()
@click.option(
    "--format",
    "output_format",
    type=click.Choice(["table", "jsonl", "csv", "graphml", "turtle"], case_sensitive=False),
    default="table",
    show_default=True,
)
@click.option("--concept", metavar="NAME", help="Only the relations of this concept, by any of its names.")
def relations(output_format: str, concept: str | None) -> None:
    """Print the stored relations, each with the sentence that states it."""
    from knowbase_assets.documents.extraction import Extractor
    from knowbase_assets.documents.graph.exports.listings import list_relations
    from knowbase_assets.documents.graph.results import relations_of_concept, stored_relations
    from knowbase_assets.project.folder import Project

    project = Project.open()
    found = stored = list(stored_relations(project.store))
    if concept is not None:
        found = relations_of_concept(stored, concept, Extractor(project).glossary)
    click.echo(list_relations(found, output_format), nl=False)
    if not stored:
        click.echo("No relations are stored. Add documents and run `knowbase run`.", err=True)
    elif not found:
        click.echo(f"No stored relation has a concept named {concept!r}.", err=True)
