from knowbase_assets.documents.graph.summary import summarize
from knowbase_assets.reports import relations
from knowbase_assets.reports.documents import write_documents_report
from knowbase_assets.reports.relations import relation_table
from knowbase_assets_tests.project_folder import deals
from knowbase_assets_tests.reports.projects import parsed, relation, store_only, words


def last_written(project):
    return parsed(project.reports_folder / "documents.html")


def test_the_demo_shows_its_funnel_its_reasons_and_the_basis_of_its_gates(demo):
    page, summary = last_written(demo), summarize(demo.store)
    assert f"{summary.pairs} pairs" in words(page.select_one("#funnel"))
    rows = page.select("#rejections tbody tr")
    assert {words(row.small): int(words(row.td)) for row in rows} == summary.rejection_reasons
    assert all(row.select("mark.subject") for row in rows)
    assert "a regression check, not your corpus" in words(page.select_one("#gate"))
    assert "not audited, 0 of 30" in words(page.select_one("#gates"))
    assert "100" not in words(page.select_one("#gates table"))


def test_the_file_is_written_only_when_something_changed(demo):
    path = write_documents_report(demo)
    written = path.stat().st_mtime_ns
    assert write_documents_report(demo).stat().st_mtime_ns == written
    store_only(demo, [relation("Kafka", "Zookeeper")])
    assert "Zookeeper" in write_documents_report(demo).read_text(encoding="utf-8")
    path.write_bytes(b"\xff")
    assert "Zookeeper" in write_documents_report(demo).read_text(encoding="utf-8")


def test_statements_of_one_relation_share_an_entry_and_a_cut_is_declared(demo, monkeypatch):
    store_only(demo, [relation("C", "D"), relation("A", "B"), relation("A", "B", opening="Today ")])
    table = relation_table(demo)
    assert [len(entry["statements"]) for entry in table["relations"]] == [2, 1] and not table["cut_at"]
    monkeypatch.setattr(relations, "MOST_STATEMENTS", 2)
    assert "Only the first 2 statements" in words(parsed(write_documents_report(demo)))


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
    assert "knowbase audit export" in gate and "regression check" not in words(page)
    assert "broken.pdf" in words(page.select_one("#failures"))
    held = [entry["held"] for entry in relation_table(folder.project)["relations"]]
    assert (held.count(False), held.count(True)) == (32, 2)
