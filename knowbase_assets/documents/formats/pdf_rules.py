"""The boxes that rules enclose on a PDF's page. pdfplumber finds them, from the edges that the drawn page shows.

So a rule that is white, clipped or covered parts nothing, and the edge of a shaded row does.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from knowbase_assets.documents.formats.pdf_glyphs import Box, Floats, Glyphs
from knowbase_assets.documents.formats.pdf_objects import SHORTEST_RULE, PageObjects

FAINTEST_EDGE = 8  # a difference in grey, out of 255
# In points.
SAME_RULE = 3  # the two sides of a rule, or the borders of neighbouring cells
TOUCHING = 2
TALLEST_WORD = 26
# Of a page. Past these it is taken for a drawing, since the search takes time by their square.
MOST_EDGES, MOST_RULES, MOST_CROSSINGS = 12_000, 600, 3000

Edge = dict[str, Any]  # as pdfplumber has it; here `top` is the lesser height


def ruled_boxes(ground: NDArray[np.uint8], objects: PageObjects, glyphs: Glyphs) -> list[list[Box]]:
    """The cells of each set of rules that touch each other. `ground` is the page drawn without text."""
    if not objects.may_have_rules:
        return []
    across, down = (_edges(ground, objects, glyphs, axis) for axis in (0, 1))
    if not len(across) or not len(down) or len(across) + len(down) > MOST_EDGES:
        return []
    return list(_cells([_edge(*ends) for ends in np.vstack([across, down]).tolist()]))


def _edges(ground: NDArray[np.uint8], objects: PageObjects, glyphs: Glyphs, axis: int) -> Floats:
    """Left, bottom, right and top of each straight stretch along which the grey changes."""
    frame = objects.frame
    scales = np.array(ground.shape[::-1]) / (frame.right - frame.left, frame.bottom - frame.top)
    corner = np.array([frame.left, frame.top])
    steps = np.diff(ground.astype(np.int16), axis=axis)
    changes = abs(steps) >= FAINTEST_EDGE
    for picture, _ in objects.pictures:
        if objects.share_of(picture) < 0.9:  # not the paper
            (left, bottom), (right, top) = (
                ((np.reshape(picture, (2, 2)) - corner) * scales).astype(int).clip(0)
            )
            changes[top + 1 : bottom, left + 1 : right] = False
    padded = np.pad(changes.T if axis else changes, ((0, 0), (1, 1)))
    levels, places = np.divmod(np.flatnonzero(np.diff(padded.ravel())).reshape(-1, 2), padded.shape[1])
    is_long = places[:, 1] - places[:, 0] >= SHORTEST_RULE * scales[0]
    levels, places = levels[is_long], places[is_long]
    if axis:  # the side of a shaded word parts no columns; that of a rule has another side near it
        near = levels[:, :1] + np.arange(-(reach := int(SAME_RULE * scales[0])), reach + 1)
        around = steps[places.sum(axis=1, keepdims=True) // 2, near.clip(0, steps.shape[1] - 1)]
        is_rule = (around.max(axis=1) >= FAINTEST_EDGE) & (around.min(axis=1) <= -FAINTEST_EDGE)
        parts = is_rule | (places[:, 1] - places[:, 0] > TALLEST_WORD * scales[0])
        levels, places = levels[parts], places[parts]
    pixels = np.dstack([levels + 1, places] if axis else [places, levels + 1])
    xs, ys = np.sort(glyphs.turned(*(pixels / scales + corner).transpose(2, 0, 1)))
    return np.column_stack([xs[:, 0], ys[:, 0], xs[:, 1], ys[:, 1]])


def _edge(left: float, low: float, right: float, high: float) -> Edge:
    orientation = "h" if right - left > high - low else "v"
    return {
        "x0": left,
        "x1": right,
        "top": low,
        "bottom": high,
        "height": high - low,
        "orientation": orientation,
    }


def _cells(edges: list[Edge]) -> Iterator[list[Box]]:
    # Slow to import, and most PDFs have no rules.
    import networkx as nx
    from pdfplumber import table, utils

    rules = table.merge_edges(edges, *[SAME_RULE] * 4)
    if len(rules) > MOST_RULES:
        return
    crossings = table.edges_to_intersections(rules, TOUCHING, TOUCHING)
    if len(crossings) > MOST_CROSSINGS:
        return
    by_id = {id(rule): rule for rule in rules}
    touching = nx.Graph((id(each["h"][0]), id(each["v"][0])) for each in crossings.values())
    for group in nx.connected_components(touching):
        own = [by_id[each] for each in group]
        # A table may be open at its sides, or where the page cuts it.
        left, low, right, high = utils.objects_to_bbox(own)
        own += [_edge(x, low, x, high) for x in (left, right)] + [
            _edge(left, y, right, y) for y in (low, high)
        ]
        own = table.merge_edges(own, *[2 * TOUCHING] * 4)
        cells = table.intersections_to_cells(table.edges_to_intersections(own, 2 * TOUCHING, 2 * TOUCHING))
        if len(cells) > 1:
            yield [Box(*cell) for cell in cells]
