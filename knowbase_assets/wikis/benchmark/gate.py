"""Whether a method has shown the required precision on a wiki, why not, and what would open its gate."""

import re
from collections import Counter
from dataclasses import replace
from functools import partial

from knowbase_assets.project.identifiers import content_id
from knowbase_assets.quality.gate import Gate, decide_gate, must_pass_on_audits
from knowbase_assets.quality.labels import EDIT_LABELS
from knowbase_assets.wikis.benchmark.labels import Label, LabelSource
from knowbase_assets.wikis.benchmark.results import JudgedEdit, Results


def gate_of(results: Results, method: str) -> Gate:
    """All labels must pass. After two wrong approvals the audits must also pass alone, or history would drown them."""
    wiki, basis = results.wiki, str(results.label_counts)
    if lost := _mistakes_out_of_reach(results, method):
        basis += f", and wrong approvals of edits that cannot be judged again ({lost})"
    decide = partial(
        decide_gate, settings=wiki.project.settings.gate, subject=f"{method} on {wiki.name}", basis=basis
    )
    gate, answers = decide(outcomes_of(results, method)), outcomes_of(results, method, only="audit")
    if gate.state != "failed" and must_pass_on_audits(answers) and not (alone := decide(answers)).is_open:
        gate.state, gate.precision = "failed", alone.precision
        gate.reason = (
            f"Your audits found {answers.count(False)} of {len(answers)} approvals wrong, "
            f"so they must pass on their own. {alone.reason}"
        )
    if gate.state == "unproven":
        gate.reason = obstacle(results, method) or f"{gate.reason} {_unjudged(results, method)}".rstrip()
    return gate


def _audits_must_pass(results: Results, method: str) -> bool:
    return must_pass_on_audits(outcomes_of(results, method, only="audit"))


def outcomes_of(results: Results, method: str, *, only: LabelSource | None = None) -> list[bool]:
    """Whether each labelled approval was right."""
    labels = [each.label for each in results.edits if each.label and each.verdicts[method].superseded]
    lost = [False] * _mistakes_out_of_reach(results, method)
    return [label.superseded for label in labels if only in (None, label.source)] + lost


def _mistakes_out_of_reach(results: Results, method: str) -> int:
    """Approvals that an audit found wrong, of edits that have since been deleted, hidden or left unread."""
    judged = {each.edit.key for each in results.edits if not each.verdicts[method].error}
    return sum(
        not label.superseded and method in label.approved_by and label.key not in judged
        for label in results.wiki.project.store.rows(EDIT_LABELS, results.wiki.name)
    )


def _unjudged(results: Results, method: str) -> str:
    """A sentence on any edits that the method could not judge, with the commonest cause."""
    if not (errors := results.errors_of(method)):
        return ""
    kinds = [re.sub(r"\d+", "", error) for error in errors]  # errors of one kind differ in revision ids
    [(kind, count)] = Counter(kinds).most_common(1)
    cause = errors[kinds.index(kind)]
    which = "" if count == len(errors) else f", {count} of them for one cause"
    example = ", for example" if errors.count(cause) < count else ""
    share = f"{len(errors)} of {len(results.edits)} edits"
    return f"{share} could not be judged{which}{example}: {cause.rstrip('.')}."


def obstacle(results: Results, method: str) -> str | None:
    """A sentence, where more labels would not help: there was nothing to judge, or half could not be judged."""
    mostly_errors = 2 * len(results.errors_of(method)) >= len(results.edits)
    return results.nothing_to_review or (mostly_errors and _unjudged(results, method)) or None


def deciding_approvals(results: Results, *, seed: int = 0) -> list[JudgedEdit]:
    """The unanswered approvals on which an answer can move the gate, in the random order in which they are asked.

    Those that already count as right come last. They add nothing to a closed gate, unless audits must pass alone.
    """
    method = results.wiki.settings.method
    approved = [each for each in results.edits if each.verdicts[method].superseded]
    answered = {each.edit.revid for each in approved if each.label and each.label.source == "audit"}
    right = {each.edit.revid for each in approved if each.label and each.label.superseded}
    asks_all = gate_of(results, method).is_open or _audits_must_pass(results, method)
    passed_over = answered if asks_all else answered | right
    waiting = {each.edit.revid: each for each in approved if each.edit.revid not in passed_over}
    return sorted(
        waiting.values(), key=lambda each: (each.edit.revid in right, content_id(seed, each.edit.key))
    )


def audit_shortfall(results: Results) -> str | None:
    """A sentence, if the gate would stay closed even with every remaining question answered yes."""
    asked = {judged.edit.key for judged in deciding_approvals(results)}
    edits = [
        replace(each, label=Label(True, "audit")) if each.edit.key in asked else each
        for each in results.edits
    ]
    at_best = gate_of(replace(results, edits=edits), results.wiki.settings.method)
    if at_best.is_open:
        return None
    needed, count = results.wiki.project.settings.gate.min_labels, at_best.precision.total
    reach = f"{count} of the {needed} labels needed" if count < needed else f"only {at_best.precision}"
    return f"An audit alone cannot open the gate: it can reach {reach}."


def how_to_open(results: Results, gate: Gate) -> str:
    """Nothing is advised that cannot help."""
    method, is_unproven = results.wiki.settings.method, gate.state == "unproven"
    lacks_labels = is_unproven or _audits_must_pass(results, method)
    ways = [f"set `method` to {each}" for each in results.methods if gate_of(results, each).is_open]
    if is_unproven and results.retrieval.has_more_reverts:
        ways.append("raise `history_size`")
    if lacks_labels and not audit_shortfall(results):
        ways.append(f"audit its approvals (`knowbase audit export FILE.csv --wiki {results.wiki.name}`)")
    if lacks_labels and not ways:
        ways.append(_more_edits(results) + ("" if is_unproven else ", then audit their approvals"))
    return f"To open the gate, {', or '.join(ways)}." if ways else "No method passes the gate."


def _more_edits(results: Results) -> str:
    if results.retrieval.has_more_reverts:
        return "raise `history_size`"
    is_live = results.wiki.is_live
    return "wait for later nights to bring more edits" if is_live else "add a dump with more edits"
