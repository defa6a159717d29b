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


@pytest.mark.parametrize(
    ("contact", "sent"),
    [
        ("Operator <op@example.org>", "Operator <op@example.org>"),
        ("https://wiki.example/wiki/User:Op_(bot)", "https://wiki.example/wiki/User:Op_(bot)"),
        ("[[User:Op Bot]]", "[[User:Op Bot]]"),
        ("(wikipedia:de; User:Op)", "wikipedia:de; User:Op"),
        ("wikipedia:de; User:Op", "wikipedia:de; User:Op"),
        ("[[User:Yö]]\r\nX: y", "[[User:Y%C3%B6]]%0D%0AX: y"),
    ],
)
def test_a_recognised_contact_is_sent_within_its_header(contact, sent):
    assert f" ({sent}) requests/" in Endpoint.of("fi", url=None, contact=contact).headers()["User-Agent"]


@pytest.mark.parametrize(
    "contact",
    ["Op", "User:Op", "[[Käyttäjä:Op]]", "[[User:]]", "op@host", "@op", "example.org/op", "https://"],
)
def test_another_contact_is_refused_with_the_forms_that_count(contact):
    with pytest.raises(KnowbaseError, match=r"not recognise .*e-mail.*http.*\[\[User:Name\]\].*; User:Name"):
        Endpoint.of("fi", url=None, contact=contact)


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


@pytest.mark.parametrize(
    ("variable", "url", "given"),
    [
        ("WIKI_EXAMPLE", "https://wiki.example/w/api.php", True),
        ("WIKI_EXAMPLE", "https://wiki.example:8443/w/api.php", False),
        ("WIKI_EXAMPLE", "https://wiki.example/staff/api.php", False),
        ("WIKI_EXAMPLE___STAFF", "https://wiki.example/staff/api.php", True),
        ("WIKI_EXAMPLE___STAFF", "https://wiki.example.staff/api.php", False),
    ],
)
def test_a_password_goes_to_its_own_wiki_alone(monkeypatch, variable, url, given):
    monkeypatch.setenv(f"KNOWBASE_USER_{variable}", "Op@reader")
    monkeypatch.setenv(f"KNOWBASE_PASSWORD_{variable}", "hidden")
    password = Endpoint(url, CONTACT).bot_password()
    assert (password is not None) == given
    assert "hidden" not in repr(password)


@pytest.mark.parametrize(
    ("scheme", "variables", "cause"),
    [
        ("http", ["USER", "PASSWORD"], "only sent over https"),
        ("https", ["PASSWORD"], "takes both KNOWBASE_USER_WIKI_EXAMPLE and"),
        ("https", ["USER", "PASSWORD", "TOKEN"], "not both"),
    ],
)
def test_a_password_that_cannot_be_used_is_refused(monkeypatch, scheme, variables, cause):
    for variable in variables:
        monkeypatch.setenv(f"KNOWBASE_{variable}_WIKI_EXAMPLE", "abc")
    with pytest.raises(KnowbaseError, match=cause):
        Endpoint(f"{scheme}://wiki.example/api.php", CONTACT).bot_password()
