"""What `knowbase run` does with a document of which little or nothing is read."""

import json

import dagster as dg

from knowbase_assets.cli.launch.instance import open_instance
from knowbase_assets.documents.graph.summary import coverages
from knowbase_assets_tests.documents.formats.raw_pdf import picture, raw_pdf, shown
from knowbase_assets_tests.project_folder import deals


def test_an_emptied_document_loses_its_relations_and_is_no_failure(folder):
    given = {"document_id": "d", "language": "en", "sections": [{"text": deals([4])}]}
    sources = {"a.md": deals([0]), "b.md": deals([2]), "c.jsonl": json.dumps(given)}
    for name, text in sources.items():
        folder.write(name, text)
    folder.run()
    before = folder.statements()
    assert len(before) == 3
    for name, text in zip(sources, ["", "# Withdrawn\n", "\n"], strict=True):
        folder.write(name, text)
    assert "a.md: it is empty" in folder.run().stderr
    assert folder.statements() == []
    assert folder.redone_by_run() == set()
    for name, text in sources.items():
        folder.write(name, text)
    folder.run()
    assert folder.statements() == before


def test_a_document_of_which_little_was_read_is_named(folder):
    folder.write("a.md", f"{deals([0])}\n\n```\n{'x' * 900}\n```")
    folder.write("b.md", deals([2]))
    warnings = [line for line in folder.run().stderr.splitlines() if "of the text was read" in line]
    assert len(warnings) == 1
    assert "a.md" in warnings[0]
    assert coverages(folder.project.store)["a.md"].left_out == {"code": 900}
    assert "characters left out: code 900" in (folder.project.reports_folder / "documents.html").read_text()
    with open_instance(folder.project) as instance:
        asked = dg.AssetRecordsFilter(dg.AssetKey("sections"), asset_partitions=["a.md"])
        [record] = instance.fetch_materializations(asked, limit=1).records
    assert record.asset_materialization.metadata["characters_left_out"].value == {"code": 900}


def test_a_scanned_page_is_named(folder):
    folder.write("a.md", deals([0])).with_suffix(".pdf").write_bytes(
        raw_pdf(shown(deals([2])), picture(0, 0, 595, 842))
    )
    assert "a.pdf: skipped page 2, which is a picture" in folder.run().stderr


def test_a_list_that_is_not_read_to_its_end_is_warned_of(folder):
    items = "".join(f"- {name}: {'and so on ' * 150}\n" for name in ("Baltron", "Casvex", "Dorvex", "Fenlux"))
    path = folder.write("long.md", f"Norvex supports:\n\n{items}")
    assert "long.md: list items past 4,000 characters are not read (2)" in folder.run().stderr
    assert [row["object"] for row in folder.relations()] == ["Baltron", "Casvex"]
    assert "list_items_past_4000_characters 2" in folder.knowbase("extract", path).stderr
