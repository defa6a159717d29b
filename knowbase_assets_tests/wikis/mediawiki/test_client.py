import os
from contextlib import closing

import pytest

from knowbase_assets.wikis.mediawiki import client as client_module
from knowbase_assets.wikis.mediawiki import session, transport
from knowbase_assets.wikis.mediawiki.client import Client, NoFlaggedRevsError
from knowbase_assets.wikis.mediawiki.endpoint import Endpoint
from knowbase_assets.wikis.mediawiki.texts import UNREADABLE_IN_A_ROW
from knowbase_assets.wikis.mediawiki.transport import ATTEMPTS, FAILURES_BEFORE_GIVING_UP, RequestError
from knowbase_assets_tests.servers.mediawiki_stand_in import Reply, standing_in

PASSING_FAULTS = {
    "429": Reply(429, "Too many requests"),
    "503": Reply(503, "<html>Down</html>"),
    "maxlag": Reply(body='{"error": {"code": "maxlag", "info": "Waiting"}}'),
    "cut": Reply(body='{"query"', cut=True),
    "html": Reply(body="<html>Sign in to the guest network</html>"),
}


@pytest.fixture
def connect(tmp_path):
    return lambda url: closing(
        Client(Endpoint(url, "op@example.org"), cache_folder=tmp_path, requests_per_minute=120)
    )


@pytest.fixture
def client(connect, stand_in):
    with connect(stand_in.url) as connected:
        yield connected


def test_the_site_has_its_own_namespace_names(client):
    site = client.site()
    assert (site.name, site.language, site.category_namespaces) == ("Testiwiki", "fi", ["Luokka"])
    assert {"Tiedosto", "Kuva"} <= set(site.file_namespaces)


def test_requests_are_paced_and_say_who_asks(client, stand_in, waits):
    client.site()
    stand_in.fail(Reply(body="{}"))
    client.has_flagged_revs()
    client.has_flagged_revs()
    address, headers = stand_in.requests[0]
    assert "maxlag=5" in address
    assert "(op@example.org)" in headers["User-Agent"]
    assert "Authorization" not in headers
    assert 0 < waits[-1] <= 0.5


def test_a_wiki_without_flagged_revs_is_not_an_empty_backlog(connect, mediawiki, waits):
    with connect(mediawiki.url) as client, pytest.raises(NoFlaggedRevsError, match="recent_changes"):
        client.backlog()


def test_lists_are_continued_to_their_end(client, stand_in, mediawiki, monkeypatch):
    monkeypatch.setattr(client_module, "HISTORY_BATCH", 2)
    for title in ("Jatko A", "Jatko B", "Jatko C"):
        stand_in.reviewed[title] = mediawiki.edit(title, "yksi")
        revids = [stand_in.reviewed[title], mediawiki.edit(title, "kaksi"), mediawiki.edit(title, "kolme")]
    backlog = client.backlog()
    assert [pending.page.title for pending in backlog] == list(stand_in.reviewed)
    assert [revision.revid for revision in client.history(backlog[-1].page)] == revids[::-1]


def test_texts_come_in_batches_and_only_once(client, stand_in, mediawiki, monkeypatch):
    monkeypatch.setattr(session, "BATCH", 2)
    texts = {mediawiki.edit("Erät", text): text for text in ("ä", "ö 你好", "å")}
    for _ in range(2):
        assert client.texts(client.revisions([*texts, 10**8])).found == texts
    assert len(stand_in.asked("content")) == 2


def test_a_cached_text_that_is_hidden_later_is_forgotten(client, mediawiki, tmp_path):
    secret, _ = mediawiki.edit("Piilo", "salaisuus"), mediawiki.edit("Piilo", "julkinen")
    assert client.texts(client.revisions([secret])).found == {secret: "salaisuus"}
    mediawiki.hide_text(secret)
    assert client.texts(client.revisions([secret])).found == {}
    assert not list(tmp_path.rglob("*.gz"))


def test_a_text_that_leaves_the_cache_during_a_run_is_fetched_again(client, mediawiki, tmp_path):
    [revision] = client.revisions([mediawiki.edit("Tyhjennys", "teksti")])
    texts = client.texts([revision])
    next(tmp_path.rglob("*.gz")).unlink()
    assert texts.of(revision) == "teksti"


def test_a_damaged_entry_is_fetched_again_and_an_unused_one_dropped(client, mediawiki, tmp_path):
    revid = mediawiki.edit("Välimuisti", "teksti")
    client.texts(client.revisions([revid]))
    [entry] = tmp_path.rglob("*.gz")
    entry.write_bytes(entry.read_bytes()[:15])
    assert client.texts(client.revisions([revid])).found == {revid: "teksti"}
    os.utime(entry, (0, 0))
    client.close()
    assert not entry.exists()


def test_the_wikis_diff_counts_bytes_and_knows_a_move(client, mediawiki):
    moved = "Tämä pitkä kappale siirtyy sivun alusta sen loppuun aivan sellaisenaan."
    middle = "Keskellä on toinen kappale.\n\nJa vielä kolmaskin kappale."
    old = f"{moved}\n\n{middle}\n\nÄänekäs yö päättyi järvellä aamuun."
    new = f"{middle}\n\nÄänekäs yö päättyi järvellä häikäisevään aamuun.\n\n{moved}\n\nUusi rivi"
    pieces = client.added_text(*((mediawiki.edit("Siirto", text), text) for text in (old, new)))
    assert " ".join(pieces).split() == ["häikäisevään", "Uusi", "rivi"]


@pytest.mark.parametrize("fault", PASSING_FAULTS)
def test_a_passing_fault_is_retried(client, stand_in, fault):
    stand_in.fail(PASSING_FAULTS[fault], times=ATTEMPTS - 1)
    assert client.site().language == "fi"


@pytest.mark.parametrize("fault", PASSING_FAULTS)
def test_retries_end(client, stand_in, fault):
    stand_in.fail(PASSING_FAULTS[fault])
    with pytest.raises(RequestError, match=f"in {ATTEMPTS} attempts"):
        client.site()
    assert len(stand_in.requests) == ATTEMPTS


def test_a_slow_answer_times_out(client, stand_in, monkeypatch):
    monkeypatch.setattr(transport, "TIMEOUT_SECONDS", 0.05)
    stand_in.fail(Reply(delay=0.5))
    with pytest.raises(RequestError, match="no answer"):
        client.site()


def test_the_real_wikis_lag_is_waited_for(connect, mediawiki, waits, monkeypatch):
    monkeypatch.setitem(session.EVERY_QUERY, "maxlag", -2)
    with connect(mediawiki.url) as client, pytest.raises(RequestError, match="maxlag"):
        client.site()
    assert max(waits) > 4


def test_retry_after_is_obeyed(client, stand_in, waits):
    stand_in.fail(Reply(429, headers={"Retry-After": "90"}), times=1)
    client.site()
    assert 80 < max(waits) <= 90


def test_a_wait_of_hours_ends_all_asking(client, stand_in):
    stand_in.fail(Reply(429, headers={"Retry-After": "7200"}))
    for cause in ("wait 7200 seconds", "not asked"):
        with pytest.raises(RequestError, match=cause):
            client.site()
    assert len(stand_in.requests) == 1


def test_a_wiki_that_stays_down_is_left_alone(client, stand_in):
    stand_in.fail(Reply(503))
    for _ in range(FAILURES_BEFORE_GIVING_UP + 3):
        with pytest.raises(RequestError, match="503"):
            client.site()
    assert len(stand_in.requests) == FAILURES_BEFORE_GIVING_UP * ATTEMPTS


def test_a_redirect_takes_the_token_nowhere(connect, stand_in, mediawiki, monkeypatch):
    monkeypatch.setenv(f"KNOWBASE_TOKEN_127_0_0_1_{stand_in.server_port}", "abc")
    with standing_in(mediawiki) as other, connect(stand_in.url) as client:
        stand_in.fail(Reply(302, headers={"Location": other.url}))
        with pytest.raises(RequestError, match="redirects to"):
            client.site()
    assert stand_in.requests[0][1]["Authorization"] == "Bearer abc"
    assert other.requests == []


@pytest.mark.parametrize("token", ["abc", ""])
def test_a_login_in_netrc_is_sent_nowhere(connect, stand_in, mediawiki, monkeypatch, tmp_path, token):
    (tmp_path / "netrc").write_text("default login me password mine\n")
    monkeypatch.setenv("NETRC", str(tmp_path / "netrc"))
    monkeypatch.setenv(f"KNOWBASE_TOKEN_127_0_0_1_{stand_in.server_port}", token)
    with standing_in(mediawiki) as other, connect(stand_in.url) as client:
        stand_in.fail(Reply(302, headers={"Location": other.url}))
        with pytest.raises(RequestError, match="redirects to"):
            client.site()
    [(_, headers)] = stand_in.requests + other.requests
    assert headers.get("Authorization") == (f"Bearer {token}" if token else None)


def test_the_environment_names_the_proxy_and_the_certificates(connect, stand_in, mediawiki, monkeypatch):
    monkeypatch.setenv("http_proxy", f"http://127.0.0.1:{stand_in.server_port}")
    for name in ("no_proxy", "NO_PROXY"):
        monkeypatch.delenv(name, raising=False)
    stand_in.fail(Reply(body="{}"))
    with connect(mediawiki.url) as client:
        client.has_flagged_revs()
    assert len(stand_in.asked(mediawiki.url)) == 1

    monkeypatch.setenv("REQUESTS_CA_BUNDLE", "missing.pem")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    secure = stand_in.url.replace("http:", "https:")
    with connect(secure) as client, pytest.raises(RequestError, match=r"missing\.pem"):
        client.site()


def test_a_page_that_cannot_be_read_fails_no_other(client, stand_in, mediawiki):
    texts = {mediawiki.edit(f"Erä {n % 4}", f"teksti {n}"): f"teksti {n}" for n in range(5)}
    revisions = list(client.revisions(texts))
    del texts[broken := list(texts)[1]]
    stand_in.fail(Reply(500), where=f"{broken}%7C")
    stand_in.fail(Reply(500), where=f"{broken}&rvprop=ids%7Ccontent")
    fetched = client.texts(revisions)
    assert (fetched.found, list(fetched.failures)) == (texts, [broken])


def test_a_wiki_that_gives_no_text_is_not_asked_for_each_page(client, stand_in, mediawiki):
    revisions = list(client.revisions([mediawiki.edit(f"Kielto {n}", "teksti") for n in range(6)]))
    stand_in.fail(Reply(403), where="content")
    assert len(client.texts(revisions).failures) == 6
    assert len(stand_in.asked("content")) == 1 + UNREADABLE_IN_A_ROW


def test_a_text_over_the_limit_is_not_asked_for(client, mediawiki, monkeypatch):
    monkeypatch.setattr(client_module, "MOST_REVISION_BYTES", 10)
    small, large = (mediawiki.edit("Suuri", text) for text in ("pieni", "paljon suurempi"))
    revisions = {revision.revid: revision for revision in client.revisions([small, large])}
    assert client.texts(revisions.values()).found == {small: "pieni"}
    assert "over the limit" in revisions[large].why_unread
