"""The audit pages, as a browser without scripts uses them."""

import csv
from concurrent.futures import ThreadPoolExecutor

import pytest

from knowbase_assets.documents.gate.audit import draw_relations, record_answers
from knowbase_assets.documents.store.tables import CHAIN, VALIDATED_BUNDLES
from knowbase_assets.project.scaffold import create_project
from knowbase_assets.quality.audit_ids import parse_audit_id
from knowbase_assets.quality.labels import read_edit_labels, read_relation_labels
from knowbase_assets.reports.served.audit.sitting import MOST_SKIPPED
from knowbase_assets.wikis.backlog.approvals import approvals_of
from knowbase_assets.wikis.benchmark.audit import draw_verdicts
from knowbase_assets.wikis.tables import VERDICTS
from knowbase_assets_tests.reports.projects import MARKUP, rewrite_edits, rewrite_rows, words
from knowbase_assets_tests.reports.served.visits import get, post, request

ENGLISH, WIKI = "/audit?language=en", "/audit/wikis/sample"


class Audit:
    def __init__(self, site, path=ENGLISH):
        self.site, self.path = site, path

    def form(self):
        return {
            field["name"]: field["value"] for field in get(self.site + self.path).select("#answers input")
        }

    def send(self, action, form=None):
        """Returns the page that follows."""
        response = post(self.site, self.path, **form or self.form(), action=action)
        assert response.status_code == 303, response.text
        return get(self.site + response.headers["location"])


@pytest.fixture
def audit(own_site):
    return Audit(own_site)


def drawn(project, size):
    return [row["audit_id"] for row in draw_relations(project, size=size, seed=0, gate="en")]


def answers(project):
    return [label.correct for label in read_relation_labels(project.store)]


def text(page, selector):
    return words(page.select_one(selector))


def remove_document_of(project, item):
    ids = (item.claim_id, item.relation_id)
    for key, notes in VALIDATED_BUNDLES.all_notes(project.store).items():
        for table in CHAIN if ids in [each[:2] for each in notes.promotable] else []:
            project.store.delete(table, key)


def test_the_page_gives_the_points_and_the_next_step_and_a_slip_can_be_changed(audit, demo):
    page = get(audit.site + ENGLISH)
    assert text(page, "#points") == "0 of 30"
    assert text(page, "#missing") == "It takes 30 more right answers to pass level 1."
    assert "100%" not in text(page, "#progress")
    for action in ("yes", "no", "yes"):
        page = audit.send(action)
    assert (text(page, "#points"), text(page, "#precision")) == ("-17 of 30", "2 of 3 (66.7%)")
    assert text(page, "#interval") == "95% interval: 20.8% to 93.9%"
    relations = len(drawn(demo, 10_000)) + 3
    assert " ".join(map(words, page.select("#levels tbody tr:first-child td"))).endswith(
        f"{relations} relations 2 of 3 right -17 points provisional in the graph"
    )
    assert "Level 1 has failed (2 of 4 right, -36 points)" in text(audit.send("no"), "#gate")
    slip = audit.send("undo").select("#given form")[1]
    fields = {each["name"]: each["value"] for each in slip.select("input")}
    assert post(audit.site, slip["action"], **fields).headers["location"] == f"{ENGLISH}#given"
    assert (text(get(audit.site + ENGLISH), "#points"), answers(demo)) == ("3 of 30", [True] * 3)
    assert post(audit.site, slip["action"], **fields | {"item": MARKUP}).status_code == 400


def test_the_page_writes_the_labels_that_a_sheet_writes(audit, demo, knowbase):
    knowbase("audit", "export", "sheet.csv", "--language", "en", "--size", 2)
    audit.send("yes"), audit.send("no")
    from_page = read_relation_labels(demo.store)
    audit.send("undo"), audit.send("undo")
    assert answers(demo) == []
    with (demo.home / "sheet.csv").open(encoding="utf-8-sig") as sheet:
        first, second = csv.DictReader(sheet)
    with (demo.home / "sheet.csv").open("w", encoding="utf-8", newline="") as sheet:
        csv.writer(sheet).writerows(
            [first, (first | {"correct": "y"}).values(), (second | {"correct": "n"}).values()]
        )
    knowbase("audit", "import", "sheet.csv")
    assert read_relation_labels(demo.store) == from_page and len(from_page) == 2


def test_neither_a_reload_nor_the_address_nor_a_form_chooses_the_relation(audit, demo):
    first, *_, picked = drawn(demo, 5)
    page = get(f"{audit.site}{ENGLISH}&item={picked}&seed=7")
    assert page.select_one("[name=item]")["value"] == audit.form()["item"] == first
    for item in (picked, "", MARKUP, draw_verdicts(demo, "sample", size=1, seed=0)[0]["audit_id"]):
        assert "out of date" in text(audit.send("yes", audit.form() | {"item": item}), "[role=alert]")
    assert post(audit.site, ENGLISH, **audit.form(), action="maybe").status_code == 400
    assert answers(demo) == [] and read_edit_labels(demo.store, "sample") == {}


def test_skipping_cannot_sift_the_sample(audit, demo):
    order, seen = drawn(demo, MOST_SKIPPED + 1), []
    for _ in range(len(order) + 2):
        seen.append(form := audit.form())
        page = audit.send("skip", form)
    assert [form["item"] for form in seen] == order + order[:2]
    assert f"{MOST_SKIPPED} skipped" in text(page, "#progress") and answers(demo) == []
    audit.send("undo")
    assert audit.form()["item"] == order[1]


def test_a_skipped_relation_returns_when_no_other_is_left(audit, demo):
    first, *others = drawn(demo, 10_000)
    audit.send("skip")
    record_answers(demo, dict.fromkeys(map(parse_audit_id, others), True))
    assert audit.form()["item"] == first
    page = audit.send("yes")
    assert text(page, "#item h2") == "Nothing is left to ask"
    assert [button["value"] for button in page.select("#answers button:not([disabled])")] == ["undo"]


def test_a_form_counts_once_and_a_stale_one_not_at_all(audit, demo):
    form = audit.form()
    with ThreadPoolExecutor(3) as pool:
        pages = list(pool.map(audit.send, ["no"] * 3, [form] * 3))
    assert not any(page.select("[role=alert]") for page in pages)
    assert "out of date" in text(audit.send("yes", form), "[role=alert]")
    audit.send("yes")
    form = audit.form()
    audit.send("undo", form), audit.send("undo", form)
    assert answers(demo) == [False]


def test_an_answer_from_a_sheet_is_neither_overwritten_nor_undone(audit, demo):
    first, second = map(parse_audit_id, drawn(demo, 2))
    audit.send("yes")
    form = audit.form()
    record_answers(demo, {first: False, second: False})
    assert "out of date" in text(audit.send("yes", form), "[role=alert]")
    assert "not undone" in text(audit.send("undo"), "[role=alert]")
    assert answers(demo) == [False, False]


def test_an_answer_counts_though_a_run_has_removed_its_document_and_is_then_not_undone(audit, demo):
    form = audit.form()
    remove_document_of(demo, item := parse_audit_id(form["item"]))
    assert audit.form()["item"] != form["item"]
    assert text(audit.send("no", form), "#points") == "-19 of 30"
    assert "not undone" in text(audit.send("undo"), "[role=alert]")
    [label] = read_relation_labels(demo.store)
    assert (label.item, label.correct, label.level) == (item, False, 1)


def test_a_form_and_its_undo_outlast_the_server(audit, demo, serve):
    Audit(serve(demo)).send("no", audit.form())
    assert answers(demo) == [False]
    audit.send("undo")
    assert answers(demo) == []


def test_a_link_comes_with_the_text_before_and_qualifiers_are_listed(audit, demo):
    rows = draw_relations(demo, size=10_000, seed=0, gate="en")
    wanted = [row for row in rows if row["link"] == "It = Tessaly Freight" or "2019-05" in row["qualifiers"]]
    record_answers(demo, {parse_audit_id(row["audit_id"]): True for row in rows if row not in wanted})
    assert {bool(row["link"]) for row in wanted} == {True, False}
    for row in wanted:
        page = get(audit.site + ENGLISH)
        assert text(page, ".statement") == " ".join(row["sentence"].split())
        if row["link"]:
            assert row["link"] in text(page, ".details") and "Tessaly Freight" in text(page, ".before")
        else:
            assert "time 2019-05" in text(page, ".details")
            assert "May 2019" in map(words, page.select(".statement mark.qualifier"))
        audit.send("yes")


def test_approvals_are_answered_counted_as_the_gate_counts_and_undone(own_site, demo):
    audit, [row] = Audit(own_site, WIKI), draw_verdicts(demo, "sample", size=1, seed=0)
    count = approvals_of(demo, "sample").gate.precision.total
    page = get(own_site + WIKI)
    assert text(page, "#count") == str(count) and "The place now reads:" in text(page, "#item")
    page = audit.send("no")
    assert read_edit_labels(demo.store, "sample") == {parse_audit_id(row["audit_id"]).key: False}
    precision = approvals_of(demo, "sample").gate.precision
    assert text(page, "#precision").startswith(f"{precision.total - 1} of {precision.total} ")
    page = audit.send("undo")
    assert text(page, ".claim") == "The edit is superseded" and text(page, "#count") == str(count)
    assert read_edit_labels(demo.store, "sample") == {}


def test_the_served_report_follows_the_gate_at_once(own_site, demo):
    def report():
        page = get(f"{own_site}/reports/wiki-sample.html")
        return text(page, "#gate h2").split(" for ")[0], bool(page.select("#approvable article"))

    audit = Audit(own_site, WIKI)
    assert report() == ("The gate is open", True)
    audit.send("no")
    audit.send("no")
    assert report() == ("The gate is closed", False)
    audit.send("undo")
    assert report() == ("The gate is open", True)
    settings = demo.home / "knowbase.toml"
    settings.write_text(
        settings.read_text().replace("[wikis.sample]", '[wikis.sample]\nmethod = "similarity"')
    )
    assert report() == ("The gate is closed", False)


def test_an_audit_that_cannot_open_the_gate_says_so_at_the_start(own_site, demo):
    assert not get(own_site + WIKI).select("#shortfall")
    with (demo.home / "knowbase.toml").open("a") as settings:
        settings.write("\n[gate]\nmin_labels = 500\n")
    assert "of the 500 labels needed" in text(get(own_site + WIKI), "#shortfall")


def test_a_verdict_answered_while_a_run_judges_anew_is_kept(own_site, demo):
    audit = Audit(own_site, WIKI)
    form = audit.form()
    demo.store.delete(VERDICTS["trace"], "sample")
    assert text(audit.send("yes", form), "#item h2") == "There are no current verdicts"
    item = parse_audit_id(form["item"])
    assert read_edit_labels(demo.store, "sample") == {item.key: item.approved}


def test_markup_stays_text(audit, demo):
    rewrite_edits(demo, page_title=MARKUP)
    for key in demo.store.keys(VALIDATED_BUNDLES):
        rewrite_rows(demo, VALIDATED_BUNDLES, key, lambda _: {"subject_label": MARKUP})
    for each in (audit, Audit(audit.site, WIKI)):
        page = each.send("skip")
        assert MARKUP in text(page, "#item") and MARKUP in text(page, "#last") and not page.select("img")


def test_addresses_without_an_audit_say_why(site, serve, tmp_path):
    assert request("GET", f"{site}/audit").headers["location"] == ENGLISH
    assert get(f"{site}/audit?language=EN").select_one("#answers")["action"] == ENGLISH
    assert "no language has the code '../x'" in text(get(f"{site}/audit?language=../x", 404), "main")
    assert "no enabled wiki" in text(get(f"{site}/audit/wikis/other", 404), "main")
    empty = create_project(tmp_path / "empty")
    assert "no relations to audit yet" in text(get(f"{serve(empty)}/audit"), "main")
