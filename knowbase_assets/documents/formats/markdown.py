"""Markdown, read as the page that it renders to."""

import re
from pathlib import Path

from markdown_it import MarkdownIt
from mdit_py_plugins.footnote import footnote_plugin

from knowbase_assets.documents.formats.blocks import Block
from knowbase_assets.documents.formats.html import blocks_of_html
from knowbase_assets.project.files import read_text

FRONT_MATTER = re.compile(
    r"\A\s*(---|\+\+\+)[ \t]*\n(?=\S)(.*?)\n(?:\1|\.\.\.)[ \t]*$", re.DOTALL | re.MULTILINE
)
TITLE = re.compile(r"""^title *[:=] *(["']?)(\w.*?)\1 *$""", re.MULTILINE)
# What site generators read: shortcodes, heading anchors and the fences of notes.
DIRECTIVE = re.compile(r"\{\{[<%][^{}\n]*[>%]\}\}|\{%[^{}\n]*%\}|\{#[\w-]+\}|^:::.*$", re.MULTILINE)


def read_blocks(path: Path) -> list[Block]:
    source = "\n".join(read_text(path).replace("\xa0", " ").splitlines())
    front_matter = FRONT_MATTER.match(source)
    title = TITLE.search(front_matter[2]) if front_matter else None
    source = DIRECTIVE.sub("", FRONT_MATTER.sub("", source))
    renderer = MarkdownIt("commonmark").enable(["table", "strikethrough"]).use(footnote_plugin)
    return [Block(title[2] if title else "", is_title=True), *blocks_of_html(renderer.render(source))]
