import json
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from knowbase_assets.documents.concept_ids import concept_id
from knowbase_assets.documents.extraction import Extractor
from knowbase_assets.documents.gate.audit import restart_audit
from knowbase_assets.documents.graph.corrections import actions
from knowbase_assets.documents.graph.explaining import stored_text
from knowbase_assets.documents.languages.pipelines import Pipelines
from knowbase_assets.documents.preview import Preview
from knowbase_assets.documents.store.document import StoredDocument
from knowbase_assets.documents.store.tables import SECTIONS, VALIDATED_BUNDLES
from knowbase_assets.project.folder import Project
from knowbase_assets.project.store import Partition
from knowbase_assets.quality.labels import ALL_DOCUMENTS, RELATION_LABELS, RelationLabel
from knowbase_assets.reports.served import documents
from knowbase_assets.reports.served.server import serving
from knowbase_assets_tests.documents.neo4j.projects import make_project, start
from knowbase_assets_tests.project_folder import FIRMS, deals
from knowbase_assets_tests.reports.projects import MARKUP, copy_of, parsed, words
from knowbase_assets_tests.reports.served.visits import fits_the_width, get, tab_to

SHORT = """# Deals

Vantor bought Tellus in 2011. Vantor never bought Redis. Vantor nominally owns Marlow. Nobody knew why.

Nobody at Vantor had heard anything about what became of Tellus.

Tellus supports:

- Redis
- Linux
"""
MARKED_UP = f"😀 {MARKUP} is here.\nVantor bought Tellus."
FILES = {
    "short.md": SHORT,
    "long.md": f"# One\n\n{SHORT.partition(chr(10))[2]}\n{deals(range(20))}\n\n# Two\n\n"
    + deals(range(20, 50)).replace("\n\n", " "),
    "odd.jsonl": json.dumps(
        {"document_id": MARKUP, "sections": [{"context_id": "a:b/c&d", "text": MARKED_UP}]}
    ),
    "code.md": "```\nprint(1)\n```\n",
    "broken.pdf": "%PDF-1.4 and no more",
}


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    home = make_project(tmp_path_factory.mktemp("documents"), FILES)
    output, _ = start(home, NEO4J_URI="", KNOWBASE_CELERY_BROKER="").communicate()
    assert (home / "reports/documents.html").exists(), output
    return Project.open(home)


@pytest.fixture(scope="module")
def site(project):
    with serving(project) as address:
        yield address


def choose(site, opening, key="short.md"):
    link = next(a for a in get(f"{site}/documents/{key}").select("a.sentence") if opening in a.get_text())
    return get(site + link["href"])


def listed(site, query=""):
    return [words(row.a) for row in get(f"{site}/documents?{query}").select("tbody tr")]


def test_the_list_shows_failures_first_and_how_much_was_read(site):
    rows = get(f"{site}/documents").select("tbody tr")
    assert "failed" in words(rows[0].th) and "broken.pdf" in words(rows[0].select_one(".cause"))
    assert [words(cell) for cell in rows[-1]("td")[:3]] == ["en", "100%", "3"]
    assert listed(site, "show=little") == ["code.md"]
    assert "could not be read" in words(get(site + rows[0].a["href"]).main)
    assert "No prose was found" in words(get(f"{site}/documents/code.md").main)


def test_the_list_is_searched_and_paged(site, monkeypatch):
    every = listed(site)
    assert listed(site, "q=SHORT") == every[-1:]
    assert "No document matches" in words(get(f"{site}/documents?q=nothing").main)
    monkeypatch.setattr(documents, "PAGE_SIZE", 3)
    assert listed(site, "page=1&show=y") + listed(site, "page=99") == every


def test_the_text_is_marked_without_a_pipeline(site, monkeypatch):
    monkeypatch.delattr(Pipelines, "load")
    sentences = get(f"{site}/documents/short.md").select(".sentence")
    outcomes = ["promoted", "rejected", "unsure", "nothing", "nothing", *["promoted"] * 3]
    assert [each["data-outcome"] for each in sentences] == outcomes
    assert sentences[0].get_text() == "Vantor bought Tellus in 2011."
    assert [(mark["class"][0], mark.text) for mark in sentences[0]("mark")][:3] == [
        ("subject", "Vantor"),
        ("predicate", "bought"),
        ("object", "Tellus"),
    ]


@pytest.mark.parametrize(
    ("opening", "claims", "reasons"),
    [
        ("in 2011", ["promoted Vantor BUY Tellus past time 2011"], []),
        ("never", ["rejected Vantor BUY Redis"], ["NEGATED"]),
        ("nominally", ["unsure Vantor OWN Marlow"], ["UNLIKELY"]),
        ("knew why", [], ["NO_CONCEPT"]),
        ("had heard", [], ["NO_STATEMENT"]),
        ("Linux", ["promoted Tellus SUPPORT Linux"], []),
    ],
)
def test_a_chosen_sentence_is_explained(site, opening, claims, reasons):
    explanation = choose(site, opening).aside
    assert len(explanation.select(".claim")) == len(claims)
    assert all(map(str.startswith, map(words, explanation.select(".claim")), claims))
    assert [each["data-reason"] for each in explanation.select(".reason")] == reasons
    assert len(explanation.select(".advice")) == len(reasons)


def test_pages_hold_the_sentences_of_the_whole_document(site, project, monkeypatch):
    monkeypatch.setattr(stored_text, "PART_CHARACTERS", 120)
    [whole] = Preview(Extractor(project), language="en").documents([project.documents_folder / "long.md"])
    shown, following, pages = {}, "/documents/long.md", 0
    while following:
        page, pages = get(site + following), pages + 1
        shown |= {a["href"]: (a.get_text(), a["data-outcome"]) for a in page.select("a.sentence")}
        following = (page.select_one("a[rel=next]") or {}).get("href")
    assert pages > 5
    assert list(shown.values()) == [(each.text, each.outcome) for each in whole.sentences()]
    [found] = get(f"{site}/documents/long.md?find=acquired++{FIRMS[50].upper()}").select(".findings a")
    assert get(site + found["href"]).select_one("#chosen").get_text() == deals([49])


def test_text_stays_text(site):
    [row] = get(f"{site}/documents?q=onerror").select("tbody tr")
    page = choose(site, "is here", row.a["href"].rpartition("/")[2])
    assert page.h1.text == MARKUP
    assert " ".join(each.get_text() for each in page.select(".sentence")) == MARKED_UP.replace("\n", " ")
    assert not page.select("img")


def test_an_address_that_names_nothing_says_so(site):
    for key in ("gone.md", "x" * 400, quote("ü" * 70), "%00"):
        assert "No such document" in words(get(f"{site}/documents/{key}", 404))
    for sentence in ("", "x", "s:-1", "gone:0", ":" + "9" * 5000):
        page = get(f"{site}/documents/short.md?sentence={sentence}")
        assert "names no sentence" in words(page.main) and page.select("a.sentence")


def test_a_text_whose_steps_are_not_done_gets_no_marks_of_the_old_one(project, tmp_path, serve):
    store = (own := copy_of(project, tmp_path)).store
    sections = [each.model_copy(update={"text": "All new."}) for each in store.rows(SECTIONS, "short.md")]
    stored = StoredDocument.of(store, "short.md")
    stored.write(SECTIONS, sections, stored[SECTIONS], "changed")
    page = get(f"{serve(own)}/documents/short.md")
    assert "cannot be explained yet" in words(page.main)
    assert (words(page.select_one(".paragraph")), page.select(".text mark")) == ("All new.", [])


def test_a_sentence_is_explained_by_the_settings_that_it_was_read_with(project, tmp_path, serve):
    own = copy_of(project, tmp_path)
    (own.home / "knowbase.toml").write_text('relations.mode = "safe"')
    page = choose(serve(own), "had heard")
    assert "have changed since" in words(page.main) and "Safe Mode" not in words(page.main)


def test_held_and_withdrawn_relations_say_so(project, tmp_path, serve):
    store = (own := copy_of(project, tmp_path)).store
    bundles = {b.object_label: b for b in store.rows(VALIDATED_BUNDLES, "short.md") if b.is_promotable}
    restart_audit(store, "en")
    wrong = bundles["Tellus"]
    label = RelationLabel(claim_id=wrong.claim_id, relation_id=wrong.relation_id, correct=False)
    store.write(RELATION_LABELS, ALL_DOCUMENTS, Partition([label]))
    site = serve(own)
    assert "The gate is closed" in words(choose(site, "Linux").aside)
    withdrawn = choose(site, "in 2011").aside
    assert (withdrawn.h3.text, withdrawn.h4.text) == ("Withdrawn", "Marked wrong in an audit")


def test_corrections_show_before_any_run(project, tmp_path, serve):
    store = (own := copy_of(project, tmp_path)).store
    bundles = {b.object_label: b for b in store.rows(VALIDATED_BUNDLES, "short.md") if not b.rejection_reason}
    actions.withdraw(store, "short.md", bundles["Linux"].bundle_id)
    actions.accept(store, "short.md", bundles["Marlow"].bundle_id)
    actions.merge(store, concept_id("Redis"), into=concept_id("Tellus"))
    site = serve(own)
    assert choose(site, "Linux").aside.h4.text == "Withdrawn by a person"
    assert "accepted by a person" in words(choose(site, "nominally").aside)
    assert "Both ends are one concept" in words(choose(site, "supports").aside)
    links = choose(site, "never").select("#chosen a")
    assert (links[1].text, links[1]["href"]) == ("Redis", f"/concepts/{concept_id('Tellus')}")


def test_the_offline_report_explains_unsure_bundles_too(project):
    report = parsed(project.reports_folder / "documents.html")
    [row] = [row for row in report.select("#doubts tbody tr") if row.small.text == "UNLIKELY"]
    assert (words(row.td), words(row.p)) == ("2", "Vantor nominally owns Marlow.")
    assert "If it is right, accept it" in words(row)
    [row] = [row for row in report.select("#rejections tbody tr") if row.small.text == "NEGATED"]
    assert all(name.text in row.p.text for name in row("small")[1]("bdi"))


def test_a_sentence_is_chosen_by_mouse_and_has_its_address(site, page):
    page.goto(f"{site}/documents/long.md")
    sentence = page.locator(".sentence", has_text=deals([15]))
    sentence.evaluate("element => scrollBy(0, element.getBoundingClientRect().top - 150)")
    top = sentence.bounding_box()["y"]
    sentence.click()
    expect(page.locator("#outcome")).to_have_text("Gave a relation")
    page.wait_for_load_state()
    assert abs(page.locator("#chosen").bounding_box()["y"] - top) < 5
    address = page.url
    page.go_back()
    expect(page.locator(".explanation")).to_have_count(0)
    page.goto(address)
    expect(page.locator(".explanation")).to_be_in_viewport()
    page.locator("#chosen a").first.click()
    expect(page.locator("h1")).to_contain_text(FIRMS[15])


def test_a_sentence_is_chosen_by_keyboard_on_a_phone(site, phone):
    phone.goto(f"{site}/documents")
    assert fits_the_width(phone)
    tab_to(phone, phone.locator("a[href='/documents/short.md']"))
    phone.keyboard.press("Enter")
    phone.wait_for_url("**/short.md")
    tab_to(phone, phone.locator(".sentence", has_text="never"))
    phone.keyboard.press("Enter")
    expect(phone.locator("#chosen")).to_be_focused()
    expect(phone.locator(".explanation h4")).to_have_text("Negated")
    expect(phone.locator(".explanation h4")).to_be_in_viewport()
    assert fits_the_width(phone)
    tab_to(phone, phone.get_by_role("link", name="Close"), most=3)
    phone.keyboard.press("Enter")
    expect(phone.locator("a.sentence", has_text="never")).to_be_focused()
