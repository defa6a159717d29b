"""Whether a text that stands where an addition stood may have grown out of it."""

from collections import Counter

from rapidfuzz import process
from rapidfuzz.distance import OSA

from knowbase_assets.wikis.supersession.trace.hunks import Hunk

# Shares of letters.
MOST_OF_ADDITION = 0.5
NEARLY_ALL_WRITTEN = 0.75
LEAST_LIKENESS = 0.6  # of a word and its mended spelling

MOST_WORDS_RESPELT = 50  # a longer text shows in its unchanged words


def resembles(addition: Hunk, written: Hunk) -> bool:
    if addition.text.isspace():
        if addition.opens_line and "\n" not in addition.text:
            # An indent shows at the start of a line, or as a second space where words were put before it.
            return any(before + addition.text[0] in "\n" + written.text for before in "\n ")
        return not addition.characters.isdisjoint(written.characters)
    if written.text.isspace():
        return False
    if not addition.words:
        return not addition.symbols.keys().isdisjoint(written.symbols)
    if not written.words:
        return written.symbols <= addition.symbols
    return (
        _share_within(addition, written) > MOST_OF_ADDITION
        or _share_within(written, addition) >= NEARLY_ALL_WRITTEN
        or _only_spaced_differently(addition.words, written.words)
    )


def _share_within(part: Hunk, whole: Hunk) -> float:
    """The share of the letters of `part` that are in words which `whole` has too, perhaps respelt."""
    count = len(part.words)
    if count > 10 * len(whole.words):
        return 0.0
    shared = part.word_counts & whole.word_counts
    if count <= MOST_WORDS_RESPELT:
        # Deep inside a much longer text, some word will be alike by chance. A changed number is another one.
        ends = whole.words[: 2 * count + 1] + whole.words[-2 * count - 1 :]
        others = [word for word in ends if word.isalpha() and word not in shared]
        shared.update({word: n for word, n in (part.word_counts - shared).items() if _respelt(word, others)})
    return _letters(shared) / _letters(part.word_counts)


def _respelt(word: str, others: list[str]) -> bool:
    return bool(
        process.extractOne(word, others, scorer=OSA.normalized_similarity, score_cutoff=LEAST_LIKENESS)
    )


def _only_spaced_differently(first: list[str], second: list[str]) -> bool:
    return max(len(first), len(second)) <= MOST_WORDS_RESPELT and "".join(first) == "".join(second)


def _letters(words: Counter[str]) -> int:
    return sum(len(word) * count for word, count in words.items())
