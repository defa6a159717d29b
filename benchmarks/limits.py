"""Whether reading a file takes time and memory in proportion to its size, whatever its shape."""

import json
import os
import resource
import tempfile
import time
import zipfile
from collections import defaultdict
from collections.abc import Callable
from heapq import nlargest
from importlib import import_module
from io import BytesIO
from multiprocessing import get_context
from pathlib import Path
from statistics import median
from typing import NamedTuple

from openpyxl import Workbook
from pptx import Presentation

from knowbase_assets.documents.formats import FORMATS, MEGABYTE, xlsx
from knowbase_assets.documents.formats.office_archive import MOST_XML_BYTES
from knowbase_assets.documents.formats.reading import read_documents
from knowbase_assets.project.errors import KnowbaseError

Shape = Callable[[int], str]  # text of about this many bytes

STEP = 4  # how many times larger the second file is
SHARE = float(os.environ.get("BENCHMARK_SHARE", "1"))  # of each limit, for the larger file
SHORTEST_SECONDS, LEAST_MB = 0.05, 10  # below these, a ratio is noise
SMALLEST_FILE = 2000  # bytes
SENTENCE = "Norvex owns a mill in Vaasa. "
WORD_NAMESPACE = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
RUN = f"<w:r><w:t>{SENTENCE}</w:t></w:r>"
SHEET_CELL = "<c t='inlineStr'><is><t>Mill @</t></is></c>"
SHEET_ROW = f"<row>{SHEET_CELL}{'<c><v>1921</v></c>' * 5}</row>"
SLIDE_RUN = f"<a:r><a:t>{SENTENCE}</a:t></a:r>"
SLIDE_CELL = "<a:tc><a:txBody><a:p><a:r><a:t>Mill @</a:t></a:r></a:p></a:txBody></a:tc>"
TEXT_BOX = (
    "<p:sp><p:nvSpPr><p:cNvPr id='2' name=''/><p:cNvSpPr/><p:nvPr/></p:nvSpPr><p:spPr/><p:txBody>",
    "</p:txBody></p:sp>",
)
SLIDE_TABLE = (
    "<p:graphicFrame><p:nvGraphicFramePr><p:cNvPr id='2' name=''/><p:nvPr/></p:nvGraphicFramePr>"
    "<p:xfrm/><a:graphic><a:graphicData uri='http://schemas.openxmlformats.org/drawingml/2006/table'><a:tbl>",
    "</a:tbl></a:graphicData></a:graphic></p:graphicFrame>",
)
XML_LIMITS = {".docx": MOST_XML_BYTES, ".pptx": MOST_XML_BYTES, ".xlsx": xlsx.MOST_XML_BYTES}


def repeated(unit: str, opening: str = "", closing: str = "") -> Shape:
    """An @ in the unit becomes its number."""

    def shape(size: int) -> str:
        count = size // len(unit.replace("@", str(size)).encode())
        return opening + "".join(unit.replace("@", str(number)) for number in range(count)) + closing

    return shape


def nested(opening: str, inside: str, closing: str, *, depth: int) -> Shape:
    """As deep as a share of `depth`, with the bulk of the text innermost."""

    def shape(size: int) -> str:
        levels = max(1, min(depth, size // 2000))
        return opening * levels + repeated(inside)(size - levels * len(opening + closing)) + closing * levels

    return shape


def halves(first: Shape, second: Shape) -> Shape:
    return lambda size: first(size // 2) + second(size // 2)


def unclosed(*marks: str) -> dict[str, Shape]:
    return {f"unclosed {mark!r}": repeated(f"{mark}mill ") for mark in marks}


def long_runs(*characters: str, opening: str = "") -> dict[str, Shape]:
    return {f"a run of {each!r}": repeated(each, f"{opening}Norvex", "won.") for each in characters}


def sheet_rows(row: str) -> Shape:
    return repeated(row, "<sheetData>", "</sheetData>")


PLAIN = {
    "prose": repeated(SENTENCE * 8 + "\n\n"),
    "one line": repeated(SENTENCE),
    "one paragraph": repeated("Norvex owns a mill in\n"),
    "tiny paragraphs": repeated("a\n\n"),
    "items": repeated("* a mill\n"),
    **long_runs(" ", "\n", "a", "1", ".", "²", "(", "☐"),
}
SHAPES: dict[str, dict[str, Shape]] = {
    ".md": {
        **PLAIN,
        "table": repeated("| Norvex | 1921 | Vaasa |\n", "| a | b | c |\n|---|---|---|\n", f"\n{SENTENCE}"),
        "tiny tables": repeated("|a|\n|-|\n|b|\n\n"),
        "headings": repeated(f"## Mill @\n{SENTENCE}\n"),
        "deep lists": repeated("".join(f"{'  ' * depth}- a mill\n" for depth in range(45))),
        "deep quotations": repeated("> " * 45 + f"{SENTENCE}\n\n"),
        "one quotation": repeated(f"> {SENTENCE}\n>\n"),
        "links": repeated("a [mill](mill.md) "),
        "link definitions": repeated("[m@]: mill.md\n"),
        "footnotes": halves(repeated("A mill.[^@]\n\n"), repeated("[^@]: A note.\n\n")),
        "emphasis": repeated("**a** *b* `c` ~d~ "),
        "shortcodes": repeated("A {{< mill >}} won.\n"),
        **unclosed(
            "[", "![", "[a](", "*", "`", "~", "<", "<b>", "<!--", "{{<", "{% if %}", "{::comment}", "{--"
        ),
        **unclosed("&", "^[", "\n```{note}\n", "\n::: hidden\n", "%% "),
        **unclosed("{#", "{/*", "<%#", "\n[//]: # (", "\n!!! note\n    ", "<sup>", "a^", "{{!", "{~~"),
        "one long heading": halves(repeated("mill ", "# "), repeated(f"\n## Mill @\n{SENTENCE}")),
        "raised type": repeated("10^6^ Norvex² `It has one.` "),
        **long_runs("`", "*", "{"),
    },
    ".mdx": {
        "components": repeated(f"<Tab style={{{{color: 'red'}}}}>\n{SENTENCE}\n</Tab>\n\n"),
        **unclosed("{", "<Tab ", "<Tab>", "<Tab a='", "{/*", "<p style={{"),
    },
    ".txt": {
        **PLAIN,
        "table": repeated("| Norvex | 1921 | Vaasa |\n"),
        "headings": repeated(f"Mill @\n\n{SENTENCE}\n\n"),
        "code in a sentence": repeated("a mill\nx = 1\n"),
        "indents": lambda size: "".join(f"{' ' * left}* a\n" for left in range(int((2 * size) ** 0.5) - 9)),
        **unclosed(">", "[A", "\n ```"),
    },
    ".wiki": {
        **PLAIN,
        "table": repeated("|-\n| Norvex || 1921\n", "{|\n", f"|}}\n{SENTENCE}"),
        "headings": repeated(f"== Mill @ ==\n{SENTENCE}\n"),
        "links": repeated("a [[mill]] "),
        "lines of links": repeated("a [[mill]] {{odd}}\n"),
        "templates": repeated("{{convert|5|km}} "),
        "references": repeated("A mill.<ref>A book</ref> "),
        "deep templates": nested("{{small|", SENTENCE, "}}", depth=30),
        "deep tags": nested("<div>", SENTENCE, "</div>", depth=90),
        **unclosed(
            "{{", "[[", "<b>", "<b ", "<ref>", "[http://a ", "\n{|", "\n=", "=", "'''", "}}{{", "<li>"
        ),
    },
    ".html": {
        "prose": repeated(f"<p class='lead'>{SENTENCE}</p><script>{'a();' * 30}</script>"),
        "one paragraph": repeated(f"<span class='a long list of class names'>a {'b' * 5}</span> "),
        "tiny paragraphs": repeated("<p>a</p>"),
        "line breaks": repeated("<a href='//en.wikipedia.org/wiki/A'>A</a><br>", "<p>"),
        "table": repeated("<tr><td>Norvex</td><td>1921</td></tr>", "<table>", f"</table>{SENTENCE}"),
        "definitions": repeated("<dd>a mill</dd>", "<dl>"),
        "comments": repeated("<h2>Comments</h2>", f"<p>{SENTENCE}</p>"),
        "titles": repeated("<h1>A mill</h1>"),
        "pictures": repeated("a mill <img src='a.png'>", "<p>"),
        **{
            f"deep {opening}": nested(opening, "<p class='lead'>A mill.</p>", closing, depth=600)
            for opening, closing in (
                ("<div>", "</div>"),
                ("<blockquote>", "</blockquote>"),
                ("<ul><li><a>a</a>", "</li></ul>"),
                ("<table><tr><td>", "</td></tr></table>"),
                ("<article>", "</article>"),
                ("<header>", "</header>"),
                ("<figcaption>", "</figcaption>"),
            )
        },
        **{
            f"rules like {selector!r}": halves(
                repeated(f"{selector}{{display:none}}", "<style>", "</style>"),
                repeated("<p class='c@'>A mill.</p>"),
            )
            for selector in (".c@", ".c@ p", ".c@ ~ p", "p:nth-of-type(@)")
        },
        "rules for other pages": repeated(".c@ a{color:#@}", "<style>", f"</style><p>{SENTENCE}</p>"),
        "prose beside a table": repeated(f"<p>{SENTENCE}</p>\n", "<table><tr><td>a</table>"),
        "layout cells": repeated(f"<tr><td><h2>Mill @</h2><p>{SENTENCE}</p></td></tr>", "<table>"),
        "inline styles": repeated("<p style='color:#@;margin:0'>A mill.</p>"),
        **long_runs(" ", "&", "<", opening="<p>"),
        **unclosed("<b>", "<!--", "<meta "),
    },
    ".docx": {
        "prose": repeated(
            f"<w:p>{RUN.replace('<w:t>', '<w:rPr>' + '<w:noProof/>' * 25 + '</w:rPr><w:t>')}</w:p>"
        ),
        "much text": repeated(f"<w:p>{RUN}</w:p>"),
        "empty paragraphs": repeated("<w:p/>"),
        "one paragraph": repeated("<w:r><w:t>a</w:t></w:r>", "<w:p>", "</w:p>"),
        "struck runs": repeated("<w:r><w:rPr><w:strike/></w:rPr><w:t>a</w:t></w:r>", "<w:p>", "</w:p>"),
        "fields": repeated(f"<w:fldSimple w:instr='REF a'/>{RUN}", "<w:p>", "</w:p>"),
        "deleted marks": repeated("<w:p><w:pPr><w:rPr><w:del/></w:rPr></w:pPr><w:r><w:t>a</w:t></w:r></w:p>"),
        "table": repeated(f"<w:tr>{f'<w:tc><w:p>{RUN}</w:p></w:tc>' * 2}</w:tr>", "<w:tbl>", "</w:tbl>"),
        "deep tables": nested("<w:tbl><w:tr><w:tc>", f"<w:p>{RUN}</w:p>", "</w:tc></w:tr></w:tbl>", depth=80),
    },
    ".pptx": {
        "paragraphs": repeated(f"<a:p>{SLIDE_RUN}</a:p>", *TEXT_BOX),
        "one paragraph": repeated(SLIDE_RUN, f"{TEXT_BOX[0]}<a:p>", f"</a:p>{TEXT_BOX[1]}"),
        "text boxes": repeated(f"<a:p>{SLIDE_RUN}</a:p>".join(TEXT_BOX)),
        "table": repeated(f"<a:tr>{SLIDE_CELL * 6}</a:tr>", *SLIDE_TABLE),
        "tiny tables": repeated(f"<a:tr>{SLIDE_CELL}</a:tr>".join(SLIDE_TABLE)),
        "deep groups": nested(
            "<p:grpSp><p:nvGrpSpPr><p:cNvPr id='2' name=''/><p:nvPr/></p:nvGrpSpPr><p:grpSpPr/>",
            f"<a:p>{SLIDE_RUN}</a:p>".join(TEXT_BOX),
            "</p:grpSp>",
            depth=80,
        ),
    },
    ".xlsx": {
        "table": sheet_rows(SHEET_ROW),
        "wide table": sheet_rows(f"<row>{SHEET_CELL * 250}</row>"),
        "hidden rows": sheet_rows(SHEET_ROW + SHEET_ROW.replace("<row>", "<row hidden='1'>")),
        "formulas without results": sheet_rows(f"<row>{SHEET_CELL}<c><f>1+@</f></c></row>"),
        "struck runs": sheet_rows(
            "<row><c t='inlineStr'><is><r><rPr><strike/></rPr><t>Ek</t></r><r><t>Mill</t></r></is></c></row>"
        ),
        "formatted empty cells": sheet_rows('<row ht="20"><c r="B1@" s="0"/></row>'),
        "cells far apart": sheet_rows(f"<row r='1@0'>{SHEET_CELL}<c r='XFD1@0'><v>1</v></c></row>"),
        "merged cells": halves(
            sheet_rows(SHEET_ROW), repeated("<mergeCell ref='A1@:B1@'/>", "<mergeCells>", "</mergeCells>")
        ),
    },
    ".csv": {
        "table": repeated("Mill @,Vaasa,1921,12.5,yes,rye\n", "a,b,c,d,e,f\n"),
        "semicolons": repeated("Mill @;12,5\n", "a;b\n"),
        "wide table": repeated("Mill," * 250 + "@\n"),
        "one column": repeated("Mill @\n"),
        "quoted lines": repeated(f'Mill @,"{SENTENCE}\n{SENTENCE}"\n', "a,b\n"),
        "tiny tables": repeated("a,b\nMill @,Vaasa\n\n"),
        "empty rows": repeated(",,\n", "a,b,c\nMill,Vaasa,1921\n"),
        **unclosed('"', ',"'),
        **long_runs(" ", ",", '"'),
    },
    ".tsv": {"table": repeated("Mill @\tVaasa\t1921\n", "a\tb\tc\n")},
    ".jsonl": {
        "documents": repeated(json.dumps({"document_id": "d@", "sections": [{"text": SENTENCE * 9}]}) + "\n"),
        "sections": repeated('{"text": "a"},', '{"document_id": "d", "sections": [', '{"text": "a"}]}'),
        "mentions": repeated(
            '{"label": "m@", "char_start": 0, "char_end": 1},',
            '{"document_id": "d", "sections": [{"text": "a", "mentions": [',
            '{"label": "m"}]}]}',
        ),
        "blank lines": repeated("\n", "", "{}"),
    },
}


def _office_parts(suffix: str, text: str) -> dict[str, str | bytes]:
    """The text is Word's body, a slide's shapes or a sheet's content."""
    if suffix == ".docx":
        return {
            "_rels/.rels": '<r><r Type="/officeDocument" Target="document.xml"/></r>',
            "document.xml": f'<w:document xmlns:w="{WORD_NAMESPACE}"><w:body>{text}</w:body></w:document>',
        }
    empty = BytesIO()
    if suffix == ".xlsx":
        Workbook().save(empty)
        filled, end = "xl/worksheets/sheet1.xml", "</worksheet>"
    else:
        deck = Presentation()
        deck.slides.add_slide(deck.slide_layouts[0])
        deck.save(empty)
        filled, end = "ppt/slides/slide1.xml", "</p:spTree>"
    with zipfile.ZipFile(empty) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    return {**parts, filled: parts[filled].decode().replace(end, text + end)}


def write(path: Path, text: str) -> None:
    if path.suffix not in XML_LIMITS:
        path.write_text(text, encoding="utf-8")
        return
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in _office_parts(path.suffix, text).items():
            archive.writestr(name, content)


class Cost(NamedTuple):
    seconds: float  # of CPU
    megabytes: float  # of added memory
    is_refused: bool  # for a limit


def _read(path: Path) -> Cost:
    memory, start, is_refused = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss, time.process_time(), False
    try:
        read_documents(path, document_id="d", language="en")
    except KnowbaseError as error:
        is_refused = "no prose" not in str(error)
    added = (resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - memory) / 2**10
    return Cost(time.process_time() - start, added, is_refused)


def _write_shape(path: Path, name: str, size: int) -> None:
    write(path, SHAPES[path.suffix][name](size))


def cost(suffix: str, name: str, size: int) -> Cost:
    """Writing and reading each get a process, so that neither's memory counts for the other."""
    with tempfile.TemporaryDirectory() as folder, get_context("fork").Pool(1, maxtasksperchild=1) as pool:
        path = Path(folder, f"a{suffix}")
        pool.apply(_write_shape, (path, name, size))
        return pool.apply(_read, (path,))


def limit_of(suffix: str) -> int:
    """In bytes; for Office files, of the XML inside."""
    kind = next(kind for kind in FORMATS if suffix in kind.suffixes)
    import_module(f"knowbase_assets.documents.formats.{kind.module}")  # so that no timing includes it
    return XML_LIMITS.get(suffix, kind.most_megabytes * MEGABYTE)


def _figures(suffix: str) -> dict[str, object]:
    """A shape that meets another limit first is halved until it is read."""
    limit = limit_of(suffix)
    rows: dict[str, dict[str, float]] = defaultdict(dict)
    for name in SHAPES[suffix]:
        size = int(0.99 * SHARE * limit)
        while (large := cost(suffix, name, size)).is_refused and size > SMALLEST_FILE:
            rows["seconds to refuse"].setdefault(name, large.seconds)
            size //= 2 if size > limit * SHARE / 10 else 10
        small = cost(suffix, name, size // STEP)
        rows["seconds"][name], rows["megabytes"][name] = large.seconds, large.megabytes
        rows["growth of time"][name] = large.seconds / max(small.seconds, SHORTEST_SECONDS)
        rows["growth of memory"][name] = large.megabytes / max(small.megabytes, LEAST_MB)
    return {
        f"{suffix}, {figure}": {
            "shapes": len(values),
            "median": round(median(values.values()), 1),
            "highest": {name: round(values[name], 1) for name in nlargest(3, values, key=values.__getitem__)},
        }
        for figure, values in rows.items()
    }


def measure(_: Path) -> dict[str, object]:
    """A growth of STEP is linear."""
    return {figure: value for suffix in SHAPES for figure, value in _figures(suffix).items()}
