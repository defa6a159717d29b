"""`knowbase models`"""

import click


@click.group()
def models() -> None:
    """Manage the scoring model and the spaCy pipelines."""


@models.command()
@click.argument("languages", metavar="[LANG]...", nargs=-1)
def download(languages: tuple[str, ...]) -> None:
    """Fetch these languages' pipelines and the scoring model now, instead of at first use."""
    from knowbase_assets.documents.languages.pipelines import Pipelines
    from knowbase_assets.documents.scoring.cache import try_scorer
    from knowbase_assets.documents.scoring.weights import named_weights
    from knowbase_assets.project.folder import Project

    project = Project.open_or_defaults()
    pipelines = Pipelines.of(project)
    for language in map(str.lower, languages):
        click.echo(f"{language}: {pipelines.identity(language)} in {pipelines.fetch(language)}")
    click.echo(f"scoring: {try_scorer(named_weights(project))}")
