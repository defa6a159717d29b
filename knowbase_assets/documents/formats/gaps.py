"""Whether what a reader dropped from a paragraph was part of a sentence, and so leaves a gap."""

import re

from knowbase_assets.documents.formats.blocks import GAP, SENTENCE_END, Block

# Readers put these marks in the text until its paragraph is whole. Unicode reserves both for such use.
WORDS = "\ufdd0"  # may be a sentence's first words
EXHIBIT = "\ufdd1"  # a picture or whole sentences, which can stand between sentences
MARKS = re.compile(rf"[{WORDS}{EXHIBIT}](?:\s*+[{WORDS}{EXHIBIT}])*")
HIDDEN, STRUCK = "hidden text", "struck text"  # kinds of what is left out
REACH = 200  # characters around a place that are looked at


def mark_for(dropped: str) -> str:
    """What holds the place of struck or hidden text."""
    mark = EXHIBIT if SENTENCE_END.search(dropped) else WORDS
    return dropped.replace(dropped.strip(), mark) if dropped.strip() else dropped


def settle_gaps(block: Block) -> None:
    """Turns each mark into a gap, or into nothing where no sentence lacks it."""
    block.substitute(MARKS, "" if block.heading_level else _stand_in)


def _stand_in(marks: re.Match[str]) -> str:
    before = marks.string[max(0, marks.start() - REACH) : marks.start()]
    after = marks.string[marks.end() : marks.end() + REACH]
    is_between = not before.strip() or bool(SENTENCE_END.search(before))
    if not after.strip():
        # Words that are all of a paragraph, or follow a colon, may be what is introduced.
        is_spare = (
            SENTENCE_END.search(before) if WORDS in marks[0] else is_between or before.rstrip()[-1] == ":"
        )
        return "" if is_spare else GAP
    clings_to_end = bool(before[-1:].strip()) and after[0].isspace()
    opens_sentence = not after.lstrip()[0].islower() and after.lstrip()[0] not in ",;'’"
    return "" if is_between and opens_sentence and (WORDS not in marks[0] or clings_to_end) else GAP
