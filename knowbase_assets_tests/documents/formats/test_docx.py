import io
import zipfile

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from knowbase_assets.project.errors import KnowbaseError


def saved(document):
    buffer = io.BytesIO()
    document.save(buffer)
    return buffer.getvalue()


def test_headings_make_the_path_and_only_prose_is_read(outline):
    document = docx.Document()
    document.add_heading("Ports", 1)
    document.add_heading("Cranes", 2)
    document.add_paragraph("A uses B.", style="List Bullet")
    document.add_paragraph("C uses D.", style="Quote")
    document.add_paragraph("A crane at work", style="Caption")
    document.add_paragraph().add_run("a uses b").font.name = "Courier New"
    document.add_table(1, 1).cell(0, 0).text = "E uses F."
    assert outline("a.docx", saved(document)) == [(["Ports", "Cranes"], "A uses B.\n“C uses D.”")]


def test_tracked_changes_are_read_as_accepted(prose):
    document = docx.Document()
    paragraph = document.add_paragraph("A ")
    for change in (
        f"<w:del {nsdecls('w')}><w:r><w:delText>sold</w:delText></w:r></w:del>",
        f"<w:ins {nsdecls('w')}><w:r><w:t>bought</w:t></w:r></w:ins>",
    ):
        paragraph._p.append(parse_xml(change))
    paragraph.add_run(" B").font.strike = True
    paragraph.add_run(" C").font.hidden = True
    paragraph.add_run(" D").font.strike = False
    paragraph.add_run("4").font.superscript = True
    assert prose("a.docx", saved(document)) == "A bought D"


def test_a_file_that_is_cut_off_is_refused(read):
    with pytest.raises(KnowbaseError, match=r"a\.docx: .*cut off"):
        read("a.docx", saved(docx.Document())[:5000])


@pytest.mark.parametrize(("size", "cause"), [(10, "no Word document"), (51_000_000, "too large")])
def test_another_archive_is_refused(read, size, cause):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("content.xml", b" " * size)
    with pytest.raises(KnowbaseError, match=cause):
        read("a.docx", buffer.getvalue())
