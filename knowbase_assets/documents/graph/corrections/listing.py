"""Every answer and correction, with what it applies to today or why it no longer does."""

from collections.abc import Iterator
from typing import NamedTuple

from knowbase_assets.documents.gate.relation_gate import why_lapsed
from knowbase_assets.documents.graph.corrections.table import Correction
from knowbase_assets.documents.graph.results import Results
from knowbase_assets.project.folder import Project
from knowbase_assets.quality.labels import RelationLabel, read_relation_labels

GONE = "(its text is gone)"


class Listed(NamedTuple):
    action: str  # an audit's "yes" or "no", or a correction's action
    statement: str  # as the person saw it
    now: str  # what it applies to, where that reads otherwise
    reason: str  # why it no longer applies, or only in part
    document_id: str
    sentence: str


def corrections_and_answers(project: Project) -> Iterator[Listed]:
    results = Results(project.store)
    lapses = results.lapses()
    for each in results.corrector.corrections:
        now, reason = results.corrector.standings[each.correction_id].now, lapses.get(each.correction_id, "")
        yield Listed(each.action, _in_words(each), now, reason, each.document_id, each.sentence)
    yield from map(listed_answer, read_relation_labels(project.store))


def listed_answer(label: RelationLabel) -> Listed:
    statement, now, reason = label.statement, "", why_lapsed(label)
    if place := label.own_place:
        statement = place.seen.description
        claims = (claim for claim in place.now if claim.is_same or label.withdraws_relation)
        now = next((claim.description for claim in claims if claim.description != statement), "")
    answer = "yes" if label.correct else "no"
    return Listed(answer, statement or GONE, "" if reason else now, reason, label.document_id, label.sentence)


def _in_words(correction: Correction) -> str:
    if not (correction.subject and correction.object):
        return GONE
    if correction.action == "merge":
        return f"{correction.subject} into {correction.object}"
    if correction.action == "apart":
        return f"{correction.subject} is not {correction.object}"
    if correction.action == "split":
        return f"“{correction.name}” is {correction.object}, not {correction.subject}"
    return f"{correction.subject} {correction.relation_type} {correction.object}"
