"""Where a concept and its neighbours stand in the graph that its page draws."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

from knowbase_assets.documents.graph.index.concepts import Concept

ROW_HEIGHT = 46
BOX_HEIGHT = 32
PADDING = 12
# Text is not measured on the server, so these are generous means for the fonts of concept.css.
LABEL_CHARACTER = 8.5
TYPE_CHARACTER = 6.7

Link = tuple[Concept, list[str]]  # a neighbour, and the types of its relations


@dataclass(frozen=True)
class Box:
    concept: Concept
    text: str
    x: float  # of the left edge
    y: float  # of the middle
    width: float
    height: float = BOX_HEIGHT


@dataclass(frozen=True)
class Edge:
    box: Box
    path: str  # from the subject to the object
    types: str
    text: str  # the types, as far as they fit
    x: float  # of the text's middle


@dataclass(frozen=True)
class Drawing:
    width: int
    height: int
    centre: Box
    edges: list[Edge]


def side_by_side(centre: Concept, incoming: Sequence[Link], outgoing: Sequence[Link]) -> Drawing:
    """Subjects on the left and objects on the right, so that each row reads as its relation."""
    width, box_width, level, curve = 1040, 200, 150, 70
    rows = max(len(incoming), len(outgoing), 1)
    middle = rows * ROW_HEIGHT / 2
    # With neighbours on one side only, the drawing moves to the middle.
    axis = width / 2 + (bool(incoming) - bool(outgoing)) * (box_width + level + curve) / 2
    hub = _box(centre, axis, middle, box_width - 2 * PADDING, align=0.5)
    edges = []
    for side, links in ((-1, incoming), (1, outgoing)):
        near = axis + side * hub.width / 2
        bend = axis + side * (box_width / 2 - PADDING + curve)
        far, half = bend + side * level, (near + bend) / 2
        for row, (concept, types) in enumerate(links):
            y = middle + (row - (len(links) - 1) / 2) * ROW_HEIGHT
            if side > 0:
                path = f"M{near} {middle} C{half} {middle} {half} {y} {bend} {y} H{far}"
            else:
                path = f"M{far} {y} H{bend} C{half} {y} {half} {middle} {near - 10} {middle} H{near}"
            box = _box(concept, far, y, box_width, align=side < 0)
            edges.append(_edge(box, path, types, bend, far))
    return Drawing(width, rows * ROW_HEIGHT, hub, edges)


def stacked(centre: Concept, incoming: Sequence[Link], outgoing: Sequence[Link]) -> Drawing:
    """For a phone: subjects above the concept and objects below it."""
    width, trunk, column = 320, 14, 150
    middle = (len(incoming) + 0.5) * ROW_HEIGHT
    edges = []
    for row, (concept, types) in enumerate(incoming):
        y = (row + 0.5) * ROW_HEIGHT
        path = f"M{column} {y} H{trunk} V{middle - BOX_HEIGHT / 2}"
        edges.append(_edge(_box(concept, column, y, width - column - 2), path, types, trunk, column))
    for row, (concept, types) in enumerate(outgoing, 1):
        y = middle + row * ROW_HEIGHT
        path = f"M{trunk} {middle + BOX_HEIGHT / 2} V{y} H{column}"
        edges.append(_edge(_box(concept, column, y, width - column - 2), path, types, trunk, column))
    return Drawing(width, (len(edges) + 1) * ROW_HEIGHT, _box(centre, 2, middle, width - 4), edges)


def _box(concept: Concept, x: float, y: float, room: float, *, align: float = 0) -> Box:
    """`align` is the share of the box that lies left of `x`."""
    name = f"{concept.label} ({concept.distinction})" if concept.distinction else concept.label
    text = _shortened(name, (room - 2 * PADDING) / LABEL_CHARACTER)
    width = round(_length(text) * LABEL_CHARACTER) + 2 * PADDING
    return Box(concept, text, x - align * width, y, width)


def _edge(box: Box, path: str, types: list[str], start: float, end: float) -> Edge:
    words = ", ".join(types)
    return Edge(
        box, path, words, _shortened(words, (abs(end - start) - 8) / TYPE_CHARACTER), (start + end) / 2
    )


def _length(text: str) -> float:
    return sum(2 if unicodedata.east_asian_width(each) in "WF" else 1 for each in text)


def _shortened(text: str, room: float) -> str:
    if _length(text) <= room:
        return text
    text = text[: int(room)]
    while _length(text) > room - 1:
        text = text[:-1]
    return f"{text.rstrip()}…"
