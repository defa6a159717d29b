"""Every sentence of a document as a table for the terminal, with its reasons in plain words."""

import textwrap
from collections import Counter
from collections.abc import Iterable, Iterator

from knowbase_assets.documents.graph.explaining.explanations import ExplainedSentence
from knowbase_assets.documents.graph.explaining.reasons import Reason, is_claim, reasons_of
from knowbase_assets.documents.graph.exports.listings import BUNDLE_TABLE, bundle_record, with_head
from knowbase_assets.project.exports import Record, as_table, printable

NOTHING = "NOTHING"
LEGEND_WIDTH = 100


def sentence_table(document_id: str, sentences: Iterable[ExplainedSentence]) -> str:
    """In the order of the text: a row for each claim, or else one for the sentence."""
    rows = [row for sentence in sentences for row in _rows(sentence)]
    records = [{**record, "reason": ", ".join(each.code for each in why)} for record, why in rows]
    counts = Counter(each for _, why in rows for each in why)
    legend = "".join(_legend(each, count) for each, count in counts.most_common())
    table = as_table(BUNDLE_TABLE, records) or "It has no sentences.\n"
    return f"{printable(document_id)}\n{table}\n" + (f"{legend}\n" if legend else "")


def _rows(sentence: ExplainedSentence) -> Iterator[tuple[Record, list[Reason]]]:
    """A claim about a list's item stands once, with its lead-in."""
    for bundle in sentence.claims:
        if bundle.stated_at >= sentence.start:
            yield with_head(bundle_record(bundle)), [*reasons_of(bundle)[:1], *sentence.causes]
    unclaimed = [reasons_of(bundle)[0] for bundle in sentence.bundles if not is_claim(bundle)]
    # Beside a claim it is no news that the other concepts are not joined.
    why = [each for each in unclaimed if not sentence.claims or each.code != "NO_SHARED_CLAUSE"]
    if why or not sentence.claims:
        status = "REJECTED" if sentence.claims else NOTHING
        record = dict.fromkeys(BUNDLE_TABLE, "") | {"validation_status": status, "sentence": sentence.text}
        yield record, list(dict.fromkeys([*why, *sentence.causes]))


def _legend(reason: Reason, count: int) -> str:
    words = textwrap.fill(
        f"{reason.meaning} {reason.advice}", LEGEND_WIDTH, initial_indent="  ", subsequent_indent="  "
    )
    return f"{reason.code} ({count:,}): {reason.title}\n{words}\n"
