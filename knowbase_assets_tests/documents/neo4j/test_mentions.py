"""Whole phrases, dates, aliases and qualifiers in the graph, from real parses."""

from knowbase_assets import process_pass35_evidence_bundles
from knowbase_assets_tests.documents.neo4j.graphs import (
    TENANT,
    add_users_document,
    count,
    relations,
    users_contents,
)

SALE = "Norvik sold Quill to Halden in May 2019."
USERS_TEXT = f"{SALE} Halden is a subsidiary of Norvik. Norvik was founded in 1921."
ALIASES = "MATCH (n:CanonicalConcept {label: 'Norvik'}) RETURN n.aliases AS aliases"


def test_qualifiers_dates_and_aliases_are_written_and_withdrawn(neo4j, folder):
    folder.configure('documents.glossary = "adds"')
    (folder.home / "concepts.csv").write_text("label,aliases\nNorvik,NVK|Norvik Group\nQuill\nHalden")
    folder.write("a.md", f"{SALE} NVK was founded on 4 May 1921. The weather may spoil a harvest.")
    other = folder.write("b.md", "Norvik Group owns Halden.")
    folder.run()
    assert ("Norvik", "BE_FOUNDED_ON", "4 May 1921") in relations(neo4j)
    assert count(neo4j, "(:CanonicalConcept {value: '1921-05-04'})") == 1
    assert count(neo4j, "(n:ProtoConcept) WHERE n.label IN ['weather', 'harvest']") == 0
    sale = """(:CanonicalConcept {label: 'Halden'})<-[:QUALIFIED_BY {role: 'TO'}]-
        (:EvidenceBundle {kind: 'verb', times: ['2019-05']})-[:STATED_IN]->(:SectionContext {document_id: 'a.md'})"""
    assert count(neo4j, sale) == 1
    assert neo4j.query(ALIASES) == [{"aliases": ["NVK", "Norvik Group"]}]
    assert "0 written" in folder.run().output

    other.unlink()
    folder.run()
    assert neo4j.query(ALIASES) == [{"aliases": ["NVK"]}]
    (folder.home / "documents/a.md").unlink()
    folder.run()
    assert count(neo4j, "(n)") == 0


def test_a_users_graph_is_read_in_safe_mode_unless_the_settings_say_full(neo4j, folder):
    add_users_document(neo4j, "theirs", USERS_TEXT, ["Norvik", "Quill", "Halden"], language="en")
    neo4j.query(
        """MATCH (concept:CanonicalConcept {label: 'Norvik'})
        CREATE (:ProtoConcept {tenant_id: $tenant, document_id: 'theirs', context_id: 'theirs#0',
                               char_start: $start, char_end: $start + 6})-[:INSTANCE_OF]->(concept)""",
        tenant=TENANT,
        start=USERS_TEXT.rindex("Norvik"),
    )
    theirs, sold = users_contents(neo4j), ("Norvik", "SELL", "Quill")
    for settings, expected in [
        ("", [sold]),
        ('relations.mode = "full"', [("Norvik", "BE_FOUNDED_IN", "1921"), sold]),
    ]:
        folder.configure(settings)
        process_pass35_evidence_bundles("theirs", TENANT)
        assert relations(neo4j) == expected
        folder.run()
        assert relations(neo4j) == expected
        in_section = "(:EvidenceBundle)-[:STATED_IN]->(n:SectionContext) WHERE NOT n:KnowbaseNode"
        assert count(neo4j, in_section) == count(neo4j, "(:EvidenceBundle)")
    assert users_contents(neo4j) == theirs
