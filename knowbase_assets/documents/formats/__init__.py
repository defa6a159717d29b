"""The formats: one module each, with a `read_blocks(path)`, and one line here."""

import re
from pathlib import Path
from typing import NamedTuple

from knowbase_assets.project.errors import KnowbaseError

MEGABYTE = 1_000_000
MOST_CHARACTERS = 5_000_000  # of a document


class NoProseError(KnowbaseError):
    """The file is whole but states nothing. A project stores it as a document without sections."""

    def __init__(
        self, message: str, left_out: dict[str, int] | None = None, redirects: dict[str, str] | None = None
    ) -> None:
        super().__init__(message)
        self.left_out, self.redirects = left_out or {}, redirects or {}


class Format(NamedTuple):
    module: str  # under formats/, imported at first use
    suffixes: tuple[str, ...]
    most_megabytes: int


FORMATS = (
    Format("docx", (".docx",), 100),
    Format("html", (".html", ".htm", ".xhtml"), 20),
    Format("jsonl", (".jsonl",), 100),
    Format("markdown", (".md", ".markdown", ".mdx"), 5),
    Format("pdf", (".pdf",), 100),
    Format("pptx", (".pptx",), 100),
    Format("separated", (".csv", ".tsv"), 30),
    Format("text", (".txt",), 5),
    Format("wikitext", (".wiki", ".wikitext", ".mediawiki"), 5),
    Format("xlsx", (".xlsx",), 100),
)
_FORMAT_OF_SUFFIX = {suffix: kind for kind in FORMATS for suffix in kind.suffixes}
SUFFIXES = frozenset(_FORMAT_OF_SUFFIX)

OFFICE = ("docx", "pptx", "xlsx")

# How files begin: what such a file is, and the formats that read it.
SIGNATURES = (
    (rb"\s*%PDF-", "a PDF", ("pdf",)),
    (rb"PK\x03\x04", "an Office file or another ZIP archive", OFFICE),
    (rb"(?i)(\xef\xbb\xbf)?\s*(<\?xml[^>]*>\s*)?<(!doctype html|html)", "an HTML page", ("html",)),
    (rb"\xd0\xcf\x11\xe0", "an encrypted or old-style Office file", ()),
    (rb"\{\\rtf", "an RTF file", ()),
    (rb"\x1f\x8b|BZh\d1AY|\xfd7zXZ", "a compressed file", ()),
    (rb"\x89PNG|\xff\xd8\xff|GIF8[79]a", "an image", ()),
)


def check_length(length: int, *, source: str) -> None:
    if length > MOST_CHARACTERS:
        raise KnowbaseError(f"{source}: too large: over {MOST_CHARACTERS:,} characters; split it")


def format_of(path: Path) -> Format:
    """The format that the name promises, once the file's size and first bytes agree with it."""
    try:
        if path.exists() and not path.is_file():
            raise KnowbaseError(f"{path}: not a file but a folder or a device")
        with path.open("rb") as file:
            head = file.read(1024)
        size = path.stat().st_size
    except OSError as error:
        raise KnowbaseError(f"{path}: cannot be read: {error.strerror}") from error
    if not (kind := _FORMAT_OF_SUFFIX.get(path.suffix.lower())):
        raise KnowbaseError(f"{path}: not a known kind of document; known: {', '.join(sorted(SUFFIXES))}")
    if size == len(head) and not head.strip(b" \t\r\n\xef\xbb\xbf"):
        # No program saves a PDF or an Office file without bytes, so such a file is damaged.
        is_binary = kind.module in (*OFFICE, "pdf")
        raise (KnowbaseError if is_binary else NoProseError)(f"{path}: the file is empty")
    if size > kind.most_megabytes * MEGABYTE:
        raise KnowbaseError(
            f"{path}: too large: {size / MEGABYTE:.1f} MB, "
            f"and the limit for {path.suffix} is {kind.most_megabytes} MB; split it"
        )
    for signature, description, modules in SIGNATURES:
        if kind.module not in modules and re.match(signature, head):
            raise KnowbaseError(f"{path}: is {description}, which cannot be read as {path.suffix}")
    return kind
