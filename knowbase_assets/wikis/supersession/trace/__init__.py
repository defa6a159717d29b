"""The trace method: an edit is superseded only when nothing that it did is left."""

from collections import Counter

from knowbase_assets.wikis.supersession.model import Edit, Verdict
from knowbase_assets.wikis.supersession.trace.findings import Finding, describe, trace_changes

NAME = "trace"
MOST_CHANGES_SHOWN = 100


def judge(edit: Edit, threshold: float) -> Verdict:
    """The threshold plays no part: one change that stands means review."""
    parent, pending, latest = edit.texts
    if parent == pending:
        return Verdict(method=NAME, reason="the edit changed no text, so what it did cannot be traced")
    if not latest.strip():
        return Verdict(method=NAME, reason="the latest revision is blank")
    findings = trace_changes(parent, pending, latest)
    standing = [finding for finding in findings if finding.stands]
    shown = sorted(findings, key=lambda finding: not finding.stands)[:MOST_CHANGES_SHOWN]
    created = not parent.strip()
    return Verdict(
        method=NAME,
        superseded=not standing and not created,
        retention=_size(standing) / _size(findings),
        reason="the edit began the page, which is still there" if created else _reason(findings, standing),
        changes=describe(shown, parent, pending, latest),
    )


def _size(findings: list[Finding]) -> int:
    return sum(end - start for _, (start, end), _, _ in findings)


def _reason(findings: list[Finding], standing: list[Finding]) -> str:
    counts = Counter((finding.kind, finding.fate) for finding in standing or findings)
    listed = ", ".join(f"{n} {kind}{'s' * (n > 1)} {fate}" for (kind, fate), n in counts.items())
    return f"still on the page: {listed}" if standing else f"nothing is left: {listed}"
