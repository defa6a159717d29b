"""MediaWiki XML exports, schemas 0.3 to 0.11, read one revision at a time."""

import hashlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from urllib.parse import urlsplit

from lxml import etree

from knowbase_assets.project.errors import KnowbaseError
from knowbase_assets.project.language_codes import without_variant
from knowbase_assets.project.wiki_settings import MOST_REVISION_BYTES
from knowbase_assets.wikis.mediawiki.archives import read_pieces
from knowbase_assets.wikis.mediawiki.ordering import Result, read_in_order
from knowbase_assets.wikis.mediawiki.revisions import ARTICLE_NAMESPACE, Page, Revision, Site
from knowbase_assets.wikis.mediawiki.slots import MAIN, joined_slots

XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
# The root element must come this early. Without a limit, other XML would be held in memory whole.
BYTES_BEFORE_ROOT = 1 << 16
TOO_LARGE_MARK = "toolarge"


@dataclass(frozen=True)
class _Part:
    path: Path
    site: Site
    namespaces: dict[str, int]
    start: tuple[int, datetime, int]  # page, time and id of its first revision


class Dump:
    """One wiki's history, in one file or in several, given in any order."""

    def __init__(self, paths: Sequence[Path]) -> None:
        self._parts = sorted(map(_open_part, paths), key=lambda part: part.start)
        first = self._parts[0]
        self.site = first.site
        for part in self._parts:
            if _identity(part.site) != _identity(first.site):
                raise KnowbaseError(
                    f"{part.path}: from another wiki than {first.path}; give one wiki's files"
                )

    def read(self, use: Callable[[Iterator[Revision]], Result]) -> Result:
        """What `use` makes of all revisions, each once, page by page and oldest first. It may be called twice."""
        return read_in_order(self.revisions, use)

    def revisions(self) -> Iterator[Revision]:
        """In the files' order. Where files overlap within a page, a revision comes once."""
        pageid, seen = None, set[int]()
        for part in self._parts:
            for revision in _revisions(part.path, part.namespaces):
                if revision.page.pageid != pageid:
                    pageid, seen = revision.page.pageid, set()
                if revision.revid not in seen:
                    seen.add(revision.revid)
                    yield revision


def _identity(site: Site) -> tuple[str, str]:
    return site.host, without_variant(site.language or "")


def _open_part(path: Path) -> _Part:
    header = next(_elements(path))
    root = header.getroottree().getroot()
    namespaces = {
        element.text: int(key)
        for element in root.iterfind("{*}siteinfo/{*}namespaces/{*}namespace")
        if element.text and (key := element.get("key", "")).isdecimal()
    }
    site = Site.of(
        namespaces.items(),
        sitename=root.findtext("{*}siteinfo/{*}sitename") or "",
        index_url=_index_url(root.findtext("{*}siteinfo/{*}base") or ""),
        language=root.get(XML_LANG),
    )
    if (first := next(_revisions(path, namespaces), None)) is None:
        raise KnowbaseError(f"{path}: the export holds no revisions")
    return _Part(path, site, namespaces, (first.page.pageid, first.timestamp, first.revid))


def _index_url(main_page: str) -> str | None:
    url = urlsplit(main_page)
    if url.scheme not in ("http", "https"):
        return None
    if url.netloc.endswith(".wikipedia.org"):
        return f"https://{url.netloc}/w/index.php"
    script, found, _ = url.path.partition("/index.php")
    return f"{url.scheme}://{url.netloc}{script}{found}"


def _revisions(path: Path, namespaces: dict[str, int]) -> Iterator[Revision]:
    page = None
    for element in _elements(path):
        if element.tag.endswith("page"):
            page = None
        elif element.tag.endswith("revision"):
            try:
                page = page or _page(element.getparent(), namespaces)
                revision = _revision(element, page)
            except ValueError as error:
                raise KnowbaseError(
                    f"{path}, line {element.sourceline}: a revision without a valid id, page id or timestamp"
                ) from error
            yield revision


def _elements(path: Path) -> Iterator[etree._Element]:
    """The site's header, revisions and pages as each ends, and last the root. Each is dropped after use."""
    parser = etree.XMLPullParser(
        events=("start", "end"),
        tag=("{*}mediawiki", "{*}siteinfo", "{*}page", "{*}revision", "{*}logitem", "{*}upload"),
        resolve_entities=False,
        huge_tree=True,
    )
    size, is_export = 0, False
    try:
        for piece in _without_large_texts(read_pieces(path)):
            size += len(piece)
            parser.feed(piece)
            for event, element in parser.read_events():
                is_export = is_export or (element.getparent() is None and element.tag.endswith("mediawiki"))
                if event == "end" and is_export:
                    yield element
                    _drop(element)
            if not is_export and size > BYTES_BEFORE_ROOT:
                break
        parser.close()
    except etree.XMLSyntaxError as error:
        if is_export:
            raise KnowbaseError(f"{path}, line {error.lineno}: the XML is cut off or damaged") from error
    if not is_export:
        cause = "not a MediaWiki XML export (plain, .gz, .bz2 or .7z)" if size else "the file is empty"
        raise KnowbaseError(f"{path}: {cause}")


def _without_large_texts(pieces: Iterator[bytes]) -> Iterator[bytes]:
    """Puts a mark in the place of each text over the limit, which the parser would hold whole.

    XML escapes "<" in a text, so each runs from the last "<" to the next.
    """
    held, is_skipping = bytearray(), False
    for piece in pieces:
        text, tag, rest = piece.partition(b"<")
        if not held:  # before the first tag
            yield text
        elif not is_skipping:
            held += text
            if is_skipping := len(held) > MOST_REVISION_BYTES:
                held[held.find(b">") + 1 :] = f"<{TOO_LARGE_MARK}/>".encode()
        if tag:
            whole, tag, last = (tag + rest).rpartition(b"<")
            yield bytes(held + whole)
            held, is_skipping = bytearray(tag + last), False
    yield bytes(held)


def _drop(element: etree._Element) -> None:
    # The parser may still append to the element itself, so it is emptied now and removed with the next.
    element.clear(keep_tail=True)
    if (previous := element.getprevious()) is not None and previous.tag == element.tag:
        element.getparent().remove(previous)


def _page(element: etree._Element, namespaces: dict[str, int]) -> Page:
    title = element.findtext("{*}title") or ""
    prefix, colon, _ = title.partition(":")
    by_title = namespaces.get(prefix, ARTICLE_NAMESPACE) if colon else ARTICLE_NAMESPACE
    return Page(
        pageid=int(element.findtext("{*}id") or ""),
        title=title,
        namespace=int(element.findtext("{*}ns") or by_title),
        is_marked_redirect=element.find("{*}redirect") is not None,
    )


def _revision(element: etree._Element, page: Page) -> Revision:
    slots = {slot.findtext("{*}role") or "": slot for slot in element.iterfind("{*}content")}
    slots[MAIN] = element
    text = joined_slots({role: _text(slot.find("{*}text")) for role, slot in slots.items()})
    is_marked = element.find(f".//{{*}}text/{{*}}{TOO_LARGE_MARK}") is not None
    if is_too_large := is_marked or len(text or "") > MOST_REVISION_BYTES:
        text = None
    parentid = element.findtext("{*}parentid")
    hides_summary = element.find("{*}comment[@deleted]") is not None
    timestamp = datetime.fromisoformat((element.findtext("{*}timestamp") or "").strip())
    return Revision(
        page=page,
        revid=int(element.findtext("{*}id") or ""),
        timestamp=timestamp.replace(tzinfo=timestamp.tzinfo or UTC),
        parentid=int(parentid) if parentid else None,
        user=element.findtext("{*}contributor/{*}username") or element.findtext("{*}contributor/{*}ip"),
        sha1=None if text is None else hashlib.sha1(text.encode(), usedforsecurity=False).hexdigest(),
        text=text,
        is_too_large=is_too_large,
        summary=None if hides_summary else element.findtext("{*}comment", ""),
    )


def _text(element: etree._Element | None) -> str | None:
    if element is None or element.get("deleted"):
        return None
    if element.text is None:
        # A stub dump gives the size or the address of a text in its place.
        is_stub = element.get("bytes", "0") != "0" or (
            "id" in element.attrib and "bytes" not in element.attrib
        )
        return None if is_stub else ""
    return element.text
