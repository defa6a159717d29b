"""The hybrid method: approves when similarity and wordlevel both do."""

from knowbase_assets.wikis.supersession import similarity, wordlevel
from knowbase_assets.wikis.supersession.edit import Edit
from knowbase_assets.wikis.supersession.verdict import Verdict

NAME = "hybrid"


def judge(edit: Edit, threshold: float) -> Verdict:
    return combine(similarity.judge(edit, threshold), wordlevel.judge(edit, threshold))


def combine(by_similarity: Verdict, by_words: Verdict) -> Verdict:
    """The retention is the higher of the two, so it is below a threshold exactly when both are."""
    seconds = by_similarity.seconds + by_words.seconds
    if error := by_similarity.error or by_words.error:
        return Verdict.failed(NAME, error, seconds=seconds)
    first, second = by_similarity.retention, by_words.retention
    return Verdict(
        method=NAME,
        superseded=by_similarity.superseded and by_words.superseded,
        retention=None if first is None or second is None else max(first, second),
        reason=f"{similarity.NAME}: {by_similarity.reason}; {wordlevel.NAME}: {by_words.reason}",
        seconds=seconds,
        diff_source=by_words.diff_source,
    )
