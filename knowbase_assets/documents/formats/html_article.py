"""Tells a web page's article from the comments, banners and footers around it."""

import re
from collections import Counter

from lxml import etree

from knowbase_assets.documents.formats.blocks import size_of
from knowbase_assets.documents.formats.html_elements import (
    BLOCK_TAGS,
    HEADINGS,
    LEFT_OUT,
    SURROUNDINGS,
    kind_left_out,
    text_of,
)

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
NAME_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
# Such a class gives the state or the topic of an element, not what it is.
DESCRIBING_NAME = re.compile(r"(?:has|no|with|without|is|tag|category|topic)[-_]")
COMMENTS_HEADING = re.compile(
    r"(?:(?:\d+|one|readers?'?|user) )?(?:comments?|commentaires?|(?:leser)?kommentare?r?|kommentit)(?: \(\d+\))?"
    r"|(?:\d+|one) (?:thoughts?|responses?|repl(?:y|ies)|comments?)(?: (?:on|to) .*)?|leave a (?:reply|comment)",
    re.IGNORECASE,
)
MAIN = ".//main | .//*[@role='main']"
NEARLY_ALL = 0.9


def mark_surroundings(root: etree._Element) -> None:
    """Gives the attribute LEFT_OUT to all that is not the article."""
    for element in root.iter(*BLOCK_TAGS - {"body", "main"}):
        if kind := _named_kind(element):
            element.set(LEFT_OUT, kind)
    _keep_wrappers(root)
    for heading in root.iter(*HEADINGS.keys() - {"h1"}):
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
    loose = "".join(parent.xpath("text()"))
    parent.text = None
    for child in parent:
        child.tail = None
    etree.SubElement(parent, "div").text = "".join(filter(str.isprintable, loose))


def _named_kind(element: etree._Element) -> str | None:
    if element.tag in HEADINGS:
        return None
    # HTML defines an article inside another as a comment on it or the like.
    if element.tag == "article" and element.xpath("ancestor::article[p]") and element.find(".//h1") is None:
        return COMMENTS
    names = " ".join(element.get(key, "") for key in ("class", "itemprop", "data-testid")).split()
    if (name := element.get("id")) and not _is_named_after_heading(element, name):
        names.append(name)
    words = {word for name in names if not DESCRIBING_NAME.match(name) for word in _words(name)}
    return next((kind for kind, known in WORDS_OF_KIND.items() if words.intersection(known.split())), None)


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


def _keep_wrappers(root: etree._Element) -> None:
    """An element that holds the article is read, whatever it is called."""
    sizes = _sizes(root, without=("markup", "hidden text", COMMENTS, BANNERS))
    with_main = {outer for main in root.xpath(MAIN) for outer in main.iterancestors()}
    with_title = {outer for title in root.iter("h1") for outer in title.iterancestors()}
    with_prose = {outer for paragraph in root.iter("p") for outer in paragraph.iterancestors()}
    if any(_opens_readable_text(title) for title in root.iter("h1")):
        with_title = set()
    for element in root.iter(*BLOCK_TAGS - {"nav", "footer"}):
        kind, share = kind_left_out(element), sizes[element] / (sizes[root] or 1)
        if kind not in (SURROUNDINGS, COMMENTS, BANNERS):
            continue
        has_article = element in with_title and element in with_prose and share > 1 / 2
        if element in with_main or has_article or (kind == SURROUNDINGS and share > NEARLY_ALL):
            element.tag = "article" if element.tag == "article" else "div"
            element.attrib.clear()


def _opens_readable_text(title: etree._Element) -> bool:
    return title.getparent().find("p") is not None and not any(
        kind_left_out(outer) or outer.tag == "header" for outer in title.iterancestors()
    )


def _article(root: etree._Element) -> etree._Element | None:
    """The element that the page marks as its content. One with little of the text is a teaser."""
    sizes = _sizes(root, without=("markup", "hidden text", COMMENTS, BANNERS, SURROUNDINGS))
    mains = [main for main in root.xpath(MAIN) if sizes[main] and not kind_left_out(main)]
    main = mains[0] if len(mains) == 1 else None
    scope = root if main is None else main
    articles = [each for each in scope.iter("article") if not kind_left_out(each)]
    is_whole = len(articles) == 1 and articles[0].find(".//h1") is not None
    return articles[0] if is_whole and sizes[articles[0]] > sizes[scope] / 2 else main
