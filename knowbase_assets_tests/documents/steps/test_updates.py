"""`knowbase run` redoes what a change touches, and loses and doubles nothing."""

import json
import os
import shutil
from datetime import date
from pathlib import Path
from unittest.mock import Mock

import pytest

from knowbase_assets.documents import extraction
from knowbase_assets.documents.graph import promotion
from knowbase_assets.documents.store.sources import document_key
from knowbase_assets.documents.store.tables import DOCUMENT_TABLES, STEP_NAMES
from knowbase_assets.facts.page_sources import list_documents
from knowbase_assets_tests.project_folder import FIRMS, deals

A = ("a.md", "Norvex", "ACQUIRE", "Nortron")
B = ("b.md", "Normark", "ACQUIRE", "Nordex")


@pytest.fixture
def two(folder):
    folder.write("a.md", deals([0]))
    folder.write("b.md", deals([2]))
    folder.run()
    assert folder.statements() == [A, B]
    return folder


def test_an_idle_run_writes_nothing_and_a_backfill_gives_the_same(two):
    before = two.relations()
    assert two.redone_by_run() == set()
    assert "Documents 1-2 of 2" in two.run("--backfill").stderr
    assert two.relations() == before


def test_a_changed_document_is_replaced_and_no_other_is_touched(two):
    two.write("a.md", deals([4]))
    assert two.redone_by_run() == {(name, "a.md") for name in STEP_NAMES}
    assert two.statements() == [("a.md", "Norlux", "ACQUIRE", "Nortel"), B]


def test_a_shared_relation_keeps_the_other_evidence_when_a_document_is_renamed_and_deleted(two):
    copy = two.write("c.md", deals([0]))
    two.run()
    assert len({r["relation_id"] for r in two.relations() if r["subject"] == "Norvex"}) == 1
    copy.rename(copy.with_name("d.md"))
    (two.home / "documents/a.md").unlink()
    two.run()
    assert two.statements() == [B, ("d.md", *A[1:])]


def test_a_changed_glossary_parses_only_documents_whose_mentions_change(two):
    (two.home / "concepts.csv").write_text("label,aliases\nNorvex Ltd,Norvex\n" + "\n".join(FIRMS[1:]))
    assert two.redone_by_run() == {("mentions", "b.md")} | {(name, "a.md") for name in STEP_NAMES[1:]}
    assert two.statements() == [("a.md", "Norvex Ltd", "ACQUIRE", "Nortron"), B]


def test_renamed_types_need_no_parse(two):
    two.configure('relation_types.acquire = "OWNS"')
    assert {table for table, _ in two.redone_by_run()} == {"validated_bundles", "semantic_relations"}
    assert {relation["relation_type"] for relation in two.relations()} == {"OWNS"}


def test_new_rules_redo_the_steps_that_use_them(two, monkeypatch):
    monkeypatch.setattr(extraction, "relations_version", lambda _language: "next")
    assert {table for table, _ in two.redone_by_run()} == set(STEP_NAMES[2:])


def test_a_new_promotion_rule_redoes_promotion_alone(two, monkeypatch):
    monkeypatch.setattr(promotion, "promotion_version", lambda: "next")
    assert {table for table, _ in two.redone_by_run()} == {"semantic_relations"}


@pytest.mark.parametrize("table", DOCUMENT_TABLES, ids=lambda table: table.name)
def test_a_damaged_file_and_index_cost_only_that_documents_steps(two, table):
    path = two.project.store.path(table, "a.md")
    path.write_bytes(b"")
    path.with_name(".index").write_bytes(path.with_name(".index").read_bytes().replace(b'b.md"', b'x.md"'))
    assert {key for _, key in two.redone_by_run()} == {"a.md"}
    assert two.project.store.rows(table, "a.md")
    assert two.statements() == [A, B]
    assert table.all_notes(two.project.store)["b.md"].document_id == "b.md"


def test_a_broken_document_fails_alone_and_keeps_its_results_until_mended(two):
    two.write("a.md", "%PDF-1.7")
    two.write("b.md", deals([4]))
    two.write("new.pdf", "no PDF at all")
    for _ in range(2):
        errors = [line for line in two.run(status=1).stderr.splitlines() if line.startswith("Error:")]
        assert len(errors) == 2
        assert "a.md: is a PDF" in errors[0]
        assert "new.pdf" in errors[1]
    assert two.statements() == [A, ("b.md", "Norlux", "ACQUIRE", "Nortel")]
    two.write("a.md", deals([0]))
    (two.home / "documents/new.pdf").unlink()
    two.run()


@pytest.mark.parametrize("refused", ["open", "read_bytes"], ids=["when listed", "only when read"])
def test_an_unreadable_file_is_read_once_it_can_be(folder, monkeypatch, refused):
    path, allowed = folder.write("a.md", deals([0])), getattr(Path, refused)
    list_documents(folder.project)

    def refuse(self, *arguments, **options):  # a file's mode does not stop root
        if self == path:
            raise PermissionError(13, "Permission denied")
        return allowed(self, *arguments, **options)

    with monkeypatch.context() as patch:
        patch.setattr(Path, refused, refuse)
        assert "a.md: cannot be read: Permission denied" in folder.run(status=1).stderr
    folder.run()
    assert folder.statements() == [A]


def test_a_crash_in_a_later_step_fails_one_document_and_is_retried(two, monkeypatch):
    predicates = extraction.find_predicates

    def crash_on_a(document, *rest, **options):
        return 1 / 0 if document.document_id == "a.md" else predicates(document, *rest, **options)

    two.write("a.md", deals([6]))
    two.write("b.md", deals([4]))
    with monkeypatch.context() as patch:
        patch.setattr(extraction, "find_predicates", crash_on_a)
        assert "a.md: predicates failed: ZeroDivisionError" in two.run(status=1).stderr
    assert two.statements() == [A, ("b.md", "Norlux", "ACQUIRE", "Nortel")]
    two.run()
    assert two.statements()[0] == ("a.md", "Norcorp", "ACQUIRE", "Balvex")


def test_a_missing_folder_is_an_error_and_an_emptied_one_a_deletion(two):
    shutil.rmtree(two.home / "documents")
    assert "documents: cannot be read" in two.run(status=1).stderr
    assert two.statements() == [A, B]
    (two.home / "documents").mkdir()
    two.run()
    assert two.statements() == []


def test_a_broken_glossary_is_one_error_and_loses_nothing(two):
    (two.home / "concepts.csv").write_text("name\nNorvex")
    assert two.run(status=1).stderr.count("concepts.csv: no header row") == 1
    assert two.statements() == [A, B]


def test_each_line_of_a_json_lines_file_is_a_document(folder):
    def line(document_id, language):
        return json.dumps(
            {"document_id": document_id, "language": language, "sections": [{"text": deals([0])}]}
        )

    folder.write("all.jsonl", "\n".join([line("d1", "en"), line("d2", "xx"), line("../D3|\n", "en")]))
    assert "line 2" in folder.run(status=1).stderr
    folder.write("all.jsonl", "{cut off")
    folder.run(status=1)
    assert [statement[0] for statement in folder.statements()] == ["../D3|\n", "d1"]


def test_any_file_name_works_and_other_files_are_passed_over(folder):
    names = [
        "a b|c.md",
        "A B|C.md",
        "sub/ä\n[1],x...y.md",
        "文書.md",
        "x" * 250 + ".md",
        os.fsdecode(b"caf\xe9.md"),
    ]
    for name in [*names, "logo.png", ".hidden.md", "~$lock.docx"]:
        folder.write(name, deals([0]))
    assert "Skipped documents/logo.png" in folder.run().stderr
    assert len(folder.statements()) == len(names)
    assert folder.redone_by_run() == set()


def test_batches_follow_the_setting(folder):
    folder.configure("documents.batch_size = 2")
    for number in range(5):
        folder.write(f"{number}.md", deals([number]))
    assert "Documents 5-5 of 5" in folder.run().stderr
    assert len(folder.relations()) == 5


def test_keys_are_readable_stable_and_apart():
    assert [document_key(name) for name in ("kafka.md", "fi:1234")] == ["kafka.md", "fi:1234"]
    keys = [document_key(name) for name in ("a/b.md", "a-b.md", "A-b.md", "", "..", "con.md", "a...b")]
    assert len(set(keys)) == len(keys)
    assert all(key.isascii() and key == key.lower() and "/" not in key and ".." not in key for key in keys)
    assert document_key("Guides/Ü.md").startswith("guides-u-md--")


def test_a_plan_stays_one_when_its_text_is_read_again_after_its_date(folder, monkeypatch):
    folder.write("plan.txt", "Norvex acquires Baltron in 2020.")
    with monkeypatch.context() as earlier:
        earlier.setattr("knowbase_assets.documents.model.date", Mock(today=lambda: date(2015, 6, 1)))
        folder.update()
    monkeypatch.setattr("knowbase_assets.documents.steps.staleness.formats_version", lambda: "newer")
    assert ("sections", "plan.txt") in folder.redone_by(folder.update)
    assert folder.statements() == []

    folder.write("plan.txt", "Norvex acquired Baltron in 2020.")
    folder.update()
    assert folder.statements() == [("plan.txt", "Norvex", "ACQUIRE", "Baltron")]
