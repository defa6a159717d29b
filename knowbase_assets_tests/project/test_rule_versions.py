import pytest

from knowbase_assets.project import rule_versions
from knowbase_assets.project.rule_versions import rule_version

RULE = "def holds(word):\n    return word in ('not', 'never')\n"
COMMENTED = (
    '"""Cues."""\n\ndef holds(word):\n    """Why."""\n    return word in (\n"not",  # A cue.\n"never",\n)\n'
)


@pytest.mark.parametrize(
    ("name", "before", "after", "same"),
    [
        ("rule.py", RULE, COMMENTED, True),
        ("rule.py", RULE, RULE.replace("never", "seldom"), False),
        ("words.toml", "cues = ['not']", '# Cues.\ncues = [\n  "not",\n]\n', True),
        ("words.toml", "cues = ['not']", "cues = ['not', 'never']", False),
        ("cases.tsv", "a\tb", "a\tc", False),
    ],
)
def test_only_a_change_of_meaning_changes_the_version(tmp_path, name, before, after, same):
    for folder, text in {"before": before, "after": after}.items():
        (tmp_path / folder).mkdir()
        (tmp_path / folder / name).write_text(text)
    assert (rule_version(tmp_path / "before") == rule_version(tmp_path / "after" / name)) is same


def test_a_new_version_of_a_library_changes_the_version(monkeypatch):
    before = rule_version("project/errors.py", libraries=["rapidfuzz"])
    monkeypatch.setattr(rule_versions, "version", lambda _name: "99")
    assert rule_versions._version.__wrapped__(("project/errors.py",), ("rapidfuzz",)) != before


def test_a_misspelt_path_is_an_error():
    with pytest.raises(FileNotFoundError):
        rule_version("wikis/no_such_rules")


def test_the_version_is_the_same_in_every_python(tmp_path):
    """`ast.unparse` prints these lines differently from 3.12 on. 3.11, 3.12 and 3.13 all give this value."""
    (tmp_path / "rule.py").write_text(
        "class Rule:\n"
        "    def words(self, a, width):\n"
        """        return f"{a['x']!r:>{width}} {', '.join(a)}\\n" f'{a:{width}}', lambda: 0, "\\U0001fae8"\n"""
    )
    assert rule_version(tmp_path / "rule.py") == "a4a23d0e7883"
