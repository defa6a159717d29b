"""The ZIP archive of XML parts that a Word, Excel or PowerPoint file is."""

import posixpath
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from lxml import etree

from knowbase_assets.project.errors import KnowbaseError

MOST_XML_BYTES = 50_000_000
MOST_ELEMENTS = 3_000_000  # each takes far more memory than its bytes
STRICT_NAMESPACE = re.compile(rb"http://purl\.oclc\.org/ooxml/(\w+)/(\w+)(?=[\"'/])")
USUAL_NAMESPACE = rb"http://schemas.openxmlformats.org/\1/2006/\2"
DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, SyntaxError)
WRONG_CONTENT = (LookupError, ValueError, RuntimeError, ArithmeticError)


class Archive:
    """All the parts that are read share one budget."""

    def __init__(self, archive: zipfile.ZipFile, most_bytes: int, most_elements: int) -> None:
        self._archive, self._most_elements = archive, most_elements
        self._bytes_left, self._elements_left = most_bytes, most_elements
        self.names = set(archive.namelist())

    def read(self, name: str) -> bytes:
        path, size = self._archive.filename, self._archive.getinfo(name).file_size
        self._bytes_left -= size
        if self._bytes_left < 0:
            raise KnowbaseError(f"{path}: too large when unpacked; split it")
        with self._archive.open(name) as part:
            content = part.read(size)  # no more than it declares
        self._elements_left -= content.count(b"<") - content.count(b"</")
        if self._elements_left < 0:
            raise KnowbaseError(f"{path}: too large: over {self._most_elements:,} elements of XML; split it")
        return STRICT_NAMESPACE.sub(USUAL_NAMESPACE, content)

    def tree(self, name: str) -> etree._Element:
        return etree.fromstring(self.read(name), etree.XMLParser(resolve_entities=False))

    def related(self, source: str) -> dict[str, tuple[str, str]]:
        """The type and name of each part that `source` refers to and that exists, by the reference's id."""
        folder, name = posixpath.split(source)
        listing = posixpath.join(folder, "_rels", f"{name}.rels")
        related = {}
        for each in self.tree(listing) if listing in self.names else ():
            target = posixpath.normpath(posixpath.join(folder, each.get("Target", ""))).lstrip("/")
            if target in self.names:
                related[each.get("Id", target)] = (posixpath.basename(each.get("Type", "")), target)
        return related

    def main_part(self) -> str:
        return dict(self.related("").values())["officeDocument"]


@contextmanager
def opened(
    path: Path, holds: str, *, most_bytes: int = MOST_XML_BYTES, most_elements: int = MOST_ELEMENTS
) -> Iterator[Archive]:
    """What goes wrong while it is read becomes a refusal. `holds` is as "Word document"."""
    try:
        with zipfile.ZipFile(path) as archive:
            yield Archive(archive, most_bytes, most_elements)
    except DAMAGE as error:
        kind = path.suffix[1:].upper()
        article = "an" if kind == "XLSX" else "a"
        raise KnowbaseError(
            f"{path}: not {article} {kind} file, or one that is cut off or damaged"
        ) from error
    except WRONG_CONTENT as error:
        raise KnowbaseError(f"{path}: a ZIP archive, but no {holds} that can be read") from error
