import json

import pytest

from knowbase_assets.wikis.benchmark.comparison import explain_agreement
from knowbase_assets_tests.wikis.histories import SAMPLE_HISTORY, export, revisions, wiki_project

PAGE = "Mylly seisoo kosken rannalla. Se jauhoi viljaa sata vuotta."
JUNK = f"{PAGE} qqq zzz xxx www qqq zzz xxx www qqq"
CONSOLE = """\
Benchmarking superseded detection on fi.wikipedia
Sample size: 50
Threshold: 0.2
Found 2 revisions to test
Processing 1/2: r2
  Similarity: APPROVE | Word-level: APPROVE | Match: ✓
BENCHMARK SUMMARY
Total revisions tested: 2
Valid results: 1
Errors: 1
AGREEMENT ANALYSIS
Agreements: 1
Disagreements: 0
Agreement rate: 100.0%
METHOD COMPARISON
Similarity-based approvals: 1
Word-level diff approvals: 1
The word-level method used a local word diff.
DISAGREEMENT BREAKDOWN
Only similarity approved: 0
Only word-level approved: 0""".splitlines()


def report(path):
    return json.loads(path.read_bytes())


@pytest.mark.parametrize(
    "command",
    ["benchmark-superseded --dump b.xml a.xml", "benchmark_superseded --dump a.xml --dump=b.xml"],
)
def test_a_split_dump_outside_a_project(knowbase, tmp_path, command):
    history = revisions(PAGE, JUNK, PAGE) + revisions("a", None, "a", pageid=2, first=4)
    (tmp_path / "a.xml").write_bytes(export(history[:2]))
    (tmp_path / "b.xml").write_bytes(export(history[2:]))
    result = knowbase(*command.split(), "--wiki=fi", "--output=out/r.json")
    assert [line for line in result.stdout.splitlines() if line in CONSOLE] == CONSOLE
    written = report(tmp_path / "out/r.json")
    expected = {
        "revid": 2,
        "pageid": 1,
        "page_title": "Page 1",
        "user": "Editor2",
        "timestamp": "2025-01-01T02:00:00+00:00",
        "similarity_superseded": True,
        "wordlevel_superseded": True,
        "agreement": True,
        "addition_count": 1,
        "significant_addition_count": 1,
        "diff_url": "https://fi.wikipedia.org/w/index.php?diff=2&oldid=1",
    }
    assert expected.items() <= written["results"][0].items()
    assert written["results"][1]["trace_superseded"] is None
    assert not (tmp_path / ".knowbase").exists()


def test_the_figures_follow_from_the_results(knowbase, tmp_path):
    knowbase("benchmark-superseded", "--wiki=sample", "--sample-size=500", "--dump", SAMPLE_HISTORY)
    written = report(tmp_path / "benchmark_results.json")
    results, statistics = written["results"], written["statistics"]
    pairs = [(each["similarity_superseded"], each["wordlevel_superseded"]) for each in results]
    assert statistics["similarity_only_approvals"] == pairs.count((True, False)) > 0
    assert statistics["wordlevel_only_approvals"] == pairs.count((False, True)) > 0
    assert statistics["agreement_rate"] == sum(one == other for one, other in pairs) / len(pairs)
    for method, figures in written["methods"].items():
        outcomes = [(each[f"{method}_superseded"], each["label"]) for each in results]
        right, wrong, missed, held = map(
            outcomes.count, [(True, True), (True, False), (False, True), (False, False)]
        )
        assert figures["precision"]["value"] == right / (right + wrong)
        assert figures["recall"]["value"] == right / (right + missed)
        assert figures["false_positive_rate"]["value"] == wrong / (wrong + held)
        assert figures["false_negative_rate"]["value"] == missed / (right + missed)
    similarity = written["methods"]["similarity"]
    [today] = [point for point in similarity["threshold_sweep"] if point["threshold"] == 0.2]
    assert today["precision"] == similarity["precision"]
    assert (similarity["gate"]["state"], written["recommendation"]["method"]) == ("failed", "trace")


def test_options_are_laid_over_a_projects_settings(knowbase, tmp_path):
    wiki_project(tmp_path, sample_size=3, history_size=0, threshold=0.5, merge_consecutive=True)
    (tmp_path / "mine.csv").write_text("revid,superseded\n1002,no\n")
    knowbase("benchmark-superseded", "--wiki=test", "--seed=3", "--labels=mine.csv")
    written = report(tmp_path / "benchmark_results.json")
    assert (len(written["results"]), written["threshold"], written["seed"]) == (3, 0.5, 3)
    assert written["labels"]["by_source"]["operator"] == 1
    assert written["recommendation"]["method"] is None


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--threshold=1.5", "--threshold: must be from 0 to 1"),
        ("--threshold=nan", "--threshold: must be from 0 to 1"),
        ("--sample-size=0", "--sample-size: "),
        ("--wiki=../x", "--wiki=../x: "),
        ("--labels=gone.csv", "gone.csv: cannot be read"),
        ("gone.xml", "gone.xml: cannot be read"),
        ("", "short.xml: no edit to replay"),
    ],
)
def test_bad_input_gets_one_line(knowbase, tmp_path, arguments, cause):
    (tmp_path / "short.xml").write_bytes(export(revisions("a")))
    result = knowbase("benchmark-superseded", "--wiki=fi", "--dump", "short.xml", *arguments.split())
    [line] = result.stderr.splitlines()
    assert result.exit_code and cause in line
    assert not (tmp_path / "benchmark_results.json").exists()


def test_a_live_wiki_is_not_asked_without_a_contact(knowbase, stand_in):
    result = knowbase("benchmark-superseded", "--wiki=test", "--url", stand_in.url)
    assert result.exit_code and "--contact" in result.stderr
    assert stand_in.requests == []


def test_an_empty_backlog_says_so(knowbase, stand_in, monkeypatch):
    monkeypatch.setenv("KNOWBASE_CONTACT", "op@example.org")
    result = knowbase("benchmark-superseded", "--wiki=test", "--url", stand_in.url)
    assert result.exit_code == 0
    assert "The backlog is empty" in result.stderr
    assert "Found 0 revisions to test" in result.stdout


@pytest.mark.parametrize(
    ("rate", "word"), [(0.81, "High"), (0.8, "Middling"), (0.7, "Middling"), (0.69, "Low")]
)
def test_agreement_is_explained(rate, word):
    assert explain_agreement(rate).startswith(word)
