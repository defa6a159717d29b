"""From headings, paragraphs and tables to sections."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from knowbase_assets.documents.formats.blocks import GAP, SENTENCE_END, TICKED, UNTICKED, Block, Grid
from knowbase_assets.documents.formats.grids import distinct_cells, holds_sentences, table_section
from knowbase_assets.documents.formats.scripts import SUPERSCRIPT, without_note_mark
from knowbase_assets.documents.languages.lexicon import in_any_language
from knowbase_assets.documents.model import ListItem, Section, size_of
from knowbase_assets.project.identifiers import content_id

LONGEST_HEADING = 1000  # in a path, which each section under it repeats
INVISIBLE = re.compile("\x1b\\[[0-9;]*m|[\x00-\x08\x0e-\x1b\x7f\xad\u200b\u200e\u200f\u2060\ufeff¶]")
LOOSE_ACCENT = re.compile("\\w[\u0300-\u036f]+")  # which the pipelines have never seen
ODD_SPACE = re.compile(r"\s{2,}|[^\S ]")
OUTER_SPACE = re.compile(r"^ | $")
CITATION_MARK = re.compile(
    r" ?\[(?:[1-9]\d{0,2}(?: ?[,;–-] ?\d{1,3})*|\^[\w-]+|(?:note|nb) \d+|citation needed|edit)\]"
    r"| ?\[[A-Z][\w ,.&+-]{1,40}\d\d[a-z]?\]|(?<=\w)\[[A-Z][\w-]+\]"  # [Roe 2001], Acme[ACME]
)
EMPTY_BRACKETS = re.compile(r" \([ ,;]*\)")
QUOTED = re.compile(r'["“„«][^"“”„«»]*["”“»][.,]?')
QUOTATION_MARK = re.compile(r'["“”„«»]')
CONTENTS_LINE = re.compile(r"(?:\. ?){5}\s?\w{1,4}$")
CAPTION = re.compile(r"(?:Fig(?:ure?|\.)|Tab(?:le|leau|elle|ell)|Abbildung|Abb\.|Kuva|Taulukko) \d[\d.]*[: ]")
TABLE_CAPTION = re.compile(r"(?:Tab(?:le|leau|elle|ell|\.)|Taulukko) \d[\d.]*(?=[: ])")
PLAIN = re.compile(r"[\dA-Za-z.,%/-]+(?: [\dA-Za-z.,%/-]+)*")  # needs no tidying, as most cells of a sheet
MOST_NOTES = 10
TITLE_SEPARATOR = re.compile(r" (?:[-–—|·»]|::) ")
TICKED_BOXES = f"{TICKED}☑"
OPENING_BOX = re.compile(f"[{TICKED_BOXES}{UNTICKED}]")
UNTICKED_CHOICE = re.compile(f"{UNTICKED}[^{TICKED_BOXES}]*")
TICK = re.compile(f"[{TICKED_BOXES}] ?")
NUMBERING = re.compile(r"^(?:\w+ )?(?:\d+|[A-Z](?=\.))(?:\.\d+)*\.? ")


def sections_of(
    blocks: Sequence[Block], *, document_id: str, title: str
) -> tuple[list[Section], dict[str, int]]:
    """With the size of the text that is in no section, by kind."""
    left_out: Counter[str] = Counter()
    for kind, size in (block.left_out for block in blocks if block.left_out):
        left_out[kind] += size
    body = (block for block in blocks if (block.text or block.is_omission) and not block.is_title)
    tidied = [_tidied(_ticked_only(block, left_out)) for block in body]
    _give_captions(tidied)
    worth_reading = list(_worth_reading(tidied, left_out))
    sections = []
    for path, content in _under_headings(_without_contents(worth_reading, left_out)):
        paragraphs = [block for block in content if not block.grid]
        own = [*([_section(path, paragraphs)] if paragraphs else []), *_tables(title, path, content)]
        if any(_title(heading) in in_any_language("reference_headings") for heading in path[-2:]):
            left_out["references"] += sum(section.size for section in own)
        else:
            sections += own
    assign_context_ids(sections, document_id=document_id)
    return sections, dict(+left_out)


def title_of(blocks: Sequence[Block]) -> str:
    """The title that the document gives itself, or else its only heading of the first level."""
    given = next((_tidied(block).text for block in blocks if block.is_title and block.text), "")
    headings = [block for block in blocks if block.heading_level]
    is_lone = [block for block in headings if block.heading_level == 1] == headings[:1] != []
    heading = _tidied(headings[0]).text if is_lone else ""
    # A web page's title adds the site's name to the heading.
    return heading if not given or heading in TITLE_SEPARATOR.split(given) else given


def assign_context_ids(sections: Iterable[Section], *, document_id: str) -> None:
    """From content, not position, so that a section keeps its id when others come and go."""
    seen: Counter[str] = Counter()
    for section in sections:
        content = content_id(document_id, section.path, section.text)
        section.context_id = content_id(content, seen[content])
        seen[content] += 1
        for mention in section.given_mentions or ():
            mention.context_id = section.context_id


def _ticked_only(block: Block, left_out: Counter[str]) -> Block:
    """Unless a box opens the line, it is not clear which words an unticked one belongs to."""
    if UNTICKED in block.text:
        size = size_of(block.text)
        if OPENING_BOX.match(block.text.lstrip()):
            block.substitute(UNTICKED_CHOICE, lambda text: "" if SENTENCE_END.search(text[0]) else f"{GAP} ")
        else:
            block = Block(depth=block.depth, heading_level=block.heading_level)
        block.is_omission = True
        left_out["unticked items"] += max(0, size - size_of(block.text))
    block.substitute(TICK, "")
    return block


def _tidied(block: Block) -> Block:
    block.substitute(INVISIBLE, "")
    block.substitute(LOOSE_ACCENT, lambda match: unicodedata.normalize("NFC", match[0]))
    block.substitute(ODD_SPACE, " ")
    block.substitute(SUPERSCRIPT, without_note_mark)
    for clutter in (CITATION_MARK, EMPTY_BRACKETS, OUTER_SPACE):
        block.substitute(clutter, "")
    if block.quoted and block.text and not block.heading_level and not QUOTED.fullmatch(block.text):
        # An inner double mark would seem to end the quotation.
        block.substitute(QUOTATION_MARK, "'")
        block.text = f"“{block.text}”"
        block.links = [link.moved(1) for link in block.links]
    return block


def _worth_reading(blocks: Iterable[Block], left_out: Counter[str]) -> Iterator[Block]:
    """What is left out below a lead-in leaves a gap, so that the next paragraph does not take its place."""
    last = Block()
    for block in blocks:
        if block.grid:
            yield block
        is_bare_caption = CAPTION.match(block.text) and not SENTENCE_END.search(block.text)
        if is_bare_caption:
            left_out["captions"] += size_of(block.text)
        begins_part = block.heading_level and block.is_omission
        if begins_part or (any(map(str.isalpha, block.text)) and not is_bare_caption):
            yield (last := block)
        elif last.is_lead_in and (block.is_omission or is_bare_caption or GAP in block.text):
            yield (last := Block(GAP, depth=block.depth))


def _without_contents(blocks: Sequence[Block], left_out: Counter[str]) -> Iterator[Block]:
    """A line of a table of contents repeats a heading, or leads with dots to a page number."""
    titles = {_title(block.text) for block in blocks if block.heading_level}
    above: list[Block] = []
    for block in blocks:
        while above and above[-1].depth >= block.depth:
            above.pop()
        above.append(block)
        is_introduced = len(above) > 1 and above[-2].is_lead_in
        is_title = _title(block.text) in titles or block.text.casefold() in titles
        repeats_heading = not block.heading_level and not is_introduced and is_title
        if block.grid or not (repeats_heading or CONTENTS_LINE.search(block.text[-20:])):
            yield block
        else:
            left_out["contents"] += size_of(block.text)


def _title(heading: str) -> str:
    return NUMBERING.sub("", heading).rstrip(" :").casefold()


def _under_headings(blocks: Iterable[Block]) -> Iterator[tuple[list[str], list[Block]]]:
    headings: list[Block] = []
    paragraphs: list[Block] = []
    for block in (*blocks, Block(heading_level=1)):
        if not block.heading_level:
            paragraphs.append(block)
            continue
        if paragraphs:
            yield [heading.text[:LONGEST_HEADING] for heading in headings if heading.text], paragraphs
        headings = [*(above for above in headings if above.heading_level < block.heading_level), block]
        paragraphs = []


def _give_captions(blocks: Sequence[Block]) -> None:
    """ "Table 2: Ferries" belongs to the table below it, or else to the one above."""
    for at, block in enumerate(blocks):
        if not block.heading_level and (label := TABLE_CAPTION.match(block.text)):
            near = (each.grid for each in (*blocks[at + 1 : at + 2], *blocks[max(at - 1, 0) : at]))
            if grid := next((each for each in near if each and not each.caption), None):
                grid.caption = block.text[label.end() :].strip(" .:–—-")


def _tables(title: str, path: list[str], content: Sequence[Block]) -> Iterator[Section]:
    """After each, a section for each cell that holds sentences: a pronoun must not point into another cell."""
    before: list[Block] = []
    for at, block in enumerate(content):
        if not block.grid:
            before = before if block.text == GAP else [block]
            continue
        _tidy_cells(block.grid)
        after = content[at + 1 : at + MOST_NOTES]
        section = table_section(block.grid, title=title, path=path, before=before, after=after)
        if section.table and section.table.cells:
            yield section
        for cell in filter(holds_sentences, distinct_cells(block.grid)):
            if lines := list(_worth_reading(cell.lines, Counter())):
                yield _section(path, lines).model_copy(update={"cell_start": cell.start})


def _tidy_cells(grid: Grid) -> None:
    grid.caption = _tidied(Block(grid.caption)).text[:LONGEST_HEADING]
    for cell in distinct_cells(grid):
        lines = (line if PLAIN.fullmatch(line.text) else _tidied(line) for line in cell.lines)
        cell.lines = [line for line in lines if line.text]


def _section(path: list[str], paragraphs: Sequence[Block]) -> Section:
    section = Section(context_id="", path=path, text="\n".join(block.text for block in paragraphs))
    section.items = []
    start = 0
    for block in paragraphs:
        if block.depth:
            section.items.append(ListItem(char_start=start, depth=block.depth))
        section.links += [link.moved(start) for link in block.links if link.char_start < link.char_end]
        for offset, page in block.page_starts:
            section.first_page = section.first_page or page
            section.page_breaks += [start + offset] * (page - section.first_page - len(section.page_breaks))
        start += len(block.text) + 1
    return section
