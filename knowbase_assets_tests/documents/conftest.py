import pytest

from knowbase_assets.documents.formats.reading import read_documents


@pytest.fixture
def read(tmp_path):
    """The document that a file of this name and content holds."""

    def read_one(name, content=None, *, language="en"):
        path = tmp_path / name
        if content is not None:
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        (document,) = read_documents(path, document_id="d", language=language)
        return document

    return read_one


@pytest.fixture
def outline(read):
    """The path and text of each section."""
    return lambda *file: [(section.path, section.text) for section in read(*file).sections]


@pytest.fixture
def prose(read):
    """The text outside tables."""
    return lambda *file: "\n".join(
        each.text for each in read(*file).sections if not (each.table or each.is_in_table)
    )
