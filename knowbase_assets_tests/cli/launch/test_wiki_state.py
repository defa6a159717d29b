"""`knowbase run` repeats a dump wiki only when something has changed."""

import shutil

from knowbase_assets.cli.launch.instance import open_instance
from knowbase_assets.wikis.tables import ADDITIONS
from knowbase_assets_tests.wikis.histories import SAMPLE_HISTORY, wiki_project


def test_a_dump_wiki_makes_runs_only_after_a_change(knowbase, tmp_path):
    (tmp_path / "documents").mkdir()
    dump = shutil.copy(SAMPLE_HISTORY, tmp_path / "history.xml")
    project = wiki_project(tmp_path, dumps=["history.xml"])

    def runs_made():
        with open_instance(project) as instance:
            before = instance.get_runs_count()
            result = knowbase("run")
            assert result.exit_code == 0, result.output
            return instance.get_runs_count() - before

    project.state_folder.mkdir()
    assert runs_made()
    assert not runs_made()
    project.store.path(ADDITIONS, "test").write_bytes(b"")
    assert runs_made() and project.store.rows(ADDITIONS, "test")
    dump.touch()
    assert runs_made()
    assert not runs_made()
