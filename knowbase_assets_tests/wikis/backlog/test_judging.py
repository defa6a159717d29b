import random

from knowbase_assets.wikis.backlog.judging import judge_edits
from knowbase_assets.wikis.supersession.edit import Edit

PAGE = "The mill was built beside the river.\n"
REVERTED = Edit(PAGE, PAGE + "Quizzical jackdaws vex my dwarf fox.\n", PAGE)


def test_an_edit_past_the_time_limit_is_an_error_and_the_rest_go_on():
    letters = [chr(0x4E00 + number) for number in range(150)]
    parent, pending = ("".join(random.Random(seed).choices(letters, k=1_500_000)) for seed in (1, 2))
    edits = [REVERTED, Edit(parent, pending, parent), REVERTED]
    verdicts = list(judge_edits(edits, "similarity", time_limit=3))
    assert [verdict.superseded for verdict in verdicts] == [True, False, True]
    assert verdicts[1].error == "over the time limit of 3 seconds"


def test_a_hidden_text_is_an_error():
    [verdict] = judge_edits([Edit(None, PAGE, PAGE)], "hybrid")
    assert (verdict.superseded, verdict.error) == (False, "the text of the parent revision is hidden")
