import pytest

from knowbase_assets.wikis.backlog.pieces import in_page_order
from knowbase_assets.wikis.backlog.whole.authors import net_changes
from knowbase_assets.wikis.supersession.trace.diff import Diff

FIRST, SECOND = (
    "The ferry leaves the harbour at noon every day.",
    "A lighthouse has stood on the cape since 1871.",
)
THIRD = "Seals rest on the outer rocks in the spring, far from any boat."
PAGE = f"{FIRST}\n\n{SECOND}\n\n{THIRD}"
BIRDS, FISH = "Terns nest nearby.", "Herring is caught here."
WITH_BIRDS = f"{PAGE} {BIRDS}"
WITHOUT_SECOND = f"{FIRST}\n\n{THIRD}"
REORDERED = f"{SECOND}\n\n{FIRST}\n\n{THIRD}"
CASES = {
    "junk and its revert": ([f"{PAGE} lol", PAGE], []),
    "an addition after a revert": ([f"{PAGE} lol", PAGE, WITH_BIRDS], [("addition", BIRDS, 2)]),
    "a revert is not the author": ([WITH_BIRDS, "", WITH_BIRDS], [("addition", BIRDS, 0)]),
    "neighbours by two editors": (
        [WITH_BIRDS, f"{WITH_BIRDS} {FISH}"],
        [("addition", BIRDS, 0), ("addition", FISH, 1)],
    ),
    "a deletion after a reverted blanking": (["", PAGE, WITHOUT_SECOND], [("deletion", SECOND, 2)]),
    "a deletion before another edit": (
        [WITHOUT_SECOND, f"{WITHOUT_SECOND} {BIRDS}"],
        [("deletion", SECOND, 0), ("addition", BIRDS, 1)],
    ),
    "a value replaced twice": (
        [PAGE.replace("1871", "1999"), PAGE.replace("1871", "1872")],
        [("deletion", "1871", 0), ("addition", "1872", 1)],
    ),
    "a move between other edits": (
        [WITH_BIRDS, f"{REORDERED} {BIRDS}", REORDERED],
        [("reordering", SECOND, 1)],
    ),
    "white space alone": ([PAGE.replace("at noon", "at  noon")], [("addition", "", 0)]),
}


@pytest.mark.parametrize(("texts", "expected"), CASES.values(), ids=CASES)
def test_each_piece_names_its_edit(texts, expected):
    net = Diff(PAGE, texts[-1])
    authors = net_changes(net, texts[:-1], edits=len(texts))
    found = [(part, authors[part]) for placed in in_page_order(authors, net) for part in placed.parts]
    source = {"deletion": PAGE, "addition": texts[-1], "reordering": texts[-1]}
    pieces = [(each.kind, source[each.kind][slice(*each.span)].strip(". \n"), edit) for each, edit in found]
    assert pieces == [(kind, text.strip("."), edit) for kind, text, edit in expected]
