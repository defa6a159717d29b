"""Tables on the pages and in what the commands print."""

import pytest
from playwright.sync_api import expect

from knowbase_assets.documents.concept_ids import concept_id
from knowbase_assets.documents.graph.explaining import stored_text
from knowbase_assets.reports.documents import write_documents_report
from knowbase_assets_tests.project_folder import markdown_table
from knowbase_assets_tests.reports.served.visits import fits_the_width, get

FLEET = """<h1>Fleet</h1><table><caption>Ferries &lt;b&gt;</caption>
<tr><th>Ship</th><th>Builder</th><th>Port</th></tr>
<tr><td>Tessaly</td><td rowspan="2">Corvane</td><td>Quillhaven</td></tr>
<tr><td>Marwick</td><td>Dunmere</td></tr>
<tr><td>Zephrine</td><td>Belmora</td><td>Arkwold</td></tr></table>
<table><tr><th rowspan="2">Tool</th><th colspan="2">Available on</th></tr><tr><th>Linux</th><th>Windows</th></tr>
<tr><td>Vantor</td><td>✓</td><td>✗</td></tr><tr><td>Tellus</td><td>✗</td><td>✓</td></tr></table>"""
PARTS = [["Part", "Maker"], *([f"Valve V{n}", f"Works W{n}"] for n in range(200))]


@pytest.fixture
def tables(folder, serve, monkeypatch):
    monkeypatch.setattr(stored_text, "PART_CHARACTERS", 1000)
    (folder.home / "concepts.csv").unlink()
    folder.write("fleet.html", FLEET)
    folder.write("parts.md", markdown_table(PARTS))
    folder.update()
    return serve(folder.project)


def marks(soup):
    return {(mark["class"][0], mark.text) for mark in soup.select(".grid mark")}


def source_of(site, concept, words):
    """The document's page, by the link under the statement that marks these words."""
    page = get(f"{site}/concepts/{concept_id(concept)}")
    [item] = [each for each in page.select("li:has(> .grid)") if words in {text for _, text in marks(each)}]
    return get(site + item.select_one("a.place")["href"])


def test_a_relation_leads_to_its_three_cells_in_a_merged_table(tables):
    page = source_of(tables, "Marwick", "Corvane")
    assert {("subject", "Marwick"), ("predicate", "Builder"), ("object", "Corvane")} <= marks(page)
    assert page.select_one("#chosen").parent["rowspan"] == "2"
    table = page.select_one(".grid table")
    assert table.caption.text.endswith("Ferries <b>")
    assert [len(row.select("th, td")) for row in table.select("tr")] == [3, 3, 2, 3]
    assert [each.text.strip() for each in table.select("thead th")] == ["Ship", "Builder", "Port"]


def test_a_tick_marks_its_header_and_a_cross_says_why_it_gave_nothing(tables):
    page = source_of(tables, "Vantor", "✓")
    assert marks(page) == {
        ("subject", "Vantor"),
        ("predicate", "Available on"),
        ("predicate", "✓"),
        ("object", "Linux"),
    }
    cross = get(tables + page.find("a", string="✗")["href"])
    assert cross.select_one("#chosen").text == "✗" and cross.select(".explanation .reason")


def test_an_infobox_has_no_header_row(folder, serve):
    (folder.home / "concepts.csv").unlink()
    folder.write("a.wiki", "{{Infobox company|name=Vantor|full_name=Vantor|owner=Tellus}}")
    folder.update()
    page = source_of(serve(folder.project), "Vantor", "Tellus")
    assert (len(page.select(".grid thead tr")), len(page.select(".grid tbody tr"))) == (0, 2)


def test_each_page_of_a_long_table_has_the_header_and_no_row_is_lost(tables):
    page = source_of(tables, "Valve V150", "Works W150")
    assert marks(page) == {("subject", "Valve V150"), ("predicate", "Maker"), ("object", "Works W150")}
    rows, following = [], page.select_one(".contents a")
    while following:
        page = get(tables + following["href"])
        assert [each.text.strip() for each in page.select(".grid thead th")] == PARTS[0]
        rows += [[cell.text.strip() for cell in row.select("td")] for row in page.select(".grid tbody tr")]
        following = page.select_one("a[rel=next]")
    assert rows == PARTS[1:]


def test_of_a_wide_row_the_concept_page_quotes_the_marked_cells(tables, folder):
    rows = [["Ship", "Builder", "Port", "Owner", "Flag"], ["Orla", "Corvane", "Dunmere", "Norvik", "Malta"]]
    folder.write("wide.md", markdown_table([*rows, ["Brisa", "Belmora", "Arkwold", "Halden", "Cyprus"]]))
    folder.update()
    page = get(f"{tables}/concepts/{concept_id('Norvik')}")
    shown = [[cell.text.strip() for cell in row.select("th, td")] for row in page.select(".grid tr")]
    assert shown == [["Ship", "…", "Owner", "…"], ["Orla", "…", "Norvik", "…"]]


def test_the_commands_and_the_report_give_the_row_with_its_header(tables, folder):
    evidence = "Part | Maker / Valve V7 | Works W7\n"
    assert evidence in folder.knowbase("relations").stdout
    for options in ([], ["--rejected"]):
        assert folder.knowbase("extract", "documents/parts.md", *options).stdout.count(evidence) == 1
    assert 'kb:table_head "Part | Maker"' in folder.knowbase("relations", "--format=turtle").stdout
    assert '<mark class="object">Works W7</mark>' in write_documents_report(folder.project).read_text()


def test_an_audit_and_a_chosen_cell_on_a_phone(tables, folder, phone):
    phone.goto(tables)
    phone.get_by_label("Audit table relations").click()
    for points in range(1, 4):
        expect(phone.locator("#item .grid tbody tr")).to_have_count(1)
        assert phone.locator("#item .grid thead").is_visible() and fits_the_width(phone)
        phone.get_by_role("button", name="Yes", exact=True).click()
        expect(phone.locator("#points")).to_have_text(f"{points} of 30")
    phone.locator("#item p.quiet a").click()
    expect(phone.locator("#chosen")).to_be_in_viewport()
    phone.locator(".grid a.sentence").last.click()
    expect(phone.locator("#chosen")).to_be_in_viewport()
    expect(phone.locator("#outcome")).to_be_in_viewport()
    assert fits_the_width(phone)
