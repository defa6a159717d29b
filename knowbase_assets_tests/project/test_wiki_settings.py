import pytest

from knowbase_assets.project.errors import KnowbaseError
from knowbase_assets_tests.wikis.histories import wiki_project


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"threshold": 20}, "threshold: must be from 0 to 1"),
        ({"timezone": "Helsinki"}, "timezone: no time zone"),
        ({"url": "wiki.example"}, "url: give the address"),
        ({"source": "pending"}, "dumps are given"),
        ({"source": "dump", "dumps": []}, "no dumps"),
        ({"more": "documents = {}"}, "documents: give titles"),
        ({"more": 'documents = {category = "Rivers"}'}, "a dump does not list"),
    ],
)
def test_a_bad_setting_is_named(tmp_path, settings, cause):
    with pytest.raises(KnowbaseError, match=f"knowbase.toml: wikis.test.*{cause}"):
        wiki_project(tmp_path, **settings)


def test_dumps_choose_the_source_and_letter_case_does_not_matter(tmp_path):
    wiki = wiki_project(tmp_path, method="Trace", timezone="europe/helsinki").settings.wikis["test"]
    assert (wiki.source, wiki.method, wiki.timezone) == ("dump", "trace", "Europe/Helsinki")
