import pytest

from knowbase_assets.project.errors import KnowbaseError
from knowbase_assets.project.folder import Project
from knowbase_assets.wikis.backlog.edits import read_edits
from knowbase_assets.wikis.wiki import Wiki
from knowbase_assets_tests.wikis.histories import wiki_project


def test_an_unknown_method_is_named_with_its_setting(tmp_path):
    with pytest.raises(
        KnowbaseError, match=r"knowbase.toml: wikis.test.method: .*'magic'; known: similarity"
    ):
        Wiki.of(wiki_project(tmp_path, method="magic"), "test")


def test_a_contact_that_is_not_recognised_stops_only_what_asks_a_live_wiki(tmp_path):
    wiki_project(tmp_path, more='[wikis.live]\nurl = "https://wiki.example/api.php"')
    settings = tmp_path / "knowbase.toml"
    settings.write_text(settings.read_text("utf-8").replace("op@example.org", "The operator"), "utf-8")
    project = Project.open(tmp_path)
    assert read_edits(Wiki.of(project, "test")).rows
    with pytest.raises(KnowbaseError, match="does not recognise 'The operator'"):
        Wiki.of(project, "live").connect()
