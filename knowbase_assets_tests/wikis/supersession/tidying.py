"""Edits that a later edit tidied, alone and planted in pages. All of them stand."""

import random
import re
from pathlib import Path

from knowbase_assets_tests.wikis.supersession.planting import Site, edit_elsewhere, insert_lines_around

_LINES = Path(__file__).with_name("tidied_edits.txt").read_text(encoding="utf-8").splitlines()
TIDIED = [line for line in _LINES if line and not line.startswith("#")]


def texts_of(case):
    """Parent, pending and latest."""
    before, differences, after = re.split("[⟦⟧]", case.replace("↵", "\n"))
    return [before + middle + after for middle in differences.split(" ¦ ")]


def tidied_edits(pages, *, seed, rounds=1):
    """The case, parent, pending and latest of each, as a paragraph of a page that was edited further."""
    rng = random.Random(seed)
    for case in TIDIED * rounds:
        parent, pending, latest = texts_of(case)
        for later_edit in (edit_elsewhere, insert_lines_around):
            page = rng.choice(pages)
            # Not inside a comment, where markup that hides text would change nothing.
            gaps = re.finditer(r"<!--.*?(?:-->|\Z)|(\n\n)", page, re.DOTALL)
            at = rng.choice([0, *(gap.end() for gap in gaps if gap[1])])
            site = Site(page[:at], parent, pending, "\n\n" + page[at:])
            yield case, site.page(parent), site.page(pending), later_edit(rng, site).page(latest)
