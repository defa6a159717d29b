"""Loads a workbook with openpyxl, once it is known to be within the limits."""

import re
import zipfile
from io import BytesIO
from typing import NamedTuple

from openpyxl import Workbook, load_workbook
from openpyxl.utils.cell import range_boundaries
from openpyxl.xml.constants import ARC_STYLE, REL_NS, SHEET_MAIN_NS

from knowbase_assets.documents.formats.blocks import Block, left_out
from knowbase_assets.documents.formats.grids import check_table_size
from knowbase_assets.documents.formats.office_archive import Archive
from knowbase_assets.project.errors import KnowbaseError

MOST_SHEETS = 1000
MOST_MERGED_CELLS = 100_000  # openpyxl builds each, with its borders
KIND_OF_PART = {"comments": "reader comments", "drawing": "text in drawings"}
UNUSED_PART = re.compile(r"docProps/|/(?:pivot|external|drawings/|charts/|comments|calcChain)")
# What shows no text, and what openpyxl is slow on or fails on. It also writes links into empty cells.
UNUSED_XML = re.compile(
    rb"<((?:\w+:)?(?:hyperlinks|autoFilter|dataValidations|conditionalFormatting|definedNames|pivotCaches|family))"
    rb"\b[^<>]*+(?:(?<=/)>|>.*?(?:</\1>|\Z))"
    rb"|<Relationship\b(?=[^<>]*/(?:comments|drawing|pivotTable)[\"'])[^<>]*/>"
    rb"|<c r=[^<>]*/>(?=<c r=|</row>)",
    re.DOTALL,
)
CELL, ROW, STRING = (re.compile(rb"<(?:\w+:)?%b[\s/>]" % tag) for tag in (b"c", b"row", b"si"))
MERGED_RANGE = re.compile(rb"mergeCell\s[^<>]*?ref\s*=\s*[\"']([^\"']*)")
FORMULA_WITHOUT_RESULT = re.compile(rb"(?:</(?:\w+:)?f>|<(?:\w+:)?f\b[^<>]*/>)(?!<(?:\w+:)?v>(?!0?<))")
# openpyxl takes the date and time formats of East Asian locales for plain numbers.
LOCAL_FORMATS = {
    **dict.fromkeys((*range(27, 32), 36, *range(50, 59)), 14),
    **dict.fromkeys(range(32, 36), 20),
}


class Package(NamedTuple):
    results: Workbook
    formulas: Workbook | None  # read-only, and only if one may lack its result
    is_uncalculated: bool  # programs that cannot calculate save 0 for each formula, and ask Excel to do it
    unread: list[Block]


def load(archive: Archive, *, source: str) -> Package:
    main = archive.main_part()
    book, related = archive.tree(main), archive.related(main)
    if book.tag != f"{{{SHEET_MAIN_NS}}}workbook":
        raise KeyError("workbook")
    sheets = [related[each.attrib[f"{{{REL_NS}}}id"]][1] for each in book.iterfind("{*}sheets/*")]
    _check(len(sheets), MOST_SHEETS, "sheets", source)
    copy, cells, merged, may_lack_results = BytesIO(), 0, 0, False
    with zipfile.ZipFile(copy, "w") as parts:
        for name in archive.names:
            if name.endswith((".xml", ".rels")) and not UNUSED_PART.search(name):
                content, uses = _without_unused(archive.read(name)), sheets.count(name)
                cells += uses * max(_count(CELL, content), _count(ROW, content))
                check_table_size(cells=max(cells, _count(STRING, content)), source=source)
                for reference in MERGED_RANGE.finditer(content):
                    merged += uses * _size(reference[1].decode())
                    _check(merged, MOST_MERGED_CELLS, "merged cells", source)
                may_lack_results |= bool(uses and FORMULA_WITHOUT_RESULT.search(content))
                parts.writestr(name, _with_known_formats(content) if name == ARC_STYLE else content)
    return Package(
        load_workbook(copy, data_only=True, rich_text=True, keep_links=False),
        load_workbook(copy, read_only=True, keep_links=False) if may_lack_results else None,
        # openpyxl's own attribute is true also where the file does not set it.
        any(each.get("fullCalcOnLoad") in ("1", "true") for each in book.iterfind("{*}calcPr")),
        [
            left_out(KIND_OF_PART[kind], "".join(each.text or "" for each in archive.tree(name).iter("{*}t")))
            for sheet in sheets
            for kind, name in archive.related(sheet).values()
            if kind in KIND_OF_PART
        ],
    )


def _check(size: int, most: int, what: str, source: str) -> None:
    if size > most:
        raise KnowbaseError(f"{source}: too large: over {most:,} {what}; split it")


def _count(tag: re.Pattern[bytes], content: bytes) -> int:
    return sum(1 for _ in tag.finditer(content))


def _size(reference: str) -> int:
    left, top, right, bottom = range_boundaries(reference)
    return abs((right - left + 1) * (bottom - top + 1))


def _without_unused(content: bytes) -> bytes:
    if b"<!DOCTYPE" in content:  # its entities could hold cells that are not counted
        raise ValueError("DOCTYPE")
    return UNUSED_XML.sub(b"", content)


def _with_known_formats(styles: bytes) -> bytes:
    for local, known in LOCAL_FORMATS.items():
        if b'<numFmt numFmtId="%d"' % local not in styles:
            styles = styles.replace(b'<xf numFmtId="%d"' % local, b'<xf numFmtId="%d"' % known)
    return styles
