"""Versions of rules, taken from their files so that no change can be forgotten."""

import ast
import hashlib
import tomllib
from collections.abc import Iterable
from functools import cache
from importlib.metadata import version
from pathlib import Path

PACKAGE = Path(__file__).parents[1]


def rule_version(*paths: str | Path, libraries: Iterable[str] = ()) -> str:
    """A hash of these files and folders of the package, and of the installed versions of the libraries.

    Comments, docstrings and formatting of Python and TOML do not count.
    """
    return _version(paths, tuple(libraries))


@cache
def _version(paths: tuple[str | Path, ...], libraries: tuple[str, ...]) -> str:
    parts = [_file_hash(file) for path in paths for file in _files(PACKAGE / path)]
    parts += [f"{name} {version(name)}" for name in libraries]
    return hashlib.sha256("\n".join(parts).encode()).hexdigest()[:12]


def _files(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    found = sorted(file for file in path.rglob("[!.]*") if file.is_file())
    return [file for file in found if "__pycache__" not in file.parts]


@cache
def _file_hash(file: Path) -> str:
    content = file.read_bytes()
    if file.suffix == ".py":
        content = ascii(_meaning(ast.parse(content))).encode()
    elif file.suffix == ".toml":
        content = ascii(tomllib.loads(content.decode())).encode()
    return hashlib.sha256(content).hexdigest()


def _meaning(node: object) -> object:
    """The same in every version of Python, unlike `ast.dump` and `ast.unparse`, so that all workers agree."""
    if isinstance(node, ast.AST):
        # Newer versions add fields, which are empty in code that the older ones run.
        fields = (field for field in ast.iter_fields(node) if field[1] not in (None, []))
        return type(node).__name__, {name: _meaning(value) for name, value in fields}
    if isinstance(node, list):
        return [_meaning(each) for each in node if not _is_docstring(each)]
    return node


def _is_docstring(node: object) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
