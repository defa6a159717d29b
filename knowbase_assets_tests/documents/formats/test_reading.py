import os
import subprocess
import sys

import pytest

from knowbase_assets.documents.formats import SUFFIXES
from knowbase_assets.documents.formats.reading import documents_in, read_documents
from knowbase_assets.project.errors import KnowbaseError

REFUSED = [
    ("a.md", None, "cannot be read"),
    ("a.xls", "text", "not a known kind"),
    ("a.md", "%PDF-1.7", "is a PDF"),
    ("a.pdf", "<!DOCTYPE html><p>Text.</p>", "is an HTML page"),
    ("a.pdf", "Text.", "not a PDF"),
    ("a.docx", "Text.", "not a DOCX"),
    ("a.docx", b"\xd0\xcf\x11\xe0", "encrypted"),
    ("a.txt", bytes(range(256)), "not a text file"),
    ("a.html", "Text.", "no HTML"),
    ("a.html", "<html><head></head><body><p>Acme bought Glo", "cut off"),
    ("a.md", "# Title\n\n    code", "no prose"),
    ("a.txt", "word " * 1_000_001, "too large"),
    *((f"a{suffix}", "", "empty") for suffix in sorted(SUFFIXES)),
]


@pytest.mark.parametrize(("name", "content", "cause"), REFUSED, ids=lambda value: str(value)[:20])
def test_a_refusal_names_the_file_and_the_cause(read, name, content, cause):
    with pytest.raises(KnowbaseError, match=f"{name}: .*{cause}"):
        read(name, content)


def test_a_pipe_is_refused_without_waiting_for_it(read, tmp_path):
    os.mkfifo(tmp_path / "a.txt")
    with pytest.raises(KnowbaseError, match="not a file"):
        read("a.txt")


def test_context_ids_are_unique_and_outlive_other_sections(tmp_path):
    def ids(source, document_id):
        (tmp_path / "a.md").write_text(source)
        (document,) = read_documents(tmp_path / "a.md", document_id=document_id, language="en")
        return [section.context_id for section in document.sections]

    twice = "# A\nText.\n# A\nText."
    assert len({*ids(twice, "one"), *ids(twice, "two")}) == 4
    assert ids(f"New.\n{twice}", "one")[1:] == ids(twice, "one")


def test_the_digest_follows_content_and_language(tmp_path):
    def digest(content, language):
        (tmp_path / "a.md").write_text(content)
        return documents_in(tmp_path / "a.md", document_id="a", language=language)[0].source_hash

    assert digest("One.", "en") == digest("One.", "en")
    assert len({digest("One.", "en"), digest("One.", "fr"), digest("Three.", "en")}) == 3


def test_importing_loads_no_heavy_library():
    modules = "knowbase_assets.documents.formats.reading, knowbase_assets.documents.concepts.mentions"
    code = f"import sys, {modules}; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert {"spacy", "pypdfium2", "docx", "openpyxl", "pptx", "py3langid"}.isdisjoint(loaded.split())
