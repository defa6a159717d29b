"""Markdown and MDX, read as the page that they render to."""

import re
from collections.abc import Iterator
from pathlib import Path

import pyromark
from pyromark import Options

from knowbase_assets.documents.formats.admonitions import LABELS
from knowbase_assets.documents.formats.blocks import Block
from knowbase_assets.documents.formats.html import blocks_of_html
from knowbase_assets.documents.formats.kramdown import with_marks_as_elements
from knowbase_assets.documents.formats.markdown_indents import with_boxes_as_html, with_list_indents_only
from knowbase_assets.documents.formats.site_tags import without_site_tags
from knowbase_assets.project.files import read_text

EXTENSIONS = (
    Options.ENABLE_FOOTNOTES | Options.ENABLE_STRIKETHROUGH | Options.ENABLE_TABLES | Options.ENABLE_TASKLISTS
)

FRONT_MATTER = re.compile(
    r"\A\s*(---|\+\+\+)[ \t]*\n(?=\S)(.*?)\n(?:\1|\.\.\.)[ \t]*$", re.DOTALL | re.MULTILINE
)
TITLE = re.compile(r"""^title *[:=] *(["']?)(\w.*?)\1 *$""", re.MULTILINE)
# Spaces at the end of a line of prose break the line, so they stay there.
IDLE_SPACE = re.compile(r"^[ \t]*+(?:(?:import |:::|===|```|<).*)?$", re.MULTILINE)
IMPORT = re.compile(r"""^import [\w{}*, ]+ from ["'][^"'\n]+["'];?$""", re.MULTILINE)
HIDDEN_FENCE = re.compile(
    r"^ *(:::+) *+\{?\.?(?:comment|hidden|content-hidden)\b.*+(?:\n(?! *\1 *$).*+)*+(?:\n.*)?", re.MULTILINE
)
NOTE_FENCE = re.compile(r"^([ \t>]*):::(?:\w+[ \[](.*[.:!?])\]?|.*)$", re.MULTILINE)
MYST_NOTE = re.compile(rf"^(```+)\{{(?:{'|'.join(LABELS)})\}}(.*\n(?:(?!\1).*\n)*+)\1$", re.MULTILINE)
HTML_LINE = re.compile(r"^[ \t]*</?(?:div|section|details|figure)\b[^<>]*+>$", re.MULTILINE)
PARAGRAPH_TAG = re.compile(r"(?<!`)<(/?)p(?=[\s>])")  # in MDX it can hold paragraphs


def read_blocks(path: Path) -> Iterator[Block]:
    source = "\n".join(read_text(path).replace("\xa0", " ").splitlines())
    front_matter = FRONT_MATTER.match(source)
    title = TITLE.search(front_matter[2]) if front_matter else None
    markup = _rendered(source[front_matter.end() if front_matter else 0 :], path)
    yield Block(title[2] if title else "", is_title=True)
    yield from blocks_of_html(with_marks_as_elements(markup), source=str(path))


def _rendered(source: str, path: Path) -> str:
    is_mdx = path.suffix.lower() == ".mdx"
    source = IMPORT.sub("", IDLE_SPACE.sub(lambda line: line[0].rstrip(), source))
    source = NOTE_FENCE.sub(r"\1\2\n\1", MYST_NOTE.sub(r"\n\2", HIDDEN_FENCE.sub("", source)))
    if is_mdx:  # which goes on reading Markdown inside HTML
        source = HTML_LINE.sub("\\g<0>\n", PARAGRAPH_TAG.sub(r"<\1div", source))
    source = without_site_tags(with_boxes_as_html(source), is_mdx=is_mdx)
    return pyromark.html(with_list_indents_only(source) if is_mdx else source, options=EXTENSIONS)
