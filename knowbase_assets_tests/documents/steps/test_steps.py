import re

import pytest

from knowbase_assets.documents.steps.parsing_steps import CONCEPT_RULES, RELATION_RULES
from knowbase_assets.documents.store.sources import FORMAT_RULES
from knowbase_assets.project.rule_versions import PACKAGE

IMPORT = re.compile(r"from knowbase_assets\.(documents[\w.]*) import")


@pytest.mark.parametrize("rules", [FORMAT_RULES, CONCEPT_RULES, RELATION_RULES])
def test_a_rule_version_covers_what_its_rules_import(rules):
    paths = [PACKAGE / path for path in rules]
    files = [file for path in paths for file in (path.rglob("*.py") if path.is_dir() else [path])]
    imported = {module.replace(".", "/") for file in files for module in IMPORT.findall(file.read_text())}
    assert imported
    assert [module for module in imported if not f"{module}.py".startswith(rules)] == []
