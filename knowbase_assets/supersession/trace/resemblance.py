"""Whether a text that stands where an addition stood may have grown out of it."""

from collections import Counter

from rapidfuzz import process
from rapidfuzz.distance import OSA

from knowbase_assets.supersession.trace.diff import Hunk

LEAST_SHARED = 0.5  # of the letters of the text that has fewer
LEAST_LIKENESS = 0.6  # of a word and its mended spelling
MOST_WORDS_RESPELT = 50  # a longer text shows in its unchanged words


def resembles(addition: Hunk, written: Hunk) -> bool:
    if addition.words and written.words:
        return _shares_words(addition, written)
    if addition.text.isspace():
        return not set(addition.text).isdisjoint(written.text)
    if written.text.isspace():
        return False
    if addition.words:
        return written.symbols <= addition.symbols
    return not addition.symbols.keys().isdisjoint(written.symbols)


def _shares_words(addition: Hunk, written: Hunk) -> bool:
    if "".join(addition.words) == "".join(written.words):
        return True
    shorter, longer = sorted((addition.words, written.words), key=len)
    few, many = Counter(shorter), Counter(longer)
    shared = _letters(few & many)
    if len(shorter) <= MOST_WORDS_RESPELT:
        # Deep inside a much longer text, some word will be alike by chance.
        ends = longer[: 2 * len(shorter) + 1] + longer[-2 * len(shorter) - 1 :]
        others = [word for word in ends if word.isalpha() and word not in few]
        shared += _letters(Counter({word: n for word, n in (few - many).items() if _respelt(word, others)}))
    return shared >= LEAST_SHARED * _letters(few)


def _respelt(word: str, others: list[str]) -> bool:
    return (
        process.extractOne(word, others, scorer=OSA.normalized_similarity, score_cutoff=LEAST_LIKENESS)
        is not None
    )


def _letters(words: Counter[str]) -> int:
    return sum(len(word) * count for word, count in words.items())
