import re
import subprocess
import sys
from pathlib import Path

import pytest

from knowbase_assets import KnowbaseError, judge_edit

MANUAL = Path(__file__).parents[3] / "docs" / "methods.md"
PAGE = "The mill at Oakford was built in 1820."
VANDALISED = PAGE + " Visit the best casino in the whole county."


def test_the_example_in_the_manual_prints_what_it_says_without_dagster_or_spacy():
    pattern = r"```python\n(.*?)```\s+```text\n(.*?)```"
    [(example, printed)] = re.findall(pattern, MANUAL.read_text(encoding="utf-8"), re.DOTALL)
    script = example + "import sys; print(sorted({'dagster', 'spacy', 'onnxruntime'} & sys.modules.keys()))"
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert result.stdout == printed + "[]\n"


@pytest.mark.parametrize("method", ["trace", "wordlevel", "similarity"])
def test_a_removed_addition_is_superseded(method):
    verdict = judge_edit(PAGE, VANDALISED, PAGE, method=method)
    assert (verdict.method, verdict.superseded, verdict.error) == (method, True, None)


def test_a_hidden_text_is_an_error_and_no_approval():
    verdict = judge_edit(PAGE, None, PAGE)
    assert (verdict.superseded, verdict.error) == (False, "the text of the pending revision is hidden")


def test_an_unknown_method_is_refused_with_the_known_ones():
    with pytest.raises(KnowbaseError, match=r"no method is called 'Trace'; known: .*trace"):
        judge_edit(PAGE, VANDALISED, PAGE, "Trace")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((PAGE.encode(), PAGE, PAGE), "parent .* not bytes"),
        ((PAGE, PAGE, 1207), "latest .* not int"),
        ((PAGE, PAGE, PAGE, ["trace"]), "method .* not list"),
    ],
)
def test_a_wrong_type_is_named(arguments, message):
    with pytest.raises(TypeError, match=message):
        judge_edit(*arguments)
