"""The methods applied to a wiki's edits, with notes on what each result was made from."""

import logging
from dataclasses import replace

from knowbase_assets.project.store import Partition
from knowbase_assets.wikis.backlog.judging import additions_of_edits, judge_edits
from knowbase_assets.wikis.benchmark.results import Results, join_results
from knowbase_assets.wikis.mediawiki.client import Client
from knowbase_assets.wikis.mediawiki.transport import NotOfferedError, RequestError
from knowbase_assets.wikis.notes import Basis, Edits
from knowbase_assets.wikis.supersession import wordlevel
from knowbase_assets.wikis.supersession.edit import AddedWords, Edit
from knowbase_assets.wikis.supersession.verdict import Verdict
from knowbase_assets.wikis.tables import VERDICTS, EditAdditions, EditFacts, EditVerdict
from knowbase_assets.wikis.wiki import Wiki

logger = logging.getLogger(__name__)

EDITS_BETWEEN_PROGRESS_LINES = 50


def find_all_additions(edits: Edits) -> Partition[EditAdditions]:
    logger.info("Finding the additions of %d edits", len(edits.rows))
    found = additions_of_edits(row.for_judging(edits.retrieval.site) for row in edits.rows)
    rows = [
        EditAdditions(revid=row.revid, latest_revid=row.latest_revid, **dict(additions))
        for row, additions in zip(edits.rows, found, strict=True)
    ]
    return edits.basis().with_rows(rows)


def judge_all(
    wiki: Wiki, edits: Edits, method: str, *, additions: Partition[EditAdditions] | None = None
) -> Partition[EditVerdict]:
    """The similarity method reuses `additions`, if they were found in these edits."""
    logger.info("Judging %d edits by %s", len(edits.rows), method)
    errors = {row.key: row.error for row in edits.rows if row.error}
    inputs = {row.key: row.for_judging(edits.retrieval.site) for row in edits.rows}
    if additions and Basis.of(additions) == edits.basis():
        inputs = {found.key: replace(inputs[found.key], additions=found) for found in additions.rows}
    if method == wordlevel.NAME and wiki.is_live:
        with wiki.connect() as client:
            for count, row in enumerate((row for row in edits.rows if not row.error), start=1):
                try:
                    inputs[row.key] = with_the_wikis_diff(client, row, inputs[row.key])
                except NotOfferedError as error:
                    logger.warning("%s; the word-level method uses a local diff", error)
                    break
                except RequestError as error:
                    errors[row.key] = str(error)
                if count % EDITS_BETWEEN_PROGRESS_LINES == 0:
                    logger.info("The wiki has compared %d edits", count)
    verdicts = {key: Verdict.failed(method, error) for key, error in errors.items()}
    sound = {key: edit for key, edit in inputs.items() if key not in errors}
    verdicts |= zip(
        sound, judge_edits(sound.values(), method, threshold=wiki.settings.threshold), strict=True
    )
    rows = [
        EditVerdict(revid=row.revid, latest_revid=row.latest_revid, **dict(verdicts[row.key]))
        for row in edits.rows
    ]
    return edits.basis(wiki.threshold_of(method)).with_rows(rows)


def fresh_results(wiki: Wiki, edits: Edits) -> Results:
    """Judges by every method, storing nothing."""
    additions = find_all_additions(edits)
    verdicts = {method: judge_all(wiki, edits, method, additions=additions) for method in VERDICTS}
    return join_results(wiki, edits, additions, verdicts)


def with_the_wikis_diff(client: Client, ids: EditFacts, edit: Edit) -> Edit:
    texts = edit.parent or "", edit.pending or "", edit.latest or ""
    parent, pending, latest = zip((ids.parent_revid, ids.revid, ids.latest_revid), texts, strict=True)
    words = AddedWords(tuple(client.added_text(parent, pending)), tuple(client.added_text(parent, latest)))
    return replace(edit, wiki_words=words)
