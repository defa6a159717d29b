"""The reply of the REST API's compare route."""

from collections.abc import Iterator, Mapping
from typing import Any

ADDED_LINE = 1
ADDED_RANGE = 0


def added_pieces(reply: Mapping[str, Any]) -> Iterator[str]:
    """New lines, and the new parts of changed or moved lines. A line that only moved adds nothing."""
    for line in reply["diff"]:
        if line["type"] == ADDED_LINE:
            yield line["text"]
        encoded = line["text"].encode()  # the ranges count bytes
        for span in line.get("highlightRanges", []):
            if span["type"] == ADDED_RANGE:
                yield encoded[span["start"] : span["start"] + span["length"]].decode(errors="ignore")
