"""Both reports in a real browser. Any console message, script error or request fails the test."""

import re
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from knowbase_assets.facts.table import FACT_CHANGES
from knowbase_assets.project.store import Partition
from knowbase_assets.reports.documents import write_documents_report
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


@pytest.mark.parametrize(("name", "charts"), [("wiki-sample.html", 4), ("documents.html", 2)])
def test_charts_are_drawn_and_follow_the_width_and_the_colour_scheme(page, show, finished_demo, name, charts):
    show(finished_demo.reports_folder / name)
    expect(page.locator(".chart:has(.trace)")).to_have_count(charts)
    label = page.locator(".ytick text").first
    expect(label).to_have_css("fill", "rgb(27, 34, 48)")
    assert fits_the_window(page)
    page.set_viewport_size({"width": 360, "height": 740})
    page.emulate_media(color_scheme="dark")
    expect(label).to_have_css("fill", "rgb(230, 234, 241)")
    expect(page.locator(".chart .main-svg").first).to_have_attribute("width", re.compile(r"^3\d\d$"))
    assert fits_the_window(page)


def test_the_policy_refuses_requests_and_foreign_scripts(page, finished_demo):
    page.goto((finished_demo.reports_folder / "documents.html").as_uri())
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


def test_a_documents_markup_stays_text_in_the_table_and_the_graph(page, show, demo):
    texts = dict.fromkeys(["document_id", "section", "relation_type"], MARKUP)
    store_only(demo, [relation(MARKUP, "<b>x</b>&lt;", opening="🚢🚢 ", **texts)])
    show(write_documents_report(demo))
    expect(page.locator("#rows mark")).to_have_text([MARKUP, "uses", "<b>x</b>&lt;"])
    expect(page.locator("#rows small")).to_contain_text(f"{MARKUP} · {MARKUP} · page 7")
    expect(page.locator("#graph .annotation-text", has_text="<b>x</b>&lt;")).to_have_count(1)
    page.locator("#graph .annotation-text-g").last.hover()
    expect(page.locator("#graph .hovertext")).to_have_text(MARKUP)
    expect(page.locator("img")).to_have_count(0)


def test_qualifiers_links_kinds_and_aliases_are_shown_and_searched(page, show, demo):
    show(demo.reports_folder / "documents.html")
    page.get_by_label("Search").fill("Lumeron 2019-05")
    expect(page.locator("#rows mark.qualifier")).to_have_text(["Veldmark", "May 2019", "$4 million"])
    page.get_by_label("Search").fill("Tessaly operates")
    expect(page.locator("#rows .detail")).to_have_text("It = Tessaly Freight")
    page.get_by_label("Search").fill("subsidiary")
    expect(page.locator("#rows small")).to_contain_text("stated by a noun")

    store_only(demo, [relation("Firefox", "Gecko", subject_aliases=["Phoenix"]), relation("A", "B")])
    show(write_documents_report(demo))
    page.get_by_label("Concept", exact=True).fill("phoenix")
    expect(page.locator("#neighbour-count")).to_have_text("Firefox (also Phoenix) has 1 relation.")


def test_ten_thousand_relations_are_searched_paged_and_followed(page, show, demo):
    many = [relation(f"Part {number}", f"Hub {number % 5}") for number in range(9999)]
    store_only(demo, [*many, relation("Société Générale", "Part 77", relation_type="OWN")])
    show(write_documents_report(demo))
    count, rows = page.locator("#count"), page.locator("#rows tr")
    expect(count).to_have_text("1 to 10 of 10,000")
    page.get_by_role("button", name="Next").press("Enter")
    expect(rows.first).to_contain_text("Part 10 uses Hub 0.")
    expect(page.locator("#neighbour-count")).to_contain_text("Hub 0 has 2,000 relations. The graph shows")

    page.get_by_label("Search").fill("generale SOCIETE")
    expect(count).to_have_text("1 to 1 of 1")
    page.get_by_label("Type").select_option("USE")
    expect(count).to_have_text("No relation matches.")
    page.get_by_label("Search").fill("")
    page.get_by_label("Type").select_option("OWN")

    rows.get_by_role("button", name="Part 77").press("Enter")
    nodes = page.locator("#graph .annotation-text-g")
    expect(nodes.filter(has_text=re.compile("Société|Part|Hub"))).to_have_text(
        ["Société Générale", "Hub 2", "Part 77"]
    )
    nodes.filter(has_text="Hub 2").click()
    expect(page.locator("#neighbour-list li")).to_have_count(2000)
    page.get_by_label("Concept", exact=True).fill("part 9")
    expect(page.locator("#neighbour-count")).to_have_text("Part 9 has 1 relation.")


def test_each_view_of_the_relations_outlasts_back_reload_and_a_pasted_link(page, show, demo):
    ships = [relation(f"Ship {number}", "Dock", relation_type="OWN") for number in range(25)]
    store_only(demo, [*ships, relation("Ship 99", "Crane"), relation("Truck", "Road")])
    show(write_documents_report(demo))
    count, search = page.locator("#count"), page.get_by_label("Search")
    search.press_sequentially("ship")
    page.get_by_label("Type").select_option("OWN")
    page.get_by_role("button", name="Next").click()
    assert page.url.endswith("?search=ship&type=OWN&page=2#relations")
    page.locator("#rows").get_by_role("button", name="Ship 12").click()
    page.get_by_role("link", name="Funnel").click()

    pasted = page.context.new_page()
    pasted.goto(page.url)
    page.reload()
    for each in (page, pasted):
        expect(each.locator("#count")).to_have_text("11 to 20 of 25")
        expect(each.get_by_label("Search")).to_have_value("ship")
        expect(each.locator("#neighbour-count")).to_have_text("Ship 12 has 1 relation.")
    expect(pasted.locator("#funnel h2")).to_be_in_viewport()
    pasted.close()

    page.go_back()
    page.go_back()
    expect(page.locator("#neighbour-count")).to_contain_text("Dock has 25 relations.")
    expect(count).to_have_text("11 to 20 of 25")
    for earlier in ("1 to 10 of 25", "1 to 10 of 26", "1 to 10 of 27"):
        page.go_back()
        expect(count).to_have_text(earlier)
    expect(search).to_have_value("")
    page.go_forward()
    expect(search).to_have_value("ship")


def test_a_link_names_the_status_and_one_of_two_concepts_with_a_name(page, show, demo):
    game = relation("Go", "Stones", subject_concept_id="game", relation_id="other")
    store_only(demo, [relation("Go", "Modules"), game])
    path = write_documents_report(demo)
    show(path, "?concept=game&status=held")
    expect(page.locator("#neighbour-list li")).to_have_text(["Go USE Stones"])
    expect(page.locator("#count")).to_have_text("No relation matches.")

    show(path, "?concept=gone&type=GONE&status=x&page=99")
    expect(page.locator("#count")).to_have_text("1 to 2 of 2")
    expect(page.locator("#neighbour-count")).to_have_text("No concept with a promoted relation matches.")


def test_a_search_without_a_match_takes_the_graph_away(page, show, finished_demo):
    show(finished_demo.reports_folder / "documents.html")
    page.get_by_label("Concept", exact=True).fill("no such thing")
    expect(page.locator("#graph")).to_be_hidden()
    expect(page.get_by_text("As a list")).to_be_hidden()
    page.set_viewport_size({"width": 360, "height": 740})
    page.go_back()
    expect(page.locator("#graph .main-svg").first).to_have_attribute("width", re.compile(r"^3\d\d$"))
    expect(page.get_by_text("As a list")).to_be_visible()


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
