"""Ruled tables give the cells that a person sees, or none."""

import io

import pytest
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import (
    BaseDocTemplate,
    Frame,
    PageBreak,
    PageTemplate,
    Paragraph,
    SimpleDocTemplate,
    Table,
)

from knowbase_assets.documents.formats.pdf import read_blocks
from knowbase_assets_tests.documents.formats import raw_pdf

GRID = ("GRID", (0, 0), (-1, -1), 0.5, "black")
BOX = ("BOX", *GRID[1:])
BOLD = ("FONT", (0, 0), (-1, 0), "Helvetica-Bold")
HEADER = ["Ship", "Builder", "Year"]
SHIPS = [HEADER, ["Tessaly", "Corvane", "1921"], ["Marlow", "Initech", "1934"], ["Quill", "Hooli", "1950"]]
FLEET = [HEADER, *([f"Ferry {number}", "Corvane", str(1900 + number)] for number in range(90))]
STORY = "Acme bought Globex. The pilots kept to their usual hours, and the ferries left on time."


def text(markup):
    return Paragraph(markup, ParagraphStyle("body", spaceBefore=8, spaceAfter=8))


def table(rows, *style, widths=110, **options):
    return Table(rows, colWidths=widths, style=style or [GRID], **options)


def pdf(*story, draw=lambda canvas, _: None):
    buffer = io.BytesIO()
    SimpleDocTemplate(buffer).build(list(story), onFirstPage=draw, onLaterPages=draw)
    return buffer.getvalue()


@pytest.fixture
def blocks(tmp_path):
    def blocks(content):
        (path := tmp_path / "a.pdf").write_bytes(content)
        return [block for block in read_blocks(path) if block.grid or block.text]

    return blocks


@pytest.fixture
def shown(blocks):
    """Each paragraph's text and each table's rows."""

    def rows(grid):
        return [["\n".join(line.text for line in cell.lines) for cell in row] for row in grid.rows]

    return lambda content: [rows(each.grid) if each.grid else each.text.strip() for each in blocks(content)]


STYLES = {
    "grid": [GRID],
    "pale hairlines": [(*GRID[:3], 0.1, "lightgrey")],
    "thick rules": [(*GRID[:3], 2, "black")],
    "no frame": [("INNERGRID", *GRID[1:])],
    "shaded rows": [GRID, ("ROWBACKGROUNDS", (0, 0), (-1, -1), ["white", "lightgrey"])],
    "header in the colour of the rules": [
        GRID,
        ("BACKGROUND", (0, 0), (-1, 0), "black"),
        ("TEXTCOLOR", (0, 0), (-1, 0), "white"),
    ],
    "texts that nearly touch": [
        GRID,
        ("ALIGN", (0, 0), (0, -1), "RIGHT"),
        ("LEFTPADDING", (0, 0), (-1, -1), 2),
        ("RIGHTPADDING", (0, 0), (-1, -1), 2),
    ],
}


@pytest.mark.parametrize("style", STYLES.values(), ids=STYLES)
def test_a_table_stands_in_its_place(shown, style):
    assert shown(pdf(text(STORY), table(SHIPS, *style), text("It grew."))) == [STORY, SHIPS, "It grew."]


def test_a_table_on_a_page_set_sideways(shown):
    canvas = Canvas(buffer := io.BytesIO())
    canvas.transform(0, 1, -1, 0, 590, 0)
    (ships := table(SHIPS)).wrapOn(canvas, 500, 500)
    ships.drawOn(canvas, 100, 300)
    canvas.save()
    assert shown(buffer.getvalue()) == [SHIPS]


def test_a_table_in_a_column(shown):
    frames = [Frame(60 + 250 * at, 500, 230, 250) for at in range(2)]
    document = BaseDocTemplate(buffer := io.BytesIO(), pageTemplates=[PageTemplate(frames=frames)])
    long = " ".join([STORY] * 9)
    document.build([text(STORY), table(SHIPS, widths=70), text(long)])
    first, rows, *rest = shown(buffer.getvalue())
    assert (first, rows, " ".join(rest)) == (STORY, SHIPS, long)


def test_a_sentence_goes_on_past_a_table(shown):
    story = [text(f"{STORY} Nobody believes that"), table(SHIPS), text("the port sold Hooli.")]
    assert shown(pdf(*story)) == [f"{STORY} Nobody believes that the port sold Hooli.", SHIPS]


def test_merged_and_bold_cells(blocks):
    rows = [["Ship", "Built", ""], ["", "By", "In"], *SHIPS[1:]]
    (block,) = blocks(pdf(table(rows, GRID, BOLD, ("SPAN", (1, 0), (2, 0)), ("SPAN", (0, 0), (0, 1)))))
    top, second, *_ = block.grid.rows
    assert top[1] is top[2]
    assert top[0] is second[0]
    assert [cell.role for cell in second] == ["bold", "plain", "plain"]


@pytest.mark.parametrize(
    ("markup", "cell"),
    [
        ("Corvane Yards and Northern Engine Works", "Corvane Yards and Northern Engine Works"),
        ("Acme<br/>Hooli", "Acme\nHooli"),
        ("• Corvane Yards Ltd<br/>• Hooli", "Corvane Yards Ltd\nHooli"),
        ("Corvane<super>2</super>", "Corvane"),
        ("40 m<super>2</super>", "40 m²"),
        ("<strike>Acme</strike> Hooli", "[…] Hooli"),
        ("<font color='white'>Acme</font>", ""),
        ("<u>Corvane Yards Ltd</u>", "Corvane Yards Ltd"),
        ("- 5", "- 5"),
        ("12345678901234567890", "12345678901234567 […] 890"),
        ("12345678901234567.89", "12345678901234567.89"),
        ("<font name='ZapfDingbats'>✔</font>", "✓"),
        ("<font name='ZapfDingbats'>✘</font> Linux", "✗ Linux"),
    ],
)
def test_the_text_of_a_cell(shown, markup, cell):
    (rows,) = shown(pdf(table([*SHIPS, ["Vantor", text(markup), "1960"]])))
    assert rows == [*SHIPS, ["Vantor", cell, "1960"]]


@pytest.mark.parametrize(("code", "sign"), [(0xF0FC, "✓"), (0xF0FB, "✗"), (0xF0A8, "☐"), (0xF04C, "[…]")])
def test_the_signs_of_wingdings(shown, code, sign):
    rules = "50 670 100 20 re 150 670 100 20 re 50 690 100 20 re 150 690 100 20 re S "
    words = raw_pdf.shown("Ship", 60, 696) + raw_pdf.shown("Sold", 160, 696) + raw_pdf.shown("Quill", 60, 676)
    # The font is not embedded, and what stands in for it has few glyphs. One of those is given the code.
    page = f"{rules}{words} BT /Signs 10 Tf 160 676 Td (!) Tj ET"
    content = raw_pdf.raw_pdf(page, codes_from=code - ord("!"))
    assert shown(content) == [[["Ship", "Sold"], ["Quill", sign]]]


def test_a_column_as_wide_as_its_text_does_not_show_where_a_name_ends(shown):
    (rows,) = shown(pdf(table([*SHIPS, ["Vantor", "Ada Lund\nOlaf Strand", "1960"]], widths=None)))
    assert rows[-1] == ["Vantor", "Ada Lund […] Olaf Strand", "1960"]


def test_shaded_words_make_no_columns(shown):
    rows = [[name, text("not <font backColor='silver'>here</font> yet")] for name in ("Acme", "Hooli")]
    tight = [(side, (0, 0), (-1, -1), 1) for side in ("TOPPADDING", "BOTTOMPADDING")]
    assert shown(pdf(table(rows, GRID, *tight))) == [[["Acme", "not here yet"], ["Hooli", "not here yet"]]]


def test_a_number_is_no_exponent_of_the_next_cell(shown):
    style = [("ALIGN", (1, 0), (1, -1), "RIGHT"), ("BOTTOMPADDING", (2, 0), (2, -1), 7)]
    tight = [(side, (0, 0), (-1, -1), 1.3) for side in ("LEFTPADDING", "RIGHTPADDING")]
    assert shown(pdf(table(SHIPS, GRID, *style, *tight))) == [SHIPS]


@pytest.mark.parametrize("repeated", [0, 1])
def test_a_table_goes_on_over_pages(shown, blocks, repeated):
    def draw(canvas, _):
        canvas.drawString(290, 30, str(canvas.getPageNumber()))
        (head := table([["Fleet list", "Draft"], ["Acme", f"Page {canvas.getPageNumber()}"]])).wrap(300, 50)
        head.drawOn(canvas, 70, 790)

    content = pdf(table(FLEET, repeatRows=repeated), draw=draw)
    assert shown(content) == [FLEET]
    grid = blocks(content)[0].grid
    assert (grid.page, grid.rows[1][0].page, grid.rows[-1][0].page) == (1, 1, 3)


def test_a_row_goes_on_over_the_page(shown):
    long = " ".join([STORY] * 3)
    rows = [*FLEET[:34], ["Vantor", text(long), "1960"], SHIPS[1]]
    content = pdf(table(rows, GRID, ("VALIGN", (0, 0), (-1, -1), "TOP"), splitByRow=0, splitInRow=1))
    assert shown(content) == [[*FLEET[:34], ["Vantor", long, "1960"], SHIPS[1]]]


def test_a_table_with_its_own_header_is_another(shown):
    ports = [["Port", "Owner", "Berths"], ["Oslo", "Acme", "4"]]
    story = [table(FLEET[:38], GRID, BOLD), PageBreak(), table(ports, GRID, BOLD)]
    assert shown(pdf(*story)) == [FLEET[:38], ports]


@pytest.mark.parametrize("widths", [110, 90])
def test_rows_that_may_be_the_rest_of_a_table_are_left_out(shown, widths):
    assert shown(pdf(table(SHIPS), PageBreak(), table(FLEET[1:5], widths=widths))) == [SHIPS]


DOWN = ("LINEAFTER", *GRID[1:])
NO_TABLES = {
    "only horizontal rules": (SHIPS, [("LINEBELOW", *GRID[1:])]),
    "no rules between rows": (SHIPS, [BOX, DOWN, ("LINEBELOW", (0, 0), (-1, 0), 0.5, "black")]),
    "a rule every other row": (SHIPS, [BOX, DOWN, ("LINEBELOW", (0, 1), (-1, 1), 0.5, "black")]),
    "a column without a rule": (SHIPS, [BOX, ("LINEBELOW", *GRID[1:]), (DOWN[0], (0, 0), (0, -1), 1, "red")]),
    "white rules": (SHIPS, [(*GRID[:4], "white")]),
    "a word over a rule": ([*SHIPS, ["Vantor" * 5, "", "1960"]], [GRID]),
    "a chart": ([["10", "", "", "", "Acme"], *[[""] * 5] * 4, ["20", "", "", "", "Hooli"]], [GRID]),
}


@pytest.mark.parametrize(("rows", "style"), NO_TABLES.values(), ids=NO_TABLES)
def test_rules_that_do_not_part_each_cell_give_no_table(blocks, rows, style):
    assert not any(block.grid for block in blocks(pdf(text(STORY), table(rows, *style))))


@pytest.mark.parametrize(
    "rows",
    [[[STORY]], [["Note"], [STORY]], [["", STORY]], [["Acme", "News"], ["", f"{STORY} {STORY} {STORY}"]]],
)
def test_a_box_around_prose_changes_nothing(shown, rows):
    def page(colour):
        return pdf(table([list(map(text, row)) for row in rows], (*GRID[:4], colour), widths=220))

    assert shown(page("black")) == shown(page("white"))
    assert STORY in " ".join(shown(page("black")))


def test_a_table_in_a_page_frame(shown):
    content = pdf(text(STORY), table(SHIPS), draw=lambda canvas, _: canvas.grid([30, 50, 560], [30, 60, 810]))
    assert shown(content) == [STORY, SHIPS]
