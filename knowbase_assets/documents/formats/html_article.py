"""Tells a web page's article from the comments, banners and footers around it."""

import re
from collections import Counter
from functools import lru_cache

from lxml import etree

from knowbase_assets.documents.formats.gaps import HIDDEN, STRUCK
from knowbase_assets.documents.formats.html_elements import (
    BLOCK_TAGS,
    HEADINGS,
    LEFT_OUT,
    SURROUNDINGS,
    holders_of,
    kind_left_out,
    own_text_of,
    text_of,
)
from knowbase_assets.documents.model import size_of

COMMENTS, BANNERS = "reader comments", "banners"
# Words in a class or an id. Sites join them in many ways: "comment-list", "siteFooter", "ad_slot".
# Where words of two kinds meet, the first kind counts.
WORDS_OF_KIND = {
    COMMENTS: "comment comments commentlist disqus replies reply respond commentaire commentaires "
    "kommentar kommentare kommentarer kommentit",
    BANNERS: "cookie cookies cookiebar cookiebot cookiebanner consent gdpr onetrust didomi usercentrics",
    SURROUNDINGS: "ad ads advert advertisement banner colophon copyright footer modal newsletter outbrain "
    "paywall popup promo recommended related share sharing sidebar signup social sponsor sponsored "
    "subscribe taboola teaser trending",
}
_KNOWN_WORDS = {kind: set(words.split()) for kind, words in WORDS_OF_KIND.items()}
NAME_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
# Such a class gives the state or the topic of an element, not what it is.
DESCRIBING_NAME = re.compile(r"(?:has|no|with|without|is|tag|category|topic)[-_]")
COMMENTS_HEADING = re.compile(
    r"(?:(?:\d+|one|readers?'?|user) )?(?:comments?|commentaires?|(?:leser)?kommentare?r?|kommentit)(?: \(\d+\))?"
    r"|(?:\d+|one) (?:thoughts?|responses?|repl(?:y|ies)|comments?)(?: (?:on|to) .*)?|leave a (?:reply|comment)",
    re.IGNORECASE,
)
MAIN = "descendant::*[self::main or @role='main']"
NEARLY_ALL = 0.9
AROUND = (SURROUNDINGS, COMMENTS, BANNERS)


def mark_surroundings(root: etree._Element) -> None:
    """Gives the attribute LEFT_OUT to all that is not the article."""
    with_title, replies = holders_of(root.iter("h1")), _inner_articles(root)
    for element in root.iter(*BLOCK_TAGS - {"body", "main"}):
        kind = COMMENTS if element in replies and element not in with_title else _named_kind(element)
        if kind and kind_left_out(element) not in (HIDDEN, STRUCK):
            element.set(LEFT_OUT, kind)
    _keep_wrappers(root, with_title)
    with_heading = holders_of(root.iter(*HEADINGS))
    for heading in root.iter(*HEADINGS.keys() - {"h1"}):
        if heading in with_heading or kind_left_out(heading) == COMMENTS:
            continue
        if COMMENTS_HEADING.fullmatch(text_of(heading).strip()) and not _links_to_itself(heading):
            _mark_section(heading)
    if (article := _article(root)) is not None:
        for inner in (article, *article.iterancestors()):
            if (outer := inner.getparent()) is None:
                break
            _wrap_loose_text(outer)
            for other in (*inner.itersiblings(), *inner.itersiblings(preceding=True)):
                other.set(LEFT_OUT, kind_left_out(other) or SURROUNDINGS)


def _wrap_loose_text(parent: etree._Element) -> None:
    """Puts the text between its children in an element, which can be marked."""
    loose = own_text_of(parent)
    parent.text = None
    for child in parent:
        child.tail = None
    etree.SubElement(parent, "div").text = "".join(filter(str.isprintable, loose))


def _inner_articles(root: etree._Element) -> set[etree._Element]:
    """HTML defines an article inside another as a comment on it or the like."""
    inner: set[etree._Element] = set()
    for article in root.iter("article"):
        if article not in inner and article.find("p") is not None:
            inner.update(article.iterdescendants("article"))
    return inner


def _named_kind(element: etree._Element) -> str | None:
    if element.tag in HEADINGS or not element.attrib:
        return None
    names = " ".join(element.get(key, "") for key in ("class", "itemprop", "data-testid")).split()
    if (name := element.get("id")) and not _is_named_after_heading(element, name):
        names.append(name)
    words = {word for name in names if not DESCRIBING_NAME.match(name) for word in _words(name)}
    return next((kind for kind, known in _KNOWN_WORDS.items() if words & known), None)


@lru_cache(maxsize=1000)
def _words(name: str) -> list[str]:
    return [word.lower() for word in NAME_WORD.findall(name)]


def _is_named_after_heading(element: etree._Element, name: str) -> bool:
    """As a manual's section "Related work" is. A banner's id may repeat its heading too."""
    heading = next(element.iterchildren(*HEADINGS), None)
    if heading is None or _words(text_of(heading)) != _words(name):
        return False
    return _links_to_itself(heading) or element.tag == "section" or "section" in element.get("class", "")


def _links_to_itself(heading: etree._Element) -> bool:
    return bool(heading.xpath(".//a[starts-with(@href, '#')]"))


def _mark_section(heading: etree._Element) -> None:
    heading.set(LEFT_OUT, COMMENTS)
    for element in heading.itersiblings():
        if element.tag in HEADINGS and element.tag <= heading.tag:
            return
        element.set(LEFT_OUT, COMMENTS)


def _sizes(root: etree._Element, *, without: tuple[str, ...]) -> Counter[etree._Element]:
    """Of the text in each element, apart from links and from elements of the given kinds."""
    sizes: Counter[etree._Element] = Counter()
    for element in reversed(list(root.iter("*"))):
        sizes[element] += size_of(element.text or "")
        if (parent := element.getparent()) is not None:
            is_counted = element.tag != "a" and kind_left_out(element) not in without
            sizes[parent] += size_of(element.tail or "") + is_counted * sizes[element]
    return sizes


def _keep_wrappers(root: etree._Element, with_title: set[etree._Element]) -> None:
    """An element that holds the article is read, whatever it is called."""
    around = [each for each in root.iter(*BLOCK_TAGS - {"nav", "footer"}) if kind_left_out(each) in AROUND]
    if not around:
        return
    sizes = _sizes(root, without=("markup", HIDDEN, COMMENTS, BANNERS))
    with_main, with_prose = holders_of(root.xpath(MAIN)), holders_of(root.iter("p"))
    if any(map(_is_readable, {title.getparent() for title in root.iter("h1")})):
        with_title = set()
    for element in around:
        kind, share = kind_left_out(element), sizes[element] / (sizes[root] or 1)
        has_article = element in with_title and element in with_prose and share > 1 / 2
        if element in with_main or has_article or (kind == SURROUNDINGS and share > NEARLY_ALL):
            element.tag = "article" if element.tag == "article" else "div"
            element.attrib.clear()


def _is_left_out(element: etree._Element) -> bool:
    return bool(kind_left_out(element)) or any(
        kind_left_out(outer) == HIDDEN for outer in element.iterancestors()
    )


def _is_readable(box: etree._Element) -> bool:
    return box.find("p") is not None and not any(
        kind_left_out(outer) or outer.tag == "header" for outer in (box, *box.iterancestors())
    )


def _article(root: etree._Element) -> etree._Element | None:
    """The element that the page marks as its content. One with little of the text is a teaser."""
    if not root.xpath(MAIN) and root.find(".//article") is None:
        return None
    sizes = _sizes(root, without=("markup", HIDDEN, *AROUND))
    mains = [main for main in root.xpath(MAIN) if sizes[main] and not _is_left_out(main)]
    main = mains[0] if len(mains) == 1 else None
    scope = root if main is None else main
    articles = [each for each in scope.iter("article") if not kind_left_out(each)]
    is_whole = len(articles) == 1 and articles[0].find(".//h1") is not None
    return articles[0] if is_whole and sizes[articles[0]] > sizes[scope] / 2 else main
