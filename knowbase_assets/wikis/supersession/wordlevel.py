"""The word-level method: the share of the edit's added words that the latest text also adds to the parent."""

import re
from collections.abc import Iterable

from rapidfuzz.distance import Indel

from knowbase_assets.wikis.supersession.edit import AddedWords, Edit
from knowbase_assets.wikis.supersession.verdict import DiffSource, Verdict, below_threshold

NAME = "wordlevel"

_WORD = re.compile(r"\w{3,}")


def judge(edit: Edit, threshold: float) -> Verdict:
    parent, pending, latest = edit.texts
    source: DiffSource = "wiki" if edit.wiki_words else "local"
    words = edit.wiki_words or AddedWords(_added(parent, pending), _added(parent, latest))
    if not (added := _word_set(words.in_pending)):
        reason = f"the edit adds no word of three characters or more ({source} diff)"
        return Verdict(method=NAME, reason=reason, diff_source=source)
    left = added if pending == latest else added & _word_set(words.in_latest)
    retention = len(left) / len(added)
    return Verdict(
        method=NAME,
        superseded=below_threshold(retention, threshold),
        retention=retention,
        reason=f"{len(left)} of {len(added)} added words are left ({source} diff)",
        diff_source=source,
    )


def _word_set(pieces: Iterable[str]) -> set[str]:
    return {word for piece in pieces for word in _WORD.findall(piece.lower())}


def _added(old: str, new: str) -> tuple[str, ...]:
    old_words, new_words = old.split(), new.split()
    return tuple(new_words[op.dest_pos] for op in Indel.editops(old_words, new_words) if op.tag == "insert")
