"""`knowbase models`"""

import click


@click.group()
def models() -> None:
    """Manage the spaCy pipelines."""


@models.command()
@click.argument("languages", metavar="LANG...", nargs=-1, required=True)
def download(languages: tuple[str, ...]) -> None:
    """Fetch these languages' pipelines now, instead of at first use."""
    from knowbase_assets.documents.languages.pipelines import Pipelines
    from knowbase_assets.project.folder import Project

    pipelines = Pipelines.of(Project.open_or_defaults())
    for language in map(str.lower, languages):
        click.echo(f"{language}: {pipelines.identity(language)} in {pipelines.fetch(language)}")
