"""What each cell of a table gave, for some of its rows."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field
from operator import attrgetter

from knowbase_assets.documents.graph.explaining.explanations import OUTCOMES, ExplainedSentence, outcome_of
from knowbase_assets.documents.graph.status import parts_of
from knowbase_assets.documents.model import Cell, Section
from knowbase_assets.documents.relations.model import EvidenceBundle


@dataclass
class ExplainedCell(ExplainedSentence):
    """A merged cell is one, with the bundles of all its places."""

    places: list[Cell] = field(default_factory=list)
    names: set[str] = field(default_factory=set)  # its roles in the bundles of other cells
    is_repeated: bool = False  # its row is above those asked for, and is there to make them readable

    @property
    def is_header(self) -> bool:
        """An object in another cell's bundle is the header above a tick."""
        return self.places[0].role == "header" or not self.names.isdisjoint(("predicate", "object"))


def explain_cells(section: Section, bundles: Sequence[EvidenceBundle], within: range) -> list[ExplainedCell]:
    """Of the rows `within`, after the rows above that hold their headers and subjects."""
    own = [each for each in bundles if each.sentence_start in within]
    cells: list[ExplainedCell] = []
    starts: list[int] = []
    covering: dict[tuple[int, int], ExplainedCell] = {}
    for span in (*_lines_above(section.text, own, within.start), within):
        for place in _places(section, span):
            above = covering.get((place.row - 1, place.column)) if place.continues_above else None
            left = covering.get((place.row, place.column - 1)) if place.continues_left else None
            if not (cell := above or left):
                cells.append(cell := ExplainedCell(section, place.char_start, place.char_end, []))
            cell.places.append(place)
            cell.is_repeated = span is not within
            covering[place.row, place.column] = cell
            starts.append(place.char_start)

    ordered = list(covering.values())

    def cell_at(offset: int) -> ExplainedCell | None:
        number = bisect_right(starts, offset) - 1
        return ordered[number] if number >= 0 else None

    for bundle in sorted(own, key=lambda bundle: OUTCOMES.index(outcome_of(bundle))):
        if giver := cell_at(bundle.stated_at):
            giver.bundles.append(bundle)
        for role, part in parts_of(bundle.as_found):
            if (named := cell_at(part.start)) and named is not giver:
                named.names.add(role)
    return cells


def _lines_above(text: str, bundles: Sequence[EvidenceBundle], start: int) -> list[range]:
    offsets = {part.start for bundle in bundles for _, part in parts_of(bundle) if part.start < start}
    for line in {line for head in {each.table_head for each in bundles} for line in head.splitlines()}:
        offsets.add(text.rfind(f"\n{line}\n", 0, start) + 1)
    starts = {text.rfind("\n", 0, offset) + 1 for offset in offsets}
    return [range(each, text.find("\n", each)) for each in sorted(starts) if each]


def _places(section: Section, span: range) -> Sequence[Cell]:
    cells = section.table.cells if section.table else []
    first, last = (bisect_left(cells, each, key=attrgetter("char_start")) for each in (span.start, span.stop))
    return cells[first:last]
