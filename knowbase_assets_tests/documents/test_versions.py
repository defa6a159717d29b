import re
import shutil

import pytest

from knowbase_assets.documents import versions
from knowbase_assets.documents.versions import CONCEPT_RULES, FORMAT_RULES, RELATION_RULES
from knowbase_assets.project import rule_versions
from knowbase_assets.project.rule_versions import PACKAGE
from knowbase_assets_tests.project_folder import deals

IMPORT = re.compile(r"from knowbase_assets\.(documents[\w.]*) import")


@pytest.mark.parametrize("rules", [FORMAT_RULES, CONCEPT_RULES, RELATION_RULES])
def test_a_rule_version_covers_what_its_rules_import(rules):
    paths = [PACKAGE / path for path in rules]
    files = [file for path in paths for file in (path.rglob("*.py") if path.is_dir() else [path])]
    imported = {module.replace(".", "/") for file in files for module in IMPORT.findall(file.read_text())}
    assert imported
    assert [module for module in imported if not f"{module}.py".startswith(rules)] == []


def forget_versions():
    rule_versions._version.cache_clear()
    rule_versions._file_hash.cache_clear()
    versions.formats_version.cache_clear()


@pytest.fixture
def package(tmp_path_factory, monkeypatch):
    """A copy of the source, which the rule versions are taken from."""
    copy = shutil.copytree(PACKAGE, tmp_path_factory.mktemp("source") / PACKAGE.name)
    monkeypatch.setattr(rule_versions, "PACKAGE", copy)
    yield copy
    forget_versions()


@pytest.mark.parametrize(
    ("changed", "redone"),
    [
        ("languages/fi/repairs.py", {"fi"}),
        ("languages/fi/grammar.toml", {"fi"}),
        ("relations/checks/mood.py", {"en", "fi"}),
    ],
)
def test_a_change_to_one_language_redoes_no_other(folder, package, changed, redone):
    line = '{{"document_id": "{0}", "language": "{0}", "sections": [{{"text": "{1}"}}]}}\n'
    folder.write("all.jsonl", line.format("en", deals([0])) + line.format("fi", deals([2], verb="osti")))
    folder.update()
    with (package / "documents" / changed).open("a") as file:
        file.write('\nchanged = "yes"\n')
    forget_versions()
    assert {key for _, key in folder.redone_by(folder.update)} == redone
