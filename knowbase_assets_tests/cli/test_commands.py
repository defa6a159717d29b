import csv
import io
import json
import re
import subprocess
import sys

import networkx
import pytest
import rdflib

from knowbase_assets.project.scaffold import PACKAGE
from knowbase_assets.project.settings import read_settings
from knowbase_assets_tests.project_folder import deals


def test_help_imports_nothing_heavy():
    script = "import sys, knowbase_assets.cli.main; print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    ).stdout.split()
    assert "click" in loaded
    assert not {"dagster", "spacy", "onnxruntime", "pandas", "pyarrow", "pydantic", "requests"} & set(loaded)


def test_the_demo_passes_every_gate_and_leaves_the_users_graph_alone(knowbase, tmp_path, monkeypatch):
    monkeypatch.setenv("NEO4J_URI", "not an address")
    result = knowbase("demo", "--dir", "demo")
    assert result.exit_code == 0, result.output
    assert result.stdout.count(": passed.") == 1
    assert result.stdout.count("not audited") == 3
    assert "Warning" not in result.stdout
    assert 'Quillon Labs" became "' in result.stdout
    assert "2088" not in result.stdout  # a revert mends that year, and is not the first to review
    assert "[OSMOSE:Pass3.5] Document " in result.stderr
    reports = sorted((tmp_path / "demo/reports").iterdir())
    assert [path.name for path in reports if str(path) in result.stdout] == [
        "documents.html",
        "wiki-sample.html",
    ]


def test_a_new_project_runs_and_is_not_overwritten(knowbase, monkeypatch):
    assert knowbase("init", "p").exit_code == 0
    assert "exists already" in knowbase("init", "p").stderr
    assert "is not empty" in knowbase("demo", "--dir", "p").stderr
    monkeypatch.setenv("KNOWBASE_HOME", "p")
    result = knowbase("run")
    assert (result.exit_code, "No documents are stored" in result.stdout) == (0, True)


def test_every_example_in_a_new_settings_file_is_valid(tmp_path):
    template = (PACKAGE / "template.toml").read_text()
    (tmp_path / "k.toml").write_text(re.sub(r"^# (?=\[|\w+ = )", "", template, flags=re.MULTILINE))
    assert list(read_settings(tmp_path / "k.toml").enabled_wikis) == ["fi", "archive"]


@pytest.mark.parametrize(
    ("arguments", "settings", "cause"),
    [
        (["run"], None, "no knowbase.toml here"),
        (["run"], "tenant = ", "knowbase.toml: not valid TOML"),
        (["run"], "[document]", "knowbase.toml: document: unknown name"),
        (["run"], "wikis.fi.threshold = 2", "knowbase.toml: wikis.fi.threshold: must be from 0 to 1"),
        (["run"], "documents.language = 'xx'", "no pipeline for language 'xx'"),
        (["run"], "wikis.a = {dumps = ['a.md'], method = 'magic'}", "wikis.a.method: no method is called"),
        (["extract", "gone.md"], None, "gone.md: cannot be read"),
        (["extract", "a.md", "--language=xx"], None, "a.md: no pipeline for language 'xx'"),
        (["extract", "a.md", "--concepts=gone.csv"], None, "gone.csv: cannot be read"),
        (["extract", "a.md", "--format=xml"], None, "'xml' is not one of"),
        (["extract", "a.md", "--language=en"], "pipelines.en = './none'", "not a spaCy pipeline"),
        (["models", "download", "xx"], None, "no pipeline for language 'xx'"),
        (["audit", "export", "a.csv"], "", "no relations are left to audit"),
        (["audit", "import", "a.md"], "", "a.md: no header row"),
    ],
)
def test_a_fault_is_one_line(knowbase, tmp_path, arguments, settings, cause):
    (tmp_path / "a.md").write_text(deals([0]))
    if settings is not None:
        (tmp_path / "knowbase.toml").write_text(settings)
    result = knowbase(*arguments)
    (line,) = result.stderr.splitlines()
    assert result.exit_code != 0
    assert cause in line


def test_extract_goes_on_past_a_broken_file_and_stores_nothing(folder):
    path = folder.write("a.md", f"{deals([0])}\n\n{deals([2], verb='never acquired')}")
    result = folder.knowbase("extract", "gone.md", path, "--format=jsonl")
    bundles = [json.loads(line) for line in result.stdout.splitlines()]
    assert (result.exit_code, [each["validation_status"] for each in bundles]) == (
        1,
        ["PROMOTED", "REJECTED"],
    )
    rows = csv.DictReader(io.StringIO(folder.knowbase("extract", path, path, "--format=csv").stdout))
    assert [row["reason"] for row in rows] == ["", "NEGATED"] * 2
    assert "1 REJECTED, which --rejected lists: NEGATED 1" in folder.knowbase("extract", path).stdout
    assert not (folder.home / ".knowbase").exists()


def test_control_characters_in_names_are_printed_as_escapes(folder):
    folder.write("a\x1b]0;x\x07\x9b.md", deals([0]))
    folder.write("b\x1b]0;x\x07.pdf", "No PDF.")
    folder.write("c\r\x1b]0;x\x07\nError: d.xls", "Skipped.")
    files = map(str, (folder.home / "documents").iterdir())
    for command in (["run"], ["relations", "--format=csv"], ["extract", *files, "--format=csv"]):
        printed = folder.knowbase(*command).output
        assert "\\u001b]0;x\\u0007" in printed
        assert not re.search("[\x1b\x07\x9b\r]|\nError: d", printed)
    listed = folder.knowbase("relations", "--format=jsonl").stdout
    assert "\x9b" not in listed
    assert json.loads(listed)["document_id"].startswith("a\x1b]0;x\x07\x9b")


def test_labels_stay_text_in_every_format(folder):
    label = '=A<&"\x1b[0m>'
    (folder.home / "concepts.csv").write_text('label,aliases\n"=A<&""\x1b[0m>",Norvex\nNortron,\n')
    folder.write("a.md", deals([0]))
    folder.run()

    def printed(output_format):
        return folder.knowbase("relations", "--format", output_format).stdout

    assert json.loads(printed("jsonl"))["subject"] == label
    assert next(csv.DictReader(io.StringIO(printed("csv"))))["subject"].startswith("'=A")
    assert '=A<&" [0m>' in printed("table")
    assert "\x1b" not in printed("turtle")
    assert (None, rdflib.RDFS.label, rdflib.Literal(label)) in rdflib.Graph().parse(data=printed("turtle"))
    graph = networkx.parse_graphml(printed("graphml").encode())
    ((subject, _, edge),) = graph.edges(data=True)
    assert (graph.nodes[subject]["label"], edge["sentence"]) == ('=A<&" [0m>', deals([0]))
