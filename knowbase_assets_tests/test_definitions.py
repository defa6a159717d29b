import dagster as dg

import knowbase_assets
from knowbase_assets.cli.launch.instance import open_instance
from knowbase_assets.definitions import build_definitions
from knowbase_assets.defs.documents.checks import no_document_failed
from knowbase_assets.defs.documents.partitions import DOCUMENT_PARTITIONS
from knowbase_assets.defs.resources import ProjectResource
from knowbase_assets.documents.store.tables import STEP_NAMES
from knowbase_assets.reports.served.port import pages_address
from knowbase_assets_tests.project_folder import deals

VERDICTS = {"similarity_verdicts", "wordlevel_verdicts", "trace_verdicts"}
PARENTS = {
    "pending_revisions": set(),
    "additions": {"pending_revisions"},
    **{name: {"pending_revisions", "additions"} for name in VERDICTS},
    "benchmark_report": VERDICTS,
    "approvable_revisions": {"benchmark_report", "backlog_verdicts"},
    "backlog_verdicts": {"pending_revisions"},
    "backlog_pages": {*VERDICTS, "backlog_verdicts"},
    "fact_changes": {"pending_revisions"},
    "wiki_report": {*VERDICTS, "backlog_verdicts", "fact_changes", "semantic_relations"},
    "wiki_pages": set(),
    "sections": {"wiki_pages"},
    "mentions": {"sections"},
    "section_pairs": {"sections", "mentions"},
    "predicates": {"sections", "mentions", "section_pairs"},
    "scores": {"sections", "mentions", "predicates"},
    "validated_bundles": {"sections", "mentions", "predicates", "scores"},
    "semantic_relations": {"validated_bundles"},
    "neo4j_graph": {"semantic_relations"},
    "documents_report": {"semantic_relations"},
}


def test_the_asset_graph_is_the_released_one(folder):
    specs = build_definitions(folder.project).resolve_all_asset_specs()
    assert {spec.key.path[0]: {dep.asset_key.path[0] for dep in spec.deps} for spec in specs} == PARENTS
    assert all(spec.description for spec in specs)


def test_materializations_show_row_counts_previews_and_failures(folder):
    folder.write("a.md", deals([0, 2]))
    folder.write("b.md", "%PDF-1.7")
    folder.run(status=1)
    with open_instance(folder.project) as instance:

        def metadata(asset, key):
            wanted = dg.AssetRecordsFilter(dg.AssetKey(asset), asset_partitions=[key])
            return instance.fetch_materializations(wanted, limit=1).records[0].asset_materialization.metadata

        assert metadata("semantic_relations", "a.md")["dagster/partition_row_count"].value == 2
        assert "| glossary | 0 | 6 |" in metadata("mentions", "a.md")["preview"].value
        assert metadata("sections", "a.md")["text"].value == f"{pages_address(folder.project)}/documents/a.md"
        assert metadata("sections", "a.md")["from"].value == "documents/a.md"


def test_scattered_documents_share_a_run_failed_ones_are_red_and_an_idle_run_makes_none(folder):
    names = [f"{number}.md" for number in range(5)]
    for name in names:
        folder.write(name, "%PDF-1.7" if name in ("1.md", "3.md") else deals([0]))
    folder.run(status=1)
    with open_instance(folder.project) as instance:
        for step in STEP_NAMES:
            found = instance.get_status_by_partition(dg.AssetKey(step), names, DOCUMENT_PARTITIONS)
            assert [found[name].value for name in names] == ["MATERIALIZED", "FAILED"] * 2 + ["MATERIALIZED"]
        runs = instance.get_runs_count()
        folder.run(status=1)
        assert instance.get_runs_count() == runs
        for name in names[::2]:
            folder.write(name, deals([2]))
        folder.run(status=1)
        assert instance.get_runs_count() == runs + 3


def test_a_malformed_json_lines_file_fails_the_check(folder):
    folder.write("all.jsonl", "{cut off")
    result = no_document_failed(ProjectResource(home=str(folder.home)))
    assert (result.passed, "all.jsonl, line 1" in result.description) == (False, True)


def test_a_missing_documents_folder_fails_the_check(folder):
    folder.project.documents_folder.rmdir()
    result = no_document_failed(ProjectResource(home=str(folder.home)))
    assert (result.passed, "documents: cannot be read" in result.description) == (False, True)


def test_every_asset_has_a_code_version(folder):
    specs = build_definitions(folder.project).resolve_all_asset_specs()
    assert [spec.key.path[0] for spec in specs if not spec.code_version] == []


def test_a_users_own_asset_gets_a_pandas_frame(folder, tmp_path_factory):
    folder.write("a.md", deals([0]))
    folder.run()
    other = knowbase_assets.Project(tmp_path_factory.mktemp("other"), folder.project.settings)
    definitions = build_definitions(other, resources={"project": ProjectResource(home=str(folder.home))})

    @dg.asset
    def buyers(semantic_relations):
        return list(semantic_relations["subject"])

    merged = dg.Definitions.merge(
        definitions, dg.Definitions([buyers], jobs=[dg.define_asset_job("own", [buyers])])
    )
    with open_instance(folder.project) as instance:
        result = merged.resolve_job_def("own").execute_in_process(instance=instance)
    assert result.output_for_node("buyers") == ["Norvex"]


def test_the_public_names_load():
    assert [
        getattr(knowbase_assets, name).__name__ for name in knowbase_assets.__all__
    ] == knowbase_assets.__all__
