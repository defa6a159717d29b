"""python -m benchmarks DATA [NAME...]"""

import importlib
import json
import pkgutil
from pathlib import Path

import click

import benchmarks


@click.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path))
@click.argument("names", nargs=-1)
def main(data: Path, names: tuple[str, ...]) -> None:
    """Print the figures of the benchmarks called NAMES, or of all, measured on the folder DATA."""
    found = [module.name for module in pkgutil.iter_modules(benchmarks.__path__) if module.name != "__main__"]
    for name in names or found:
        if measure := getattr(importlib.import_module(f"benchmarks.{name}"), "measure", None):
            click.echo(f"## {name}")
            for figure, value in measure(data).items():
                click.echo(f"{figure}: {json.dumps(value, ensure_ascii=False, default=str)}")


if __name__ == "__main__":
    main()
