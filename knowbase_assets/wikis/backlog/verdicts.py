"""The methods applied to a wiki's edits, with notes on what each result was made from."""

import logging
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from knowbase_assets.project.rule_versions import rule_version
from knowbase_assets.project.store import Partition
from knowbase_assets.wikis.backlog.edits import Edits
from knowbase_assets.wikis.backlog.judging import additions_of_edits, judge_edits
from knowbase_assets.wikis.mediawiki.client import Client
from knowbase_assets.wikis.mediawiki.transport import NotOfferedError, RequestError
from knowbase_assets.wikis.supersession import wordlevel
from knowbase_assets.wikis.supersession.methods import METHODS
from knowbase_assets.wikis.supersession.model import AddedWords, Verdict
from knowbase_assets.wikis.tables import EditAdditions, EditVerdict, WikiEdit
from knowbase_assets.wikis.wiki import Wiki

logger = logging.getLogger(__name__)

EDITS_BETWEEN_PROGRESS_LINES = 50


def basis_of(edits: Edits, *, threshold: float | None = None) -> dict[str, Any]:
    """A stored result counts only while its notes equal these."""
    return {
        "edits": edits.reading.digest,
        "rules": rule_version("wikis/supersession"),
        "threshold": threshold,
    }


def threshold_of(wiki: Wiki, method: str) -> float | None:
    return wiki.settings.threshold if METHODS[method].uses_threshold else None


def find_all_additions(edits: Edits) -> Partition[EditAdditions]:
    logger.info("Finding the additions of %d edits", len(edits.rows))
    found = additions_of_edits(row.for_judging(edits.reading.site) for row in edits.rows)
    rows = [
        EditAdditions(revid=row.revid, latest_revid=row.latest_revid, **dict(additions))
        for row, additions in zip(edits.rows, found, strict=True)
    ]
    return Partition(rows, basis_of(edits))


def judge_all(
    wiki: Wiki, edits: Edits, method: str, *, additions: Partition[EditAdditions] | None = None
) -> Partition[EditVerdict]:
    """`additions` spare the similarity method its diff, if they are of these edits."""
    logger.info("Judging %d edits by %s", len(edits.rows), method)
    errors = {row.key: row.error for row in edits.rows if row.error}
    inputs = {row.key: row.for_judging(edits.reading.site) for row in edits.rows}
    if additions and additions.notes == basis_of(edits):
        inputs = {found.key: replace(inputs[found.key], additions=found) for found in additions.rows}
    if method == wordlevel.NAME and wiki.is_live:
        with wiki.connect() as client:
            for row, words in _diffs_by_the_wiki(client, [row for row in edits.rows if not row.error]):
                if isinstance(words, RequestError):
                    errors[row.key] = str(words)
                else:
                    inputs[row.key] = replace(inputs[row.key], wiki_words=words)
    verdicts = {key: Verdict.failed(method, error) for key, error in errors.items()}
    sound = {key: edit for key, edit in inputs.items() if key not in errors}
    verdicts |= zip(
        sound, judge_edits(sound.values(), method, threshold=wiki.settings.threshold), strict=True
    )
    rows = [
        EditVerdict(revid=row.revid, latest_revid=row.latest_revid, **dict(verdicts[row.key]))
        for row in edits.rows
    ]
    return Partition(rows, basis_of(edits, threshold=threshold_of(wiki, method)))


def _diffs_by_the_wiki(
    client: Client, rows: Iterable[WikiEdit]
) -> Iterator[tuple[WikiEdit, AddedWords | RequestError]]:
    for count, row in enumerate(rows, start=1):
        parent = (row.parent_revid, row.parent or "")
        try:
            in_pending = client.added_text(parent, (row.revid, row.pending or ""))
            in_latest = client.added_text(parent, (row.latest_revid, row.latest or ""))
        except NotOfferedError as error:
            logger.warning("%s; the word-level method uses a local diff", error)
            return
        except RequestError as error:
            yield row, error
        else:
            yield row, AddedWords(tuple(in_pending), tuple(in_latest))
        if count % EDITS_BETWEEN_PROGRESS_LINES == 0:
            logger.info("The wiki has compared %d edits", count)
