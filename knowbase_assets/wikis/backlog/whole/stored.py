"""The stored verdicts on a whole backlog, and whether they are today's."""

from collections import Counter
from collections.abc import Iterable
from datetime import datetime

from knowbase_assets.project.identifiers import content_id
from knowbase_assets.project.rule_versions import rule_version
from knowbase_assets.wikis.notes import Notes, Retrieval, method_rules
from knowbase_assets.wikis.tables import BACKLOG_VERDICTS, JudgedPage, LeftOut
from knowbase_assets.wikis.wiki import Wiki

NOT_JUDGED_YET = "The whole backlog has not been judged with today's edits and settings; run `knowbase run`."


class BacklogNotes(Notes):
    """Of `backlog_verdicts`."""

    read_at: datetime
    basis: str  # counts only while it equals today's `backlog_basis`
    judged_anew: int = 0  # edits
    failure: str | None = None  # why the last attempt stopped; the rows are then an earlier one's


def backlog_rules() -> str:
    own = ("whole", "edits.py", "replay.py", "live.py", "judging.py", "pieces.py", "risk.py")
    reading = rule_version(*(f"wikis/backlog/{name}" for name in own), "wikis/benchmark/labels.py")
    return content_id(method_rules(), reading)[:12]


def judging_id(wiki: Wiki) -> str:
    """A hash of all that a verdict depends on, besides the wiki's content."""
    method = wiki.settings.method
    return content_id(wiki.source_id, method, wiki.threshold_of(method), backlog_rules())


def backlog_basis(wiki: Wiki, retrieval: Retrieval) -> str:
    """It names the retrieval, so that last night's backlog cannot pass through tonight's gate."""
    return content_id(judging_id(wiki), wiki.settings.backlog_size, retrieval.read_at.timestamp())


def stored_backlog(wiki: Wiki, retrieval: Retrieval) -> list[JudgedPage] | None:
    """None unless the source is a backlog that was judged after this retrieval, as it would be today."""
    if retrieval.source != "pending" or not (stored := wiki.project.store.read(BACKLOG_VERDICTS, wiki.name)):
        return None
    notes = BacklogNotes.of(stored)
    is_current = notes.basis == backlog_basis(wiki, retrieval) and not notes.failure
    return stored.rows if is_current else None


def why_not_judged(wiki: Wiki, retrieval: Retrieval) -> str:
    if stored := wiki.project.store.notes(BACKLOG_VERDICTS, wiki.name):
        notes = BacklogNotes.model_validate(stored)
        if notes.failure and notes.basis == backlog_basis(wiki, retrieval):
            return f"The whole backlog could not be read: {notes.failure.rstrip('.')}."
    return NOT_JUDGED_YET


def count_left_out(pages: Iterable[JudgedPage]) -> list[LeftOut]:
    """The commonest cause first."""
    causes = Counter(e.left_out for page in pages for e in page.edits for _ in e.revids if e.left_out)
    return [LeftOut(cause=cause, edits=count) for cause, count in causes.most_common()]
