import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from knowbase_assets_tests.documents.formats.office_files import saved


def run(text, look=""):
    return f'<w:r><w:rPr>{look}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def cell(content, settings="", after=""):
    runs = content if content.startswith("<") else run(content)
    return f"<w:tc><w:tcPr>{settings}</w:tcPr><w:p>{runs}</w:p>{after}</w:tc>"


def row(*cells, settings=""):
    inside = "".join(each if each.startswith("<w:tc>") else cell(each) for each in cells)
    return f"<w:tr><w:trPr>{settings}</w:trPr>{inside}</w:tr>"


def table(*rows):
    return f"<w:tbl {nsdecls('w')}>{''.join(rows)}</w:tbl>"


def with_table(*rows, above="", below=""):
    document = docx.Document()
    document.add_paragraph(above, style="Caption")._p.addnext(parse_xml(table(*rows)))
    document.add_paragraph(below, style="Caption")
    return saved(document)


def test_cells_stand_where_word_shows_them(grids, shown):
    content = with_table(
        row("Mill", cell("Grain", '<w:gridSpan w:val="2"/>'), settings="<w:tblHeader/>"),
        row(cell(run("Ek", "<w:b/>"), '<w:vMerge w:val="restart"/>'), "rye", "oats"),
        row(cell("", "<w:vMerge/>"), "wheat", cell("spelt", after=f"<w:p>{run('emmer')}</w:p>")),
        row("barley", settings='<w:gridBefore w:val="2"/>'),
    )
    assert shown("a.docx", content) == [
        ["Mill|Grain|Grain", "Ek|rye|oats", "Ek|wheat|spelt¶emmer", "||barley"]
    ]
    (grid,) = grids("a.docx", content)
    assert grid.rows[1][0] is grid.rows[2][0]
    assert [each[0].role for each in grid.rows] == ["header", "bold", "bold", "plain"]


def test_rows_that_are_not_shown_leave_no_empty_row(shown):
    content = with_table(
        row("Mill", "Town"),
        row("Bo", "Ed", settings="<w:del/>"),
        row("Bo", "Ed", settings="<w:hidden/>"),
        row(run("Bo", "<w:strike/>"), run("Ed", "<w:vanish/>")),
        row("", ""),
        row(run("Bo", "<w:strike/>"), "Ed"),
        row("Ek", run("Ed ", "<w:strike/>") + run("Lund") + '<w:r><w:footnoteReference w:id="1"/></w:r>'),
    )
    assert shown("a.docx", content) == [["Mill|Town", "|", "[…]|Ed", "Ek|Lund"]]


def test_ticks_and_crosses(shown):
    signs = [f'<w:r><w:sym w:font="Wingdings" w:char="F0{code}"/></w:r>' for code in ("FC", "FB", "A8", "4A")]
    assert shown("a.docx", with_table(row(*signs))) == [["✓|✗|☐|[…]"]]


def nested_in_word(*neighbours):
    return with_table(row("Mill", "Parts"), row(*neighbours, cell("", after=table(row("Wheel", "oak")))))


def nested_in_html(*neighbours):
    cells = "".join(f"<td>{each}" for each in (*neighbours, "<table><tr><td>Wheel<td>oak</table>"))
    return f"<table><tr><th>Mill<th>Parts<tr>{cells}</table>"


def nested_in_wikitext(*neighbours):
    cells = "".join(f"|{each}\n" for each in (*neighbours, "\n{|\n|Wheel||oak\n|}"))
    return f"{{|\n!Mill!!Parts\n|-\n{cells}|}}"


@pytest.mark.parametrize(
    ("name", "nested"),
    [("a.docx", nested_in_word), ("a.html", nested_in_html), ("a.wiki", nested_in_wikitext)],
)
def test_a_nested_table_is_read_only_if_alone_in_its_row(read, name, nested):
    assert read(name, nested()).sections[-1].text.strip() == "Wheel | oak"
    assert read(name, nested()).left_out == {}
    assert read(name, nested("Ek")).sections[-1].text.strip() == "Mill | Parts\nEk | […]"
    assert read(name, nested("Ek")).left_out == {"tables": len("Wheeloak")}


@pytest.mark.parametrize(
    "caption", [{"above": "Table 1: Mills"}, {"below": "Table 1. Mills"}, {"above": "Mills"}]
)
def test_a_table_has_its_caption(outline, caption):
    assert outline("a.docx", with_table(row("Ek", "Lund"), **caption)) == [([], "Mills\nEk | Lund")]
