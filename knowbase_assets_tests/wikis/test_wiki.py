import pytest

from knowbase_assets.project.errors import KnowbaseError
from knowbase_assets.wikis.wiki import Wiki
from knowbase_assets_tests.wikis.histories import wiki_project


def test_an_unknown_method_is_named_with_its_setting(tmp_path):
    with pytest.raises(
        KnowbaseError, match=r"knowbase.toml: wikis.test.method: .*'magic'; known: similarity"
    ):
        Wiki.of(wiki_project(tmp_path, method="magic"), "test")
