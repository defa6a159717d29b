"""The concept that a cell names: the one that a link, the glossary or the prose gives its words, or else its own."""

from collections import defaultdict
from collections.abc import Sequence

from knowbase_assets.documents.concept_ids import DOUBTFUL, concept_id
from knowbase_assets.documents.model import BETWEEN_CELLS, BETWEEN_VALUES, Anchor, Document, Mention
from knowbase_assets.documents.relations.model import VALUE_METHODS
from knowbase_assets.documents.relations.tables.parts import Box

CELL = "cell"
NAME_CONFIDENCE = 0.9
_NAMING_METHODS = ("name", "link", "abbreviation")


class Naming:
    def __init__(self, document: Document, mentions: Sequence[Mention], is_glossary_only: bool) -> None:
        self._is_glossary_only = is_glossary_only
        prose = {each.context_id: each.text for each in document.sections if not each.table}
        self._in_cells: dict[tuple[str, int | None, int | None], Mention] = {}
        meanings: defaultdict[str, dict[str, Mention]] = defaultdict(dict)
        for each in mentions:
            if each.context_id not in prose:
                self._in_cells[each.context_id, each.char_start, each.char_end] = each
            elif each.method in _NAMING_METHODS and each.confidence > DOUBTFUL:
                written = prose[each.context_id][each.char_start : each.char_end]
                # "Open Cargo Foundation (OCF)" gives both.
                for name in written.rstrip(")").split(" (") if each.method == "abbreviation" else [written]:
                    meanings[name][each.concept_id] = each
        self._in_prose = {name: found.popitem()[1] for name, found in meanings.items() if len(found) == 1}

    def known(self, context_id: str, box: Box) -> Mention | None:
        return self._in_cells.get((context_id, box.start, box.end)) or self._in_prose.get(box.text)

    def allows(self, end: Anchor) -> bool:
        return not self._is_glossary_only or end.method in ("glossary", "link", *VALUE_METHODS)

    def anchor(self, context_id: str, box: Box) -> Anchor:
        if not (mention := self.known(context_id, box)):
            return anchor_of(box, label_of(box), CELL)
        return anchor_of(box, mention.label, mention.method, mention.concept_id, mention.confidence)


def label_of(box: Box) -> str:
    return box.text.replace(BETWEEN_VALUES, " ").replace(BETWEEN_CELLS, " ").replace(" ,", ",")


def anchor_of(
    box: Box, label: str, method: str, concept: str = "", confidence: float = NAME_CONFIDENCE
) -> Anchor:
    return Anchor(
        char_start=box.start,
        char_end=box.end,
        label=label,
        concept_id=concept or concept_id(label),
        confidence=confidence,
        method=method,
    )
