import pytest

from knowbase_assets.project.errors import KnowbaseError


def test_an_infobox_in_wikitext(stated):
    page = """{{Infobox settlement
| name = Dunmere<br>Dún Mear | image_map = Dunmere.png | map_caption = In Norvia | pushpin_label = left
| subdivision_type = [[Country]] | subdivision_name = {{flag|Norvia}}
| leader_title1 = Mayor | leader_name1 = [[Ines Roth]]<ref>Register</ref>
| established_title = Founded | established_date = {{start date|1821|5|3}}
| twins = {{hlist|[[Bergen]]|Turku}} | area_km2 = 40 | motto = {{unknown words|x}} | owner = <!-- Orion -->
}}"""
    assert stated(page, "a.wiki") == [
        "Dunmere COUNTRY Norvia",
        "Dunmere MAYOR Ines Roth",
        "Dunmere FOUNDED 1821-05-03",
        "Dunmere TWINS Bergen",
        "Dunmere TWINS Turku",
        "Dunmere AREA_KM2 40",
    ]


def test_numbered_parameters_belong_together(stated):
    page = "{{Infobox player|name=Ines Roth|clubs1=Orion|goals1=4|clubs2=Vantor|goals2=9|nationalgoals1=2}}"
    assert stated(page, "a.wiki") == [
        "Ines Roth CLUBS Orion",
        "Ines Roth GOALS 4 (Orion)",
        "Ines Roth CLUBS Vantor",
        "Ines Roth GOALS 9 (Vantor)",
    ]


@pytest.mark.parametrize("heading", ["", "== Her sister ==\n"])
def test_only_the_leading_infobox_takes_the_title(stated, heading):
    first, second = "{{Infobox person|employer=Orion}}", "{{Infobox person|employer=Vantor}}"
    page = f"{first}\n'''Ines Roth''' sings.\n{heading}{second}"
    assert stated(page, "a.wiki") == ["Ines Roth EMPLOYER Orion"]


def test_an_infobox_under_a_heading_does_not_take_the_title(stated):
    assert stated("'''Ines Roth''' sings.\n== Sister ==\n{{Infobox person|employer=Orion}}", "a.wiki") == []
    assert stated("== Sister ==\n{{Infobox person|employer=Orion}}", "a.wiki") == []


def test_an_infobox_in_html(stated):
    page = """<h1>Ines Roth</h1><table class="infobox vcard"><tr><th colspan=2>Dunmere
        <tr><td colspan=2><img src="d.png"><div>The harbour</div>
        <tr><th>Country<td><img src="f.png" alt="Flag"> Norvia<tr><th colspan=2>Area<tr><th>• Land<td>40 km²
        <tr><th>Twins<td><ul><li>Bergen<li>Turku</ul></table>"""
    assert stated(page, "a.html") == [
        "Dunmere COUNTRY Norvia",
        "Dunmere AREA_LAND 40 km²",
        "Dunmere TWINS Bergen",
        "Dunmere TWINS Turku",
    ]


def test_a_table_in_wikitext(bundles, stated):
    page = """{| class="wikitable"
|+ style="color:red" | Boats
! Boat !! Yard !! Sails
|-
! scope="row" | [[Tellus (boat)|Tellus]]
| rowspan=2 | {{sort|Roth|Ines Roth}} || {{yes}}
|-
! Brisco
| {{no}}
|- style="display:none"
| Orion || Vantor || {{yes}}
|- class="sortbottom"
| Fleet || 1 || 1
|}"""
    assert stated(page, "a.wiki") == [
        "Tellus (boat) YARD Ines Roth",
        "Tellus (boat) MARKED Sails",
        "Brisco YARD Ines Roth",
    ]
    assert bundles(page, "a.wiki")[0].table_head == "Boats\nBoat | Yard | Sails"


def test_hidden_rows_and_cells_let_nothing_slide(stated):
    page = """<table><tr><th>Firm<th hidden>Was<th>Owner<th>Site
        <tr hidden><td>Orion<td>A<td rowspan=2>Kessock<td>Oslo
        <tr><td>Vantor<td hidden>B<td>Turku
        <tr><td>Tellus<td hidden>C<td><span hidden>Roth</span>Ines Roth<td>Bergen</table>"""
    assert stated(page, "a.html") == ["Vantor SITE Turku", "Tellus OWNER Ines Roth", "Tellus SITE Bergen"]


def test_a_table_is_a_section_with_a_line_a_row(read):
    page = (
        "<h1>Boats</h1><table><tr><th>Boat<th>Yard<tr><td rowspan=2>Tellus<td>Orion<br>Brisco<tr><td></table>"
    )
    [section] = read("a.html", page).sections
    assert section.text == "Boats\nBoat | Yard\nTellus | Orion • Brisco\nTellus | "
    assert [
        (cell.row, cell.column, section.text[cell.char_start : cell.char_end]) for cell in section.table.cells
    ] == [
        (0, 0, "Boat"),
        (0, 1, "Yard"),
        (1, 0, "Tellus"),
        (1, 1, "Orion • Brisco"),
        (2, 0, "Tellus"),
    ]


def test_spans_past_the_limit_are_refused(read):
    with pytest.raises(KnowbaseError, match="cells in tables"):
        read("a.html", "<table><tr><th>Boat" + "<tr><td colspan=999>x" * 6000 + "</table>")
