import fcntl
import os
import sys
from pathlib import Path

import pytest
from pydantic import BaseModel

from knowbase_assets.documents.store.tables import CHAIN
from knowbase_assets.project.errors import KnowbaseError
from knowbase_assets.project.files import file_version, write_bytes
from knowbase_assets.project.store import COPY, PREVIOUS, Partition, Store, Table, spare_of
from knowbase_assets_tests.project_folder import deals


class Row(BaseModel):
    name: str


class WiderRow(Row):
    size: int = 1


TABLE = Table("things", Row)
ANSWERS = Table("answers", Row, irreplaceable=True)
DAMAGE = {
    "empty": lambda content: b"",
    "cut off": lambda content: content[:-20],
    "data pages": lambda content: content[:8] + bytes(30) + content[38:],
}


def test_partitions_come_back_with_their_notes_even_when_empty(tmp_path):
    store = Store(tmp_path)
    store.write(TABLE, "fi:1", Partition([Row(name="a")], {"n": 1}))
    assert store.notes(TABLE, "fi:1") == {"n": 1}
    store.write(TABLE, "fi:1", Partition([], {"n": 2}))
    assert (store.keys(TABLE), store.notes(TABLE, "fi:1")) == (["fi:1"], {"n": 2})
    assert (store.read(TABLE, "fi:1"), store.read(TABLE, "other")) == (Partition([], {"n": 2}), None)


def test_a_failed_write_leaves_the_old_file(tmp_path, monkeypatch):
    store = Store(tmp_path)
    store.write(TABLE, "k", Partition([Row(name="old")]))

    def fill_the_disk(*_arguments):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(Path, "replace", fill_the_disk)
    with pytest.raises(KnowbaseError, match="No space left"):
        store.write(TABLE, "k", Partition([Row(name="new")]))
    assert store.rows(TABLE, "k") == [Row(name="old")]
    assert len(list((tmp_path / "things").iterdir())) == 1


def test_older_files_open_after_a_field_is_added(tmp_path):
    Store(tmp_path).write(TABLE, "k", Partition([Row(name="a")]))
    assert Store(tmp_path).rows(Table("things", WiderRow), "k") == [WiderRow(name="a", size=1)]


def test_a_newer_store_is_refused_untouched(folder):
    def contents():
        return {path: path.read_bytes() for path in folder.home.rglob("*") if path.is_file()}

    folder.write("a.md", deals([0]))
    folder.run()
    (folder.home / ".knowbase/tables/FORMAT").write_text("99\n")
    before = contents()
    for command in (["run"], ["relations"], ["audit", "export", "a.csv"], ["ui"]):
        result = folder.knowbase(*command)
        assert (result.exit_code, "format version 99" in result.stderr) == (1, True)
    assert contents() == before


@pytest.mark.parametrize("damage", DAMAGE.values(), ids=DAMAGE)
def test_a_damaged_file_reads_as_never_written(tmp_path, damage, caplog):
    store = Store(tmp_path)
    store.write(TABLE, "k", Partition([Row(name="a")], {"n": 1}))
    path = store.path(TABLE, "k")
    assert store.rows(TABLE, "k") == [Row(name="a")]
    path.write_bytes(damage(path.read_bytes()))
    assert (store.notes(TABLE, "k"), store.read(TABLE, "k")) == ({}, None)
    assert caplog.text.count("is damaged") == 1


def test_no_changed_byte_gives_other_rows_or_notes(tmp_path):
    store, written = Store(tmp_path), Partition([Row(name="a"), Row(name="b")], {"n": 1})
    store.write(TABLE, "k", written)
    content = store.path(TABLE, "k").read_bytes()
    for place, byte in enumerate(content):
        store.path(TABLE, str(place)).write_bytes(content[:place] + bytes([byte ^ 2]) + content[place + 1 :])
        found = store.read(TABLE, str(place)), store.notes(TABLE, str(place))
        assert found in [(written, written.notes), (None, {})]


@pytest.mark.parametrize("damage", DAMAGE.values(), ids=DAMAGE)
def test_an_irreplaceable_file_is_restored_whole_and_never_from_an_older_copy(tmp_path, damage, caplog):
    store, rows = Store(tmp_path), [Row(name="yes"), Row(name="no")]
    store.write(ANSWERS, "k", Partition(rows[:1]))
    store.write(ANSWERS, "k", Partition(rows))
    path = store.path(ANSWERS, "k")
    content = path.read_bytes()
    path.write_bytes(damage(content))
    assert (store.rows(ANSWERS, "k"), path.read_bytes()) == (rows, content)
    assert "restored from its copy" in caplog.text

    for each in (path, spare_of(path, COPY)):
        each.write_bytes(damage(content))
    with pytest.raises(KnowbaseError, match=r"_previous/k\.parquet, which lacks") as refusal:
        store.rows(ANSWERS, "k")
    assert "delet" not in str(refusal.value).replace(str(path), "")
    spare_of(path, PREVIOUS).replace(path)
    assert store.rows(ANSWERS, "k") == rows[:1]


def test_an_irreplaceable_file_and_its_folder_are_synced(tmp_path, monkeypatch):
    store, synced = Store(tmp_path), set()
    monkeypatch.setattr(os, "fsync", lambda descriptor: synced.add(os.fstat(descriptor).st_ino))
    store.write(ANSWERS, "k", Partition([Row(name="a")]))
    path = store.path(ANSWERS, "k")
    assert {each.stat().st_ino for each in (path, spare_of(path, COPY), path.parent)} <= synced


def test_on_macos_the_drive_is_told_to_empty_its_cache(tmp_path, monkeypatch):
    calls = []
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setattr(fcntl, "F_FULLFSYNC", 51, raising=False)
    monkeypatch.setattr(
        fcntl, "fcntl", lambda descriptor, call: calls.append((os.fstat(descriptor).st_ino, call))
    )
    write_bytes(tmp_path / "answers", b"no", synced=True)
    assert {((tmp_path / "answers").stat().st_ino, 51), (tmp_path.stat().st_ino, 51)} <= set(calls)


def test_quick_writes_of_one_size_have_versions_of_their_own_without_the_inode(tmp_path):
    path, versions = tmp_path / "table", set()
    for _ in range(200):
        write_bytes(path, b"same")
        versions.add(file_version(path))
    assert len(versions) == 200
    assert path.stat().st_ino not in file_version(path)


def test_an_empty_format_file_is_not_called_newer(tmp_path):
    (tmp_path / "FORMAT").touch()
    with pytest.raises(KnowbaseError, match="FORMAT: is empty or damaged; write 1 in it"):
        Store(tmp_path).format_version()


def test_a_run_rebuilds_damaged_tables_and_caches_and_no_others(folder):
    for number, name in enumerate("abc"):
        folder.write(f"{name}.md", deals([2 * number]))
    folder.run()
    before, store = folder.statements(), folder.project.store
    first, second, _ = store.keys(CHAIN[0])
    caches = list(folder.project.cache_folder.glob("reference/*"))
    for path in [*caches, *(store.path(table, first) for table in CHAIN[:-1])]:
        path.write_bytes(b"")
    path = store.path(CHAIN[-1], second)
    path.write_bytes(DAMAGE["data pages"](path.read_bytes()))
    assert {key for _, key in folder.redone_by_run()} == {first, second}
    assert (folder.statements(), len(before), len(caches)) == (before, 3, 1)
