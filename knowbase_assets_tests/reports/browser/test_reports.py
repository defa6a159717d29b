"""Both reports in a real browser. Any console message, script error or request fails the test."""

import re
from datetime import UTC, datetime, timedelta
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from knowbase_assets.facts.table import FACT_CHANGES
from knowbase_assets.project.store import Partition
from knowbase_assets.reports.documents import write_documents_report
from knowbase_assets.reports.served.port import remember_port
from knowbase_assets.reports.served.server import serving
from knowbase_assets.reports.wiki import write_wiki_report
from knowbase_assets.wikis.tables import BENCHMARK_REPORT, PENDING_REVISIONS, VERDICTS
from knowbase_assets_tests.reports.projects import MARKUP, relation, rewrite_edits, rewrite_rows, store_only


@pytest.fixture
def show(page):
    complaints, requested, opened = [], [], []
    page.on("console", lambda message: complaints.append(message.text))
    page.on("pageerror", lambda error: complaints.append(str(error)))
    page.on("request", lambda request: requested.append(request.url.partition("?")[0]))
    page.route(re.compile("^http"), lambda route: route.abort())

    def open_file(path, view=""):
        opened.append(path.as_uri())
        page.goto(path.as_uri() + view)

    yield open_file
    assert complaints == [] and set(requested) == set(opened)


def fits_the_window(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_charts_are_drawn_and_follow_the_width_and_the_colour_scheme(page, show, finished_demo):
    show(finished_demo.reports_folder / "wiki-sample.html")
    expect(page.locator(".chart:has(.trace)")).to_have_count(4)
    label = page.locator(".ytick text").first
    expect(label).to_have_css("fill", "rgb(27, 34, 48)")
    assert fits_the_window(page)
    page.set_viewport_size({"width": 360, "height": 740})
    page.emulate_media(color_scheme="dark")
    expect(label).to_have_css("fill", "rgb(230, 234, 241)")
    expect(page.locator(".chart .main-svg").first).to_have_attribute("width", re.compile(r"^3\d\d$"))
    assert fits_the_window(page)


@pytest.mark.parametrize("name", ["wiki-sample.html", "documents.html"])
def test_the_policy_refuses_requests_and_foreign_scripts(page, finished_demo, name):
    page.goto((finished_demo.reports_folder / name).as_uri())
    assert page.evaluate("fetch('data:,x').then(() => 'fetched', () => 'refused')") == "refused"
    page.evaluate("document.body.append(Object.assign(document.createElement('script'), {text: 'ran = 1'}))")
    assert page.evaluate("typeof ran") == "undefined"


def test_edits_are_searched_filtered_and_paged_by_keyboard(page, show, finished_demo):
    show(finished_demo.reports_folder / "wiki-sample.html")
    queue = page.locator("#queue")
    cards = queue.locator("article:visible")
    expect(cards).to_have_count(4)
    queue.get_by_role("button", name="Show more").press("Enter")
    expect(cards.nth(4)).to_be_focused()
    queue.get_by_label("Search").fill("TOYS became norvane")
    expect(cards).to_have_count(1)
    queue.get_by_label("Show").select_option("other")
    expect(queue.get_by_role("status")).to_have_text("No edit matches.")
    disputes = page.locator("#disputes")
    disputes.get_by_label("Show").select_option("similarity")
    expect(disputes.locator("article:visible .badge").first).to_contain_text("wrongly approved by similarity")
    disputes.get_by_label("Show").select_option("trace")
    expect(disputes.locator("article:visible")).to_have_count(0)


def test_the_trend_has_earlier_nights_and_tonight_before_it_is_stored(page, show, demo):
    nights = [
        row.model_copy(update={"read_at": f"2025-01-0{day}T03:00:00+00:00"})
        for day in (2, 1)
        for row in demo.store.rows(BENCHMARK_REPORT, "sample")
    ]
    demo.store.write(BENCHMARK_REPORT, "sample", Partition(nights))
    show(write_wiki_report(demo, "sample"))
    expect(page.locator("#nights-precision .scatterlayer .trace").last.locator(".point")).to_have_count(3)


def test_the_trend_marks_a_change_of_threshold_or_rules(page, show, demo):
    earlier = {1: ("old", 0.5), 2: ("old", 0.5), 3: ("old", 0.2)}
    nights = [
        row.model_copy(
            update={
                "read_at": f"2025-01-0{day}T03:00:00+00:00",
                "rules": rules,
                "threshold": row.threshold and threshold,
            }
        )
        for day, (rules, threshold) in reversed(earlier.items())
        for row in demo.store.rows(BENCHMARK_REPORT, "sample")
    ]
    demo.store.write(BENCHMARK_REPORT, "sample", Partition(nights))
    show(write_wiki_report(demo, "sample"))
    expect(page.locator("#breaks li")).to_contain_text(
        ["From 2025-01-03 03:00 UTC: the threshold is 0.2, not 0.5.", "the methods have other rules"]
    )
    expect(page.locator("#nights-recall .shape-label-text")).to_have_text(["threshold 0.2", "other rules"])


def test_a_long_text_unfolds_in_the_place_of_its_ends(page, show, demo):
    added = " ".join(f"word{number}" for number in range(300))
    rewrite_edits(demo, parent="Old.", pending=f"Old.\n{added}", latest=f"Old.\n{added}")
    show(write_wiki_report(demo, "sample"))
    card = page.locator("#queue article").first
    expect(card.locator("ins:visible")).to_contain_text("[…]")
    card.get_by_text(f"All {len(added):,} characters").press("Enter")
    expect(card.locator("ins:visible")).to_have_text(added)


@pytest.mark.parametrize(("hours", "warns"), [(1, False), (30, True)])
def test_an_old_retrieval_of_a_live_wiki_says_so(page, show, demo, hours, warns):
    edits = demo.store.read(PENDING_REVISIONS, "sample")
    read_at = (datetime.now(UTC) - timedelta(hours=hours)).isoformat()
    notes = edits.notes | {"source": "pending", "read_at": read_at}
    demo.store.write(PENDING_REVISIONS, "sample", Partition(edits.rows, notes))
    show(write_wiki_report(demo, "sample"))
    expect(page.get_by_text("more than a day old")).to_be_visible(visible=warns)


def test_a_wikis_markup_stays_text(page, show, demo):
    added = f"{MARKUP}\n" * 20
    rewrite_edits(demo, parent=f"Old {MARKUP}", pending=added, latest=added.replace("bold", "bolt", 1))
    rewrite_edits(demo, page_title=MARKUP, user=MARKUP, diff_url=f"https://wiki.example/{MARKUP}")
    rewrite_rows(demo, VERDICTS["trace"], "sample", lambda _: {"reason": MARKUP})
    rewrite_rows(demo, FACT_CHANGES, "sample", lambda _: {"subject": MARKUP, "sentence": MARKUP})
    show(write_wiki_report(demo, "sample"))
    card = page.locator("#queue article").first
    for part in ("h3", ".wikitext", ".fact bdi"):
        expect(card.locator(part).first).to_contain_text(MARKUP)
    expect(card.locator("q").first).to_have_attribute("title", MARKUP)
    expect(page.locator("img")).to_have_count(0)


def test_a_documents_markup_stays_text_and_fits_a_phone(page, show, demo):
    texts = dict.fromkeys(["document_id", "section", "relation_type"], MARKUP)
    store_only(demo, [relation(MARKUP, "<b>x</b>&lt;", **texts), relation("Long" * 40, "name")])
    show(write_documents_report(demo))
    cells = page.locator("#relations td")
    expect(cells).to_contain_text([MARKUP, MARKUP, "<b>x</b>&lt;", f"{MARKUP} › {MARKUP}, page 7"])
    expect(page.locator("img, script")).to_have_count(0)
    assert fits_the_window(page)
    page.set_viewport_size({"width": 360, "height": 740})
    assert fits_the_window(page)


def test_the_documents_report_leads_to_the_pages(page, demo):
    with serving(demo) as site:
        remember_port(demo, urlsplit(site).port)
        page.goto(write_documents_report(demo).as_uri())
        row = page.locator("#relations tbody tr").first
        name, sentence = row.get_by_role("link").first.inner_text(), row.locator(".statement").inner_text()
        row.get_by_role("link").first.click()
        expect(page.locator("h1")).to_have_text(name)
        page.go_back()
        row.get_by_role("link").last.click()
        expect(page.locator("#chosen")).to_have_text(sentence)
        page.go_back()
        page.locator("#rejections").get_by_role("link").first.click()
        expect(page.locator(".explanation .reason").first).to_be_attached()


def test_each_list_of_edits_keeps_its_own_view_in_the_address(page, show, finished_demo):
    show(finished_demo.reports_folder / "wiki-sample.html")
    queue, disputes = page.locator("#queue"), page.locator("#disputes")
    queue.get_by_role("button", name="Show more").click()
    more = queue.get_by_role("status").inner_text()
    disputes.get_by_label("Show").select_option("trace")
    queue.get_by_label("Search").fill("toys became norvane")
    page.reload()
    expect(queue.get_by_role("status")).to_have_text("Showing 1 of 1")
    expect(disputes.get_by_role("status")).to_have_text("No edit matches.")
    page.go_back()
    expect(queue.get_by_role("status")).to_have_text(more)
    expect(disputes.get_by_label("Show")).to_have_value("trace")
    page.go_back()
    page.go_back()
    expect(disputes.get_by_label("Show")).to_have_value("")
    expect(queue.locator("article:visible")).to_have_count(4)
