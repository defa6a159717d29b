"""The labels that a live wiki's history gave on earlier nights, so that they outlast their pages' review.

Only revision ids are kept. Texts come through the cache, which drops what the wiki has since hidden.
"""

from collections.abc import Sequence

from knowbase_assets.project.store import Partition
from knowbase_assets.wikis.tables import HISTORY_LABELS, KeptLabel, WikiEdit
from knowbase_assets.wikis.wiki import Wiki

FEWEST_REVERTS = 100  # a strict gate needs 73, and no method finds every one
EDITS_PER_REVERT = 10  # at most, since all methods judge each kept edit every night


def kept_labels(wiki: Wiki) -> list[KeptLabel]:
    """Oldest first. Those of another source do not count."""
    stored = wiki.project.store.read(HISTORY_LABELS, wiki.name)
    return stored.rows if stored and stored.notes["source_id"] == wiki.source_id else []


def keep_labels(wiki: Wiki, edits: Sequence[WikiEdit]) -> None:
    """`edits` are tonight's. A kept edit that is not among them has been deleted or hidden."""
    found = {edit.revid for edit in edits}
    labels = {label.revid: label for label in kept_labels(wiki) if label.revid in found}
    labels |= {edit.revid: KeptLabel(**dict(edit)) for edit in edits if edit.history_label}
    reverts = max(FEWEST_REVERTS, 2 * wiki.project.settings.gate.min_labels)
    rows = worth_keeping(list(labels.values()), reverts=reverts)
    wiki.project.store.write(HISTORY_LABELS, wiki.name, Partition(rows, {"source_id": wiki.source_id}))


def worth_keeping(labels: list[KeptLabel], *, reverts: int) -> list[KeptLabel]:
    """The oldest leave only while enough reverts follow them. Beyond the limit, new ones find no room.

    It is one unbroken run, chosen by no verdict: keeping only approvals would flatter a changed method.
    """
    places = [place for place, label in enumerate(labels) if label.history_label == "revert"]
    start = places[-reverts] if len(places) > reverts else 0
    return labels[start : start + reverts * EDITS_PER_REVERT]
