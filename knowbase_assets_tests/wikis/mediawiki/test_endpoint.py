"""No request is sent here: addresses and headers are only built."""

import pytest

from knowbase_assets.project.errors import KnowbaseError
from knowbase_assets.project.wiki_settings import api_url
from knowbase_assets.wikis.mediawiki.endpoint import Endpoint

CONTACT = "op@example.org"


def test_a_code_is_a_wikipedia():
    endpoint = Endpoint.of("fi", url=None, contact=CONTACT)
    assert endpoint.url == "https://fi.wikipedia.org/w/api.php"
    assert endpoint.rest_url == "https://fi.wikipedia.org/w/rest.php"


@pytest.mark.parametrize("tail", ["", "/", "/api.php", "/api.php?action=help", "/index.php/Main_Page"])
def test_any_script_or_their_folder_names_the_api(tail):
    assert api_url(f"https://wiki.example/w{tail}") == "https://wiki.example/w/api.php"


@pytest.mark.parametrize(
    "url", ["wiki.example", "file:///api.php", "https://a:b@wiki.example", "http://a:port"]
)
def test_other_addresses_are_refused(url):
    with pytest.raises(ValueError):
        api_url(url)


@pytest.mark.parametrize("contact", [None, " "])
def test_the_contact_is_never_defaulted(contact):
    with pytest.raises(KnowbaseError, match="KNOWBASE_CONTACT"):
        Endpoint.of("fi", url=None, contact=contact)


def test_a_contact_stays_within_its_header():
    agent = Endpoint.of("fi", url=None, contact="Käyttäjä:Op\r\nX: y").headers()["User-Agent"]
    assert "(K%C3%A4ytt%C3%A4j%C3%A4:Op%0D%0AX: y) requests/" in agent


@pytest.mark.parametrize(
    ("wiki", "url", "sent"),
    [
        ("fi", None, True),
        ("sv", None, False),
        ("fi", "https://wiki.example/api.php", False),
        ("fi", "https://fi-wikipedia.org/api.php", False),
    ],
)
def test_a_token_goes_to_its_own_host_alone(monkeypatch, wiki, url, sent):
    monkeypatch.setenv("KNOWBASE_TOKEN_FI_WIKIPEDIA_ORG", "abc")
    headers = Endpoint.of(wiki, url=url, contact=CONTACT).headers()
    assert headers.get("Authorization") == ("Bearer abc" if sent else None)


def test_a_token_is_not_sent_in_the_clear(monkeypatch):
    monkeypatch.setenv("KNOWBASE_TOKEN_WIKI_EXAMPLE", "abc")
    with pytest.raises(KnowbaseError, match="only sent over https"):
        Endpoint("http://wiki.example/api.php", CONTACT).headers()
