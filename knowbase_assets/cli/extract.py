"""`knowbase extract`"""

from pathlib import Path

import click

from knowbase_assets.cli.messages import show_error
from knowbase_assets.cli.options import format_option


@click.command()
@click.argument("files", metavar="FILE...", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option("--language", help="The documents' language, such as en. Detected when not given.")
@click.option("--concepts", type=click.Path(path_type=Path), help="A CSV glossary: label,aliases,class.")
@format_option()
@click.option(
    "--rejected", is_flag=True, help="List every sentence in the table, with why it gave no relation."
)
def extract(
    files: tuple[Path, ...], language: str | None, concepts: Path | None, output_format: str, rejected: bool
) -> None:
    """Print the evidence bundles of documents, storing nothing and asking no gate."""
    from knowbase_assets.documents.extraction import Extractor
    from knowbase_assets.documents.graph.exports.listings import list_bundles
    from knowbase_assets.documents.graph.exports.sentence_table import sentence_table
    from knowbase_assets.documents.preview import Preview
    from knowbase_assets.project.folder import Project

    preview = Preview(Extractor(Project.open_or_defaults(), concepts=concepts), language=language)
    documents = preview.documents(files)
    for text in (
        (sentence_table(each.document.document_id, each.sentences()) for each in documents)
        if rejected and output_format == "table"
        else list_bundles((each.bundles for each in documents), output_format)
    ):
        click.echo(text, nl=False)
    for cause in preview.failures:
        show_error(cause)
    if preview.failures:
        raise SystemExit(1)
