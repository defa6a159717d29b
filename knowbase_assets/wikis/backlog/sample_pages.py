"""What is left of a sample's edits. They are not all of a page's, so each is followed alone."""

from collections import defaultdict
from collections.abc import Iterable

from knowbase_assets.wikis.backlog.editors import editor_named
from knowbase_assets.wikis.backlog.pieces import MOST_PIECES, kinds_of, standing_pieces
from knowbase_assets.wikis.backlog.risk import risk_of, signs_in_editors, signs_in_text
from knowbase_assets.wikis.benchmark.results import JudgedEdit
from knowbase_assets.wikis.mediawiki.revisions import Site
from knowbase_assets.wikis.supersession import trace
from knowbase_assets.wikis.supersession.kinds import give_kinds
from knowbase_assets.wikis.supersession.trace.changes import TracedChange
from knowbase_assets.wikis.supersession.trace.descriptions import describe
from knowbase_assets.wikis.supersession.trace.diff import Diff
from knowbase_assets.wikis.tables import JudgedPage, Piece, Remainder, Sign


class EditRemainder(Remainder):
    pieces: list[Piece]
    signs: list[Sign]  # in the pieces and the editor


def remainder_of(judged: JudgedEdit, site: Site) -> EditRemainder:
    """A revert shows no signs in its text, which the page had before."""
    edit, parent, pending = judged.edit, judged.edit.parent or "", judged.edit.pending or ""
    changes = judged.verdicts[trace.NAME].changes if trace.NAME in judged.verdicts else []
    is_blanked = parent and not (edit.error or f"{pending}{edit.latest}".strip())
    if is_blanked:  # trace follows nothing on a blank page
        changes = describe([TracedChange("deletion", (0, len(parent)), "kept")], parent, "", "")
        give_kinds(changes, parent, "")
    if not any(change.stands for change in changes):
        return EditRemainder(pieces=[], signs=[])
    pieces, editors = standing_pieces(changes, Diff(parent, pending), edit), [editor_named(edit.user)]
    signs = [] if edit.reverts else signs_in_text(pieces, parent, pending, site.language)
    signs += signs_in_editors(editors)
    return EditRemainder(kinds=kinds_of(pieces), editors=editors, pieces=pieces, signs=signs)


def pages_of_sample(sample: Iterable[JudgedEdit], method: str, site: Site) -> list[JudgedPage]:
    by_page = defaultdict(list)
    for judged in sample:
        by_page[judged.edit.pageid].append(judged)
    return [_page(edits, method, site) for edits in by_page.values()]


def _page(sampled: list[JudgedEdit], method: str, site: Site) -> JudgedPage:
    """It has the signs of its riskiest edit, and never cancels out."""
    edits = [judged.as_judged_by(method) for judged in sampled]
    left = [remainder_of(judged, site) for judged in sampled]
    pieces = [piece for each in left for piece in each.pieces]
    return JudgedPage(
        pageid=edits[0].pageid,
        page_title=edits[0].page_title,
        reviewed_revid=None,
        latest_revid=max(edit.latest_revid for edit in edits),
        pending_since=edits[0].timestamp,
        review_url=None,
        pieces=pieces[:MOST_PIECES],
        more_pieces=len(pieces[MOST_PIECES:]),
        kinds=kinds_of(pieces),
        editors=list({editor.user: editor for each in left for editor in each.editors}.values()),
        signs=max((each.signs for each in left), key=risk_of),
        edits=edits,
    )
