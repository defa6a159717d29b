"""python -m benchmarks DATA [NAME...]"""

import importlib
import json
import pkgutil
import subprocess
import sys
from pathlib import Path

import click

import benchmarks


@click.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path))
@click.argument("names", nargs=-1)
def main(data: Path, names: tuple[str, ...]) -> None:
    """Print the figures of the benchmarks called NAMES, or of all, measured on the folder DATA."""
    found = [module.name for module in pkgutil.iter_modules(benchmarks.__path__) if module.name != "__main__"]
    if len(names) != 1:
        # Each in a process of its own, since a child's peak memory starts from the size of its parent.
        for name in names or found:
            subprocess.run([sys.executable, "-m", "benchmarks", data, name], check=True)
    elif measure := getattr(importlib.import_module(f"benchmarks.{names[0]}"), "measure", None):
        click.echo(f"## {names[0]}")
        for figure, value in measure(data).items():
            click.echo(f"{figure}: {json.dumps(value, ensure_ascii=False, default=str)}")


if __name__ == "__main__":
    main()
