"""Qualifiers, kinds, links and aliases, from a project's documents to what its commands print."""

import csv
import io
import json

import networkx
import pandas as pd
import pytest
import rdflib

import knowbase_assets
from knowbase_assets.documents.graph.results import Results
from knowbase_assets.documents.neo4j.sync import read_snapshot
from knowbase_assets.documents.steps.batches import run_batch
from knowbase_assets.documents.store.document import StoredDocument
from knowbase_assets.documents.store.tables import CHAIN
from knowbase_assets.facts.page_sources import list_documents
from knowbase_assets.project.store import Partition
from knowbase_assets.wikis.tables import WIKI_PAGES, WikiPage
from knowbase_assets_tests.project_folder import deals

SALE = "Norvex sold Baltron to Castel in May 2019 for $4 million."
NOTES = f"""# Notes

{SALE} Dorlux is a shipyard. It owns Fenmark.

Halvex supports:

- Keltel
- Galdex

The NVX uses Keltel. Baltron is a subsidiary of Galdex.
"""
SOLD = "TO Castel; time 2019-05; FOR $4 million"


@pytest.fixture
def notes(folder):
    glossary = folder.home / "concepts.csv"
    glossary.write_text(glossary.read_text().replace("Norvex", "Norvex,NVX|Norvex Group"))
    folder.write("notes.md", NOTES)
    folder.run()
    return folder


def test_each_format_has_qualifiers_kinds_links_and_aliases(notes):
    def printed(*options):
        return notes.knowbase("relations", *options).stdout

    rows = {(row["relation_type"], row["object"]): row for row in notes.relations()}
    sale, owning = rows["SELL", "Baltron"], rows["OWN", "Fenmark"]
    assert [(each["role"], each["value"]) for each in sale["qualifiers"]] == [
        ("TO", None),
        ("time", "2019-05"),
        ("FOR", None),
    ]
    assert sale["subject_aliases"] == ["NVX"]
    assert (owning["subject"], owning["link"], owning["evidence_link"]["text"]) == (
        "Dorlux",
        "It = Dorlux",
        "Dorlux",
    )
    assert (rows["SUBSIDIARY_OF", "Galdex"]["kind"], rows["SUPPORT", "Galdex"]["kind"]) == ("noun", "list")
    assert SOLD in printed()
    assert SOLD in [row["qualifiers"] for row in csv.DictReader(io.StringIO(printed("--format=csv")))]
    graph = networkx.parse_graphml(printed("--format=graphml"))
    assert graph.nodes[sale["subject_concept_id"]]["aliases"] == "NVX"
    assert SOLD in [edge.get("qualifiers") for _, _, edge in graph.edges(data=True)]

    query = """SELECT ?sentence ?time ?buyer {
      ?seller skos:altLabel "NVX"; type:SELL ?sold .
      ?evidence rdf:subject ?seller; rdf:object ?sold; kb:sentence ?sentence;
        kb:qualifier [kb:role "time"; rdf:value ?time], [kb:role "TO"; kb:concept/rdfs:label ?buyer] }"""
    found = rdflib.Graph().parse(data=printed("--format=turtle"), format="turtle").query(query)
    assert [tuple(map(str, row)) for row in found] == [(SALE, "2019-05", "Castel")]

    def types_of(name):
        lines = printed("--format=jsonl", "--concept", name).splitlines()
        return sorted(json.loads(line)["relation_type"] for line in lines)

    assert types_of("norvex") == types_of("NVX") == types_of("Norvex Group") == ["SELL", "USE"]
    assert types_of("Castel") == ["SELL"]
    assert (
        "No stored relation has a concept named 'Nor'" in notes.knowbase("relations", "--concept=Nor").stderr
    )

    sheet = {row["relation_type"]: row for row in notes.export()}
    assert sheet["SELL"]["qualifiers"] == SOLD
    assert sheet["OWN"]["link"] == "It = Dorlux"
    assert sheet["OWN"]["text_before"].endswith("Dorlux is a shipyard.")


def test_the_settings_choose_the_kinds_and_a_run_follows_them(notes):
    def types_under(settings):
        notes.configure(settings)
        notes.run()
        return {row["relation_type"] for row in notes.relations()}

    assert types_under('relations.mode = "safe"') == {"SELL", "USE"}
    assert types_under('relations.without = ["list", "link"]') == {"SELL", "USE", "SUBSIDIARY_OF"}
    notes.write("more.md", "Norvex acquired Zephyrine.")
    assert "ACQUIRE" not in types_under("")
    assert "ACQUIRE" in types_under('documents.glossary = "adds"')


def test_a_wrong_link_withdraws_only_its_own_relation(folder):
    for firm in ("Dorlux", "Halvex"):
        folder.write(f"{firm}.md", f"{firm} is a shipyard. It acquired Fenmark in 2019.")
    folder.run()
    [row] = [row for row in folder.export() if row["link"] == "It = Dorlux"]
    folder.answer([row | {"correct": "no"}])
    folder.run()
    assert [each["subject"] for each in folder.relations() if each["link"]] == ["Halvex"]


def test_a_repeated_sentence_keeps_each_of_its_places(folder):
    folder.write("twice.md", f"# A\n\n{SALE}\n\n{SALE}\n\n# B\n\n{SALE}")
    folder.run()
    places = [(row["section"], row["sentence_start"]) for row in folder.relations()]
    assert places == [("A", 0), ("A", len(SALE) + 1), ("B", 0)]


def test_a_wiki_pages_title_is_stored(knowbase, tmp_path):
    knowbase("init", tmp_path)
    (tmp_path / "knowbase.toml").write_text('[wikis.w]\ndumps = ["w.xml"]\ndocuments.titles = ["Anna Berg"]')
    project = knowbase_assets.Project.open(tmp_path)
    text = "Anna Berg (born 4 May 1921) is a painter.\n== Work ==\nShe founded [[Norvik]]."
    namespaces = {"file_namespaces": [], "category_namespaces": []}
    page = WikiPage(
        pageid=1, title="Anna Berg", revid=1, reviewed=False, wikitext=text, language="en", **namespaces
    )
    project.store.write(WIKI_PAGES, "w", Partition([page]))
    for table in CHAIN:  # one at a time, so that each step reads the store
        list(run_batch(project, list_documents(project), {"w:1": [table.name]}))
    stored = read_snapshot(StoredDocument.of(project.store, "w:1"), Results(project.store))
    assert stored.document.title == "Anna Berg"
    assert [(b.subject_label, b.object_label) for b in stored.bundles if b.evidence_link] == [
        ("Anna Berg", "Norvik")
    ]


def test_extract_gives_what_the_command_prints_and_stores_nothing(knowbase, tmp_path):
    path = tmp_path / "deal.txt"
    path.write_text(SALE)
    printed = knowbase("extract", path, "--format=jsonl", "--language=en").stdout.splitlines()
    bundles = knowbase_assets.extract(path, language="en")
    assert [each.model_dump() | {"created_at": ""} for each in bundles] == [
        json.loads(line) | {"created_at": ""} for line in printed
    ]
    [sale] = [
        b for b in knowbase_assets.extract(text=SALE, language="en") if b.validation_status == "PROMOTED"
    ]
    assert [type(each) for each in sale.qualifiers] == [knowbase_assets.Qualifier] * 3
    assert list(tmp_path.iterdir()) == [path]
    assert SOLD in knowbase("extract", path, "--language=en").stdout
    assert SOLD in knowbase("extract", path, "--language=en", "--format=csv").stdout


@pytest.mark.parametrize(
    ("arguments", "error", "cause"),
    [
        ({"path": "missing.md"}, knowbase_assets.KnowbaseError, "missing.md"),
        ({"text": SALE, "language": "pl"}, knowbase_assets.KnowbaseError, "^text: .*pl"),
        ({}, TypeError, "either"),
        ({"path": "a.md", "text": SALE}, TypeError, "either"),
    ],
)
def test_extract_says_what_it_cannot_read(arguments, error, cause):
    with pytest.raises(error, match=cause):
        knowbase_assets.extract(**arguments)


def test_pandas_reads_every_table_and_one_shows_the_final_status(folder):
    folder.write("a.md", f"{deals([0, 2])}\n\nNorlux did not buy Nortel.\n\nCasvex nominally owns Castron.")
    folder.write("empty.md", "Nothing here.")
    folder.update()
    folder.answer(
        [row | {"correct": "no" if row["subject"] == "Norvex" else "yes"} for row in folder.export()]
    )
    folder.update()
    tables = {path.name: pd.read_parquet(path) for path in folder.project.store.folder.glob("*/")}
    assert (len(tables["relation_labels"]), list(tables["semantic_relations"]["subject"])) == (2, ["Normark"])
    bundles = tables["evidence_bundles"].set_index("subject_label")
    assert bundles["validation_status"].to_dict() == {
        "Norvex": "REJECTED",
        "Normark": "PROMOTED",
        "Norlux": "REJECTED",
        "Casvex": "CANDIDATE",
    }
    assert bundles["rejection_reason"]["Norvex"] == "MARKED_WRONG"


def test_each_output_shows_the_tense(folder):
    folder.write("notes.md", "Norvex was a subsidiary of Galdex.")
    folder.update()
    assert [row["tense"] for row in (*folder.relations(), *folder.export())] == ["past", "past"]
    for command in (["relations"], ["extract", folder.home / "documents/notes.md"]):
        assert " past " in folder.knowbase(*command).stdout
        assert ",past" in folder.knowbase(*command, "--format=csv").stdout
    assert 'kb:tense "past"' in folder.knowbase("relations", "--format=turtle").stdout
    graph = networkx.parse_graphml(folder.knowbase("relations", "--format=graphml").stdout)
    assert [edge["tense"] for _, _, edge in graph.edges(data=True)] == ["past"]
