"""The edits that a method approved wrongly, or on which the methods disagree."""

from dataclasses import dataclass

from knowbase_assets.wikis.benchmark.results import JudgedEdit, Results


@dataclass(frozen=True)
class Dispute:
    judged: JudgedEdit
    wrongly_approved_by: list[str]
    methods_disagree: bool


def find_disputes(results: Results, *, chosen_method: str) -> list[Dispute]:
    """The chosen method's wrong approvals, then the other methods', then the disagreements."""
    disputes = [_dispute_of(judged) for judged in results.edits]
    return sorted(
        (dispute for dispute in disputes if dispute.wrongly_approved_by or dispute.methods_disagree),
        key=lambda dispute: (
            chosen_method not in dispute.wrongly_approved_by,
            not dispute.wrongly_approved_by,
            not dispute.judged.edit.in_sample,
        ),
    )


def _dispute_of(judged: JudgedEdit) -> Dispute:
    decided = {method: verdict.superseded for method, verdict in judged.verdicts.items() if not verdict.error}
    stands = judged.label is not None and not judged.label.superseded
    return Dispute(
        judged,
        wrongly_approved_by=[method for method, approved in decided.items() if approved and stands],
        methods_disagree=len(set(decided.values())) > 1,
    )
