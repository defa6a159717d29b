"""What would open a closed gate. Nothing is advised that cannot help."""

from dataclasses import replace

from knowbase_assets.quality.gate import Gate
from knowbase_assets.wikis.benchmark.accuracy import audits_must_pass, gate_of
from knowbase_assets.wikis.benchmark.audit import deciding_approvals
from knowbase_assets.wikis.benchmark.labels import Label
from knowbase_assets.wikis.benchmark.results import Results
from knowbase_assets.wikis.wiki import Wiki


def audit_shortfall(wiki: Wiki, results: Results) -> str | None:
    """A sentence, if the gate would stay closed even with every remaining question answered yes."""
    asked = {judged.edit.key for judged in deciding_approvals(wiki, results)}
    edits = [
        replace(each, label=Label(True, "audit")) if each.edit.key in asked else each
        for each in results.edits
    ]
    at_best = gate_of(wiki, replace(results, edits=edits), wiki.settings.method)
    if at_best.is_open:
        return None
    needed, count = wiki.project.settings.gate.min_labels, at_best.precision.total
    reach = f"{count} of the {needed} labels needed" if count < needed else f"only {at_best.precision}"
    return f"An audit alone cannot open the gate: it can reach {reach}."


def how_to_open(wiki: Wiki, results: Results, gate: Gate) -> str:
    method, is_unproven = wiki.settings.method, gate.state == "unproven"
    lacks_labels = is_unproven or audits_must_pass(wiki, results, method)
    ways = [f"set `method` to {each}" for each in results.methods if gate_of(wiki, results, each).is_open]
    if is_unproven and results.retrieval.has_more_reverts:
        ways.append("raise `history_size`")
    if lacks_labels and not audit_shortfall(wiki, results):
        ways.append(f"audit its approvals (`knowbase audit export FILE.csv --wiki {wiki.name}`)")
    if lacks_labels and not ways:
        ways.append(_more_edits(wiki, results) + ("" if is_unproven else ", then audit their approvals"))
    return f"To open the gate, {', or '.join(ways)}." if ways else "No method passes the gate."


def _more_edits(wiki: Wiki, results: Results) -> str:
    if results.retrieval.has_more_reverts:
        return "raise `history_size`"
    return "wait for later nights to bring more edits" if wiki.is_live else "add a dump with more edits"
