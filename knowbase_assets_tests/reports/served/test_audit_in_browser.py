import re
from collections import Counter

import pytest
from playwright.sync_api import expect

from knowbase_assets.documents.scoring.head import levels_of
from knowbase_assets.quality.labels import read_edit_labels, read_relation_labels
from knowbase_assets_tests.documents.neo4j.graphs import count
from knowbase_assets_tests.project_folder import FIRMS, deals, score_in_thirds
from knowbase_assets_tests.reports.served.visits import fits_the_width, tab_to


def press(page, key):
    with page.expect_navigation():
        page.keyboard.press(key)


def test_one_key_answers_skips_and_undoes(page, own_site, demo):
    page.goto(f"{own_site}/audit")
    first = page.locator(".claim").inner_text()
    for key in "ynsY":
        press(page, key)
    expect(page.locator("#precision")).to_have_text("2 of 3 (66.7%)")
    page.go_back()
    expect(page.locator("#points")).to_have_text("-17 of 30")
    for key in "uuuu":
        press(page, key)
    expect(page.locator(".claim")).to_have_text(first)
    assert read_relation_labels(demo.store) == []


def test_from_a_failed_audit_to_a_stricter_level_that_has_passed_in_neo4j(
    page, neo4j, folder, serve, monkeypatch
):
    def in_neo4j():
        folder.run()
        return neo4j.query("MATCH (r:SemanticRelation) RETURN r.gate AS gate, r.probability AS probability")

    score_in_thirds(monkeypatch)
    folder.write("deals.md", f"{deals(range(55))}\n\n{deals(range(55), verb='sued')}")
    assert Counter(row["gate"] for row in in_neo4j()) == {"provisional": 110}
    page.goto(f"{serve(folder.project)}/audit")
    first, second = (page.locator("#levels tbody tr").nth(number) for number in range(2))
    while "failed" not in first.inner_text():
        is_least_likely = FIRMS.index(page.locator(".claim .subject").inner_text()) % 3 == 0
        press(page, "n" if is_least_likely else "y")
    expect(second).to_contain_text("provisional in the graph")
    [missing] = re.findall(r"(\d+) more right answers to pass level 2", page.locator("#missing").inner_text())
    for _ in range(int(missing)):
        press(page, "y")
    expect(second).to_contain_text("passed in the graph")
    rows = in_neo4j()
    assert Counter(row["gate"] for row in rows) == {"person": 30, "passed": 42}
    assert {row["probability"] for row in rows} == set(levels_of("en")[1:])
    assert count(neo4j, "(:EvidenceBundle {hold_reason: 'UNLIKELY'})") == 36


def test_typing_a_held_key_and_a_double_click_answer_nothing_unseen(page, own_site, demo):
    page.goto(f"{own_site}/audit")
    page.get_by_label("Find a concept").press_sequentially("yns")
    page.locator(".claim").click()
    page.keyboard.press("Alt+y")
    with page.expect_navigation():
        page.keyboard.down("n")
    page.keyboard.down("n")  # repeats, on the next page
    page.keyboard.up("n")
    page.get_by_role("button", name="Yes", exact=True).hover()
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    press(page, "s")
    expect(page.locator("#last")).to_contain_text("You skipped")
    assert [label.correct for label in read_relation_labels(demo.store)] == [False]


def test_the_buttons_work_on_a_phone_without_scripts(browser, own_site, demo):
    with browser.new_context(java_script_enabled=False, viewport={"width": 360, "height": 740}) as context:
        page = context.new_page()
        page.goto(f"{own_site}/audit")
        page.get_by_role("button", name="No", exact=True).click()
        expect(page.locator("#precision")).to_have_text("0 of 1 (0%)")
        page.get_by_role("link", name="wiki sample").click()
        page.get_by_role("button", name="Yes").click()
        expect(page.locator("#last")).to_contain_text("You answered yes to revision")
    assert len(read_edit_labels(demo.store, "sample")) == 1


@pytest.mark.parametrize("path", ["/audit", "/audit/wikis/sample"])
def test_the_pages_fit_a_phone_and_are_reached_by_tab(phone, site, path):
    phone.goto(site + path)
    assert fits_the_width(phone)
    expect(phone.get_by_role("button", name="Yes")).to_be_in_viewport()
    tab_to(phone, phone.get_by_role("button", name="Skip"))
