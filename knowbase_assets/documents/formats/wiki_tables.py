"""Wikitext's tables and infoboxes, as grids."""

import re
from collections.abc import Callable, Iterator

import mwparserfromhell
from mwparserfromhell import nodes
from mwparserfromhell.wikicode import Wikicode

from knowbase_assets.documents.formats.blocks import Block, Grid, GridCell, left_out, table_block
from knowbase_assets.documents.formats.css import style_of, unseen_kind_alone
from knowbase_assets.documents.formats.grids import MarkedCell, spread
from knowbase_assets.documents.formats.layout_tables import Cell, is_layout
from knowbase_assets.documents.formats.wiki_templates import name_of

Reader = Callable[[Wikicode], list[Block]]  # of a cell

PARAGRAPH_BREAK = re.compile(r"\n *\n")
CAPTION_START = re.compile(r"^\+(?:[^|\[{]*=[^|\[{]*\|)?")
ALL_BOLD = re.compile(r"\s*'''(?:(?!''').)*'''\s*")
NO_DATA_CLASS = re.compile(r"\b(?:navbox|ambox|sidebar|metadata|toc)\b")
INFOBOX = re.compile(r"infobox\b.*|.* infobox|fakta(?:ruta|mall)\b.*|tietolaatikko\b.*|taxobox|speciesbox")
NAME_PARAMETERS = ("name", "official_name", "company_name", "title", "nom", "titre", "titel", "namn", "nimi")
# Words of the parameters that say how the box looks, or where its facts come from.
LOOKS = re.compile(
    r"(?:^|[ _-])(?:image|img|logo|caption|alt|imagesize|upright|map|mapsize|mapframe|pushpin|flag|seal|shield"
    r"|signature|photo|cover|style|class|bg|background|border|embed|child|module|italic|coord\w*|lat[dms]?|long[dms]"
    r"|footnotes?|notes?|refs?|references?|source|update\w*|\w+update|as[ _]of|pref|pattern|kit|link|suffix|prefix"
    r"|stand|bild\w*|karte|wappen|légende|carte|blason|charte|kuva\w*|kartta|karta)\d*(?=$|[ _-])"
    r"|^(?:(?:left|right)arm|body|shorts|socks|size|width|colou?r)\d*$",
    re.IGNORECASE,
)
LOOKS_VALUE = re.compile(r"\d+ ?px|#[\da-f]{3,6}|.*\.(?:svg|png|jpe?g|gif|tiff?|ogg)", re.IGNORECASE)
# A parameter whose value is the label of another's, as in "leader_title = Mayor" and "leader_name = Anna Berg".
LABEL_OF = (
    (re.compile(r"(subdivision_|blank\d*_|demographics\d*_)(?:type|name|title)(.*)"), ("name", "info")),
    (re.compile(r"(.+_)(?:title|label|type)(\d*)"), ("name", "date", "text", "data", "")),
    (re.compile(r"()label(\d+)"), ("data",)),
)


def layout_cells(table: nodes.Tag) -> list[nodes.Tag]:
    """None of a table that holds data."""
    parts = [cell for _, cells in _rows(table) for cell in cells]
    if table.has("class") or any(part.tag in ("th", "caption") for part in parts):
        return []
    texts = [
        Cell(PARAGRAPH_BREAK.split(code.strip_code()), bool(code.filter_headings(recursive=False)))
        for code in (cell.contents for cell in parts)
    ]
    return parts if is_layout(texts) else []


def attributes_of(tag: nodes.Tag) -> dict[str, str]:
    return {str(each.name).strip().lower(): str(each.value or "") for each in tag.attributes}


def table_blocks(table: nodes.Tag, read: Reader, *, source: str) -> list[Block]:
    classes = attributes_of(table).get("class", "")
    if NO_DATA_CLASS.search(classes):
        return [left_out("navigation and surroundings", table.contents.strip_code(), is_omission=True)]
    grid, rows = Grid([], is_infobox="infobox" in classes), []
    for row, cells in _rows(table):
        if cells and (cells[0].tag == "caption" or (row is table and _is_caption(cells[0]))):
            caption = cells.pop(0).contents
            if caption.nodes and isinstance(first := caption.nodes[0], nodes.Text):
                first.value = CAPTION_START.sub("", first.value)
            grid.caption = " ".join(line.text for line in read(caption))
        if cells:
            rows.append([_marked(cell, row, read) for cell in cells])
    grid.rows, inner = spread(rows, source=source)
    return [table_block(grid), *inner]


def is_infobox(template: nodes.Template) -> bool:
    """The Finnish ones have no word in common, but for the parameter that names their subject."""
    return bool(INFOBOX.fullmatch(name_of(template).casefold())) or (
        template.has("nimi") and "\n" in template
    )


def infobox_block(template: nodes.Template, read: Reader) -> Block:
    """A row a parameter, under the name that the box gives."""
    values = {
        str(each.name).strip(): each.value for each in template.params if each.showkey and each.value.strip()
    }

    def lines(parameter: str) -> list[Block]:
        # Without the space before it, a "*" after the "=" opens a list.
        code = mwparserfromhell.parse(values[parameter].strip(), skip_style_tags=True)
        return [block for block in read(code) if block.text.strip()]

    written = {parameter.casefold(): parameter for parameter in values}
    naming = next((written[each] for each in NAME_PARAMETERS if each in written), "")
    labels = dict(_labelled(values))
    rows = [
        [GridCell(lines(labels[key]) if key in labels else [Block(key)], "header"), GridCell(lines(key))]
        for key, value in values.items()
        if key != naming and key not in labels.values()
        if not LOOKS.search(key) and not LOOKS_VALUE.fullmatch(value.strip())
    ]
    caption = next((line.text for line in lines(naming)), "") if naming else ""
    return table_block(Grid([row for row in rows if row[1].lines], caption, is_infobox=True))


def _labelled(values: dict[str, Wikicode]) -> Iterator[tuple[str, str]]:
    """Each parameter whose label is the value of another, with that other."""
    for key in values:
        for pattern, endings in LABEL_OF:
            if match := pattern.fullmatch(key):
                others = (f"{match[1]}{ending}".rstrip("_") + match[2] for ending in endings)
                if other := next((each for each in others if each in values and each != key), None):
                    yield other, key
                    break


def _rows(table: nodes.Tag) -> Iterator[tuple[nodes.Tag, list[nodes.Tag]]]:
    """The cells before the first "|-" have the table for their row."""
    for row in (table, *(tag for tag in table.contents.filter_tags(recursive=False) if tag.tag == "tr")):
        tags = row.contents.filter_tags(recursive=False)
        yield row, [tag for tag in tags if tag.tag in ("td", "th", "caption")]


def _is_caption(cell: nodes.Tag) -> bool:
    return str(cell).startswith("|+")


def _marked(cell: nodes.Tag, row: nodes.Tag, read: Reader) -> MarkedCell:
    own, of_row = attributes_of(cell), attributes_of(row)
    is_unseen = any(unseen_kind_alone(style_of(each)) for each in (own, of_row))
    marked = MarkedCell(
        None if is_unseen else read(cell.contents), "plain", own.get("rowspan", ""), own.get("colspan", "")
    )
    if "sortbottom" in of_row.get("class", ""):
        return marked._replace(role="footer")
    if cell.tag == "th":
        return marked._replace(role="header")
    return marked._replace(role="bold") if ALL_BOLD.fullmatch(str(cell.contents)) else marked
