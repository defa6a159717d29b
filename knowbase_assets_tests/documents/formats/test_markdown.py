import pytest

CASES = [
    ("---\ntitle: A uses B\n---\nText.", "Text."),
    ("+++\ntitle = 'A'\n+++\nText.", "Text."),
    ("---\n\nText.\n\n---\n\nMore.", "Text.\nMore."),
    ("Text.\n\n```\nA uses B.\n```\n\n    C uses D.", "Text."),
    ("Text.\n\n| a | b |\n|---|---|\n| A uses B. | c |", "Text."),
    ("A uses\n[B](b.md) and `c`.", "A uses B and c."),
    ("A uses ~~B~~ C.[^1]\n\n[^1]: D uses E.", "A uses […] C."),
    ("![A uses B](a.png)\n\nText.", "Text."),
    ("> A uses B.", "“A uses B.”"),
    ("- [Setup](#setup)\n- A uses B\n- C uses D", "A uses B\nC uses D"),
    ("{{< note >}}\nText.\n{{< /note >}}", "Text."),
]


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize(("source", "text"), CASES)
def test_prose(prose, source, text, line_end):
    assert prose("a.md", source.replace("\n", line_end)) == text


def test_headings_make_the_path(outline):
    assert outline("a.md", "Top\n===\n\n## Part {#part}\n\nText.") == [(["Top", "Part"], "Text.")]


def test_a_clause_in_code_inside_a_sentence_is_a_sample(prose):
    assert prose("a.md", "Enter `Hooli sells Globex` in the field.") == "Enter […] in the field."
