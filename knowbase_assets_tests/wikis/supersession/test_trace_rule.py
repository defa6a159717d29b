"""An edit is gone when what it deleted is back, and nothing new stands where it added."""

import re
from itertools import pairwise

from hypothesis import assume, given, settings
from hypothesis import strategies as st

from knowbase_assets.wikis.supersession.trace.matching import find_matches
from knowbase_assets_tests.wikis.supersession.planting import PAGES, WORD, approved

EXAMPLES = settings(max_examples=400, deadline=None, derandomize=True)
LATER = "\n\n== Later ==\nQuixotic jackdaws vex the wharf.\n"
MARKUP = ["{{", "}}", "[[", "]]", "|", "<ref>", "</ref>", "'''", "==", "* ", "\n", " ", " ", ". ", ", "]

words = st.sampled_from(sorted({word for page in PAGES for word in WORD.findall(page)}))
pieces = words | st.sampled_from(MARKUP) | st.text(st.characters(categories=["L", "N", "P", "S"]), max_size=8)
texts = st.lists(pieces, min_size=1, max_size=12).map("".join).filter(str.strip)
later_edits = st.sampled_from(["", LATER])


@st.composite
def cut_pages(draw, longest=0):
    """A page in three parts, cut between tokens. The middle has up to `longest` of them."""
    tokens = re.findall(rf"(?s){WORD.pattern}|.", draw(st.sampled_from(PAGES)))
    start = draw(st.integers(0, len(tokens) - 30))
    end = min(start + draw(st.integers(0, longest)), len(tokens) - 30)
    return "".join(tokens[:start]), "".join(tokens[start:end]), "".join(tokens[end:])


@EXAMPLES
@given(cut_pages(), texts, texts, later_edits)
def test_an_addition_stands_whatever_takes_its_place(page, added, restated, later):
    before, _, after = page
    assert not approved(before + after, before + added + after, before + restated + after + later)


@EXAMPLES
@given(cut_pages(longest=400), st.data(), later_edits)
def test_a_deletion_stands_while_any_of_it_is_left_out(page, data, later):
    before, deleted, after = page
    assume(visible := list(re.finditer(rf"{WORD.pattern}|\S", deleted)))
    lost = data.draw(st.sampled_from(visible))
    back = deleted[: lost.start()] + deleted[lost.end() :]
    assume(
        not (before + deleted)[: len(before) + lost.start()][-1:].isalnum()
        or not back[lost.start() :][:1].isalnum()
    )
    assert not approved(before + deleted + after, before + after, before + back + after + later)


@EXAMPLES
@given(cut_pages(longest=100), st.just("") | texts, later_edits)
def test_an_edit_is_gone_when_its_place_is_as_it_was(page, added, later):
    before, deleted, after = page
    assume(added != deleted and not set(WORD.findall(added.lower())) & set(WORD.findall(LATER.lower())))
    assert approved(before + deleted + after, before + added + after, before + deleted + after + later)


@EXAMPLES
@given(st.lists(texts | st.sampled_from(PAGES), max_size=8), st.data())
def test_matches_hold_the_same_text_and_do_not_overlap(parts, data):
    old, new = "".join(parts), data.draw(texts).join(data.draw(st.permutations(parts)))
    matches = find_matches(old, new)
    assert all(old[m.old : m.old_end] == new[m.new : m.new_end] for m in matches)
    assert all(a.old_end <= b.old for a, b in pairwise(matches))
    assert all(a.new_end <= b.new for a, b in pairwise(sorted(matches, key=lambda m: (m.new, m.size))))
