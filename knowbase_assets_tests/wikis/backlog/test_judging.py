import os
import random
import time

from knowbase_assets.wikis.backlog.judging import judge_edits
from knowbase_assets.wikis.backlog.workers import Stopped, map_in_workers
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


def test_results_keep_their_order_when_one_is_stopped():
    assert list(map_in_workers(time.sleep, [0, 600, 0], time_limit=3)) == [
        None,
        Stopped(timed_out=True),
        None,
    ]


def test_a_worker_that_dies_is_replaced():
    assert list(map_in_workers(os._exit, [1, 1, 1], time_limit=60)) == [Stopped(timed_out=False)] * 3
