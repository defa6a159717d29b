import pytest
from starlette.routing import Route

from knowbase_assets.project.errors import KnowbaseError
from knowbase_assets.project.scaffold import sample_project
from knowbase_assets.reports.served import home
from knowbase_assets.reports.served.rendering import form_endpoint
from knowbase_assets_tests.reports.projects import MARKUP, words
from knowbase_assets_tests.reports.served.visits import get, post, request


@pytest.fixture
def project(tmp_path):
    return sample_project(tmp_path)


@pytest.fixture
def written():
    return []


@pytest.fixture
def site(project, serve, written, monkeypatch):
    """A project that has not run, with one more address that takes a form."""

    def write(_, form):
        if "refuse" in form:
            raise KnowbaseError(form["refuse"])
        written.append(form["text"])
        return form.get("next", "/")

    route = Route("/write", form_endpoint(write), methods=["POST"])
    monkeypatch.setattr(home, "ROUTES", [*home.ROUTES, route])
    return serve(project)


def test_only_loopback_names_are_answered(site, project):
    for host in ("localhost:9", "127.0.0.1", "[::1]:9"):
        assert request("GET", site, headers={"Host": host}).status_code == 200
    for host in ("other.test", "localhost.other.test", "127.0.0.1.other.test:80", "localhost:80@other.test"):
        response = request("GET", site, headers={"Host": host})
        assert response.status_code == 403
        assert str(project.home) not in response.text


def test_only_the_pages_themselves_write(site, written):
    for origin in (None, "null", "http://other.test", "http://127.0.0.1:9", f"{site}.other.test"):
        response = request("POST", f"{site}/write", data={"text": "no"}, headers={"Origin": origin})
        assert response.status_code == 403
    assert "Nothing was changed" in words(get(f"{site}/write?text=no", 405))
    assert post(site, "/write", text="Größe & more").status_code == 303
    assert written == ["Größe & more"]


def test_a_form_leads_only_to_the_site(site):
    assert post(site, "/write", text="", next="/search?q=a").headers["Location"] == "/search?q=a"
    for target in ("//other.test", "/\\other.test", "http://other.test", "/\t/other.test"):
        assert post(site, "/write", text="", next=target).headers["Location"] == "/"


def test_errors_are_pages_that_name_the_cause(site):
    assert "No page has this address" in words(get(f"{site}/nowhere", 404))
    get(f"{site}/reports/..%2Fknowbase.toml", 404)
    assert "no report old.html" in words(get(f"{site}/reports/old.html", 404))
    refused = post(site, "/write", refuse=MARKUP)
    assert (refused.status_code, "<img" in refused.text, "&lt;img" in refused.text) == (400, False, True)
    broken = post(site, "/write")
    assert (broken.status_code, "a fault of its own" in broken.text) == (500, True)


def test_settings_that_break_while_serving_are_named_until_mended(site, project):
    settings = project.home / "knowbase.toml"
    whole = settings.read_text()
    settings.write_text("tenant = [")
    assert "knowbase.toml" in words(get(site, 500).main)
    settings.write_text(whole)
    assert get(site).h1
