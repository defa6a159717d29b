"""What is dated after the day on which its text was read is a plan, whatever its verb's tense."""

import re
from collections.abc import Iterator

from knowbase_assets.documents.concepts.values import find_values, first_day
from knowbase_assets.documents.languages.lexicon import Lexicon
from knowbase_assets.documents.relations.model import Predicate

_LAST_WORD = re.compile(r"(\w*)\W*$")
_LONGEST_PREPOSITION = 20


def is_plan(predicate: Predicate, sentence: str, read_on: str, lexicon: Lexicon) -> bool:
    """In the present tense, so is what is dated in the running month or year: "opens in May", not "since May"."""
    dates = [each.value for each in predicate.qualifiers if each.value]
    dates += [predicate.object.label] if predicate.object.method == "date" else []
    if predicate.tense != "present":
        return any(start > read_on for label in dates if (start := first_day(label, lexicon)))
    dates += _dates_in(sentence, f"{predicate.subject.label} {predicate.object.label}", lexicon)
    starts = [start for label in dates if (start := first_day(label, lexicon))]
    has_begun = not lexicon.since_roles.isdisjoint(sentence.lower().split())
    return any(start > read_on or (read_on.startswith(start) and not has_begun) for start in starts)


def _dates_in(sentence: str, labels: str, lexicon: Lexicon) -> Iterator[str]:
    """Wherever the parser hung them. A bare number in a label is a count or part of a name: "2050 people"."""
    for date in find_values(sentence, lexicon):
        before = _LAST_WORD.findall(sentence[max(0, date.start - _LONGEST_PREPOSITION) : date.start])[0]
        is_number = sentence[date.start : date.end].isdecimal() and date.label in labels
        if date.method == "date" and (not is_number or before.lower() in lexicon.dating_prepositions):
            yield date.label
