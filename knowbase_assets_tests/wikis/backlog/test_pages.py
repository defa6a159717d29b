import pytest

from knowbase_assets.project.errors import KnowbaseError
from knowbase_assets.wikis.backlog.pages import read_pages
from knowbase_assets.wikis.wiki import Wiki
from knowbase_assets_tests.servers.mediawiki_stand_in import Reply
from knowbase_assets_tests.wikis.histories import export, revisions, wiki_project

CATEGORY = "\n[[Luokka:Järvet]]"


def pages_of(home, selection, **settings):
    return read_pages(Wiki.of(wiki_project(home, more=f"documents = {{ {selection} }}", **settings), "test"))


@pytest.fixture(scope="module")
def reviewed_lake(mediawiki):
    reviewed = mediawiki.edit("Iso järvi", f"tarkistettu{CATEGORY}")
    mediawiki.edit("Iso järvi", f"odottaa{CATEGORY}")
    mediawiki.edit("Pieni järvi", f"uusi{CATEGORY}")
    return reviewed


@pytest.mark.parametrize(
    ("selection", "left_out"),
    [
        ('titles = ["iso_järvi", "Pieni järvi", "Ei ole"]', {"missing": 1, "never_reviewed": 1}),
        ('category = "Järvet"', {"never_reviewed": 1}),
        ('category = "Luokka:Järvet"', {"never_reviewed": 1}),
        ("from_source = true", {}),
    ],
)
def test_only_reviewed_text_is_read(tmp_path, stand_in, reviewed_lake, selection, left_out):
    stand_in.reviewed["Iso järvi"] = reviewed_lake
    pages = pages_of(tmp_path, selection, url=stand_in.url)
    [page] = pages.rows
    assert (page.revid, page.wikitext, page.reviewed) == (reviewed_lake, f"tarkistettu{CATEGORY}", True)
    assert (page.language, page.category_namespaces) == ("fi", ["Luokka"])
    assert pages.notes["left_out"] == left_out


def test_without_flagged_revs_the_latest_text_is_read(tmp_path, mediawiki, reviewed_lake, waits):
    pages = pages_of(tmp_path, 'category = "Järvet"', url=mediawiki.url).rows
    assert [(page.wikitext.split()[0], page.reviewed) for page in pages] == [
        ("odottaa", False),
        ("uusi", False),
    ]


@pytest.mark.parametrize("where", ["oldreviewedpages", "flagged", "content"])
def test_a_failed_request_gives_no_shorter_list(tmp_path, stand_in, reviewed_lake, where):
    stand_in.reviewed["Iso järvi"] = reviewed_lake
    stand_in.fail(Reply(503), where=where)
    with pytest.raises(KnowbaseError, match="503"):
        pages_of(tmp_path, 'category = "Järvet"', url=stand_in.url)


def test_a_dump_gives_each_pages_last_revision(tmp_path):
    history = revisions("a", "b") + revisions("c", None, pageid=2, first=3)
    (tmp_path / "d.xml").write_bytes(export(history + revisions("#OHJAUS [[Page 1]]", pageid=3, first=5)))
    pages = pages_of(tmp_path, "from_source = true", dumps=["d.xml"], language="sv")
    assert [(page.revid, page.wikitext, page.language) for page in pages.rows] == [(2, "b", "sv")]
    assert pages.notes["left_out"] == {"hidden": 1, "redirect": 1}


def test_too_many_pages_are_refused(tmp_path):
    with pytest.raises(KnowbaseError, match="more than 2 pages"):
        pages_of(tmp_path, "from_source = true, max_pages = 2")
