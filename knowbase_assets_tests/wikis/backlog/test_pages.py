import pytest

from knowbase_assets.project.errors import KnowbaseError
from knowbase_assets.project.folder import Project
from knowbase_assets.wikis.backlog.cases import Case
from knowbase_assets.wikis.backlog.edits import read_edits
from knowbase_assets.wikis.backlog.pages import read_pages
from knowbase_assets.wikis.tables import WIKI_PAGES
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


@pytest.mark.parametrize("where", ["oldreviewedpages", "flagged", "flagconfig", "magicwords", "content"])
def test_a_failed_request_gives_no_shorter_list(tmp_path, stand_in, reviewed_lake, where):
    stand_in.reviewed["Iso järvi"] = reviewed_lake
    stand_in.fail(Reply(503), where=where)
    with pytest.raises(KnowbaseError, match="503"):
        pages_of(tmp_path, 'category = "Järvet"', url=stand_in.url)


def test_a_page_that_cannot_be_read_stays_as_stored_and_the_others_go_on(tmp_path, stand_in, mediawiki):
    def texts():
        pages = pages_of(tmp_path, 'titles = ["Salmi", "Lahti"]', url=stand_in.url)
        Project.open(tmp_path).store.write(WIKI_PAGES, "test", pages)
        return {page.title: page.wikitext for page in pages.rows}, pages.notes["left_out"]

    stand_in.reviewed.update({title: mediawiki.edit(title, "vanha") for title in ("Salmi", "Lahti")})
    assert texts() == ({"Salmi": "vanha", "Lahti": "vanha"}, {})
    stand_in.reviewed.update({title: mediawiki.edit(title, "uusi") for title in ("Salmi", "Lahti")})
    for request in ("%7C{}&rvprop=ids%7Ccontent", "={}&rvprop=ids%7Ccontent"):
        stand_in.fail(Reply(500), where=request.format(stand_in.reviewed["Lahti"]))
    assert texts() == ({"Salmi": "uusi", "Lahti": "vanha"}, {"unreadable": 1})


def test_a_dump_gives_each_pages_last_revision(tmp_path):
    history = revisions("a", "b") + revisions("c", None, pageid=2, first=3)
    (tmp_path / "d.xml").write_bytes(export(history + revisions("#OHJAUS [[Page 1]]", pageid=3, first=5)))
    pages = pages_of(tmp_path, "from_source = true", dumps=["d.xml"], language="sv")
    assert [(page.revid, page.wikitext, page.language) for page in pages.rows] == [(2, "b", "sv")]
    assert pages.notes["left_out"] == {"hidden": 1, "redirect": 1}


def read(pages):
    return {page.title: (page.wikitext, page.reviewed) for page in pages.rows}


@pytest.fixture(scope="module")
def other_namespaces(mediawiki):
    return {title: mediawiki.edit(title, "uusi") for title in ("Ohje:Uinti", "Ohje:Soutu", "Malline:Järvi")}


@pytest.mark.parametrize(
    ("reviewed", "setting", "expected"),
    [
        ([], "", ["Ohje:Uinti"]),
        (["Ohje:Soutu"], "", []),
        ([], ", reviewed_namespaces = [0, 12]", ["Malline:Järvi"]),
    ],
)
def test_a_namespace_that_is_not_reviewed_is_read_as_it_stands(
    tmp_path, stand_in, other_namespaces, reviewed, setting, expected
):
    stand_in.reviewed = {title: other_namespaces[title] for title in reviewed}
    pages = pages_of(tmp_path, f'titles = ["Ohje:Uinti", "Malline:Järvi"]{setting}', url=stand_in.url)
    assert read(pages) == dict.fromkeys(expected, ("uusi", False))
    assert pages.notes["left_out"] == {"never_reviewed": 2 - len(expected)}


def test_where_only_protected_pages_are_reviewed_the_others_are_read_as_they_stand(
    tmp_path, stand_in, reviewed_lake, other_namespaces
):
    stand_in.only_protected, stand_in.protected = True, {"Iso järvi", "Malline:Järvi"}
    stand_in.reviewed["Iso järvi"] = reviewed_lake
    pages = pages_of(tmp_path, 'category = "Järvet", titles = ["Malline:Järvi"]', url=stand_in.url)
    assert read(pages) == {
        "Iso järvi": (f"tarkistettu{CATEGORY}", True),
        "Pieni järvi": (f"uusi{CATEGORY}", False),
    }
    assert pages.notes["left_out"] == {"never_reviewed": 1}


@pytest.mark.parametrize(
    ("title", "edits", "stable"),
    [
        ("Oma kumous", [("b", True), ("a", True)], 2),
        ("Ylläpitäjän kumous", [("b", True), ("a", False), ("c", True)], 2),
        ("Ylläpitäjän lisäys", [("b", False)], 1),
        ("Ylläpitäjän korjaus", [("b", True), ("c", False)], 0),
    ],
)
def test_what_the_wiki_reviewed_automatically_is_read_and_not_pending(
    tmp_path, stand_in, mediawiki, title, edits, stable
):
    revids = [mediawiki.edit(title, text, visitor=visitor) for text, visitor in [("a", False), *edits]]
    stand_in.reviewed[title], stand_in.reviews_automatically = revids[0], True
    [page] = pages_of(tmp_path, f'titles = ["{title}"]', url=stand_in.url).rows
    assert (page.revid, page.reviewed) == (revids[stable], True)
    pending = read_edits(Wiki.of(wiki_project(tmp_path, url=stand_in.url, history_size=0), "test"))
    assert [row.revid for row in pending.rows] == revids[stable + 1 :]


REDIRECTS = ["#REDIRECT [[A]]", " #ohjaus: [[A|b]]\nteksti", "#UUDELLEENOHJAUS[[A]]"]
LISTS = ["#Install [[A]]", "#Redirection [[A]]", "#Ohjaus on [[A]]", "# REDIRECT [[A]]"]


def test_a_numbered_list_is_no_redirect_on_a_live_wiki(tmp_path, mediawiki, waits):
    titles = [f"Alku {number}" for number in range(len(REDIRECTS + LISTS))]
    for title, text in zip(titles, REDIRECTS + LISTS, strict=True):
        mediawiki.edit(title, text)
    assert [mediawiki.page(title).get("redirect", False) for title in titles] == [True] * 3 + [False] * 4
    assert [page.wikitext for page in pages_of(tmp_path, f"{titles = }", url=mediawiki.url).rows] == LISTS


def test_a_numbered_list_is_no_redirect_in_a_dump(tmp_path):
    texts = [*REDIRECTS, *LISTS, "#перенаправление [[A]]"]
    history = [revisions(text, pageid=number, first=number)[0] for number, text in enumerate(texts, start=1)]
    marked = export(history).replace(b"Page 8</title>", b'Page 8</title><redirect title="A" />')
    (tmp_path / "d.xml").write_bytes(marked)
    assert [page.wikitext for page in pages_of(tmp_path, "from_source = true", dumps=["d.xml"]).rows] == LISTS


@pytest.mark.parametrize(("variant", "language"), [("de-formal", "de"), ("en-gb", "en"), ("de-ch", "de")])
def test_a_live_wikis_variant_is_its_language(tmp_path, mediawiki, reviewed_lake, waits, variant, language):
    with mediawiki.configured(f"$wgLanguageCode = '{variant}';"):
        [page] = pages_of(tmp_path, 'titles = ["Iso järvi"]', url=mediawiki.url).rows
    assert page.language == language


@pytest.mark.parametrize(("settings", "language"), [({}, "de"), ({"language": "en-GB"}, "en")])
def test_a_variant_in_a_dump_or_the_settings_is_its_language(tmp_path, settings, language):
    (tmp_path / "d.xml").write_bytes(export(revisions(*"abc")).replace(b'"fi"', b'"de-x-formal"'))
    [page] = pages_of(tmp_path, "from_source = true", dumps=["d.xml"], **settings).rows
    edits = read_edits(Wiki.of(Project.open(tmp_path), "test"))
    assert page.language == edits.retrieval.site.language == language


def test_a_cases_variant_has_the_namespaces_of_its_language():
    case = Case(id=1, parent="", pending="", latest="", language="de-CH")
    assert case.edit.category_namespaces == ("Kategorie",)


def test_too_many_pages_are_refused(tmp_path):
    with pytest.raises(KnowbaseError, match="more than 2 pages"):
        pages_of(tmp_path, "from_source = true, max_pages = 2")
