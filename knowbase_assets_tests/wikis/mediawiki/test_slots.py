"""Revisions with a second slot, as the real wiki serves and exports them."""

import pytest
import requests

from knowbase_assets.wikis.backlog.edits import read_edits
from knowbase_assets.wikis.backlog.pages import read_pages
from knowbase_assets.wikis.backlog.verdicts import judge_all
from knowbase_assets.wikis.mediawiki.dump import Dump
from knowbase_assets.wikis.wiki import Wiki
from knowbase_assets_tests.wikis.histories import export, revisions, wiki_project

TITLE = "Kuvattu järvi"
MAIN = "Järvi on syvä ja kirkas."
CAPTION = "Näkymä rannalta.\nKuvassa uiva hirvi syö lumpeita."


@pytest.fixture(scope="module")
def revids(mediawiki):
    """One change to the caption stands and one is undone; the main text ends as it began."""
    mediawiki.edit(TITLE, MAIN)
    return [
        mediawiki.edit_caption(TITLE, "Näkymä rannalta."),
        mediawiki.edit_caption(TITLE, CAPTION),
        mediawiki.edit_caption(TITLE, f"{CAPTION}\nOstakaa halpoja kelloja verkosta."),
        mediawiki.edit_caption(TITLE, CAPTION),
    ]


@pytest.fixture(params=["live", "dump"])
def wiki(request, tmp_path, stand_in, mediawiki, revids):
    stand_in.reviewed[TITLE] = revids[0]
    exported = {"title": "Toiminnot:Vie_sivuja", "pages": TITLE, "history": 1}
    (tmp_path / "d.xml").write_bytes(
        requests.post(f"{mediawiki.server}/index.php", exported, timeout=60).content
    )
    source = {"url": stand_in.url} if request.param == "live" else {"dumps": ["d.xml"]}
    more = f'documents = {{ titles = ["{TITLE}"] }}'
    return Wiki.of(wiki_project(tmp_path, more=more, history_size=0, **source), "test")


@pytest.mark.parametrize("method", ["trace", "similarity", "wordlevel"])
def test_an_edit_stands_while_its_change_to_any_slot_does(wiki, revids, method):
    verdicts = {each.revid: each for each in judge_all(wiki, read_edits(wiki), method).rows}
    assert [(verdicts[revid].superseded, verdicts[revid].error) for revid in revids[1:3]] == [
        (False, None),
        (True, None),
    ]


def test_a_document_is_the_main_slot(wiki):
    assert [page.wikitext for page in read_pages(wiki).rows] == [MAIN]


def test_a_hidden_slot_hides_the_revision(tmp_path):
    slot = b'</text><content><role>caption</role><text deleted="deleted" /></content>'
    (tmp_path / "d.xml").write_bytes(export(revisions("a")).replace(b"</text>", slot))
    assert [each.text for each in Dump([tmp_path / "d.xml"]).revisions()] == [None]
