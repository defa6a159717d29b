"""The XML inside a Word file. Parts without text are never opened, so a missing one does no harm."""

import posixpath
import re
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path

from docx.oxml import parse_xml
from docx.oxml.ns import qn
from docx.oxml.xmlchemy import BaseOxmlElement
from lxml.etree import XMLSyntaxError

from knowbase_assets.documents.formats.blocks import left_out
from knowbase_assets.project.errors import KnowbaseError

MOST_XML_BYTES = 50_000_000
MOST_ELEMENTS = 3_000_000  # each takes far more memory than its bytes
STRICT_NAMESPACE = re.compile(rb"http://purl\.oclc\.org/ooxml/(\w+)/(\w+)(?=[\"'])")
USUAL_NAMESPACE = rb"http://schemas.openxmlformats.org/\1/2006/\2"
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
        self._path, self._bytes_left, self._elements_left = path, MOST_XML_BYTES, MOST_ELEMENTS
        try:
            with zipfile.ZipFile(path) as self._archive:
                self._read_parts()
        except (zipfile.BadZipFile, zlib.error, EOFError, XMLSyntaxError) as error:
            raise KnowbaseError(f"{path}: not a DOCX file, or one that is cut off or damaged") from error
        except (KeyError, ValueError, RuntimeError) as error:
            raise KnowbaseError(f"{path}: a ZIP archive, but no Word document that can be read") from error

    def _read_parts(self) -> None:
        main = dict(self._related(""))["officeDocument"]
        self.body = self._part(main).find(qn("w:body"))
        if self.body is None:
            raise KeyError("body")
        related = self._related(main)
        self.styles = {
            style.styleId: style
            for kind, name in related
            if kind == "styles"
            for style in self._part(name).iterchildren(qn("w:style"))
        }
        with_text = [(KIND_OF_PART[kind], name) for kind, name in related if kind in KIND_OF_PART]
        self.unread = [left_out(kind, text_in(self._part(name))) for kind, name in with_text]

    def _part(self, name: str) -> BaseOxmlElement:
        self._bytes_left -= self._archive.getinfo(name).file_size
        if self._bytes_left < 0:
            raise KnowbaseError(f"{self._path}: too large when unpacked; split it")
        content = self._archive.read(name)
        self._elements_left -= content.count(b"<") - content.count(b"</")
        if self._elements_left < 0:
            raise KnowbaseError(f"{self._path}: too large: over {MOST_ELEMENTS:,} elements of XML; split it")
        return parse_xml(STRICT_NAMESPACE.sub(USUAL_NAMESPACE, content))

    def _related(self, source: str) -> list[tuple[str, str]]:
        """The type and name of each part that `source` refers to and that exists."""
        folder, name = posixpath.split(source)
        names = set(self._archive.namelist())
        listing = posixpath.join(folder, "_rels", f"{name}.rels")
        related = [
            (
                posixpath.basename(each.get("Type", "")),
                posixpath.normpath(posixpath.join(folder, each.get("Target", ""))).lstrip("/"),
            )
            for each in (self._part(listing) if listing in names else ())
        ]
        return [(kind, target) for kind, target in related if target in names]


def within(element: BaseOxmlElement, tags: set[str]) -> Iterator[BaseOxmlElement]:
    """Through links, insertions and content controls, but not into tables or deleted text."""
    for child in element:
        if child.tag in tags:
            yield child
        elif child.tag not in UNREAD_CONTAINERS and len(child):
            yield from within(child, tags)


def text_in(element: BaseOxmlElement) -> str:
    return "".join(each.text or "" for each in within(element, {qn("w:t"), qn("m:t")}))
