from importlib import import_module

import pytest

from knowbase_assets.documents.formats import format_of


@pytest.fixture
def grids(tmp_path):
    """The tables that a reader gives for a file of this name and content."""

    def read(name, content):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        reader = import_module(f"knowbase_assets.documents.formats.{format_of(path).module}")
        return [block.grid for block in reader.read_blocks(path) if block.grid]

    return read


@pytest.fixture
def shown(grids):
    """Each table's rows, with | between cells and ¶ between a cell's lines."""
    return lambda *file: [
        ["|".join("¶".join(line.text for line in cell.lines) for cell in row) for row in grid.rows]
        for grid in grids(*file)
    ]
