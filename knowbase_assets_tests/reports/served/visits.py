"""Visits to the served pages, without a browser and with one."""

import requests
from bs4 import BeautifulSoup


def request(method, address, **options):
    with requests.Session() as session:
        session.trust_env = False  # no proxy
        return session.request(method, address, allow_redirects=False, timeout=60, **options)


def get(address, status=200):
    response = request("GET", address)
    assert response.status_code == status, response.text
    return BeautifulSoup(response.text, "lxml")


def post(site, path, **form):
    """Sends a form as the site's own pages do."""
    return request("POST", site + path, data=form, headers={"Origin": site})


def fits_the_width(page):
    return page.evaluate("document.documentElement.scrollWidth <= document.documentElement.clientWidth")


def tab_to(page, target, most=200):
    for _ in range(most):
        page.keyboard.press("Tab")
        if target.evaluate("element => element === document.activeElement"):
            return
    raise AssertionError(f"{most} presses of Tab did not reach {target}")
