import pyarrow.parquet as pq
import pytest
from pydantic import BaseModel

from knowbase_assets.project.errors import KnowbaseError
from knowbase_assets.project.store import Partition, Store, Table
from knowbase_assets_tests.project_folder import deals


class Row(BaseModel):
    name: str


class WiderRow(Row):
    size: int = 1


TABLE = Table("things", Row)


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

    def fill_the_disk(_table, path, **_options):
        path.write_bytes(b"PAR1")
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(pq, "write_table", fill_the_disk)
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
