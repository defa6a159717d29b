"""`knowbase benchmark-superseded`"""

from pathlib import Path
from typing import Any

import click

FILE = click.Path(path_type=Path)


@click.command("benchmark-superseded")
@click.option("--wiki", required=True, help="A Wikipedia's code, such as fi, or a wiki of knowbase.toml.")
@click.option("--sample-size", type=int, help="Edits to test.  [default: 50]")
@click.option("--threshold", type=float, help="Approve when less than this share is left.  [default: 0.2]")
@click.option(
    "--output", type=FILE, default="benchmark_results.json", show_default=True, help="The JSON file."
)
@click.option("--dump", "dumps", type=FILE, multiple=True, help="XML exports to replay, one or more.")
@click.option("--url", help="The api.php of any MediaWiki.")
@click.option("--source", help="pending or recent_changes.  [default: pending]")
@click.option("--contact", help="Your e-mail address or user page's URL, which a live wiki is told.")
@click.option("--labels", type=FILE, help="A CSV file with the columns revid and superseded.")
@click.option(
    "--history-size", type=int, help="More edits to replay for labels.  [default: 200; 0 with --dump]"
)
@click.option(
    "--merge-consecutive", is_flag=True, default=None, help="Judge an editor's run of edits as one."
)
@click.option("--seed", type=int, help="Draws another sample.  [default: 0]")
@click.argument("more_dumps", nargs=-1, type=FILE, metavar="")
def benchmark_superseded(
    wiki: str, output: Path, contact: str | None, more_dumps: tuple[Path, ...], **options: Any
) -> None:
    """Measure the supersession methods on a wiki or a dump.

    Needs no project folder. In one, the wiki's settings are the defaults.
    """
    from knowbase_assets.project.files import write_text
    from knowbase_assets.project.folder import Project
    from knowbase_assets.wikis.backlog.edits import read_edits
    from knowbase_assets.wikis.backlog.options import wiki_from_options
    from knowbase_assets.wikis.backlog.verdicts import fresh_results
    from knowbase_assets.wikis.benchmark.comparison import build_benchmark
    from knowbase_assets.wikis.benchmark.summary import summary_lines

    if more_dumps and not options["dumps"]:
        raise click.BadParameter(f"{more_dumps[0]}: put --dump before the files")
    options["dumps"] = [*options["dumps"], *more_dumps] or None
    chosen = wiki_from_options(Project.open_or_defaults(), wiki, options, contact=contact)
    benchmark = build_benchmark(fresh_results(chosen, read_edits(chosen)))
    click.echo("\n".join(summary_lines(benchmark)))
    write_text(output, benchmark.to_json())
    click.echo(f"Results saved to {output}", err=True)


with_underscore = click.Command(
    "benchmark_superseded",
    params=benchmark_superseded.params,
    callback=benchmark_superseded.callback,
    help=benchmark_superseded.help,
    hidden=True,
)
