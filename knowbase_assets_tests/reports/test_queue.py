import pytest

from knowbase_assets.documents.relations.claims import FactQualifier
from knowbase_assets.facts.table import FactChange
from knowbase_assets.reports.queue import ChangedFact, pair_up

CASES = {
    "another object": (["-A BUY B", "+A BUY C"], [("A BUY B", "A BUY C")]),
    "another verb": (["-A BUY B", "+A SUE B"], [("A BUY B", "A SUE B")]),
    "turned round": (["-A BUY B", "+B BUY A"], [("A BUY B", "B BUY A")]),
    "unrelated": (["-A BUY B", "+A SUE C"], [("A BUY B", None), (None, "A SUE C")]),
    "one successor for two": (
        ["-A BUY B", "-A BUY C", "+A BUY D"],
        [("A BUY B", "A BUY D"), ("A BUY C", None)],
    ),
}


def change(text):
    subject, relation_type, target = text[1:].split()
    return FactChange(
        change="added" if text[0] == "+" else "removed",
        subject=subject,
        relation_type=relation_type,
        object=target,
        stands=True,
        sentence=text[1:],
        relation_id=text[1:],
        revid=2,
        latest_revid=3,
        page_title="Page",
    )


def dated(text, year):
    return change(text).model_copy(update={"changed_qualifiers": [FactQualifier(role="time", text=year)]})


def test_a_changed_qualifier_is_paired_only_within_its_relation():
    changes = [
        dated("-A BUY B", "1975"),
        change("+A BUY C"),
        dated("+A BUY B", "1957"),
        dated("-D BUY C", "2001"),
    ]
    assert [str(ChangedFact(*pair, {})) for pair in pair_up(changes)] == [
        '"A BUY B (time 1975)" became "A BUY B (time 1957)"',
        '"D BUY C (time 2001)" lost what is in brackets',
        '"A BUY C" was added',
    ]


@pytest.mark.parametrize(("changes", "expected"), CASES.values(), ids=CASES)
def test_what_became_what(changes, expected):
    pairs = pair_up([change(text) for text in changes])
    assert [tuple(fact and fact.sentence for fact in pair) for pair in pairs] == expected
