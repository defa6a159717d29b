"""The home, search and concept pages of the demo, in a browser."""

import pytest
from playwright.sync_api import expect

from knowbase_assets.documents.concept_ids import concept_id
from knowbase_assets.documents.gate.audit import draw_relations, record_answers
from knowbase_assets.project.scaffold import create_project
from knowbase_assets.quality.audit_ids import parse_audit_id
from knowbase_assets.quality.audit_sheets import ID
from knowbase_assets.reports.served.addresses import concept_address
from knowbase_assets_tests.reports.projects import words
from knowbase_assets_tests.reports.served.visits import fits_the_width, get, tab_to

FERRYLINK = concept_address(concept_id("Ferrylink"))


def test_a_concept_is_found_and_its_graph_walked_by_keyboard(page, site):
    page.goto(site)
    tab_to(page, page.get_by_role("searchbox"))
    page.keyboard.type("ferrylink gateway\n")
    expect(page.locator("#exact")).to_contain_text("also called Ferrylink Gateway")
    tab_to(page, page.locator("#exact a"))
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text("Ferrylink")
    expect(page.locator("main")).to_contain_text("Ferrylink depends on Kelpstore.")
    tab_to(page, page.get_by_role("group", name="Neighbours").get_by_role("link", name="Kelpstore"))
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text("Kelpstore")
    page.go_back()
    expect(page).to_have_url(site + FERRYLINK)


def test_a_filter_has_an_address(page, site):
    page.goto(site + FERRYLINK)
    everything = page.locator(".relation").count()
    page.get_by_label("Type of relation").select_option("DEPEND_ON")
    page.get_by_role("button", name="Show").click()
    page.wait_for_url("**type=DEPEND_ON*")
    page.reload()
    expect(page.locator(".relation h3")).to_have_text(["Ferrylink DEPEND_ON Kelpstore"])
    page.go_back()
    expect(page.locator(".relation")).to_have_count(everything)


@pytest.mark.parametrize("path", ["/", "/search", "/search?q=labs", FERRYLINK, "/nowhere"])
def test_a_page_fits_a_phone(phone, site, path):
    phone.goto(site + path)
    assert fits_the_width(phone)


def test_the_graph_can_be_walked_on_a_phone(phone, site):
    phone.goto(site + FERRYLINK)
    phone.get_by_role("group", name="Neighbours").get_by_role("link", name="Tidewatch").click()
    expect(phone.locator("h1")).to_have_text("Tidewatch")


def test_the_home_page_opens_a_working_report(page, site):
    page.goto(site)
    expect(page.locator(".gate h3")).to_have_count(4)
    page.get_by_role("link", name="wiki-sample.html").click()
    expect(page.locator(".chart svg").first).to_be_visible()


def test_the_home_page_counts_the_answers_of_each_language(demo, own_site):
    rows = draw_relations(demo, size=3, seed=0, gate="fr")
    record_answers(demo, {parse_audit_id(row[ID]): True for row in rows})
    gates = {words(card.h3): card for card in get(own_site).select(".gate")}
    assert "It takes 30 more right answers" in words(gates["de relations"])
    assert "It takes 27 more right answers" in words(gates["fr relations"])
    assert gates["fr relations"].a["href"] == "/audit?language=fr"


def test_the_home_page_of_a_new_project_says_what_to_do(tmp_path, serve):
    assert f"Put files into {tmp_path / 'documents'}" in words(get(serve(create_project(tmp_path))))


def test_the_home_page_names_a_broken_glossary(demo, own_site):
    demo.concepts_file.write_text("label\n")
    assert "concepts.csv" in words(get(own_site).select_one(".notice.bad"))
