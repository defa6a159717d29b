"""`knowbase relations`, `knowbase path` and `knowbase conflicts`"""

from typing import TYPE_CHECKING

import click

from knowbase_assets.cli.options import format_option

if TYPE_CHECKING:
    from knowbase_assets.documents.graph.asking import Graph


@click.command()
@format_option("graphml", "turtle")
@click.option("--concept", metavar="NAME", help="Only the relations of this concept, by any of its names.")
@click.option("--type", "relation_type", metavar="TYPE", help="Only the relations of this type.")
@click.option("--class", "class_", metavar="CLASS", help="Only those whose subject or object has this class.")
def relations(output_format: str, concept: str | None, relation_type: str | None, class_: str | None) -> None:
    """Print the stored relations, each with the sentence that states it."""
    from knowbase_assets.documents.graph.exports.listings import list_relations
    from knowbase_assets.documents.graph.index.concepts import totals

    graph = _graph()
    found = graph.relations(concept, relation_type, class_)
    click.echo(list_relations(found, output_format), nl=False)
    if not found and any(graph.index.read(totals)):
        asked = {"a concept named": concept, "the type": relation_type, "a concept of the class": class_}
        sought = " and ".join(f"{what} {name!r}" for what, name in asked.items() if name is not None)
        click.echo(f"No stored relation has {sought}.", err=True)
    elif not found:
        click.echo("No relations are stored. Add documents and run `knowbase run`.", err=True)


@click.command()
@click.argument("a")
@click.argument("b")
@format_option()
def path(a: str, b: str, output_format: str) -> None:
    """Print the shortest chains between two concepts, each step with its sentence.

    A and B are names or ids. At most ten chains are printed.
    """
    from knowbase_assets.documents.graph.exports.listings import list_relations

    steps = _graph().paths(a, b)
    click.echo(list_relations(steps, output_format, "path"), nl=False)
    if not steps:
        click.echo(f"No chain of relations joins {a!r} and {b!r}.", err=True)


@click.command()
@format_option()
def conflicts(output_format: str) -> None:
    """Print what one document states and another denies, and one-valued types with several values."""
    from knowbase_assets.documents.graph.exports.listings import list_conflicts

    found = _graph().conflicts()
    click.echo(list_conflicts(found, output_format), nl=False)
    if not found:
        click.echo("No conflict was found.", err=True)


def _graph() -> "Graph":
    from knowbase_assets.documents.graph.asking import open_graph
    from knowbase_assets.project.folder import home_folder

    return open_graph(home_folder())
