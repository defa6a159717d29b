import io
import zipfile

import docx
import pytest
from docx.enum.style import WD_STYLE_TYPE
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from knowbase_assets.project.errors import KnowbaseError
from knowbase_assets_tests.documents.formats.office_files import rewritten, saved


def test_headings_make_the_path_and_only_prose_is_read(outline):
    document = docx.Document()
    document.add_heading("Ports", 1)
    document.add_heading("Cranes", 2)
    document.add_paragraph("A uses B.", style="List Bullet")
    document.add_paragraph("C uses D.", style="Quote")
    document.add_paragraph("A crane at work", style="Caption")
    document.add_paragraph().add_run("a uses b").font.name = "Courier New"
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
    assert prose("a.docx", saved(document)) == "A bought […] D"


def test_a_file_that_is_cut_off_is_refused(read):
    with pytest.raises(KnowbaseError, match=r"a\.docx: .*cut off"):
        read("a.docx", saved(docx.Document())[:5000])


@pytest.mark.parametrize(("size", "cause"), [(10, "no Word document"), (51_000_000, "too large")])
def test_another_archive_is_refused(read, size, cause):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("_rels/.rels" if size > 10 else "content.xml", b" " * size)
    with pytest.raises(KnowbaseError, match=cause):
        read("a.docx", buffer.getvalue())


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def control(properties, content):
    return f"<w:sdt><w:sdtPr>{properties}</w:sdtPr><w:sdtContent>{content}</w:sdtContent></w:sdt>"


def field(instruction, result="", data=""):
    begin, separate, end = (
        f'<w:r><w:fldChar w:fldCharType="{step}">{data * (step == "begin")}</w:fldChar></w:r>'
        for step in ("begin", "separate", "end")
    )
    return f"{begin}<w:r><w:instrText>{instruction}</w:instrText></w:r>{separate}{run(result)}{end}"


def with_paragraphs(*paragraphs):
    document = docx.Document()
    namespaces = (
        f'{nsdecls("w", "w14", "wp")} xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"'
    )
    for content in paragraphs:
        document.element.body.sectPr.addprevious(parse_xml(f"<w:p {namespaces}>{content}</w:p>"))
    return saved(document)


BOX = f"<w:txbxContent><w:p>{run('C sued D.')}</w:p></w:txbxContent>"
SHAPE = (
    f"<w:r><mc:AlternateContent><mc:Choice><w:drawing><wp:anchor>{BOX}</wp:anchor></w:drawing></mc:Choice>"
    f"<mc:Fallback><w:pict>{BOX}</w:pict></mc:Fallback></mc:AlternateContent></w:r>"
)
OLD_BOX = '<w:ffData><w:checkBox><w:default w:val="0"/>{}</w:checkBox></w:ffData>'


@pytest.mark.parametrize(
    ("inside", "text"),
    [
        (SHAPE + run("B"), "A hired B.\nC sued D."),
        ("<w:r><w:drawing><wp:inline/></w:drawing></w:r>", "A hired […]."),
        (control("<w:showingPlcHdr/>", run("Your Name")), "A hired […]."),
        (control("", run("B")), "A hired B."),
        (field("MERGEFIELD Who", "«Who»"), "A hired […]."),
        (field("FORMTEXT", "\u2002" * 5), "A hired […]."),
        (field("FORMTEXT", "B"), "A hired B."),
        (run("______"), "A hired […]."),
        (
            run("B. ") + run("C ", "<w:strike/>") + run("left. ", "<w:strike/>") + run("D won"),
            "A hired B. D won.",
        ),
    ],
    ids=range(9),
)
def test_boxes_pictures_and_fields_in_a_sentence(prose, inside, text):
    assert prose("a.docx", with_paragraphs(run("A hired ") + inside + run("."))) == text


@pytest.mark.parametrize(
    ("unticked", "ticked"),
    [
        [
            control(f'<w14:checkbox><w14:checked w14:val="{state}"/></w14:checkbox>', run("o"))
            for state in "01"
        ],
        [field("FORMCHECKBOX", data=OLD_BOX.format(state)) for state in ("", "<w:checked/>")],
        [f'<w:r><w:sym w:font="Wingdings" w:char="{code}"/></w:r>' for code in ("F0A8", "F0FE")],
    ],
    ids=["control", "form field", "symbol"],
)
def test_only_ticked_boxes_are_read(prose, unticked, ticked):
    content = with_paragraphs(unticked + run(" A uses B."), ticked + run(" A uses C."))
    assert prose("a.docx", content) == "A uses C."


def test_strict_ooxml_and_a_dangling_relationship_are_read(outline):
    document = docx.Document()
    document.add_heading("Ports", 1)
    document.add_paragraph("A uses B.")
    content = rewritten(
        saved(document),
        (b"schemas.openxmlformats.org/wordprocessingml/2006", b"purl.oclc.org/ooxml/wordprocessingml"),
        (b"schemas.openxmlformats.org/officeDocument/2006", b"purl.oclc.org/ooxml/officeDocument"),
        (b'Target="fontTable.xml"', b'Target="../NULL"'),
    )
    assert outline("a.docx", content) == [(["Ports"], "A uses B.")]


def font(name):
    return f'<w:rFonts w:ascii="{name}" w:hAnsi="{name}"/>'


RAISED = '<w:vertAlign w:val="superscript"/>'
WIDE_SYMBOL = (
    '<w:r xmlns:se="http://schemas.microsoft.com/office/word/2015/wordml/symex"><mc:AlternateContent><mc:Choice>'
    '<se:symEx se:font="Segoe UI Symbol" se:char="{}"/></mc:Choice><mc:Fallback><w:t>?</w:t></mc:Fallback>'
    "</mc:AlternateContent></w:r>"
)


@pytest.mark.parametrize(
    ("inside", "text"),
    [
        (run("5 ") + run("m", font("Symbol")) + run("g"), "5 µg"),
        (run("5 ") + run("\uf06d", font("Symbol")) + run("g"), "5 µg"),
        ('<w:r><w:t>5 </w:t><w:sym w:font="Symbol" w:char="F06D"/><w:t>g</w:t></w:r>', "5 µg"),
        (WIDE_SYMBOL.format("2264") + run(" 5 g"), "≤ 5 g"),
        (WIDE_SYMBOL.format("1F6A2"), "🚢"),
        (run("L", font("Wingdings")), "[…]"),
        (run("10") + run("-", RAISED) + run("3", RAISED) + run(" g"), "10⁻³ g"),
        (run("10") + run("6", '<w:position w:val="8"/>') + run(" g"), "10⁶ g"),
        (run("Acme") + run("b", RAISED) + run(" since 1987") + run("2", RAISED), "Acme since 1987"),
    ],
    ids=range(9),
)
def test_symbols_and_raised_type(prose, inside, text):
    assert prose("a.docx", with_paragraphs(run("A has ") + inside + run("."))) == f"A has {text}."


@pytest.mark.parametrize("name", ["Courier", "Courier New", "Monotype Corsiva"])
def test_prose_is_read_in_any_font(prose, name):
    lines = ("A has a mill and", "a port that B", "built.")
    assert prose("a.docx", with_paragraphs(*(run(line, font(name)) for line in lines))) == "\n".join(lines)


@pytest.mark.parametrize("code", ["x = f(1);", "# A has B.", 'print("A has B.")'])
def test_code_in_a_typewriters_font_is_not_read(prose, code):
    assert prose("a.docx", with_paragraphs(run("Text."), run(code, font("Consolas")))) == "Text."


@pytest.mark.parametrize(("change", "between"), [("del", ""), ("moveFrom", ""), ("ins", "\n")])
def test_a_deleted_paragraph_mark_joins_paragraphs(prose, change, between):
    mark = f"<w:pPr><w:rPr><w:{change}/></w:rPr></w:pPr>"
    content = with_paragraphs(mark + run("A has Glo"), mark, run("bex."), mark + run("C won."))
    assert prose("a.docx", content) == f"A has Glo{between}bex.\nC won."


def test_a_label_a_sample_and_a_layout_table(prose):
    document = docx.Document()
    cell = document.add_table(1, 1).cell(0, 0)
    cell.text = "A has a mill."
    paragraph = cell.add_paragraph()
    paragraph.add_run("Try Acme", style="Strong")
    paragraph.add_run(" Acme has a port. ")
    paragraph.add_run("C has D.", style=document.styles.add_style("HTML Code", WD_STYLE_TYPE.CHARACTER))
    assert prose("a.docx", saved(document)) == "A has a mill.\nTry Acme\nAcme has a port."


def test_too_many_elements_are_refused(read):
    content = rewritten(with_paragraphs(), (b"<w:body>", b"<w:body>" + b"<w:p/>" * 3_000_000))
    with pytest.raises(KnowbaseError, match="over 3,000,000 elements"):
        read("a.docx", content)


@pytest.mark.parametrize(
    ("of_paragraph", "of_run", "is_read"),
    [
        ("", "", False),
        ("<w:shd w:val='clear' w:fill='auto'/>", "<w:shd w:val='clear' w:fill='ffffff'/>", False),
        ("<w:shd w:val='clear' w:fill='003366'/>", "", True),
        ("", "<w:shd w:val='clear' w:fill='003366'/>", True),
        ("", "<w:highlight w:val='black'/>", True),
    ],
)
def test_white_text_is_read_only_on_a_colour(prose, of_paragraph, of_run, is_read):
    document = docx.Document()
    white = run("A has B.", f"<w:color w:val='FFFFFF'/>{of_run}")
    paragraph = parse_xml(f"<w:p {nsdecls('w')}><w:pPr>{of_paragraph}</w:pPr>{white}</w:p>")
    document.add_paragraph("One.")._p.addnext(paragraph)
    assert prose("a.docx", saved(document)) == "One." + "\nA has B." * is_read


def test_too_much_text_is_refused_before_it_is_read(read):
    document = docx.Document()
    document.add_table(1, 1).cell(0, 0).paragraphs[0].add_run()._r.add_t("a" * 5_000_001)
    with pytest.raises(KnowbaseError, match="over 5,000,000 characters"):
        read("a.docx", saved(document))
