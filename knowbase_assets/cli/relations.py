"""`knowbase relations`"""

import click

from knowbase_assets.cli.options import format_option


@click.command()
@format_option("graphml", "turtle")
@click.option("--concept", metavar="NAME", help="Only the relations of this concept, by any of its names.")
def relations(output_format: str, concept: str | None) -> None:
    """Print the stored relations, each with the sentence that states it."""
    from knowbase_assets.documents.concepts.glossary import Glossary
    from knowbase_assets.documents.graph.exports.listings import list_relations
    from knowbase_assets.documents.graph.index.concepts import ids_named, totals
    from knowbase_assets.documents.graph.index.database import ConceptIndex
    from knowbase_assets.documents.graph.index.relations import all_statements, statements_naming
    from knowbase_assets.project.folder import Project

    project = Project.open()
    index = ConceptIndex(project)
    if concept is None:
        found = index.read(all_statements)
    else:
        glossary = project.glossary_file()
        names = [concept, (glossary and Glossary.read(glossary).label_of(concept)) or concept]
        found = index.read(lambda db: statements_naming(db, ids_named(db, names)))
    click.echo(list_relations(found, output_format), nl=False)
    if not found and any(index.read(totals)):
        click.echo(f"No stored relation has a concept named {concept!r}.", err=True)
    elif not found:
        click.echo("No relations are stored. Add documents and run `knowbase run`.", err=True)
