"""What CSS declarations do to text: hide it, strike it out, raise it or set it in the Symbol font."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

import tinycss2
from tinycss2.ast import Node
from tinycss2.color4 import parse_color

from knowbase_assets.documents.formats.drafts import Face
from knowbase_assets.documents.formats.gaps import HIDDEN, STRUCK

Style = Mapping[str, str]

# Properties that set the same thing get one name, so that the later wins.
SAME_AS = {
    "-webkit-text-fill-color": "color",
    "-webkit-background-clip": "background-clip",
    "animation-name": "animation",
    "background-color": "background",
    "font": "font-size",
    "overflow-y": "overflow",
    "padding-bottom": "padding",
    "padding-top": "padding",
    "text-decoration-line": "text-decoration",
}
ZERO = r"[-+]?(?:0+\.?0*|\.0+)(?:[a-z]+|%)?"
TINY = rf"(?:{ZERO}|(?:0?\.\d+|1)p[xt])"
RELATIVE_SIZE = re.compile(r"[\d.]*[1-9][\d.]*(em|%)")
FAR_OFF = r"-(?:(?:999|[1-9]\d{3,})[\d.]*[a-z%]+|[1-9]\d\d[\d.]*(?:r?em|v[wh]))"
HIDING_VALUES = {
    "display": "none",
    "content-visibility": "hidden",
    "mso-hide": "all",
    "clip": rf"rect\((?: ?{TINY} ?,?){{4}}\)",
    "clip-path": rf"inset\( ?(?:50|100)% ?\)|circle\( ?{ZERO} ?\)",
    **dict.fromkeys(("left", "top", "right", "margin-left", "text-indent"), FAR_OFF),
}
# An animation starts from these to bring text in.
FADED_VALUES = {"opacity": ZERO, "scale": ZERO, "transform": rf".*scale[xy]?\( ?{ZERO} ?[,)].*"}
SIZES = ("height", "max-height", "width", "max-width")
PROPERTIES = {
    *(*HIDING_VALUES, *FADED_VALUES, *SIZES, *SAME_AS.values()),
    *("background-image", "font-family", "font-weight", "position", "vertical-align", "visibility"),
}
PROPERTY_OF_ATTRIBUTE = {"bgcolor": "background", "background": "background-image", "color": "color"}
PROPERTY_OF_ATTRIBUTE["face"] = "font-family"
# Common sheets give these their meaning, and other classes undo them on wide screens.
HIDING_CLASSES = {"d-none", "hidden", "is-hidden"}
SHOWING_CLASS = re.compile(r"(?:\bd-(?:sm|md|lg|xl)-|\b(?:sm|md|lg|xl):)(?:block|flex|grid|inline|table)")
INHERITING = ("", "inherit", "unset", "currentcolor")
NO_BACKGROUND = ("none", "transparent", "initial", *INHERITING)


class Declarations(NamedTuple):
    normal: Style
    important: Style


class Ink(NamedTuple):
    """What an element hands down to those inside it, each of which may set it anew."""

    is_visible: bool = True
    has_size: bool = True
    color: str = ""
    background: str = "white"  # empty where it is not known
    is_symbol_font: bool = False

    @property
    def is_seen(self) -> bool:
        color = _rgba(self.color)
        is_lost = color and (not color[3] or color == _rgba(self.background))
        return self.is_visible and self.has_size and not is_lost

    def under(self, style: Style) -> "Ink":
        ink = self
        if (visibility := style.get("visibility", "")) not in INHERITING:
            ink = ink._replace(is_visible=visibility not in ("hidden", "collapse"))
        if (size := style.get("font-size", "")) not in INHERITING and not RELATIVE_SIZE.fullmatch(size):
            ink = ink._replace(has_size=not re.match(rf"{TINY}(?:$|[ /])", size))
        if (color := style.get("color", "")) not in INHERITING:
            ink = ink._replace(color=color)
        if style.get("background-clip") == "text":  # the background shows through the letters
            ink = ink._replace(color="")
        if style.get("background-image", "") not in NO_BACKGROUND:
            ink = ink._replace(background="")
        elif style.get("background", "") not in NO_BACKGROUND:
            ink = ink._replace(background=style["background"])
        elif style.get("position", "static") != "static":  # it may lie on a picture
            ink = ink._replace(background="")
        if (font := style.get("font-family", "")) not in INHERITING:
            ink = ink._replace(is_symbol_font=font.split(",")[0].strip('" ') == "symbol")
        return ink


def declarations_in(nodes: Iterable[Node]) -> Declarations:
    """Those that bear on reading, with their values in one spelling."""
    normal: dict[str, str] = {}
    important: dict[str, str] = {}
    for node in (node for node in nodes if node.type == "declaration"):
        if (name := SAME_AS.get(node.lower_name, node.lower_name)) in PROPERTIES:
            value = tinycss2.serialize(token for token in node.value if token.type != "comment")
            (important if node.important else normal)[name] = " ".join(value[:200].lower().split())
    return Declarations(normal, important)


def style_of(attributes: Mapping[str, str], rules: Iterable[Declarations] = ()) -> Style:
    """Of an element with these attributes. `rules` are those that select it, the weakest first."""
    style = {
        name: attributes[key].lower() for key, name in PROPERTY_OF_ATTRIBUTE.items() if key in attributes
    }
    names = attributes.get("class", "")
    is_named_hidden = HIDING_CLASSES.intersection(names.split()) and not SHOWING_CLASS.search(names)
    if "hidden" in attributes or is_named_hidden:
        style["display"] = "none"
    layers = [*rules, _inline(attributes.get("style", ""))]
    for layer in (*(each.normal for each in layers), *(each.important for each in layers)):
        style.update(layer)
    return style


def unseen_kind(style: Style) -> str | None:
    """For a style that keeps all that is inside an element from being read."""
    hiding = HIDING_VALUES | (FADED_VALUES if style.get("animation", "none") == "none" else {})
    if any(name in hiding and re.fullmatch(hiding[name], value) for name, value in style.items()):
        return HIDDEN
    is_clipped = style.get("overflow") in ("hidden", "clip") and re.fullmatch(ZERO, style.get("padding", "0"))
    if is_clipped and any(re.fullmatch(TINY, style.get(name, "")) for name in SIZES):
        return HIDDEN
    return STRUCK if "line-through" in style.get("text-decoration", "") else None


def unseen_kind_alone(style: Style) -> str | None:
    """For an element whose surroundings are not known."""
    return unseen_kind(style) if Ink(background="").under(style).is_seen else HIDDEN


def faces_of(style: Style) -> list[Face]:
    shift = {"super": [Face.RAISED], "sub": [Face.LOWERED]}.get(style.get("vertical-align", ""), [])
    if style.get("position") == "relative" and style.get("top", "").startswith("-") and "font-size" in style:
        shift = [Face.RAISED]
    return shift + [Face.BOLD] * (style.get("font-weight") in ("bold", "bolder", "600", "700", "800", "900"))


@lru_cache(maxsize=1000)
def _inline(css: str) -> Declarations:
    return declarations_in(tinycss2.parse_blocks_contents(css))


@lru_cache(maxsize=1000)
def _rgba(value: str) -> tuple[float, ...] | None:
    color = parse_color(value)
    if color is None or isinstance(color, str) or color.space not in ("srgb", "hsl", "hwb"):
        return None
    return (*(round(part or 0, 2) for part in color.to("srgb").coordinates), color.alpha)
