import warnings
from datetime import date

import docx
import pytest
from openpyxl import Workbook
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.comments import Comment
from openpyxl.styles import Font
from openpyxl.utils.datetime import MAC_EPOCH
from openpyxl.worksheet.table import Table

from knowbase_assets.project.errors import KnowbaseError
from knowbase_assets_tests.documents.formats.office_files import rewritten, saved

MILLS = (("Mill", "Town"), ("Ek", "Lund"))


def sheet_of(*rows):
    sheet = Workbook().active
    for row in rows:
        sheet.append(row)
    return sheet


def test_a_sheets_name_is_its_heading_unless_it_is_a_default(read):
    book = sheet_of(*MILLS).parent
    for name in ("Closed", "Tabelle2", "2020", "Draft"):
        book.copy_worksheet(book.active).title = name
    book["Draft"].sheet_state = "hidden"
    document = read("a.xlsx", saved(book))
    assert [section.path for section in document.sections] == [[], ["Closed"], [], ["2020"]]
    assert document.left_out == {"hidden text": 14}


def test_hidden_and_struck_rows_and_columns_leave_no_gap(shown):
    sheet = sheet_of(
        ["A", "x", "x", "B"], ["x"], ["old", None, None, "old"], ["c", "x", "x", "d"], [], [], ["e"]
    )
    sheet.column_dimensions.group("B", "C", hidden=True)
    sheet.row_dimensions[2].hidden = True
    sheet["A3"].font = sheet["D3"].font = Font(strike=True)
    assert shown("a.xlsx", saved(sheet.parent)) == [["A|B", "c|d", "", "e|"]]


def test_a_struck_cell_does_not_pass_for_an_empty_one(shown):
    sheet = sheet_of(*MILLS, ["Bo", "Ed"])
    sheet["A3"].font = Font(strike=True)
    assert shown("a.xlsx", saved(sheet.parent)) == [["Mill|Town", "Ek|Lund", "[…]|Ed"]]


def test_a_merged_cell_stands_at_each_place_that_is_shown(grids):
    sheet = sheet_of(["Mill", None, "Town"], ["Ek", None, "Ed"], [None, None, "Lund"], [None, None, "Umeå"])
    sheet.merge_cells("A1:B1")
    sheet.merge_cells("A2:B4")
    sheet.row_dimensions[2].hidden = True
    (grid,) = grids("a.xlsx", saved(sheet.parent))
    assert len(grid.rows) == 3
    assert grid.rows[1][0] is grid.rows[2][1]
    assert grid.rows[1][0].lines[0].text == "Ek"


@pytest.mark.parametrize("epoch", [None, MAC_EPOCH])
def test_values_read_as_shown(shown, epoch):
    struck, raised = InlineFont(strike=True), InlineFont(vertAlign="superscript")
    rich = CellRichText(TextBlock(struck, "Ed "), "Lund", TextBlock(raised, "1"))
    sheet = sheet_of([0.125, date(2020, 5, 3), True, "#REF!", "ü", rich, "rye_x000D_\noats"])
    sheet["A1"].number_format = "0.0%"
    sheet["E1"].font = Font(name="Wingdings")
    sheet.parent.epoch = epoch or sheet.parent.epoch
    assert shown("a.xlsx", saved(sheet.parent)) == [["12.5%|2020-05-03|TRUE|#REF!|✓|Lund|rye¶oats"]]


@pytest.mark.parametrize(
    ("cell", "text"),
    [
        ("<c><f>1</f><v>7</v></c>", "7"),
        ('<c t="str"><f>1</f><v>Ek</v></c>', "Ek"),
        ('<c t="str"><f>1</f><v/></c>', ""),
        ("<c><f>1</f><v/></c>", "[…]"),
        ("<c><f>1</f><v>0</v></c>", "[…]"),  # openpyxl asks Excel to calculate
    ],
)
def test_a_formula_gives_its_saved_result(shown, cell, text):
    row = f"<sheetData><row>{cell}<c><v>1</v></c></row>".encode()
    content = rewritten(saved(sheet_of([], ["a", "b"]).parent), (b"<sheetData>", row))
    assert shown("a.xlsx", content) == [[f"{text}|1", "a|b"]]


def test_numbers_have_a_decimal_point_in_any_language(read):
    (section,) = read("a.xlsx", saved(sheet_of(["Ek", 1.125]).parent), language="de").sections
    assert (section.text.strip(), section.table.decimal_sign) == ("Ek | 1.125", ".")


def test_an_excel_table_marks_its_header_and_totals(grids):
    sheet = sheet_of(*MILLS, ["Bo", "Ed"], ["All", 2])
    sheet.add_table(Table(displayName="Mills", ref="A1:B4", totalsRowCount=1))
    sheet["A2"].font = Font(bold=True)
    (grid,) = grids("a.xlsx", saved(sheet.parent))
    assert [row[0].role for row in grid.rows] == ["header", "bold", "plain", "footer"]


def test_cells_that_lie_far_apart_cost_nothing(shown):
    sheet = sheet_of(*MILLS)
    sheet["XFD1048576"] = "end"
    assert shown("a.xlsx", saved(sheet.parent)) == [["Mill|Town||", "Ek|Lund||", "", "|||end"]]


def test_formatted_empty_cells_do_not_count_for_the_limit(shown):
    row = b"<row>" + b'<c r="C3" s="0"/>' * 1_200_001 + b"</row></sheetData>"
    content = rewritten(saved(sheet_of(*MILLS).parent), (b"</sheetData>", row))
    assert shown("a.xlsx", content) == [["Mill|Town", "Ek|Lund"]]


def test_a_merged_column_is_refused(read):
    merged = b'</sheetData><mergeCells><mergeCell ref="C1:C1048576"/></mergeCells>'
    with pytest.raises(KnowbaseError, match="over 100,000 merged cells"):
        read("a.xlsx", rewritten(saved(sheet_of(*MILLS).parent), (b"</sheetData>", merged)))


def test_links_filters_comments_and_extensions_add_no_text_or_warning(read):
    sheet = sheet_of(*MILLS)
    sheet["A2"].comment = Comment("Sold", "Bo")
    added = (
        b'</sheetData><autoFilter ref="A1:B2"><filterColumn colId="1"><customFilters>'
        b'<customFilter operator="notEqual" val="Ed"/></customFilters></filterColumn></autoFilter>'
        b'<hyperlinks><hyperlink ref="C1:C1048576" location="A1"/></hyperlinks><extLst><ext uri="a"/></extLst>'
    )
    with warnings.catch_warnings(action="error", category=UserWarning):
        document = read("a.xlsx", rewritten(saved(sheet.parent), (b"</sheetData>", added)))
    assert document.sections[0].text.endswith("Mill | Town\nEk | Lund")
    assert document.left_out == {"reader comments": 4}


def test_a_saved_zero_stands_unless_the_file_asks_to_be_calculated(shown):
    content = saved(sheet_of(["=1-1", 1]).parent)
    content = rewritten(content, (b"</f><v></v>", b"</f><v>0</v>"), (b"</f><v/>", b"</f><v>0</v>"))
    assert shown("a.xlsx", rewritten(content, (b' fullCalcOnLoad="1"', b""))) == [["0|1"]]


def test_a_date_in_an_east_asian_format_is_a_date(shown):
    sheet = sheet_of([43954])
    sheet["A1"].number_format = "0.00"
    content = rewritten(saved(sheet.parent), (b'<xf numFmtId="2"', b'<xf numFmtId="31"'))
    assert shown("a.xlsx", content) == [["2020-05-03"]]


def test_an_audit_sheet_saved_as_a_workbook_states_nothing(shown):
    assert shown("a.xlsx", saved(sheet_of(["audit_id", "correct"], ["a", "yes"]).parent)) == []


@pytest.mark.parametrize(
    ("added", "times", "cause"),
    [
        (b"<row><c><v>1</v></c></row>", 1_200_001, "over 1,200,000 cells"),
        (b"<row/>", 5_000_000, "over 5,000,000 elements"),
        (b"<row>" + b"<c><v>1</v></c>" * 300 + b"</row>", 1, "over 256 columns"),
        (b"<row>", 1, "damaged"),
        (b'<row><c t="s"><v>9</v></c></row>', 1, "no Excel workbook that can be read"),
    ],
    ids=range(5),
)
def test_faults_are_named(read, added, times, cause):
    content = rewritten(saved(sheet_of(*MILLS).parent), (b"</sheetData>", added * times + b"</sheetData>"))
    with pytest.raises(KnowbaseError, match=rf"a\.xlsx: .*{cause}"):
        read("a.xlsx", content)


def test_too_much_text_is_refused(read):
    with pytest.raises(KnowbaseError, match="over 20,000,000 characters"):
        read("a.xlsx", saved(sheet_of(*[["a" * 30_000]] * 700).parent))


def test_other_files_are_refused(read):
    for content, cause in (
        (saved(Workbook())[:2000], "cut off"),
        (saved(docx.Document()), "no Excel workbook"),
        (b"\xd0\xcf\x11\xe0", "encrypted or old-style"),
    ):
        with pytest.raises(KnowbaseError, match=cause):
            read("a.xlsx", content)
