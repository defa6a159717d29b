import ast
from pathlib import Path

import pytest

from knowbase_assets import documents
from knowbase_assets.documents.graph.corrections.corrector import MERGED_ENDS, WITHDRAWN_BY_PERSON
from knowbase_assets.documents.graph.explaining.reasons import known_reasons, reason, reasons_of
from knowbase_assets.documents.relations import checks as rules
from knowbase_assets.documents.relations.tables import reasons as table_reasons
from knowbase_assets_tests.documents.graph.explained import explain

DOCUMENTS = Path(documents.__file__).parent
REASON_FIELDS = {"rejection_reason", "hold_reason", "schema_hold", "doubts"}


def values_given_to_reason_fields(tree):
    for node in ast.walk(tree):
        if isinstance(node, ast.keyword) and node.arg in REASON_FIELDS:
            yield node.value
        if isinstance(node, ast.Assign) and getattr(node.targets[0], "attr", "") in REASON_FIELDS:
            yield node.value
        if isinstance(node, ast.Dict):
            pairs = zip(node.keys, node.values, strict=True)
            yield from (value for key, value in pairs if getattr(key, "value", "") in REASON_FIELDS)


def reasons_written_in_the_source():
    trees = [ast.parse(path.read_bytes()) for path in DOCUMENTS.rglob("*.py")]
    constants = {
        ast.unparse(node.targets[0]): node.value.value
        for tree in trees
        for node in tree.body
        if isinstance(node, ast.Assign) and isinstance(node.value, ast.Constant)
    }
    nodes = [n for tree in trees for value in values_given_to_reason_fields(tree) for n in ast.walk(value)]
    words = {constants.get(n.id) if isinstance(n, ast.Name) else getattr(n, "value", None) for n in nodes}
    return {word for word in words if isinstance(word, str) and word.isupper()}


def reasons_of_the_rules():
    names = {rule.__name__.upper() for rule in rules.HOLDS}
    names |= {check.reason for check in rules.CHECKS} | {WITHDRAWN_BY_PERSON, MERGED_ENDS}
    names |= {name for name in vars(table_reasons) if name.isupper()} - {"REJECTIONS"}
    return names | reasons_written_in_the_source()


def test_every_reason_has_plain_words():
    given = reasons_of_the_rules()
    assert {
        "NEGATED",
        "CUT_SENTENCE",
        "NO_SHARED_CLAUSE",
        "UNCLEAR_LINK",
        "UNSURE_MENTION",
        "GATE_CLOSED",
    } <= given
    assert not given - known_reasons().keys(), "add these to documents/graph/explaining/reasons.toml"


def test_no_words_are_left_for_a_reason_that_is_gone():
    explainer = (DOCUMENTS / "graph/explaining/explanations.py").read_text(encoding="utf-8")
    others = known_reasons().keys() - reasons_of_the_rules() - {"UNSCORED"}  # only a migration gives it
    assert [code for code in others if f'"{code}"' not in explainer] == []


def test_the_words_are_whole_sentences():
    for each in known_reasons().values():
        assert each.title
        assert each.meaning.endswith(".") and each.advice.endswith("."), each.code
    assert "1,500 characters" in reason("TOO_LONG").meaning


@pytest.mark.parametrize("code", [code for code, each in known_reasons().items() if each.example])
def test_following_the_advice_gives_a_relation(code, tmp_path):
    def read(text):
        sentences = explain(tmp_path, text, language=reason(code).language)
        of_bundles = [each for s in sentences for bundle in s.bundles for each in reasons_of(bundle)]
        return {s.outcome for s in sentences}, [*of_bundles, *(each for s in sentences for each in s.causes)]

    (_, before), (outcomes, after) = map(read, reason(code).example)
    assert reason(code) in before
    assert reason(code) not in after
    assert "promoted" in outcomes
