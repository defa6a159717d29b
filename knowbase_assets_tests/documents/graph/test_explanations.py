import json
import re

import pytest

from knowbase_assets.documents.graph.explaining.reasons import reasons_of
from knowbase_assets_tests.documents.graph.explained import explain
from knowbase_assets_tests.project_folder import FIRMS

LIST = "Tellus supports:\n\n- Redis\n- Linux"


def told(sentences):
    return [(each.outcome, *(cause.code for cause in each.causes)) for each in sentences]


def test_each_sentence_has_an_outcome_or_a_cause(tmp_path):
    text = (
        "Vantor bought Tellus. Vantor never bought Redis. Vantor nominally owns Marlow. Nobody knew why."
        f"\n\nVantor bought Tellus {'very ' * 300}late.\n\nVantor bought {', '.join(FIRMS[:33])}."
    )
    assert told(explain(tmp_path, text)) == [
        ("promoted",),
        ("rejected",),
        ("unsure",),
        ("nothing", "NO_CONCEPT"),
        ("nothing", "TOO_LONG"),
        ("nothing", "TOO_MANY_MENTIONS"),
    ]


def test_an_item_shares_its_bundle_with_the_lead_in(tmp_path):
    assert [[b.object_label for b in each.claims] for each in explain(tmp_path, LIST)] == [
        ["Redis", "Linux"],
        ["Redis"],
        ["Linux"],
    ]


@pytest.mark.parametrize(
    ("text", "settings", "code"),
    [
        ("Tellus is a database.", 'relations.mode = "safe"', "SAFE_MODE"),
        ("Tellus was founded in 1954.", 'relations.mode = "safe"', "SAFE_MODE"),
        ("Tellus is a database.", 'relations.without = ["noun"]', "NOUNS_OFF"),
        (LIST, 'relations.without = ["list"]', "LISTS_OFF"),
        ("Vantor is a shipyard. It owns Tellus.", 'relations.without = ["link"]', "LINKS_OFF"),
    ],
)
def test_a_setting_is_named_where_undoing_it_gives_a_relation(tmp_path, text, settings, code):
    assert code in told(explain(tmp_path, text, settings=settings))[-1]
    assert told(explain(tmp_path, text))[-1] == ("promoted",)


def test_a_setting_is_not_blamed_where_it_has_no_bearing(tmp_path):
    sentences = explain(tmp_path, "Vantor grew quickly.", settings='relations.without = ["list", "link"]')
    assert told(sentences) == [("nothing", "ONE_CONCEPT")]


def test_concepts_that_no_statement_joins_are_explained_in_either_mode(tmp_path):
    text = "Nobody at Vantor had heard anything about what became of Tellus."
    [full] = explain(tmp_path, text)
    assert (told([full]), full.bundles) == ([("nothing", "NO_STATEMENT")], [])
    [safe] = explain(tmp_path, text, settings='relations.mode = "safe"')
    assert [reasons_of(bundle)[0].title for bundle in safe.bundles] == ["No statement joins them"]
    assert safe.outcome == "nothing"


def test_a_glossary_is_named_as_the_cause_of_a_missing_concept(tmp_path):
    (tmp_path / "concepts.csv").write_text("label\nVantor\n")
    text = "Vantor bought Tellus."
    assert told(explain(tmp_path, text)) == [("nothing", "ONE_CONCEPT", "GLOSSARY_ONLY")]
    assert told(explain(tmp_path, text, settings='documents.glossary = "adds"')) == [("promoted",)]


def test_given_mentions_are_named_as_the_cause(tmp_path):
    mentions = [
        {"label": "Vantor", "char_start": 0, "char_end": 6},
        {"label": "Marlow", "char_start": 14, "char_end": 20},
    ]
    section = {"context_id": "s", "text": "Vantor bought Tellus.", "mentions": mentions}
    line = json.dumps({"document_id": "d", "sections": [section]})
    assert told(explain(tmp_path, line, name="a.jsonl")) == [
        ("nothing", "ONE_CONCEPT", "GIVEN_ONLY", "UNUSABLE_MENTION")
    ]


def test_the_table_has_every_sentence_and_no_triple_that_none_claimed(knowbase, tmp_path):
    sentences = [
        "Vantor never bought Tellus.",
        "Nobody at Vantor had heard anything about what became of Tellus.",
        "Vantor asked Marlow to leave.",
        "Nobody knew why.",
        "Vantor owns Tellus and Redis.",
    ]
    (tmp_path / "a.md").write_text(" ".join(sentences))
    output = knowbase("extract", "a.md", "--language=en", "--rejected").stdout
    rows = [
        " ".join(re.sub(r"0\.\d+", "", line).split()) for line in output.partition("\n\n")[0].splitlines()[2:]
    ]
    assert rows == [
        f"REJECTED Vantor BUY Tellus past NEGATED {sentences[0]}",
        f"NOTHING NO_STATEMENT {sentences[1]}",
        f"NOTHING INCOMPLETE {sentences[2]}",
        f"NOTHING NO_CONCEPT {sentences[3]}",
        f"PROMOTED Vantor OWN Tellus present {sentences[4]}",
        f"PROMOTED Vantor OWN Redis present {sentences[4]}",
    ]
    assert "NO_CONCEPT (1): No concept\n  No concept was found" in output


def test_formats_for_programs_are_the_same_with_the_flag(knowbase, tmp_path):
    (tmp_path / "a.md").write_text("Vantor asked Marlow to leave. Nobody knew why.")
    arguments = ["extract", "a.md", "--language=en", "--format=csv"]
    assert knowbase(*arguments, "--rejected").stdout == knowbase(*arguments).stdout
    assert "REJECTED,Vantor,ASK,Marlow,INCOMPLETE" in knowbase(*arguments).stdout
