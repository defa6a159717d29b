from knowbase_assets.documents.graph.summary import summarize
from knowbase_assets.reports import documents
from knowbase_assets.reports.documents import write_documents_report
from knowbase_assets.reports.served.port import remember_port
from knowbase_assets_tests.project_folder import deals
from knowbase_assets_tests.reports.projects import parsed, relation, store_only, words


def table(page):
    return [words(row) for row in page.select("#relations tbody tr")]


def last_written(project):
    return parsed(project.reports_folder / "documents.html")


def test_the_demo_shows_its_funnel_its_reasons_and_the_basis_of_its_gates(demo):
    page, summary = last_written(demo), summarize(demo.store)
    assert f"{summary.pairs} pairs" in words(page.select_one("#funnel"))
    rows = page.select("#rejections tbody tr")
    assert {words(row.small): int(words(row.td)) for row in rows} == summary.rejection_reasons
    assert all(row.select(".statement") and "?sentence=" in row.a["href"] for row in rows)
    assert "text set aside, not your corpus" in words(page.select_one("#gate"))
    assert "not audited" in words(page.select_one("#gates"))
    assert "100" not in words(page.select_one("#gates table"))


def test_the_file_is_written_only_when_something_changed(demo):
    path = write_documents_report(demo)
    written = path.stat().st_mtime_ns
    assert write_documents_report(demo).stat().st_mtime_ns == written
    store_only(demo, [relation("Kafka", "Zookeeper")])
    assert "Zookeeper" in write_documents_report(demo).read_text(encoding="utf-8")
    path.write_bytes(b"\xff")
    assert "Zookeeper" in write_documents_report(demo).read_text(encoding="utf-8")


def test_statements_of_one_relation_share_a_row_and_a_cut_is_declared(demo, monkeypatch):
    assert "are in this file" not in words(last_written(demo))
    store_only(demo, [relation("C", "D"), relation("A", "B"), relation("A", "B", opening="Today ")])
    monkeypatch.setattr(documents, "MOST_RELATIONS", 1)
    page = parsed(write_documents_report(demo))
    assert table(page) == ["A USE B A uses B. made.md › Parts, page 7 and 1 more sentence"]
    assert f"Only 1 of {len(summarize(demo.store).relation_ids)} are in this file" in words(page)


def test_qualifiers_and_what_a_pronoun_stands_for_are_shown(demo):
    details = [words(each) for each in last_written(demo).select("#relations .detail")]
    assert "It = Tessaly Freight" in details and any("2019-05" in each for each in details)


def test_the_links_follow_the_port_of_the_pages(demo):
    remember_port(demo, 20_123)
    links = [link["href"] for link in parsed(write_documents_report(demo))("a")]
    assert {link.split("/")[2] for link in links if not link.startswith("#")} == {"127.0.0.1:20123"}


def test_a_project_without_documents_says_how_to_begin(folder):
    folder.run()
    assert "No documents are stored yet" in words(last_written(folder.project))


def test_a_closed_gate_held_relations_and_a_failed_document_are_shown(folder):
    folder.write("old.txt", deals(range(40)))
    folder.run()
    folder.audit(size=40, wrong=8)
    folder.write("new.txt", deals([45, 47]))
    folder.write("broken.pdf", "not a PDF")
    folder.run(status=1)
    page = last_written(folder.project)
    gate = words(page.select_one("#gate"))
    assert "The gate is closed for en relations" in gate and "32 of 40" in gate
    assert "more right answers to pass" in gate and "text set aside" not in words(page)
    assert "broken.pdf" in words(page.select_one("#failures"))
    assert len(table(page)) == 32 and "The gate holds 2;" in words(page.select_one("#funnel"))
