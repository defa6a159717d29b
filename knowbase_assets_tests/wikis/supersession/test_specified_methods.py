"""Similarity, wordlevel and hybrid, faults included: they are what the benchmark measures."""

from difflib import SequenceMatcher
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from knowbase_assets.wikis.supersession import hybrid, similarity, wordlevel
from knowbase_assets.wikis.supersession.additions import find_additions, normalize
from knowbase_assets.wikis.supersession.character_diff import CharacterMatcher
from knowbase_assets.wikis.supersession.edit import AddedWords, Edit
from knowbase_assets_tests.wikis.supersession.planting import planted_edits

PAGE = "The mill was built beside the river.\n"
ADDED = "Quizzical jackdaws vex my dwarf fox.\n"
LONG_PAGE = (Path(__file__).with_name("pages") / "lighthouse.wiki").read_text(encoding="utf-8")


def by_difflib(edit, threshold):
    parent, pending, latest = edit.texts
    operations = SequenceMatcher(None, parent, pending).get_opcodes()
    additions = [
        normalize(pending[j:k], edit) for tag, _, _, j, k in operations if tag in ("insert", "replace")
    ]
    shares = [
        sum(
            b.size
            for b in SequenceMatcher(None, text, normalize(latest, edit)).get_matching_blocks()
            if b.size >= 4
        )
        / len(text)
        for text in additions
        if len(text) > 20
    ]
    return any(share < threshold for share in shares), min(shares, default=None)


@settings(derandomize=True, deadline=None, max_examples=300)
@given(
    *[st.one_of(st.text("abc ", max_size=40), st.text("aaaaabbbcdefghijklmnopqrstuvwxyzé語 ", min_size=200))]
    * 2
)
def test_matching_blocks_are_difflibs(a, b):
    assert CharacterMatcher(b).blocks(a) == SequenceMatcher(None, a, b).get_matching_blocks()[:-1]


def test_similarity_gives_difflibs_verdicts():
    edits = [
        Edit(planted.parent, planted.pending, latest)
        for planted in planted_edits([LONG_PAGE], seed=0)
        if planted.name.startswith(("sentence", "line", "words from"))
        for latest in (planted.left_in, planted.undone)
        if latest != planted.pending
    ]
    verdicts = [similarity.judge(edit, 0.2) for edit in edits]
    assert {verdict.superseded for verdict in verdicts} == {True, False}
    assert [(v.superseded, v.retention) for v in verdicts] == [by_difflib(edit, 0.2) for edit in edits]


@pytest.mark.parametrize("method", [similarity, wordlevel, hybrid])
def test_a_removed_addition_is_approved_and_the_latest_edit_never(method):
    assert method.judge(Edit(PAGE, PAGE + ADDED, PAGE), 0.2).superseded
    assert not method.judge(Edit(PAGE, PAGE + ADDED, PAGE + ADDED), 1).superseded
    assert not method.judge(Edit(PAGE, PAGE + ADDED, PAGE), 0).superseded


@pytest.mark.parametrize(
    "added",
    [
        "Too short to count.",
        "<ref>A long reference to some book</ref>",
        "{{Infobox|a={{nested}} and much more}}",
    ],
)
def test_similarity_ignores_short_additions_and_markup(added):
    edit = Edit(PAGE, PAGE + added, PAGE)
    assert (find_additions(edit).texts, find_additions(edit).significant_count) == ([added], 0)
    assert not similarity.judge(edit, 0.2).superseded


def test_normalizing_takes_the_wikis_own_namespace_names():
    edit = Edit("", "", "", file_namespaces=("Kuva",), category_namespaces=("Luokka",))
    text = "[[Kuva:a.png|[[järvi]]]] '''Iso''' [[Saimaa|järvi]] [[luokka:Järvet]]"
    assert normalize(text, edit) == "Iso järvi"


def test_wordlevel_prefers_the_wikis_diff_and_says_which_it_used():
    words = AddedWords(in_pending=("one two, three four",), in_latest=("Three",))
    by_wiki = wordlevel.judge(Edit(PAGE, PAGE + ADDED, PAGE, wiki_words=words), 0.2)
    local = wordlevel.judge(Edit(PAGE, PAGE + ADDED, PAGE), 0.2)
    assert [(v.diff_source, v.retention) for v in (by_wiki, local)] == [("wiki", 0.25), ("local", 0)]


def test_hybrid_needs_both():
    edit = Edit(PAGE, PAGE + "Short junk", PAGE)
    assert [method.judge(edit, 0.2).superseded for method in (similarity, wordlevel, hybrid)] == [
        False,
        True,
        False,
    ]
