"""Raised and lowered type in a PDF: an exponent stays one, and the mark of a note is left out."""

import re
from collections.abc import Iterator, Mapping

import numpy as np

from knowbase_assets.documents.formats.pdf_glyphs import NARROWEST_SPACE, Glyphs
from knowbase_assets.documents.formats.scripts import RAISED, lowered, raised

LONGEST_SCRIPT = 24  # glyphs, as in a list of citations
REACH = 12  # glyphs beside a script that tell what it is
NOTE_MARK = re.compile(r"[\[(]?(?:(?:\d{1,3}|[*∗†‡§¶]+|[a-z]|[ivx]+)[,;–−-]?)+[\])]?")
NOTE_START = re.compile(r"^(\d{1,3})[.)]? ?[^\W\d]", re.MULTILINE)
# As shares of the size of the type beside it.
SMALLEST, SMALL = 0.4, 0.95
RISES, DROPS = (0.15, 0.8), (0.07, 0.45)
WIDEST_SPACE = 0.6


class Scripts:
    """Told by their place alone, since a file may store them anywhere."""

    def __init__(self, glyphs: Glyphs, cells: Mapping[int, object]) -> None:
        self._cells = cells  # the ruled cell of each glyph that is in one
        self._glyphs, self._spellings = glyphs, glyphs.spellings
        shown = np.array([at for at in glyphs.inked.tolist() if glyphs.spellings[at]], dtype=int)
        self._shown = shown = shown[glyphs.is_level[shown]]
        self._baselines, self._sizes = glyphs.baselines.copy(), glyphs.sizes.copy()
        # Some fonts have raised digits of their own, which stand on the baseline of the rest.
        digits = shown[[glyphs.text[at] in "0123456789" for at in shown.tolist()]]
        raised = digits[glyphs.boxes[digits, 1] > self._baselines[digits] + 0.2 * self._sizes[digits]]
        self._baselines[raised] = glyphs.boxes[raised, 1]
        self._sizes[raised] *= 0.7
        self._rising = shown[np.argsort(self._baselines[shown], kind="stable")]
        self._heights = self._baselines[self._rising]

    def respell(self) -> None:
        """Moves each script to the spelling of the glyph that it stands on."""
        usual = np.median(self._sizes[self._shown]) if len(self._shown) else 0
        notes = [note for note in NOTE_START.finditer(self._glyphs.text) if self._starts_line(note.start())]
        notes = [
            note
            for note in notes
            if self._sizes[note.start()] < SMALL * usual and note.start() not in self._cells
        ]
        labels, placed = {note[1] for note in notes}, []
        for script in self._short_runs():
            text = "".join(self._spellings[at] for at in script)
            (gap, host), (gap_after, after) = (self._host(script, is_before=side) for side in (True, False))
            is_opening = gap > max(gap_after, NARROWEST_SPACE) and self._glyphs.text[after].isalnum()
            is_opening = is_opening and self._is_raised(script, after)
            if is_opening and self._starts_line(script[0]) and NOTE_MARK.fullmatch(text):
                labels.add(text)
                self._erase(script)
            elif is_opening and gap_after < NARROWEST_SPACE:  # "¹⁴C"
                self._spellings[after] = text.translate(RAISED) + self._spellings[after]
                self._erase(script)
            elif gap < WIDEST_SPACE:
                placed.append((script, text, host))
        for script, text, host in placed:
            before = "".join(self._spellings[max(0, host - REACH) : host + 1])
            if self._is_raised(script, host):
                self._spellings[host] += raised(before, text, is_label=text in labels)
            else:
                self._spellings[host] += lowered(before, text)
            self._erase(script)
            self._glyphs.close_up(host, script)
        marks = {mark for _, text, _ in placed for mark in text.split(",")}
        for note in notes:  # whose number may be level with its words
            word = self._glyphs.text[note.end() - 1 : note.end() + 1]
            if word.istitle() and (note[1] in marks or (word.isalpha() and note[0][:-1] == note[1])):
                self._erase(list(range(note.start(), note.end() - 1)))

    def _short_runs(self) -> Iterator[list[int]]:
        """Of glyphs that follow each other in one size and on one baseline."""
        shown, boxes = self._shown, self._glyphs.boxes
        sizes = self._sizes[shown]
        is_new = (
            (abs(np.diff(self._baselines[shown])) > 0.05 * sizes[1:])
            | (abs(np.diff(sizes)) > 0.02 * sizes[1:])
            | (abs(boxes[shown[1:], 0] - boxes[shown[:-1], 2]) > sizes[1:])
        )
        for run in np.split(shown, np.flatnonzero(is_new) + 1):
            if 0 < len(run) <= LONGEST_SCRIPT:
                yield run.tolist()

    def _host(self, script: list[int], *, is_before: bool) -> tuple[float, int]:
        """The gap to the nearest glyph on one side that it is raised or lowered against, and that glyph."""
        boxes, size, baseline = self._glyphs.boxes, self._sizes[script[0]], self._baselines[script[0]]
        start, end = self._heights.searchsorted([baseline - 1.5 * size, baseline + 0.8 * size])
        near = self._rising[start:end]
        sizes = self._sizes[near].clip(min=1e-6)
        rises = (baseline - self._baselines[near]) / sizes
        left, right = boxes[script[0], 0], boxes[script[-1], 2]
        gaps = (left - boxes[near, 2] if is_before else boxes[near, 0] - right) / sizes
        is_small = size < SMALL * sizes
        # Recognized words wander off their line too, so of full size only a number counts.
        is_number = all(self._glyphs.text[at].isdigit() for at in script) and size < 1.02 * sizes
        is_shifted = ((RISES[0] < rises) & (rises < RISES[1]) & (is_small | (is_number & (gaps < 0.35)))) | (
            (DROPS[0] < -rises) & (-rises < DROPS[1]) & is_small
        )
        fits = np.flatnonzero(is_shifted & (size > SMALLEST * sizes) & (gaps > -0.2) & (gaps < WIDEST_SPACE))
        fits = fits[[self._cells.get(at) == self._cells.get(script[0]) for at in near[fits].tolist()]]
        return min(zip(gaps[fits].tolist(), near[fits].tolist(), strict=True), default=(WIDEST_SPACE, -1))

    def _starts_line(self, at: int) -> bool:
        """PDFium also ends a line where the baseline shifts."""
        baseline, size, left = self._baselines[at], self._sizes[at], self._glyphs.boxes[at, 0]
        start, end = self._heights.searchsorted([baseline - 0.9 * size, baseline + size / 2])
        gaps = left - self._glyphs.boxes[self._rising[start:end], 0]
        return not ((gaps > 0) & (gaps < 2.2 * size)).any()

    def _is_raised(self, script: list[int], host: int) -> bool:
        return bool(self._baselines[script[0]] > self._baselines[host])

    def _erase(self, script: list[int]) -> None:
        self._spellings[script[0] : script[-1] + 1] = [""] * (script[-1] + 1 - script[0])
