"""Edits that a later edit tidied, alone and planted in pages. All of them stand."""

import random
import re
from itertools import product
from pathlib import Path

from knowbase_assets_tests.wikis.supersession.planting import (
    LATER_EDITS,
    Site,
    edit_elsewhere,
    insert_lines_around,
    invented,
    later_words,
)

SHAPES = [" %s", " {{%s}}", "\n* [[%s]]", "\n\n%s.", "\n[[Category:%s]]"]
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


def restated_edits(pages, *, seed, rounds=1, moved=False):
    """An insertion in each shape, with wholly other words in its place later, in any shape."""
    rng = random.Random(seed)
    later_edits = [each for each in LATER_EDITS if each.__name__.startswith("move") == moved]
    for shape, other, later_edit in list(product(SHAPES, SHAPES, later_edits)) * rounds:
        page = rng.choice(pages)
        at = rng.choice(list(re.finditer(r"\n" if shape.startswith("\n") else r"\s", page + "\n"))).start()
        site = Site(page[:at], "", shape % invented(rng, rng.choice([1, 3, 9])), page[at:])
        latest = later_edit(rng, site).page(other % later_words(rng, rng.choice([1, 3, 30])))
        yield later_edit.__name__, site.page(site.old), site.page(site.new), latest
