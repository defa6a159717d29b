"""The user's own types and classes, in a project."""

import json
import tomllib

import pytest
from rdflib import RDF, RDFS, Graph
from starlette.testclient import TestClient

from knowbase_assets.documents.extraction import Extractor
from knowbase_assets.documents.graph.corrections import actions
from knowbase_assets.documents.graph.results import Results
from knowbase_assets.documents.store.tables import SEMANTIC_RELATIONS
from knowbase_assets.facts.changes import changed_facts
from knowbase_assets.project.errors import KnowbaseError
from knowbase_assets.reports.served.app import create_app
from knowbase_assets.wikis.supersession.edit import Edit
from knowbase_assets_tests.documents.graph.correcting import place, statements
from knowbase_assets_tests.project_folder import deals, markdown_table, score_by

TURNED = '[relation_types]\nSUBSIDIARY_OF = "^OWNS"\nOWNER = "^OWNS"\nOWN = "OWNS"\n'
ONLY = "relations.only_schema = true\n"
SHIPS = markdown_table(
    [("Ship", "Owner"), ("Dorvex", "Dortron"), ("Dormark", "Dordex"), ("Dorlux", "Dortel")]
)


@pytest.fixture(autouse=True)
def all_is_likely(monkeypatch):
    score_by(monkeypatch, lambda _claim: 0.9999)


def under(folder, settings):
    """The graph in words, after a run with these settings."""
    folder.configure(settings)
    folder.update()
    return {" ".join(each[1:]) for each in folder.statements()}


def held(folder):
    results = Results(folder.project.store)
    bundles = (each for key in results.store.keys(SEMANTIC_RELATIONS) for each in results.bundles(key))
    return {each.subject_label: each.hold_reason for each in bundles if each.hold_reason}


def classes(folder):
    rows = folder.relations()
    return {
        row[end]: row[f"{end}_class"] for row in rows for end in ("subject", "object") if row[f"{end}_class"]
    }


def test_a_turned_type_keeps_its_evidence_and_parses_nothing_again(folder):
    folder.write("a.md", f"Norvex is a subsidiary of Baltel.\n\nBaltel owns Norvex.\n\n{SHIPS}")
    under(folder, "")
    claims = {(row.claim_id, row.cell_start) for row in statements(folder.project.store)}

    redone = folder.redone_by(lambda: under(folder, TURNED))
    assert {table for table, _ in redone} == {"validated_bundles", "semantic_relations"}
    rows = statements(folder.project.store)
    assert {(row.claim_id, row.cell_start) for row in rows} == claims
    assert len({row.relation_id for row in rows if row.subject == "Baltel"}) == 1
    for row in rows:
        marked = {mark.role: row.sentence[mark.start : mark.end] for mark in row.marks}
        assert (marked["subject"], row.relation_type, marked["object"]) == (row.subject, "OWNS", row.object)
    assert ("Dortron", "Dorvex", "Ship") in {(row.subject, row.object, row.object_class) for row in rows}

    printed = folder.knowbase("extract", "documents/a.md", "--format=jsonl").stdout.splitlines()
    first = next(each for each in map(json.loads, printed) if each["found_type"] == "SUBSIDIARY_OF")
    assert (first["subject_label"], first["evidence_subject"]["text"]) == ("Baltel", "Baltel")


def test_answers_and_corrections_outlast_turning_a_type_and_turning_it_back(folder):
    pairs = ("Norvex", "Baltel"), ("Casvex", "Casdex"), ("Fenvex", "Fendex")
    text = "\n\n".join(f"{one} is a subsidiary of {other}." for one, other in pairs)
    folder.write("a.md", f"{text}\n\n{SHIPS}")
    under(folder, "")
    verdicts = {"Norvex": "yes", "Casvex": "no", "Dorvex": "yes", "Dormark": "no"}
    folder.answer([row | {"correct": verdicts.get(row["subject"], "")} for row in folder.export()])
    actions.withdraw(folder.project.store, *place(folder.project.store, "Fenvex SUBSIDIARY_OF Fendex"))

    def state():
        answers = [folder.gate(each).levels.all[0].answers for each in ("en", "tables")]
        confirmed = {row["subject"] for row in folder.relations() if row["gate"] == "person"}
        return [(each.hits, each.total) for each in answers], confirmed

    assert under(folder, TURNED) == {"Baltel OWNS Norvex", "Dortron OWNS Dorvex", "Dortel OWNS Dorlux"}
    assert state() == ([(1, 2), (1, 2)], {"Baltel", "Dortron"})
    folder.write("a.md", f"A new line.\n\n{text}\n\n{SHIPS}")
    folder.write("b.md", "Fendex owns Fenvex.\n\nFenvex owns Fendex.")
    assert {each for each in under(folder, TURNED) if "Fen" in each} == {"Fenvex OWNS Fendex"}
    actions.withdraw(folder.project.store, *place(folder.project.store, "Dortel OWNS Dorlux"))
    assert under(folder, "") >= {"Norvex SUBSIDIARY_OF Baltel", "Dorvex OWNER Dortron"}
    assert not {"Casvex", "Dormark", "Dorlux"} & {row["subject"] for row in folder.relations()}
    assert state() == ([(1, 2), (1, 2)], {"Norvex", "Dorvex"})


def test_an_edits_facts_are_turned_and_no_schema_hides_them(folder):
    folder.configure(ONLY + TURNED)

    def facts(old, new):
        found = changed_facts(Extractor(folder.project), Edit(old, new, new), language="en")
        return [each.in_words for each in found]

    assert facts("", "Norvex is a subsidiary of Baltel. Casvex sued Casdex.") == [
        "Baltel OWNS Norvex",
        "Casvex SUE Casdex",
    ]
    assert facts("Baltel owns Norvex.", "Norvex is a subsidiary of Baltel.") == []


def test_a_date_is_not_turned_into_a_subject_and_is_no_place(folder):
    folder.write("a.md", "Norvex was founded in 1921.")
    assert under(folder, 'relation_types.BE_FOUNDED_IN = "^ORIGIN_OF"') == {"Norvex BE_FOUNDED_IN 1921"}
    assert under(folder, 'schema.BE_FOUNDED_IN.object = "Year"') == {"Norvex BE_FOUNDED_IN 1921"}
    assert under(folder, 'schema.BE_FOUNDED_IN.object = "City"') == set()


def test_the_glossarys_classes_hold_what_is_against_the_schema(folder, caplog):
    def listed(header, person):
        rows = f"{header}\nNorvex,Company,\nBaltel,company,\nCasvex,{person},\nFenvex,,\n"
        (folder.home / "concepts.csv").write_text(rows)

    folder.write("a.md", "Norvex acquired Baltel.\n\nCasvex acquired Baltel.\n\nFenvex acquired Baltel.")
    listed("label,Type,Owner", "Person")
    assert len(under(folder, 'schema.acquire = { subject = "Organization", object = ["COMPANY"] }')) == 2
    assert held(folder) == {"Casvex": "AGAINST_SCHEMA"}
    assert classes(folder) == {"Norvex": "Company", "Baltel": "Company"}
    assert len(folder.export()) == 2

    graph = Graph().parse(data=folder.knowbase("relations", "--format=turtle").stdout)
    typed = {(graph.value(s, RDFS.label), graph.value(o, RDFS.label)) for s, o in graph[: RDF.type :]}
    assert {(str(s), str(o)) for s, o in typed if o} == {("Norvex", "Company"), ("Baltel", "Company")}

    actions.accept(folder.project.store, *place(folder.project.store, "Casvex ACQUIRE Baltel"))
    assert held(folder) == {}
    listed("label,class,owner", "Firm")
    assert {table for table, _ in folder.redone_by(folder.update)} == {
        "validated_bundles",
        "semantic_relations",
    }

    folder.configure('schema.ACQUIRE.subject = "Compny"')
    folder.knowbase("extract", "documents/a.md")
    assert "and not owner" in caplog.text and "did you mean Company?" in caplog.text


def test_the_texts_classes_hold_only_what_is_known_to_differ(folder):
    (folder.home / "concepts.csv").unlink()
    kinds = {"Norvex": "large shipyard", "Casvex": "river", "Fenvex": "cooperative", "Galvex": "former river"}
    text = "\n\n".join(f"{name} is a {kind}. {name} acquired Baltel." for name, kind in kinds.items())
    folder.write("a.md", f"{text}\n\nAnna Lindqvist acquired Halvex GmbH.")
    under(folder, 'schema.ACQUIRE = { subject = "Company", object = "Company" }')
    assert held(folder) == {"Casvex": "AGAINST_SCHEMA", "Anna Lindqvist": "AGAINST_SCHEMA"}
    under(folder, "")
    assert classes(folder) == {
        "Norvex": "Shipyard",
        "Casvex": "River",
        "Fenvex": "Cooperative",
        "Anna Lindqvist": "Person",
        "Halvex GmbH": "Organization",
    }
    actions.withdraw(folder.project.store, *place(folder.project.store, "Casvex IS_A river"))
    assert "Casvex" not in classes(folder)


def test_only_schema_narrows_the_graph_the_audit_and_the_gate(folder):
    folder.write("a.md", f"{deals(range(35))}\n\n{deals(range(40, 45), 'sued')}")
    under(folder, "")
    suits = [row for row in folder.export("--size", 40) if row["relation_type"] == "SUE"]
    folder.answer([row | {"correct": "no" if number else "yes"} for number, row in enumerate(suits)])
    assert folder.gate().state == "failed"

    assert {each.split()[1] for each in under(folder, f"{ONLY}[schema.ACQUIRE]")} == {"ACQUIRE"}
    assert held(folder) == {suits[0]["subject"]: "NOT_IN_SCHEMA"}
    with pytest.raises(KnowbaseError, match="not in the schema"):
        words = f"{suits[0]['subject']} SUE {suits[0]['object']}"
        actions.accept(folder.project.store, *place(folder.project.store, words))
    assert {row["relation_type"] for row in folder.audit(size=30, wrong=0)} == {"ACQUIRE"}
    assert (folder.gate().state, folder.gate().relations[0]) == ("passed", 35)

    under(folder, f'{ONLY}relation_types.ACQUIRE = "BUYS"')
    assert {row["gate"] for row in folder.relations()} == {"passed", "person"}
    under(folder, f"{ONLY}[schema.ACQUIRE]\n[schema.USE]")
    assert {row["gate"] for row in folder.relations()} == {"provisional", "person"}
    under(folder, "")
    assert (folder.gate().state, folder.gate().precision.hits) == ("failed", 1)


def test_a_wider_schema_does_not_open_a_gate_that_failed(folder):
    folder.write("a.md", deals(range(10)))
    under(folder, f"{ONLY}[schema.ACQUIRE]")
    folder.audit(size=2, wrong=2)
    assert under(folder, "") == set()
    assert "fewer types" in folder.gate().reason


def test_proposals_are_pasted_or_ticked_and_nothing_is_merged_before(folder):
    folder.write(
        "a.md", f"Norvex is a subsidiary of Baltel.\n\nCasvex owns Casdex.\n\n{deals([9])}\n\n{SHIPS}"
    )
    before = under(folder, "# My note")
    listed = [json.loads(line) for line in folder.knowbase("types", "--format=jsonl").stdout.splitlines()]
    assert [(each["relation_type"], each["count"]) for each in listed][:2] == [("OWNER", 3), ("ACQUIRE", 1)]
    pasted = folder.knowbase("types", "--propose", "--top", 1).stdout
    assert tomllib.loads(pasted) == {
        "relation_types": {"OWNER": "^OWN", "SUBSIDIARY_OF": "^OWN"},
        "schema": {"OWN": {}},
    }

    client = TestClient(
        create_app(folder.project), "http://localhost", headers={"Origin": "http://localhost"}
    )
    assert 'name="member-1" value="^OWNER" checked' in client.get("/types").text
    assert client.post("/types/save", data={"name-1": "OWNS"}).status_code == 400
    assert {" ".join(each[1:]) for each in folder.statements()} == before
    form = {
        "group": "1",
        "name-1": "OWNS",
        "member-1": ["OWN", "^OWNER"],
        "name-2": "X",
        "member-2": "ACQUIRE",
    }
    assert "Saved" in client.post("/types/save", data=form).text
    assert "# My note" in (folder.home / "knowbase.toml").read_text()
    assert folder.project.settings.relation_types == {"OWN": "OWNS", "OWNER": "^OWNS"}
    folder.update()
    assert tomllib.loads(folder.knowbase("types", "--propose").stdout)["relation_types"] == {
        "SUBSIDIARY_OF": "^OWNS"
    }

    assert {each.split()[1] for each in under(folder, ONLY + pasted + "[schema.OWSN]")} == {"OWN"}
    assert "OWSN" in folder.knowbase("types").stderr


def test_a_hold_ends_with_the_class_that_caused_it(folder):
    (folder.home / "concepts.csv").unlink()
    folder.write("a.md", "Norvex is a city.\n\nNorvex owns Baltel.")
    schema = 'schema.OWN.subject = "Company"'
    assert under(folder, schema) == {"Norvex IS_A city"}
    actions.withdraw(folder.project.store, *place(folder.project.store, "Norvex IS_A city"))
    assert under(folder, schema) == {"Norvex OWN Baltel"}
