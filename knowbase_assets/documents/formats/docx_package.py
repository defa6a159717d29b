"""The XML inside a Word file. Parts without text are never opened, so a missing one does no harm."""

import posixpath
import re
import zipfile
import zlib
from pathlib import Path
from typing import NamedTuple

from docx.oxml import parse_xml
from docx.oxml.ns import qn
from docx.oxml.xmlchemy import BaseOxmlElement
from lxml.etree import XMLSyntaxError

from knowbase_assets.project.errors import KnowbaseError

MOST_XML_BYTES = 50_000_000
STRICT_NAMESPACE = re.compile(rb"http://purl\.oclc\.org/ooxml/(\w+)/(\w+)(?=[\"'])")
USUAL_NAMESPACE = rb"http://schemas.openxmlformats.org/\1/2006/\2"
KIND_OF_PART = {
    "footnotes": "footnotes",
    "endnotes": "footnotes",
    "comments": "reader comments",
    "header": "running heads",
    "footer": "running heads",
}


class Package(NamedTuple):
    body: BaseOxmlElement
    styles: dict[str, BaseOxmlElement]  # by id
    unread: list[tuple[str, BaseOxmlElement]]  # the other parts with text, each after its kind


def open_package(path: Path) -> Package:
    try:
        with zipfile.ZipFile(path) as archive:
            return _Archive(archive, path).package()
    except (zipfile.BadZipFile, zlib.error, EOFError, XMLSyntaxError) as error:
        raise KnowbaseError(f"{path}: not a DOCX file, or one that is cut off or damaged") from error
    except (KeyError, ValueError, RuntimeError) as error:
        raise KnowbaseError(f"{path}: a ZIP archive, but no Word document that can be read") from error


class _Archive:
    def __init__(self, archive: zipfile.ZipFile, path: Path) -> None:
        self._archive, self._path = archive, path
        self._names = set(archive.namelist())
        self._bytes_left = MOST_XML_BYTES

    def package(self) -> Package:
        main = dict(self._related(""))["officeDocument"]
        if (body := self._part(main).find(qn("w:body"))) is None:
            raise KeyError("body")
        related = self._related(main)
        styles = {
            style.styleId: style
            for kind, name in related
            if kind == "styles"
            for style in self._part(name).iterchildren(qn("w:style"))
        }
        unread = [(KIND_OF_PART[kind], self._part(name)) for kind, name in related if kind in KIND_OF_PART]
        return Package(body, styles, unread)

    def _part(self, name: str) -> BaseOxmlElement:
        self._bytes_left -= self._archive.getinfo(name).file_size
        if self._bytes_left < 0:
            raise KnowbaseError(f"{self._path}: too large when unpacked; split it")
        return parse_xml(STRICT_NAMESPACE.sub(USUAL_NAMESPACE, self._archive.read(name)))

    def _related(self, source: str) -> list[tuple[str, str]]:
        """The type and name of each part that `source` refers to and that exists."""
        folder, name = posixpath.split(source)
        listing = posixpath.join(folder, "_rels", f"{name}.rels")
        related = [
            (
                posixpath.basename(each.get("Type", "")),
                posixpath.normpath(posixpath.join(folder, each.get("Target", ""))).lstrip("/"),
            )
            for each in (self._part(listing) if listing in self._names else ())
        ]
        return [(kind, target) for kind, target in related if target in self._names]
