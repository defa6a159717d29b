import json
import random
import tracemalloc
from dataclasses import replace
from itertools import groupby

import pytest

from knowbase_assets.wikis.mediawiki.dump import Dump
from knowbase_assets.wikis.mediawiki.ordering import read_in_order
from knowbase_assets_tests.wikis.histories import START, export, revisions

FIRST, SECOND, THIRD = (revisions(*"abcde", pageid=page, first=page * 10) for page in (1, 2, 3))
HISTORY = FIRST + SECOND + THIRD
ORDERS = {
    "newest first": FIRST[::-1] + SECOND + THIRD[::-1],
    "pages interleave": FIRST[:2] + SECOND[:3] + FIRST[2:] + THIRD + SECOND[3:],
    "pages descend": THIRD + SECOND + FIRST,
    "batches overlap": FIRST + SECOND[:3] + FIRST[3:] + SECOND + THIRD,
    "shuffled": random.Random(0).sample(HISTORY, len(HISTORY)),
}


def saved(path, history, schema="0.11"):
    """With a page element for each run of one page's revisions."""
    head, end, _ = export([], schema=schema).partition(b"</mediawiki>")
    runs = (export(list(run), schema=schema) for _, run in groupby(history, lambda each: each.page))
    path.write_bytes(head + b"".join(run[len(head) :].partition(end)[0] for run in runs) + end)
    return path


def histories(ordered):
    return sorted([each.revid for each in run] for _, run in groupby(ordered, lambda each: each.page))


@pytest.mark.parametrize("schema", ["0.3", "0.11"])
@pytest.mark.parametrize("order", ORDERS)
def test_any_order_gives_each_pages_history(tmp_path, order, schema):
    assert Dump([saved(tmp_path / "d.xml", ORDERS[order], schema)]).read(histories) == histories(HISTORY)


def test_pages_may_interleave_across_files(tmp_path):
    parts = [FIRST[:2] + SECOND[:2], FIRST[2:] + SECOND[2:] + THIRD]
    paths = [saved(tmp_path / f"{number}.xml", part) for number, part in enumerate(parts)]
    assert Dump(paths).read(histories) == histories(HISTORY)


@pytest.mark.parametrize("step", [1, -1])
def test_a_parent_comes_first_whatever_the_clock_said(step):
    history = [replace(each, timestamp=START) if each.revid in (12, 13) else each for each in FIRST]
    assert read_in_order(lambda: history[::step], list) == history


def test_parents_that_form_a_circle_lose_no_revision():
    history = [replace(FIRST[0], parentid=FIRST[-1].revid), *FIRST[1:]]
    assert read_in_order(lambda: history[::-1], list) == history


def test_a_dump_in_order_is_read_once():
    once = iter(HISTORY)
    assert read_in_order(lambda: once, list) == HISTORY


def test_sorting_holds_few_texts():
    def newest_first():
        return (replace(each, text=f"{each.revid:08}" * 10_000) for each in revisions(*"a" * 300)[::-1])

    tracemalloc.start()
    size = read_in_order(newest_first, lambda ordered: sum(len(each.text) for each in ordered))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert size == 24_000_000
    assert peak < size / 10


def test_every_revision_is_judged_or_counted_with_its_cause(knowbase, tmp_path):
    history = revisions(*"abbcd") + revisions(*"efg", first=10) + revisions(*"hij", pageid=2, first=20)
    path = saved(tmp_path / "d.xml", history[::-1])
    result = knowbase("benchmark-superseded", "--wiki=fi", "--dump", path)
    benchmark = json.loads((tmp_path / "benchmark_results.json").read_text("utf-8"))
    assert [each["revid"] for each in benchmark["results"]] == [2, 4, 11, 21]
    assert benchmark["not_replayed"] == {
        "first_of_its_page": 1,
        "no_change": 1,
        "no_later_revision": 3,
        "parent_not_before_it": 2,
    }
    assert "Revisions not replayed, no later revision: 3" in result.stdout
