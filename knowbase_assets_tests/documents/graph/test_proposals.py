"""Which types are proposed as one, and how the settings for them are read and written."""

import re
import tomllib
from pathlib import Path

import pytest

from knowbase_assets.documents.graph.types.as_settings import add_to_settings, as_toml
from knowbase_assets.documents.graph.types.proposals import propose
from knowbase_assets.documents.graph.types.usage import usage_of
from knowbase_assets.documents.languages.thesaurus import thesaurus_of
from knowbase_assets.project.errors import KnowbaseError
from knowbase_assets.project.settings import LANGUAGES, parse_settings, read_settings
from knowbase_assets_tests.documents.neo4j.graphs import claim, snapshot


def proposed(statements, settings=""):
    """The sure renames, and the doubtful. A statement is "a TYPE b", then perhaps "table" or a language."""
    bundles = []
    for subject, name, other, *rest in map(str.split, statements.split(", ")):
        source = {"kind": "table"} if rest == ["table"] else {"language": rest[0]} if rest else {}
        [bundle] = snapshot("a", claim(subject, name, other)).bundles
        bundles.append(bundle.model_copy(update={"language": "en"} | source))
    text = as_toml(propose(usage_of(bundles), parse_settings(settings, Path())), with_schema=True)
    return tomllib.loads(text)["relation_types"], re.findall(r"(?m)^# (\w+) = ", text)


@pytest.mark.parametrize(
    ("statements", "sure", "doubtful"),
    [
        ("a BUY b, c ACQUIRE d, e RACHETER f fr", {"BUY": "ACQUIRE", "RACHETER": "ACQUIRE"}, []),
        ("a GRÜNDEN b de, c FOUNDERS d table", {"GRÜNDEN": "FOUND", "FOUNDERS": "^FOUND"}, []),
        ("a DESIGN b, c DESIGNED_BY d table", {"DESIGNED_BY": "^DESIGN"}, []),
        ("a CAPITAL_OF b, c CAPITAL d table", {"CAPITAL": "^CAPITAL_OF"}, []),
        ("a BE_SOLD_IN b, c SOLD_IN d table", {"SOLD_IN": "BE_SOLD_IN"}, []),
        ("a AUDIT b, a AUDIT c, b AUDITOR a table", {"AUDITOR": "^AUDIT"}, []),
        ("a BUY b, c OWN d", {}, []),
        ("a CONTAIN b, c CONTAINER d table", {}, []),
        ("a SHOW b, c DISPLAY d table", {}, []),
        ("a MOVE_TO b, c MOVE_TO d, a MOVE_FROM b, c MOVE_FROM d", {}, []),
        ("a SHOW b, c DISPLAY d table, e DISPLAY f", {}, ["DISPLAY"]),
        ("a FOUND b, c FOUND d, a OWN b, c OWN d", {}, ["FOUND"]),
        ("a OWN b, a OWNER b table", {}, ["OWNER"]),
    ],
)
def test_only_types_that_mean_the_same_are_sure(statements, sure, doubtful):
    assert proposed(statements) == (sure, doubtful)


def test_a_group_gets_the_users_name():
    assert proposed("a OWN b, c OWNER d table", "[schema.OWNS]") == ({"OWN": "OWNS", "OWNER": "^OWNS"}, [])
    assert proposed("a BUY b", 'relation_types.ACQUIRE = "^SOLD_TO"') == ({"BUY": "^SOLD_TO"}, [])


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_word_of_the_thesaurus_has_one_meaning_with_an_english_name(language):
    own, english = thesaurus_of(language), thesaurus_of("en")
    assert {*own.types, *own.headers} <= {*english.types, *english.headers}
    for groups in (own.types, own.headers):
        members = [each.removeprefix("^") for group in groups.values() for each in group]
        assert len(members) == len(set(members))


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ('schema.OWNS.subjekt = "Company"', "schema.OWNS.subjekt: unknown name"),
        ("schema.OWNS.object = []", "schema.OWNS.object: write a class"),
        ('relation_types.OWNER = "OWNS^"', "relation_types.OWNER: write a name"),
        ('relation_types."^OWNER" = "OWNS"', "belongs before the new name"),
        ('relation_types.OWN = "OWNS"\n[schema.OWN]', "so write [schema.OWNS]"),
        ("[schema.OWN]\n[schema.own]", "described twice"),
        ("relations.only_schema = true", "no type is named"),
    ],
)
def test_a_slip_in_the_settings_is_named(settings, message):
    with pytest.raises(KnowbaseError, match=re.escape(message)):
        parse_settings(settings, Path("knowbase.toml"))


@pytest.mark.parametrize(
    "text",
    [
        '# Mine\n[relation_types]\nBUY = "GET"\n[schema.GET]\nsingle = true\n[gate]\nstrict = true\n',
        '\ufeff# Mine\r\nrelation_types.BUY = "GET"\r\nschema.GET.single = true\r\ngate.strict = true',
        'relation_types = { buy = "GET" } # Mine\nschema = { GET = { single = true } }\ngate.strict = true\n',
        '# Mine\n[schema]\nGET = { single = true }\n[relation_types]\nBUY = "GET"\n[gate]\nstrict = true',
        '[schema.GET]\nsingle = true\n[gate]\nstrict = true\n[schema.USE] # Mine\n[relation_types]\nBUY = "GET"',
    ],
)
def test_saving_keeps_what_the_file_says(tmp_path, text):
    (path := tmp_path / "knowbase.toml").write_bytes(text.encode())
    add_to_settings(path, {"BUY": "OWNS", "ÄGA": "OWNS"}, ["OWNS", "GET", "USE"])
    saved = read_settings(path)
    assert saved.relation_types == {"BUY": "GET", "ÄGA": "OWNS"}
    assert {name: each.single for name, each in saved.type_schemas.items()} == {
        "GET": True,
        "OWNS": False,
        "USE": False,
    }
    assert saved.gate.strict and "# Mine" in path.read_text(encoding="utf-8")
