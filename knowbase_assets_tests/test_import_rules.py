import ast

import pytest

from knowbase_assets.scaffold import PACKAGE

MODULES = {
    path.relative_to(PACKAGE).as_posix(): ast.parse(path.read_bytes()) for path in PACKAGE.rglob("*.py")
}
DAGSTER_MODULES = ("dagster", "knowbase_assets.defs", "knowbase_assets.definitions")
MAY_USE_DAGSTER = ("defs/", "definitions.py", "cli/run.py", "cli/ui.py")
IO_LIBRARIES = {
    "os",
    "io",
    "pathlib",
    "shutil",
    "socket",
    "subprocess",
    "requests",
    "neo4j",
    "pyarrow",
    "sqlite3",
}
PURE_MODULES = ("knowbase_assets.errors", "knowbase_assets.identifiers", "knowbase_assets.documents.model")


def imports(tree):
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def test_only_definitions_and_launching_commands_use_dagster():
    users = {
        name for name, tree in MODULES.items() if any(i.startswith(DAGSTER_MODULES) for i in imports(tree))
    }
    assert "definitions.py" in users
    assert {name for name in users if not name.startswith(MAY_USE_DAGSTER)} == set()


@pytest.mark.parametrize("core", ["supersession", "relations"])
def test_the_cores_do_no_io(core):
    trees = [tree for name, tree in MODULES.items() if name.startswith(f"{core}/")]
    imported = {name for tree in trees for name in imports(tree)}
    own = {name for name in imported if name.startswith("knowbase_assets.")}
    called = {getattr(n.func, "id", "") for tree in trees for n in ast.walk(tree) if isinstance(n, ast.Call)}
    assert trees
    assert {name for name in own if not name.startswith((f"knowbase_assets.{core}", *PURE_MODULES))} == set()
    assert {name.partition(".")[0] for name in imported} & IO_LIBRARIES == set()
    assert called & {"open", "print", "input"} == set()
