"""Page histories and projects for the tests of the wiki chain."""

import json
from datetime import UTC, datetime, timedelta
from pathlib import Path
from xml.sax.saxutils import escape

import knowbase_assets
from knowbase_assets.project.folder import Project
from knowbase_assets.quality.labels import EDIT_LABELS
from knowbase_assets.wikis.mediawiki.revisions import Page, Revision

SAMPLE_HISTORY = Path(knowbase_assets.__file__).parent / "project" / "sample" / "wiki-history.xml"
START = datetime(2025, 1, 1, tzinfo=UTC)


def revisions(*texts, users=None, pageid=1, first=1):
    page = Page(pageid, f"Page {pageid}")
    names = users or [f"Editor{revid}" for revid in range(first, first + len(texts))]
    return [
        Revision(page, revid, START + timedelta(hours=revid), revid - 1, user, text, text)
        for revid, (text, user) in enumerate(zip(texts, names, strict=True), start=first)
    ]


def export(history, *, schema="0.11", host="fi.wikipedia.org"):
    """As a wiki exports it. Before 0.7 there is no parent id or namespace number."""
    is_recent = int(schema[2:]) >= 7
    pages = {}
    for each in history:
        text = '<text deleted="deleted" />' if each.text is None else f"<text>{escape(each.text)}</text>"
        pages.setdefault(each.page, []).append(
            f"<revision><id>{each.revid}</id>{f'<parentid>{each.parentid}</parentid>' * is_recent}"
            f"<timestamp>{each.timestamp:%Y-%m-%dT%H:%M:%SZ}</timestamp>"
            f"<contributor><username>{each.user}</username><id>7</id></contributor>{text}</revision>\n"
        )
    body = "".join(
        f"<page><title>{page.title}</title>{f'<ns>{page.namespace}</ns>' * is_recent}<id>{page.pageid}</id>\n"
        f"{''.join(rows)}</page>"
        for page, rows in pages.items()
    )
    return (
        f'<mediawiki xmlns="http://www.mediawiki.org/xml/export-{schema}/" xml:lang="fi"><siteinfo>'
        f"<sitename>Wikipedia</sitename><base>http://{host}/wiki/Etusivu</base><namespaces>"
        '<namespace key="0" /><namespace key="6">Tiedosto</namespace><namespace key="14">Luokka</namespace>'
        f"</namespaces></siteinfo>\n{body}</mediawiki>\n"
    ).encode()


def wiki_project(home, *, more="", **settings):
    """A project with one wiki, `test`. It replays the bundled history unless told otherwise."""
    if "url" not in settings:
        settings = {"dumps": [str(SAMPLE_HISTORY)], "sample_size": 60, **settings}
    table = "".join(f"{name} = {json.dumps(value)}\n" for name, value in settings.items())
    (home / "knowbase.toml").write_text(f'contact = "op@example.org"\n[wikis.test]\n{table}{more}', "utf-8")
    return Project.open(home)


def add_edit_labels(store, wiki, labels):
    with store.editing(EDIT_LABELS, wiki) as rows:
        rows[:] = {each.key: each for each in (*rows, *labels)}.values()
