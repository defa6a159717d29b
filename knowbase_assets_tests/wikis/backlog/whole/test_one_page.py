"""`knowbase backlog --page` on a real wiki, and what a row tells a reviewer."""

import json

import pytest

from knowbase_assets_tests.servers.mediawiki_stand_in import Reply
from knowbase_assets_tests.wikis.backlog.whole.test_whole_backlog import JUNK, PAGE, page_with
from knowbase_assets_tests.wikis.histories import wiki_project

SHALLOW = PAGE.replace("syvä", "matala")


@pytest.fixture
def ask(tmp_path, stand_in, knowbase):
    """The page's row or None, in a project that has never run."""
    wiki_project(tmp_path, url=stand_in.url)

    def ask(page, *options):
        stand_in.reviewed[page.title] = page.reviewed
        result = knowbase("backlog", "--page", page.title, "--format", "jsonl", *options)
        assert result.exit_code == 0, result.stderr
        return json.loads(result.stdout or "null")

    return ask


def pieces(row):
    return [(each["kind"], each["old_text"], each["text"].strip()) for each in row["pieces"]]


def test_a_page_is_read_as_it_is_now(ask, mediawiki, stand_in):
    page = page_with(mediawiki)
    assert ask(page) is None
    mediawiki.edit(page.title, JUNK, visitor=True)
    assert ask(page)["clear"] is False
    latest = mediawiki.edit(page.title, PAGE)
    row = ask(page)
    assert (row["clear"], row["latest_revid"], row["risk"], row["editors"]) == (True, latest, 0, [])
    assert not stand_in.asked("oldreviewedpages")


@pytest.mark.parametrize(
    ("texts", "expected"),
    [
        ([SHALLOW], [("replacement", "syvä", "matala")]),
        ([SHALLOW, PAGE, SHALLOW, PAGE, SHALLOW], [("replacement", "syvä", "matala")]),
        ([f"{PAGE} Höh", PAGE, f"{PAGE} Höh"], [("addition", None, "Höh")]),
        ([PAGE.replace("syvä ", ""), SHALLOW], [("deletion", None, "syvä"), ("addition", None, "matala")]),
    ],
    ids=["a replacement", "a war over it", "a war over an addition", "one deletes and another writes"],
)
def test_words_are_shown_once(ask, mediawiki, texts, expected):
    assert pieces(ask(page_with(mediawiki, *texts))) == expected


def test_a_moved_page_gives_the_title_that_was_reviewed(ask, mediawiki):
    page = page_with(mediawiki, SHALLOW)
    first = page.title
    for title in (f"{first} haisee", f"{first} löyhkää"):
        mediawiki.move(page.title, title)
        page.title = title
    row = ask(page)
    assert row["former_title"] == first and f'moves the page: from "{first}"' in row["risk_reasons"]
    assert ask(page, "--kind", "wording") is None


def test_a_row_says_who_made_what_is_left(ask, mediawiki):
    page = page_with(mediawiki, JUNK, PAGE)
    revid = mediawiki.edit_as_bot("Luokittelija", page.title, f"{PAGE}\n[[Luokka:Lammet]]", summary="luokka")
    row = ask(page, "--by", "bot", "--kind", "category", "--kind", "link")
    bot = {"user": "Luokittelija", "anonymous": False, "bot": True, "blocked": False}
    assert [editor | bot for editor in row["editors"]] == row["editors"] and "bot" in row["editors"][0][
        "groups"
    ]
    assert (row["kinds"], row["pieces"][0]["summary"], row["clear"]) == (["category"], "luokka", False)
    assert ask(page, "--by", "anonymous") is None and ask(page, "--kind", "link") is None
    mediawiki.hide_summary(revid)
    with mediawiki.blocking("Luokittelija"):
        row = ask(page, "--by", "blocked")
    assert (row["risk_reasons"], row["pieces"][0]["summary"]) == (["by a blocked editor: Luokittelija"], None)


def test_a_visitors_block_is_seen_and_never_guessed(ask, mediawiki, stand_in):
    page = page_with(mediawiki, JUNK)
    with mediawiki.blocking("127.0.0.1"):
        assert [(each["anonymous"], each["blocked"]) for each in ask(page)["editors"]] == [(True, True)]
    stand_in.fail(Reply(403), where="ususers")
    assert ask(page)["editors"][0]["blocked"] is None


@pytest.mark.parametrize(
    ("options", "said"),
    [
        (["--page", "Ei ole"], "no page is called 'Ei ole'"),
        (["--page", ""], "no page is called ''"),
        (["--page", "Etusivu|Muu"], "no page is called"),
        (["--page", "Etusivu"], "has no reviewed revision"),
        (["--kind", "typo"], "'typo' is not one of reference"),
    ],
)
def test_what_cannot_be_listed_is_refused_in_a_line(ask, knowbase, options, said):
    result = knowbase("backlog", *options)
    assert result.exit_code and not result.stdout and said in result.stderr and result.stderr.count("\n") == 1


def test_a_dump_has_no_live_page(tmp_path, knowbase):
    wiki_project(tmp_path)
    assert "nothing is pending here" in knowbase("backlog", "--page", "Tidewatch").stderr
