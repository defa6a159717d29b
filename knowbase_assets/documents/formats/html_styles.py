"""Applies a page's own style sheets and its inline styles, as a wide screen shows them."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from typing import Any

import cssselect2
import tinycss2
from cssselect2 import parser
from cssselect2.compiler import CompiledSelector
from lxml import etree
from tinycss2.ast import Node

from knowbase_assets.documents.formats.css import (
    Declarations,
    Ink,
    Style,
    declarations_in,
    faces_of,
    style_of,
    unseen_kind,
)
from knowbase_assets.documents.formats.gaps import HIDDEN, mark_for
from knowbase_assets.documents.formats.html_elements import FACES, LEFT_OUT, holders_of
from knowbase_assets.documents.formats.symbol_font import in_symbol_font
from knowbase_assets.project.errors import KnowbaseError

SCREEN_WIDTH, EM = 1280, 16  # pixels
WIDTH_QUERY = re.compile(r"\( ?(min-width ?:|max-width ?:|width ?[<>]=?) ?(\d+(?:\.\d+)?)(px|r?em) ?\)")
TRUE_QUERY = re.compile(r"(?:only )?(?:all|screen)|\(.*: ?(?:landscape|light|no-preference) ?\)|")
DEEPEST_RULE = 8
# Rules times elements can be any number, so the steps of matching them are counted.
MOST_STEPS, STEPS_AN_ELEMENT = 10_000_000, 100
# Only this share of MOST_STEPS is given at once, so that a page which would run out does so early.
FIRST_SHARE = 0.15
STEPS_A_SELECTOR = 150  # to compile it
MOST_RULES = 50_000
STYLING_ATTRIBUTES = {"class", "color", "face", "hidden", "style"}
SHEETS = "//style[not(ancestor::noscript or ancestor::template)]"


def apply_styles(root: etree._Element, *, source: str) -> None:
    """Marks the elements that are hidden or struck out, and those whose type tells something."""
    sheets = [sheet.text or "" for sheet in root.xpath(SHEETS) if _is_for_screen(sheet.get("media", ""))]
    if not sheets and all(STYLING_ATTRIBUTES.isdisjoint(each.keys()) for each in root.iter()):
        return
    if sum(sheet.count("{") for sheet in sheets) > MOST_RULES:
        raise KnowbaseError(
            f"{source}: too large: over {MOST_RULES:,} style rules; remove those it does not use"
        )
    # A sheet in another file may put any background behind an element.
    is_linked = root.xpath("boolean(//link[contains(@rel, 'stylesheet')])")
    has_other_sheets = is_linked or any("@import" in sheet for sheet in sheets)
    inks: dict[etree._Element, Ink] = {}
    for element, rules in _Selection(root, sheets, source):
        ink = inks.get(element.getparent(), Ink(background="" if has_other_sheets else "white"))
        if rules or element.attrib:
            ink = _apply(element, style_of(element.attrib, rules), ink)
        if ink.is_symbol_font:
            _respell(element, lambda text: in_symbol_font(text.replace("\xa0", " ")))
        inks[element] = ink._replace(background="") if has_other_sheets and ink.is_seen else ink
    unseen = [element for element, ink in inks.items() if not ink.is_seen]
    with_seen = holders_of(element for element, ink in inks.items() if unseen and ink.is_seen)
    for element in unseen:
        if element in with_seen:
            _respell(element, mark_for)
        else:
            element.set(LEFT_OUT, HIDDEN)


def _apply(element: etree._Element, style: Style, outer: Ink) -> Ink:
    if element.tag in ("html", "body"):  # a page that hides itself waits for its scripts
        return outer.under(style)._replace(is_visible=True)
    if kind := unseen_kind(style):
        element.set(LEFT_OUT, kind)
    if faces := faces_of(style):
        element.set(FACES, " ".join(faces))
    return outer.under(style)


def _respell(element: etree._Element, respelt: Callable[[str], str]) -> None:
    """Its own text, not that of its children."""
    with suppress(ValueError):  # lxml reads control characters that it will not write
        element.text = respelt(element.text or "")
        for child in element:
            child.tail = respelt(child.tail or "")


def _is_for_screen(queries: str) -> bool:
    return any(
        query.startswith("not ") != all(map(_holds, query.removeprefix("not ").split(" and ")))
        for query in (" ".join(each.split()) for each in queries.lower().split(","))
    )


def _holds(condition: str) -> bool:
    if not (width := WIDTH_QUERY.fullmatch(condition)):
        return bool(TRUE_QUERY.fullmatch(condition))
    is_least = "min" in width[1] or ">" in width[1]
    return is_least == (float(width[2]) * (1 if width[3] == "px" else EM) <= SCREEN_WIDTH)


def _rules(nodes: list[Node], outer: str = "", depth: int = 0) -> Iterator[tuple[str, Declarations]]:
    """Each selector with its declarations, also from inside other rules."""
    if outer and any(declarations := declarations_in(nodes)):
        yield outer, declarations
    for node in nodes if depth < DEEPEST_RULE else ():
        if node.type not in ("qualified-rule", "at-rule") or node.content is None:
            continue
        prelude = selector = tinycss2.serialize(node.prelude).strip()
        if node.type == "at-rule":
            is_applied = {"layer": True, "media": _is_for_screen(prelude), "supports": prelude[:3] != "not"}
            if not is_applied.get(node.lower_at_keyword):
                continue
            selector = outer
        elif outer:
            selector = (prelude if "&" in prelude else f"& {prelude}").replace("&", f":is({outer})", 1)
        yield from _rules(tinycss2.parse_blocks_contents(node.content), selector, depth + 1)


class _Selection:
    """Each element in the page's order, with the declarations of the rules that select it."""

    def __init__(self, root: etree._Element, sheets: Iterable[str], source: str) -> None:
        self._root, self._source = root, source
        self._steps_left = FIRST_SHARE * MOST_STEPS
        self._steps_an_element = STEPS_AN_ELEMENT + (MOST_STEPS - self._steps_left) / root.xpath("count(//*)")
        self._matcher = cssselect2.Matcher()
        classes, ids = (
            {name for each in root.iter() for name in each.get(key, "").split()} for key in ("class", "id")
        )
        for sheet in sheets:
            for selectors, declarations in _rules(tinycss2.parse_stylesheet(sheet, skip_comments=True)):
                # A browser, too, passes over a rule that it cannot read.
                with suppress(cssselect2.SelectorError, RecursionError, SyntaxError):
                    for selector in parser.parse(selectors):
                        if not selector.pseudo_element and _may_match(selector.parsed_tree, classes, ids):
                            self._add(CompiledSelector(selector), declarations, selectors)

    def __iter__(self) -> Iterator[tuple[etree._Element, list[Declarations]]]:
        if not self._matcher.order:
            return ((element, []) for element in self._root.iter())
        top = _Element.from_html_root(self._root)
        top.count = self._count
        return map(self._with_rules, top.iter_subtree())

    def _with_rules(self, element: "_Element") -> tuple[etree._Element, list[Declarations]]:
        self._steps_left += self._steps_an_element
        return element.etree_element, [rule for *_, rule in self._matcher.match(element)]

    def _add(self, selector: CompiledSelector, declarations: Declarations, written: str) -> None:
        self._count(STEPS_A_SELECTOR)
        # The tests of ":nth-of-type" and its like go through all siblings, without a step that is counted.
        selector.test = partial(self._test, selector.test, "-of-type" in written.lower())
        self._matcher.add_selector(selector, declarations)

    def _test(self, test: Callable[["_Element"], bool], scans: bool, element: "_Element") -> bool:
        self._count(1 + scans * len(element.etree_siblings) // 4)
        return test(element)

    def _count(self, steps: int) -> None:
        self._steps_left -= steps
        if self._steps_left < 0:
            raise KnowbaseError(f"{self._source}: too many style rules for so many elements; split it")


def _may_match(selector: Any, classes: set[str], ids: set[str]) -> bool:
    """Most rules of a site's sheet name a class or an id that the page does not have."""
    match selector:
        case parser.CombinedSelector():
            return _may_match(selector.left, classes, ids) and _may_match(selector.right, classes, ids)
        case parser.CompoundSelector():
            return all(_may_match(part, classes, ids) for part in selector.simple_selectors)
        case parser.ClassSelector():
            return selector.class_name in classes
    return not isinstance(selector, parser.IDSelector) or selector.ident in ids


class _Element(cssselect2.ElementWrapper):
    """Counts each step from it to another element, and keeps no lists of them, which would grow as squares."""

    count: Callable[[int], None]

    def __init__(self, element: etree._Element, parent: "_Element | None", **place: Any) -> None:
        super().__init__(element, parent, **place)
        if parent is not None:
            self.count = parent.count
            self.count(2)

    @property
    def ancestors(self) -> Iterator["_Element"]:
        return self._along("parent")

    @property
    def previous_siblings(self) -> Iterator["_Element"]:
        return self._along("previous")

    def _along(self, link: str) -> Iterator["_Element"]:
        element = self
        while (element := getattr(element, link)) is not None:
            self.count(1)
            yield element
