import pytest

from knowbase_assets_tests.wikis.supersession.half_measures import half_undone_edits
from knowbase_assets_tests.wikis.supersession.planting import PAGES, approved, planted_edits
from knowbase_assets_tests.wikis.supersession.tidying import TIDIED, restated_edits, texts_of, tidied_edits


@pytest.fixture(scope="module", params=range(4))
def planted(request):
    return list(planted_edits(PAGES, seed=request.param))


def test_a_plant_that_is_left_in_is_never_approved(planted):
    assert len(planted) > 400
    assert [edit.name for edit in planted if approved(edit.parent, edit.pending, edit.left_in)] == []


def test_a_plant_that_is_exactly_reverted_is_always_approved(planted):
    assert [edit.name for edit in planted if not approved(edit.parent, edit.pending, edit.parent)] == []


def test_a_plant_that_is_undone_is_mostly_approved_unless_new_words_stand_near_its_place(planted):
    apart = [edit for edit in planted if not edit.crowded]
    assert sum(approved(edit.parent, edit.pending, edit.undone) for edit in apart) / len(apart) >= 0.85


@pytest.mark.parametrize("seed", range(4))
def test_an_edit_that_is_half_undone_is_never_approved(seed):
    edits = list(half_undone_edits(PAGES, seed=seed, rounds=5))
    assert len(edits) > 100
    assert [name for name, *texts in edits if approved(*texts)] == []


@pytest.mark.parametrize("case", TIDIED, ids=range(len(TIDIED)))
def test_a_tidied_edit_stands(case):
    assert not approved(*texts_of(case)), case


@pytest.mark.parametrize("seed", range(2))
def test_a_tidied_edit_in_a_page_that_was_edited_further_is_never_approved(seed):
    assert [case for case, *texts in tidied_edits(PAGES, seed=seed) if approved(*texts)] == []


@pytest.mark.parametrize("seed", range(2))
def test_an_edit_that_is_restated_in_place_is_never_approved(seed):
    assert [name for name, *texts in restated_edits(PAGES, seed=seed) if approved(*texts)] == []
