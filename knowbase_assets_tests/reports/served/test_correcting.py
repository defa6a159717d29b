"""Making, seeing and undoing corrections in a browser."""

import json
import re
import shutil

import pytest
from playwright.sync_api import expect

from knowbase_assets.documents.concept_ids import concept_id
from knowbase_assets.documents.graph.corrections import actions
from knowbase_assets.documents.graph.corrections.table import read_corrections
from knowbase_assets.documents.neo4j.sync import sync_graph
from knowbase_assets.project.folder import Project
from knowbase_assets.reports.served.addresses import address, concept_address
from knowbase_assets_tests.documents.graph.correcting import FILES, place, shown, update
from knowbase_assets_tests.documents.neo4j import graphs
from knowbase_assets_tests.documents.neo4j.projects import make_project
from knowbase_assets_tests.reports.projects import MARKUP
from knowbase_assets_tests.reports.served.visits import fits_the_width, get, post, request, tab_to

GOOGLE, ALPHABET, BERG = map(concept_id, ["Google", "Alphabet", "Anna Berg"])


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    project = Project.open(make_project(tmp_path_factory.mktemp("correcting"), FILES))
    update(project)
    return project


@pytest.fixture
def project(original, tmp_path):
    shutil.copytree(original.home, tmp_path, dirs_exist_ok=True)
    return Project.open(tmp_path)


@pytest.fixture
def site(project, serve):
    return serve(project)


def press(page, name, role="button"):
    tab_to(page, page.get_by_role(role, name=name).first)
    with page.expect_navigation():
        page.keyboard.press("Enter")


def test_a_relation_is_withdrawn_and_brought_back_by_keyboard(page, site, project):
    page.goto(site + concept_address(GOOGLE))
    press(page, "Withdraw Google ACQUIRE YouTube")
    expect(page.get_by_role("status")).to_contain_text("Withdrawn: Google ACQUIRE YouTube")
    expect(page.locator("main")).not_to_contain_text("YouTube")
    page.reload()
    assert len(read_corrections(project.store)) == 1

    page.goto(site + "/corrections")
    expect(page.locator("#waiting")).to_contain_text("2 documents wait for a run")
    update(project)
    page.reload()
    expect(page.locator("#waiting")).to_have_count(0)
    press(page, "Undo: Google ACQUIRE YouTube")
    expect(page.locator("main")).to_contain_text("There are no corrections.")
    page.goto(site + concept_address(GOOGLE))
    expect(page.locator("main")).to_contain_text("In 2006, Google acquired YouTube.")


def test_two_concepts_are_merged_and_split_again_on_a_phone(phone, site):
    phone.goto(site + concept_address(GOOGLE))
    phone.get_by_role("link", name="Merge with another concept").click()
    phone.get_by_label("The other concept").fill("alpha")
    phone.get_by_role("button", name="Search").click()
    expect(phone.locator(".correction")).to_have_count(1)
    assert fits_the_width(phone)
    phone.get_by_role("button", name="Merge as “Alphabet”").click()
    expect(phone.locator("h1")).to_have_text("Alphabet")
    expect(phone.locator("#names")).to_have_text("Google")
    expect(phone.locator(".relation", has_text="YouTube")).to_contain_text("merged by a person")
    assert fits_the_width(phone)

    phone.goto(site + concept_address(GOOGLE))
    expect(phone).to_have_url(site + concept_address(ALPHABET))
    phone.get_by_role("link", name="Split off a name").click()
    phone.get_by_role("button", name="Split off again").click()
    expect(phone.locator("h1")).to_have_text("Google")
    expect(phone.locator(".by-person")).to_have_count(0)


def test_an_alias_is_split_off_by_keyboard_and_its_label_stays_text(phone, site, project):
    phone.goto(site + concept_address(BERG))
    press(phone, "Split off a name", "link")
    press(phone, re.compile("^Berg$"), "link")
    expect(phone.locator("fieldset")).to_contain_text("Berg acquired Halden.")
    assert fits_the_width(phone)
    tab_to(phone, phone.get_by_label("It is"))
    phone.keyboard.insert_text(MARKUP)
    phone.keyboard.press("Enter")
    expect(phone.locator("h1")).to_have_text(MARKUP)
    assert shown(project.store)[f"{MARKUP} ACQUIRE Halden"] == ["split"]
    phone.goto(site + "/corrections")
    expect(phone.locator(".correction h2")).to_contain_text(f"“Berg” is {MARKUP}, not Anna Berg")
    assert (phone.locator("main img").count(), fits_the_width(phone)) == (0, True)


def test_corrections_go_from_the_browser_through_a_run_to_neo4j(page, site, project, neo4j, knowbase):
    def run():
        assert knowbase("run").exit_code == 0
        return {" ".join(each) for each in graphs.relations(neo4j)}

    sync_graph(project)
    before = {" ".join(each) for each in graphs.relations(neo4j)}
    page.goto(site + "/documents/doubts.md")
    page.get_by_role("link", name="Nokia nominally owns Withings.").click()
    press(page, "Accept Nokia OWN Withings")
    expect(page.locator(".explanation")).to_contain_text("accepted by a person")
    page.goto(site + "/documents/again.md")
    page.get_by_role("link", name="Alphabet owns Waymo.").click()
    press(page, "Withdraw Alphabet OWN Waymo")
    expect(page.locator(".explanation")).to_contain_text("Withdrawn by a person")
    printed = [json.loads(line) for line in knowbase("relations", "--format=jsonl").stdout.splitlines()]
    assert [row["object"] for row in printed if row["corrected_by_person"]] == ["Withings"]

    assert run() ^ before == {"Nokia OWN Withings", "Alphabet OWN Waymo"}
    assert graphs.count(neo4j, "(:SemanticRelation {corrected_by_person: ['accepted']})") == 1
    page.goto(site + "/corrections")
    for words in ("Nokia OWN Withings", "Alphabet OWN Waymo"):
        press(page, f"Undo: {words}")
    assert run() == before


def test_withdrawing_a_concepts_last_relation_leads_to_the_list(site, project):
    document, bundle = place(project.store, "Alphabet OWN Waymo")
    back = concept_address(concept_id("Waymo"))
    answers = [post(site, "/corrections/withdraw", document=document, bundle=bundle, back=back) for _ in "12"]
    (made,) = read_corrections(project.store)
    assert {each.headers["location"] for each in answers} == {f"/corrections?corrected={made.correction_id}"}


def test_the_list_says_when_a_correction_changes_nothing(site, project):
    actions.accept(project.store, *place(project.store, "Nokia OWN Withings"))
    actions.merge(project.store, GOOGLE, into=ALPHABET)
    (project.documents_folder / "doubts.md").unlink()
    update(project)
    listed = get(site + "/corrections").select(".correction")
    assert [bool(each.select(".idle")) for each in listed] == [False, True]
    [lapsed] = get(site + "/corrections/lapsed").select(".correction")
    assert "(its text is gone)" in lapsed.text and "No stored document has it." in lapsed.text
    assert len(get(site + "/corrections?action=merge").select(".correction")) == 1


def test_a_bad_form_says_why_and_changes_nothing(site, project):
    document, bundle = place(project.store, "Intel BUY Cisco")
    for action, form, cause in [
        ("accept", {"document": document, "bundle": bundle}, "does not state it"),
        ("withdraw", {"document": "gone.md", "bundle": bundle}, "reload the page"),
        ("merge", {"concept": GOOGLE}, "The form has no into"),
        ("split", {"concept": GOOGLE, "name": "Google"}, "a label of its own"),
    ]:
        answer = post(site, f"/corrections/{action}", **form)
        assert (answer.status_code, cause in answer.text) == (400, True)
    get(site + address("corrections", "merge", concept=GOOGLE, into=ALPHABET))
    get(site + address("corrections", "withdraw", document=document, bundle=bundle), status=405)
    get(site + address("corrections", "split", concept="gone"), status=404)
    without_origin = request("POST", site + "/corrections/merge", data={"concept": GOOGLE, "into": ALPHABET})
    assert (without_origin.status_code, read_corrections(project.store)) == (403, [])
