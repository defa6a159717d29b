"""What stands between quotation marks."""

import re

# A mark opens when it leans on the word after it, whichever way the language curls it.
_MARK = re.compile(r"""["“”„«»‹›]|(?<!\w)['‘‚’](?=\w)|(?<=\S)['’‘](?!\w)""")
_SPEECH_DASHES = ("– ", "— ")
_SINGLE = "'‘‚’"


def quotations(line: str) -> list[tuple[int, int]]:
    """Spans with their marks. A dash of speech, or a double mark that is never closed, runs to the end of the line."""
    if line.startswith(_SPEECH_DASHES):
        return [(0, len(line))]
    spans = []
    opened: dict[bool, list[int]] = {True: [], False: []}
    for mark in _MARK.finditer(line):
        single = mark.group() in _SINGLE
        if _opens(line, mark.start(), is_open=bool(opened[single])):
            opened[single].append(mark.start())
        elif opened[single]:
            spans.append((opened[single].pop(), mark.end()))
    return spans + [(start, len(line)) for start in opened[False][:1]]


def _opens(line: str, at: int, *, is_open: bool) -> bool:
    free_before = at == 0 or line[at - 1].isspace() or line[at - 1] in "([—–:"
    free_after = not line[at + 1 : at + 2].isalnum()
    if free_before and free_after:  # French sets its marks apart
        return line[at] in "«‹„" or (not is_open and line[at] not in "»›")
    return free_before or not (free_after or is_open)
