"""Markdown and MDX, read as the page that they render to."""

import re
from pathlib import Path

from markdown_it import MarkdownIt
from mdit_py_plugins.admon import admon_plugin
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.tasklists import tasklists_plugin

from knowbase_assets.documents.formats.admonitions import LABELS
from knowbase_assets.documents.formats.blocks import GAP, Block
from knowbase_assets.documents.formats.html import blocks_of_html
from knowbase_assets.documents.formats.site_tags import UNKNOWN, without_site_tags
from knowbase_assets.project.errors import KnowbaseError
from knowbase_assets.project.files import read_text

DEEPEST_LIST = 50
# A list and its item are a level each. The parser drops what lies deeper than it is told to go.
DEEPEST_LEVEL = 2 * DEEPEST_LIST

FRONT_MATTER = re.compile(
    r"\A\s*(---|\+\+\+)[ \t]*\n(?=\S)(.*?)\n(?:\1|\.\.\.)[ \t]*$", re.DOTALL | re.MULTILINE
)
TITLE = re.compile(r"""^title *[:=] *(["']?)(\w.*?)\1 *$""", re.MULTILINE)
# Spaces at the end of a line of prose break the line, so they stay there.
IDLE_SPACE = re.compile(r"^[ \t]*+(?:(?:import |:::|===|```|<).*)?$", re.MULTILINE)
IMPORT = re.compile(r"""^import [\w{}*, ]+ from ["'][^"'\n]+["'];?$""", re.MULTILINE)
NOTE_FENCE = re.compile(r"^([ \t>]*):::(?:\w+[ \[](.*[.:!?])\]?|.*)$", re.MULTILINE)
MYST_NOTE = re.compile(rf"^(```+)\{{(?:{'|'.join(LABELS)})\}}(.*\n(?:(?!\1).*\n)*+)\1$", re.MULTILINE)
HTML_LINE = re.compile(r"^[ \t]*</?(?:div|section|details|figure)\b[^<>]*>$", re.MULTILINE)
CONTENT_TAB = re.compile(r'^( *)===[+!]* ".*"$', re.MULTILINE)
AFTER_SENTENCE = re.compile(rf"(?<=[.!?]) ?{UNKNOWN}\s*$")
UNKNOWN_RUN = re.compile(rf"{UNKNOWN}(?:\s*{UNKNOWN})*")


def read_blocks(path: Path) -> list[Block]:
    source = "\n".join(read_text(path).replace("\xa0", " ").splitlines())
    front_matter = FRONT_MATTER.match(source)
    title = TITLE.search(front_matter[2]) if front_matter else None
    markup = _rendered(source[front_matter.end() if front_matter else 0 :], path)
    blocks = blocks_of_html(markup, source=str(path))
    for block in blocks:
        block.substitute(AFTER_SENTENCE, "")
        block.substitute(UNKNOWN_RUN, "" if block.heading_level else GAP)
    return [Block(title[2] if title else "", is_title=True), *blocks]


def _rendered(source: str, path: Path) -> str:
    is_mdx = path.suffix.lower() == ".mdx"
    source = IMPORT.sub("", IDLE_SPACE.sub(lambda line: line[0].rstrip(), source))
    source = CONTENT_TAB.sub(r"\1!!! tab", NOTE_FENCE.sub(r"\1\2\n\1", MYST_NOTE.sub(r"\n\2", source)))
    parser = MarkdownIt("commonmark", {"maxNesting": DEEPEST_LEVEL + 2}).enable(["table", "strikethrough"])
    parser.use(footnote_plugin).use(admon_plugin).use(tasklists_plugin)
    if is_mdx:
        # MDX indents its prose, and goes on reading Markdown inside HTML.
        source = HTML_LINE.sub("\\g<0>\n", source)
        parser.disable("code")
    environment: dict[str, object] = {}
    tokens = parser.parse(without_site_tags(source, is_mdx=is_mdx), environment)
    if any(token.level > DEEPEST_LEVEL and token.nesting > 0 for token in tokens):
        raise KnowbaseError(f"{path}: lists or quotations are nested more than {DEEPEST_LIST} deep")
    return str(parser.renderer.render(tokens, parser.options, environment))
