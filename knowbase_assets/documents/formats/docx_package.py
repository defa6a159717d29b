"""The XML inside a Word file. Parts without text are never opened, so a missing one does no harm."""

from collections.abc import Iterator
from pathlib import Path

from docx.oxml import parse_xml
from docx.oxml.ns import qn
from docx.oxml.xmlchemy import BaseOxmlElement

from knowbase_assets.documents.formats.blocks import left_out
from knowbase_assets.documents.formats.office_archive import opened

CONTROL, TEXT_BOX, VALUE = qn("w:sdt"), qn("w:txbxContent"), qn("w:val")
# Word writes each shape twice, the second time for older programs.
FALLBACK = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"
UNREAD_CONTAINERS = {
    FALLBACK,
    *(qn(f"w:{name}") for name in ("del", "moveFrom", "pPr", "rPr", "sdtPr", "tbl")),
}
KIND_OF_PART = {
    "footnotes": "footnotes",
    "endnotes": "footnotes",
    "comments": "reader comments",
    "header": "running heads",
    "footer": "running heads",
}


class Package:
    def __init__(self, path: Path) -> None:
        with opened(path, "Word document") as archive:
            main = archive.main_part()
            self.body = parse_xml(archive.read(main)).find(qn("w:body"))
            if self.body is None:
                raise KeyError("body")
            related = archive.related(main).values()
            self.styles = {
                style.styleId: style
                for kind, name in related
                if kind == "styles"
                for style in parse_xml(archive.read(name)).iterchildren(qn("w:style"))
            }
            with_text = [(KIND_OF_PART[kind], name) for kind, name in related if kind in KIND_OF_PART]
            self.unread = [left_out(kind, text_in(archive.tree(name))) for kind, name in with_text]


def within(element: BaseOxmlElement, tags: set[str]) -> Iterator[BaseOxmlElement]:
    """Through links, insertions and content controls, but not into tables or deleted text."""
    for child in element:
        if child.tag in tags:
            yield child
        elif child.tag not in UNREAD_CONTAINERS and len(child):
            yield from within(child, tags)


def text_in(element: BaseOxmlElement) -> str:
    return "".join(each.text or "" for each in within(element, {qn("w:t"), qn("m:t")}))
