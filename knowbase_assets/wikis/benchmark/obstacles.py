"""Why the methods could not be measured, where more labels would not help."""

import re
from collections import Counter

from knowbase_assets.wikis.benchmark.results import Results

NOTHING_TO_REVIEW = {
    "pending": "The backlog is empty: no edit awaits review",
    "recent_changes": "The recent changes hold no edit of an article",
}


def nothing_to_review(results: Results) -> str | None:
    """A sentence, if the wiki was read and offered no edit."""
    if results.sample or results.retrieval.source not in NOTHING_TO_REVIEW:
        return None
    return f"{NOTHING_TO_REVIEW[results.retrieval.source]}."


def unjudged(results: Results, method: str) -> str | None:
    """A sentence on the edits that the method could not judge, with the commonest cause."""
    if not (errors := _errors(results, method)):
        return None
    kinds = [re.sub(r"\d+", "", error) for error in errors]  # errors of one kind differ in revision ids
    [(kind, count)] = Counter(kinds).most_common(1)
    cause = errors[kinds.index(kind)]
    which = "" if count == len(errors) else f", {count} of them for one cause"
    example = ", for example" if errors.count(cause) < count else ""
    share = f"{len(errors)} of {len(results.edits)} edits"
    return f"{share} could not be judged{which}{example}: {cause.rstrip('.')}."


def obstacle(results: Results, method: str) -> str | None:
    """A sentence, if there was nothing to judge, or if half of the edits or more could not be judged."""
    mostly_errors = 2 * len(_errors(results, method)) >= len(results.edits)
    return nothing_to_review(results) or (unjudged(results, method) if mostly_errors else None)


def _errors(results: Results, method: str) -> list[str]:
    return [error for judged in results.edits if (error := judged.verdicts[method].error)]
