"""A private wiki: the real MediaWiki with reading closed."""

import logging

import pytest

from knowbase_assets.doctor.wikis import check_wikis
from knowbase_assets.wikis.mediawiki.transport import RequestError
from knowbase_assets.wikis.wiki import Wiki
from knowbase_assets_tests.servers.mediawiki_stand_in import Reply, standing_in
from knowbase_assets_tests.wikis.histories import wiki_project

TEXTS = ["Salainen järvi on syvä.", "Salainen järvi on hyvin syvä.", "Salainen järvi on syvä."]


@pytest.fixture(scope="module")
def account(mediawiki):
    return mediawiki.bot_password()


@pytest.fixture(scope="module")
def revids(mediawiki):
    return [mediawiki.edit("Salainen järvi", text) for text in TEXTS]


@pytest.fixture
def give(monkeypatch, stand_in):
    def set_variables(user, password):
        monkeypatch.setenv(f"KNOWBASE_USER_127_0_0_1_{stand_in.server_port}", user)
        monkeypatch.setenv(f"KNOWBASE_PASSWORD_127_0_0_1_{stand_in.server_port}", password)

    return set_variables


@pytest.fixture
def wiki(tmp_path, stand_in):
    return Wiki.of(wiki_project(tmp_path, url=stand_in.url, source="recent_changes"), "test")


def logins(stand_in):
    return len(stand_in.asked("type=login"))


def test_a_private_wiki_is_benchmarked_and_the_password_is_left_nowhere(
    revids, private_wiki, stand_in, account, give, knowbase, tmp_path, caplog
):
    give(*account)
    stand_in.reviewed["Salainen järvi"] = revids[0]
    caplog.set_level(logging.DEBUG)
    result = knowbase(
        "benchmark-superseded", "--wiki=own", f"--url={stand_in.url}", "--contact=op@example.org"
    )
    assert "Valid results: 2" in result.stdout
    assert "the wiki's REST compare" in result.stdout
    files = [(path, path.read_bytes()) for path in tmp_path.rglob("*") if path.is_file()]
    assert account[1] not in repr([result.output, caplog.text, stand_in.requests, files])


@pytest.mark.parametrize("is_private", [True, False])
def test_a_lapsed_session_logs_in_again(revids, wiki, stand_in, account, give, request, is_private):
    give(*account)
    if is_private:
        request.getfixturevalue("private_wiki")
    with wiki.connect() as client:
        client.site()
        stand_in.end_sessions()
        assert client.site().language == "fi"
        assert logins(stand_in) == 2
        stand_in.end_sessions()
        assert "hyvin" in "".join(client.added_text((revids[0], TEXTS[0]), (revids[1], TEXTS[1])))


def test_a_wrong_password_is_named_and_tried_once(private_wiki, wiki, stand_in, account, give):
    give(account[0], "a" * 32)
    with wiki.connect() as client:
        for _ in range(2):
            with pytest.raises(RequestError, match=r"refused \(Incorrect .*KNOWBASE_PASSWORD_127") as raised:
                client.site()
    assert "a" * 32 not in str(raised.value)
    assert logins(stand_in) == 1


def test_an_account_that_may_not_read_is_told_so(private_wiki, wiki, stand_in, account, give):
    give(*account)
    with private_wiki.configured("$wgRevokePermissions['sysop']['read'] = true;"):
        [finding] = check_wikis(wiki.project)
    assert "the login was accepted, but the account may not read" in finding.detail
    assert logins(stand_in) == 1


def test_the_doctor_names_the_variables_and_then_the_login(private_wiki, wiki, stand_in, account, give):
    [finding] = check_wikis(wiki.project)
    assert finding.state == "failed"
    assert "the wiki is private" in finding.detail
    assert f"KNOWBASE_PASSWORD_127_0_0_1_{stand_in.server_port}" in finding.detail
    give(*account)
    [finding] = check_wikis(wiki.project)
    assert (finding.state, finding.detail) == ("ok", "Testiwiki answers, and accepts the bot password")


def test_a_redirect_takes_the_password_nowhere(mediawiki, wiki, stand_in, account, give):
    give(*account)
    with standing_in(mediawiki) as other, wiki.connect() as client:
        stand_in.fail(Reply(body='{"query": {"tokens": {"logintoken": "t"}}}'), times=1)
        stand_in.fail(Reply(307, headers={"Location": other.url}))
        with pytest.raises(RequestError, match="redirects to"):
            client.site()
    assert (len(stand_in.requests), other.requests) == (2, [])
