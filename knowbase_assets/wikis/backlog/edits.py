"""Reading a wiki's edits, each with its three texts and what the history says of it."""

import logging
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, datetime

from knowbase_assets.project.errors import KnowbaseError
from knowbase_assets.project.identifiers import content_id
from knowbase_assets.wikis.backlog.kept_labels import kept_labels
from knowbase_assets.wikis.backlog.live import LiveSampler
from knowbase_assets.wikis.backlog.replay import EditSpan, replay
from knowbase_assets.wikis.backlog.sampling import Selection, draw_from_history
from knowbase_assets.wikis.benchmark.labels import GivenLabels, history_label
from knowbase_assets.wikis.benchmark.results import NOTHING_TO_REVIEW
from knowbase_assets.wikis.mediawiki.revisions import Revision, Site
from knowbase_assets.wikis.notes import Edits, Retrieval
from knowbase_assets.wikis.tables import EditFacts, WikiEdit
from knowbase_assets.wikis.wiki import Wiki

logger = logging.getLogger(__name__)


def read_edits(wiki: Wiki) -> Edits:
    read_at = datetime.now(UTC)
    labels = GivenLabels.of(wiki)
    site, selection = (_from_live_wiki if wiki.is_live else _from_dump)(wiki, labels)
    spans = {span.key: (span, False) for span in selection.history}
    spans |= {span.key: (span, True) for span in selection.sample}
    rows = [_row(span, site, in_sample=in_sample) for span, in_sample in spans.values()]
    labelled = {row.revid for row in rows if labels.label_of(row)}
    kept = (span for span in selection.kept if span.key not in spans and span.pending.revid not in labelled)
    rows += [_row(span, site, in_sample=False) for span in kept]
    rows.sort(key=lambda row: (not row.in_sample, row.pageid, row.timestamp, row.key))
    if unmatched := labels.judged_at.keys() - {row.revid for row in rows}:
        logger.warning("Labels of edits that were not found: %d, such as r%d", len(unmatched), min(unmatched))
    retrieval = Retrieval(
        site=wiki.described_by(site),
        source=wiki.settings.source,
        source_id=wiki.source_id,
        read_at=read_at,
        not_replayed=selection.not_replayed,
        has_more_reverts=selection.has_more_reverts,
        edits_hash=content_id(
            site, [content_id(row.key, row.parent, row.pending, row.latest) for row in rows]
        ),
    )
    return Edits(rows, retrieval)


def _from_live_wiki(wiki: Wiki, labels: GivenLabels) -> tuple[Site, Selection]:
    with wiki.connect() as client:
        site = client.site()
        selection = LiveSampler(client, wiki.settings).select(labels.keys, kept_labels(wiki))
    if not selection.sample:
        logger.warning("%s on %s.", NOTHING_TO_REVIEW[wiki.settings.source], site.name)
    return site, selection


def _from_dump(wiki: Wiki, labels: GivenLabels) -> tuple[Site, Selection]:
    settings, judged_at = wiki.settings, labels.judged_at
    dump = wiki.open_dump()

    def select(revisions: Iterator[Revision]) -> Selection:
        left_out: Counter[str] = Counter()
        spans = replay(
            revisions,
            seed=settings.seed,
            merge=settings.merge_consecutive,
            judged_at=judged_at,
            left_out=left_out,
        )
        drawn = draw_from_history(
            spans,
            sample_size=settings.sample_size,
            history_size=settings.history_size,
            seed=settings.seed,
            labelled=judged_at,
        )
        return replace(drawn, not_replayed=dict(sorted(left_out.items())))

    selection = dump.read(select)
    if all(span.pending.text is None for span in selection.sample):
        raise KnowbaseError(
            f"{wiki.path(settings.dumps[0])}: no edit to replay; that takes three revisions of a page in a "
            "row, with their texts (a pages-meta-history dump, or an export with history)"
        )
    return dump.site, selection


def _row(span: EditSpan, site: Site, *, in_sample: bool) -> WikiEdit:
    parent, pending, latest = span.parent.text, span.pending.text, span.latest.text
    label, error = None, span.error
    if parent is not None and pending is not None and latest is not None:
        label = history_label(parent, pending, latest, reverted=span.reverted)
    elif not error:
        error = next(
            each for each in (span.pending, span.parent, span.latest) if each.text is None
        ).why_unread
    facts = dict(facts_of(span, site), history_label=label, error=error)
    return WikiEdit(**facts, in_sample=in_sample, parent=parent, pending=pending, latest=latest)


def facts_of(span: EditSpan, site: Site) -> EditFacts:
    return EditFacts(
        revid=span.pending.revid,
        latest_revid=span.latest.revid,
        parent_revid=span.parent.revid,
        revids=list(span.revids),
        pageid=span.pending.page.pageid,
        page_title=span.pending.page.title,
        user=span.pending.user,
        timestamp=span.pending.timestamp.isoformat(),
        diff_url=site.diff_url(old=span.parent.revid, new=span.pending.revid),
        history_label=None,
        error=None,
        summary=span.pending.summary,
        reverts=span.reverts,
    )
