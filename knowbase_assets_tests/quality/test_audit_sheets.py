import csv
import shutil
from dataclasses import replace

import pytest

from knowbase_assets.project.scaffold import SAMPLE
from knowbase_assets.quality.audit_ids import AuditedVerdict, audit_id
from knowbase_assets.quality.labels import read_edit_labels, read_relation_labels
from knowbase_assets_tests.project_folder import ProjectFolder, deals


@pytest.fixture
def ready(folder):
    folder.write("=cmd.md", deals(range(10)))
    folder.update()
    return folder


def test_the_sample_is_seeded_and_its_cells_stay_text(ready):
    rows = ready.export("--size=4")
    assert rows == ready.export("--size=4") != ready.export("--size=4", "--seed=1")
    assert {row["document_id"] for row in rows} == {"'=cmd.md"}
    assert all(row["sentence"] == f"{row['subject']} acquired {row['object']}." for row in rows)


def test_sheets_are_read_as_spreadsheets_save_them(ready):
    rows = [
        row | {"correct": said} for row, said in zip(ready.export(), ["Yes", " NO ", "", "y"], strict=False)
    ]
    shuffled = [dict(reversed(row.items())) for row in reversed(rows)]
    for dialect in (
        {"encoding": "utf-8-sig", "delimiter": ";"},
        {"encoding": "utf-16", "delimiter": "\t"},
        {"encoding": "cp1252", "quoting": csv.QUOTE_ALL},
    ):
        assert "3 labels: 2 yes, 1 no" in ready.answer(shuffled, **dialect).stdout
    assert len(read_relation_labels(ready.project.store)) == 3
    assert rows[1]["relation_id"] not in {relation["relation_id"] for relation in ready.relations()}


def test_an_unclear_row_is_named_and_nothing_is_imported(ready):
    first, second = (row | {"correct": "yes"} for row in ready.export("--size=2"))
    for unclear, cause in [
        (second | {"correct": "maybe"}, "correct is 'maybe'"),
        (second | {"audit_id": second["audit_id"][:-1]}, "audit_id"),
        (first | {"correct": "no"}, "its answer contradicts row 2"),
    ]:
        result = ready.answer([first, unclear])
        assert result.exit_code == 1
        assert f"audit.csv, row 3: {cause}" in result.stderr
    assert read_relation_labels(ready.project.store) == []
    assert "not imported" in ready.knowbase("audit", "export", "audit.csv").stderr


def test_export_overwrites_only_a_sheet_whose_answers_are_all_stored(ready):
    sheet = ready.home / "audit.csv"
    ready.audit(size=2, wrong=1)
    imported = sheet.read_text()
    for content, cause in [
        (imported.replace(",no,", ",yes,"), "holds answers that are not imported"),
        (imported.replace(",no,", ",maybe,"), "holds answers that are not imported"),
        (imported + '"unclosed', "is not an audit sheet"),
        ("label,aliases\nNorvex,", "is not an audit sheet"),
    ]:
        sheet.write_text(content)
        assert cause in ready.knowbase("audit", "export", "audit.csv").stderr
        assert sheet.read_text() == content
    sheet.write_text(imported)
    assert len(ready.export()) == 8


def test_another_projects_sheet_is_refused_even_if_they_share_a_sentence(
    ready, tmp_path_factory, monkeypatch
):
    rows = [row | {"correct": "no"} for row in ready.export()]
    other = ProjectFolder(ready.knowbase, tmp_path_factory.mktemp("other"))
    monkeypatch.chdir(other.home)
    other.write("a.md", deals([20]))
    other.update()
    assert "this project did not export it" in other.answer(rows).stderr
    other.write("a.md", deals([0]))
    other.update()
    assert "this project did not export it" in other.answer(rows).stderr
    assert read_relation_labels(other.project.store) == []


def test_a_language_that_gives_no_rows_says_why(ready):
    assert len(ready.export("--language=EN")) == 10
    for language, cause in [("english", "no language has the code"), ("fr", "they are in en")]:
        assert cause in ready.knowbase("audit", "export", "audit.csv", "--language", language).stderr


def test_a_wikis_audit_labels_edits_and_can_close_its_gate(folder):
    shutil.copy(SAMPLE / "wiki-history.xml", folder.home)
    folder.configure('wikis.w.dumps = ["wiki-history.xml"]')
    folder.run()
    rows = folder.export("--wiki=w", "--size=40")
    folder.answer([row | {"correct": "no" if row["verdict"] == "superseded" else "yes"} for row in rows])
    assert list(read_edit_labels(folder.project.store, "w").values()) == [False] * 40
    assert "the gate is closed" in folder.run(status=1).stderr

    item = AuditedVerdict("w", 987654, 987655, approved=True)
    for foreign, cause in [(item, "none of its edits"), (replace(item, wiki="x"), "no enabled wiki 'x'")]:
        assert cause in folder.answer([{"audit_id": audit_id(foreign), "correct": "no"}]).stderr
