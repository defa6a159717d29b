import docx
import pytest
from pptx import Presentation
from pptx.oxml import parse_xml
from pptx.oxml.ns import nsdecls
from pptx.util import Cm

from knowbase_assets.project.errors import KnowbaseError
from knowbase_assets_tests.documents.formats.office_files import rewritten, saved

WITH_LIST, BLANK = 1, 6


def slide_in(deck, title=None, text=""):
    slide = deck.slides.add_slide(deck.slide_layouts[WITH_LIST if title else BLANK])
    if title:
        slide.shapes.title.text, slide.placeholders[1].text = title, text
    return slide


def box(shapes, text, left=1, top=1, width=5):
    shape = shapes.add_textbox(Cm(left), Cm(top), Cm(width), Cm(1))
    shape.text = text
    return shape


def test_a_slide_is_a_section_with_its_number_and_its_list(read):
    deck = Presentation()
    slide_in(deck, "Empty")
    slide_in(deck, "Mills", "Ek grinds:\nRye").placeholders[1].text_frame.paragraphs[1].level = 1
    box(slide_in(deck).shapes, "A uses B.")
    mills, untitled = read("a.pptx", saved(deck)).sections
    assert (mills.path, mills.text, mills.first_page) == (["Mills"], "Ek grinds:\nRye", 2)
    assert [item.depth for item in mills.items] == [1, 2]
    assert (untitled.path, untitled.items, untitled.first_page) == ([], [], 3)


def test_columns_are_read_downwards_and_groups_are_opened(prose):
    deck = Presentation()
    shapes = slide_in(deck).shapes
    box(shapes, "Six.", top=9, width=20)
    box(shapes, "Five.", left=12, top=6)
    box(shapes.add_group_shape().shapes, "Three.", top=6)
    box(shapes, "Four.", left=12, top=3)
    box(shapes, "Two.", top=3)
    box(shapes, "One.", width=20)
    assert prose("a.pptx", saved(deck)).split() == ["One.", "Two.", "Three.", "Four.", "Five.", "Six."]


def test_what_the_audience_does_not_see_is_counted(read):
    deck = Presentation()
    slide = slide_in(deck, "Mills", "A uses B.\nC uses D.")
    slide.placeholders[1].text_frame.paragraphs[1].runs[0].font._element.set("strike", "sngStrike")
    slide.notes_slide.notes_text_frame.text = "Note."
    box(slide.shapes, "Off.", left=-9)
    box(slide.shapes, "Shy.").element.nvSpPr.cNvPr.set("hidden", "1")
    footer = parse_xml(f'<p:ph {nsdecls("p")} type="ftr" idx="11"/>')
    box(slide.shapes, "Foot.").element.xpath(".//p:nvPr")[0].append(footer)
    slide_in(deck, "Old", "Gone.").element.set("show", "0")
    document = read("a.pptx", saved(deck))
    assert [section.text for section in document.sections] == ["A uses B."]
    assert document.left_out == {"speaker notes": 5, "hidden text": 16, "running heads": 5, "struck text": 7}


def test_a_table_has_its_header_and_its_merged_cells(grids, shown):
    deck = Presentation()
    table = slide_in(deck).shapes.add_table(3, 2, 0, 0, Cm(9), Cm(3)).table
    for cell, text in zip(table.iter_cells(), ["Mill", "Grain", "Ek", "rye\voats", "", "wheat"], strict=True):
        cell.text = text
    table.cell(1, 0).merge(table.cell(2, 0))
    assert shown("a.pptx", saved(deck)) == [["Mill|Grain", "Ek|rye¶oats", "Ek|wheat"]]
    (grid,) = grids("a.pptx", saved(deck))
    assert (grid.page, grid.rows[0][0].role, grid.rows[1][0].role) == (1, "header", "plain")
    assert grid.rows[1][0] is grid.rows[2][0]


def test_faults_are_named(read):
    deck = Presentation()
    slide_in(deck, "Mills", "A uses B.")
    for content, cause in (
        (saved(deck)[:5000], "cut off"),
        (saved(docx.Document()), "no PowerPoint presentation"),
        (rewritten(saved(deck), (b"A uses B.", b" " * 51_000_000)), "too large when unpacked"),
        (rewritten(saved(deck), (b"A uses B.", b"<")), "damaged"),
    ):
        with pytest.raises(KnowbaseError, match=rf"a\.pptx: .*{cause}"):
            read("a.pptx", content)
