"""A wiki's pages as documents. Where the wiki reviews edits, only reviewed text is read."""

import logging
import re
from collections.abc import Sized
from itertools import islice

from knowbase_assets.project.errors import KnowbaseError
from knowbase_assets.project.store import Partition
from knowbase_assets.project.wiki_settings import PageSelection
from knowbase_assets.wikis.backlog.live import RECENT_CHANGES_READ
from knowbase_assets.wikis.mediawiki.client import Client
from knowbase_assets.wikis.mediawiki.revisions import ARTICLE_NAMESPACE, Revision, Site
from knowbase_assets.wikis.mediawiki.transport import RequestError
from knowbase_assets.wikis.notes import PageNotes
from knowbase_assets.wikis.tables import WikiPage
from knowbase_assets.wikis.wiki import Wiki

logger = logging.getLogger(__name__)

_Pages = tuple[list[WikiPage], dict[str, int]]  # those read, and the number left out by cause
REDIRECT = re.compile(r"\s*#\w+\s*:?\s*\[\[")  # the word is in the wiki's language


def read_pages(wiki: Wiki) -> Partition[WikiPage]:
    """A failed request raises, so that a page is never taken for deleted because of one."""
    if (selection := wiki.settings.documents) is None:
        return PageNotes().with_rows([])
    if wiki.is_live:
        with wiki.connect() as client:
            rows, left_out = _from_live_wiki(wiki, selection, client)
    else:
        rows, left_out = _from_dump(wiki, selection)
    return PageNotes(left_out=left_out).with_rows(rows)


def _from_dump(wiki: Wiki, selection: PageSelection) -> _Pages:
    dump = wiki.open_dump()
    titles = {_normal(title) for title in selection.titles}
    latest: dict[int, Revision] = {}
    for revision in dump.revisions():
        page = revision.page
        if _normal(page.title) in titles or (selection.from_source and page.namespace == ARTICLE_NAMESPACE):
            known = latest.get(page.pageid, revision)
            latest[page.pageid] = revision if revision.timestamp >= known.timestamp else known
            _refuse_too_many(wiki, selection, latest)
    missing = titles - {_normal(revision.page.title) for revision in latest.values()}
    texts = [(revision, revision.text) for revision in latest.values()]
    return _pages(wiki, dump.site, texts, reviewed=False, left_out={"missing": len(missing)})


def _from_live_wiki(wiki: Wiki, selection: PageSelection, client: Client) -> _Pages:
    site, flagged = client.site(), client.has_flagged_revs()
    titles = list(dict.fromkeys(_titles(wiki, selection, client, site)))
    _refuse_too_many(wiki, selection, titles)
    states = {state.page.pageid: state for state in client.page_states(titles, flagged=flagged)}.values()
    revids = [revid for state in states if (revid := state.stable_revid if flagged else state.latest_revid)]
    revisions = list(client.revisions(revids))
    texts = client.texts(revisions)
    if texts.failures:
        raise RequestError(next(iter(texts.failures.values())))
    left_out = {
        "missing": max(0, len({_normal(title) for title in titles}) - len(states)),
        "never_reviewed": len(states) - len(revids),
    }
    read = [(revision, texts.found.get(revision.revid)) for revision in revisions]
    return _pages(wiki, site, read, reviewed=flagged, left_out=left_out)


def _titles(wiki: Wiki, selection: PageSelection, client: Client, site: Site) -> list[str]:
    titles = list(selection.titles)
    if category := selection.category:
        prefix, _, name = category.partition(":")
        has_prefix = _normal(prefix) in ("Category", *site.category_namespaces)
        titles += client.category_titles(f"Category:{name if has_prefix else category}")
    if selection.from_source and wiki.settings.source == "pending":
        titles += [pending.page.title for pending in client.backlog()]
    elif selection.from_source:
        titles += [edit.page.title for edit in islice(client.recent_edits(), RECENT_CHANGES_READ)]
    return titles


def _pages(
    wiki: Wiki,
    site: Site,
    texts: list[tuple[Revision, str | None]],
    *,
    reviewed: bool,
    left_out: dict[str, int],
) -> _Pages:
    site = wiki.described_by(site)
    rows = [
        WikiPage(
            pageid=revision.page.pageid,
            title=revision.page.title,
            revid=revision.revid,
            reviewed=reviewed,
            wikitext=text,
            language=site.language,
            file_namespaces=site.file_namespaces,
            category_namespaces=site.category_namespaces,
        )
        for revision, text in texts
        if text is not None and not REDIRECT.match(text)
    ]
    hidden = sum(text is None for _, text in texts)
    left_out = left_out | {"hidden": hidden, "redirect": len(texts) - hidden - len(rows)}
    left_out = {cause: count for cause, count in left_out.items() if count}
    if left_out:
        counts = ", ".join(f"{count} {cause.replace('_', ' ')}" for cause, count in left_out.items())
        logger.warning("Pages of %s that are not read as documents: %s", wiki.name, counts)
    return sorted(rows, key=lambda row: row.pageid), left_out


def _refuse_too_many(wiki: Wiki, selection: PageSelection, pages: Sized) -> None:
    if len(pages) > selection.max_pages:
        raise KnowbaseError(
            f"wikis.{wiki.name}.documents: selects more than {selection.max_pages} pages; "
            "select fewer, or raise max_pages"
        )


def _normal(title: str) -> str:
    spaced = " ".join(title.replace("_", " ").split())
    return spaced[:1].upper() + spaced[1:]
