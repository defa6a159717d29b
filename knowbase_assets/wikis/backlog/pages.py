"""A wiki's pages as documents. Of a page that the wiki reviews, only reviewed text is read."""

import logging
from collections.abc import Collection, Iterator, Sequence, Sized
from dataclasses import replace
from itertools import islice

from knowbase_assets.project.errors import KnowbaseError
from knowbase_assets.project.language_codes import without_variant
from knowbase_assets.project.redirects import is_redirect, redirect_words, same_thing_as
from knowbase_assets.project.store import Partition
from knowbase_assets.project.wiki_settings import PageSelection
from knowbase_assets.wikis.backlog.live import RECENT_CHANGES_READ
from knowbase_assets.wikis.mediawiki.client import Client, PageState
from knowbase_assets.wikis.mediawiki.revisions import ARTICLE_NAMESPACE, Page, Revision, Site
from knowbase_assets.wikis.mediawiki.slots import main_slot
from knowbase_assets.wikis.mediawiki.transport import RequestError
from knowbase_assets.wikis.notes import PageNotes
from knowbase_assets.wikis.tables import WIKI_PAGES, WikiPage
from knowbase_assets.wikis.wiki import Wiki

logger = logging.getLogger(__name__)

USUALLY_REVIEWED = (0, 6, 10)  # FlaggedRevs' default namespaces: articles, files and templates


def read_pages(wiki: Wiki) -> Partition[WikiPage]:
    """A page is never taken for deleted because a request failed: that raises, or the page stays as stored."""
    if (selection := wiki.settings.documents) is None:
        return PageNotes().with_rows([])
    if not wiki.is_live:
        return _from_dump(wiki, selection)
    with wiki.connect() as client:
        return _from_live_wiki(wiki, selection, client)


def _from_dump(wiki: Wiki, selection: PageSelection) -> Partition[WikiPage]:
    dump = wiki.open_dump()
    titles = {_normal(title) for title in selection.titles}

    def last_of_each_page(revisions: Iterator[Revision]) -> list[Revision]:
        latest: dict[int, Revision] = {}
        for revision in revisions:
            page = revision.page
            if _normal(page.title) in titles or (
                selection.from_source and page.namespace == ARTICLE_NAMESPACE
            ):
                latest[page.pageid] = revision
                _refuse_too_many(wiki, selection, latest)
        return list(latest.values())

    latest = dump.read(last_of_each_page)
    missing = titles - {_normal(revision.page.title) for revision in latest}
    words = redirect_words(without_variant(dump.site.language or ""))
    return _pages(wiki, dump.site, latest, words, reviewed=(), left_out={"missing": len(missing)})


def _from_live_wiki(wiki: Wiki, selection: PageSelection, client: Client) -> Partition[WikiPage]:
    site, flagged = client.site(), client.has_flagged_revs()
    titles = list(dict.fromkeys(_titles(wiki, selection, client, site)))
    _refuse_too_many(wiki, selection, titles)
    states = {state.page.pageid: state for state in client.page_states(titles, flagged=flagged)}.values()
    covered = _covered(states, selection, client) if flagged else set()
    reviewed = {state.stable_revid for state in covered if state.stable_revid}
    revids = [*sorted(reviewed), *(state.latest_revid for state in states if state not in covered)]
    revisions = list(client.revisions(revids))
    texts = client.texts(revisions)
    read = [replace(each, text=texts.of(each)) for each in revisions if each.revid not in texts.failures]
    if not read and (failure := texts.failure_of(revisions)):
        raise RequestError(failure)
    unreadable = {each.page.pageid for each in revisions if each.revid in texts.failures}
    unknown_titles = max(0, len({_normal(title) for title in titles}) - len(states))
    left_out = {
        "missing": unknown_titles + len(revids) - len(revisions),
        "unreadable": len(unreadable),
        "never_reviewed": len(states) - len(revids),
    }
    pages = _pages(wiki, site, read, client.redirect_words(), reviewed=reviewed, left_out=left_out)
    pages.rows += [row for row in wiki.project.store.rows(WIKI_PAGES, wiki.name) if row.pageid in unreadable]
    return pages


def _covered(states: Collection[PageState], selection: PageSelection, client: Client) -> set[PageState]:
    """The pages whose edits FlaggedRevs holds for review."""
    if selection.reviewed_namespaces is not None:
        states = [state for state in states if state.page.namespace in selection.reviewed_namespaces]
    covered = {state for state in states if state.stable_revid or state.is_protected}
    if len(covered) == len(states) or client.reviews_only_protected_pages():
        return covered
    known = {state.page.namespace for state in covered}.union(
        selection.reviewed_namespaces or USUALLY_REVIEWED
    )
    others = {state.page.namespace for state in states} - known
    namespaces = known | set(filter(client.has_reviewed_page, others))
    return {state for state in states if state.page.namespace in namespaces}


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
    revisions: Sequence[Revision],
    words_of_redirects: Sequence[str],
    *,
    reviewed: Collection[int],
    left_out: dict[str, int],
) -> Partition[WikiPage]:
    of_site = wiki.described_by(site).model_dump(include=set(WikiPage.model_fields))
    rows = [
        WikiPage(
            pageid=revision.page.pageid,
            title=revision.page.title,
            revid=revision.revid,
            reviewed=revision.revid in reviewed,
            wikitext=main_slot(revision.text),
            **of_site,
        )
        for revision in revisions
        if revision.text is not None and not _redirects(revision.page, revision.text, words_of_redirects)
    ]
    hidden = sum(revision.text is None for revision in revisions)
    left_out = left_out | {"hidden": hidden, "redirect": len(revisions) - hidden - len(rows)}
    left_out = {cause: count for cause, count in left_out.items() if count}
    if left_out:
        counts = ", ".join(f"{count} {cause.replace('_', ' ')}" for cause, count in left_out.items())
        logger.warning("Pages of %s that are not read as documents: %s", wiki.name, counts)
    redirects = {
        each.page.title: target
        for each in revisions
        if each.text
        and _redirects(each.page, each.text, words_of_redirects)
        and (target := same_thing_as(each.text))
    }
    return PageNotes(left_out=left_out, redirects=redirects).with_rows(
        sorted(rows, key=lambda row: row.pageid)
    )


def _redirects(page: Page, text: str, words: Sequence[str]) -> bool:
    """A dump's mark alone is not enough: this may be a part of the history from before the page redirected."""
    return is_redirect(text, words) or (page.is_marked_redirect and text.lstrip().startswith(("#", "\uff03")))


def _refuse_too_many(wiki: Wiki, selection: PageSelection, pages: Sized) -> None:
    if len(pages) > selection.max_pages:
        raise KnowbaseError(
            f"wikis.{wiki.name}.documents: selects more than {selection.max_pages} pages; "
            "select fewer, or raise max_pages"
        )


def _normal(title: str) -> str:
    spaced = " ".join(title.replace("_", " ").split())
    return spaced[:1].upper() + spaced[1:]
