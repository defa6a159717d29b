"""Projects that share a database and a tenant each stay whole, whatever the others do."""

import shutil
from functools import partial

import pytest

from knowbase_assets.documents.neo4j.resolver import process_pass35_evidence_bundles
from knowbase_assets.documents.neo4j.sync import describe_last_sync, graph_is_behind, sync_graph
from knowbase_assets_tests.documents.graph.correcting import statements
from knowbase_assets_tests.documents.neo4j.graphs import (
    TENANT,
    add_users_document,
    contents,
    count,
    relations,
    users_contents,
)
from knowbase_assets_tests.migrations.releases import LAST, Release
from knowbase_assets_tests.project_folder import FIRMS, ProjectFolder, deals

THEIRS = ("Google", "ACQUIRE", "YouTube")
TAKE_OVER = """
MATCH (n:KnowbaseDocument {tenant_id: 'default'}) WHERE coalesce(n.project, '') = $theirs SET n.project = $ours
"""


def acquired(*numbers):
    return sorted((FIRMS[number], "ACQUIRE", FIRMS[number + 1]) for number in numbers)


def sync(folder):
    folder.update()
    synced = sync_graph(folder.project)
    return synced.written, synced.removed


def delete(folder, *names):
    for name in names:
        (folder.home / "documents" / name).unlink()
    return sync(folder)


def owners(neo4j):
    return {row["name"] for row in neo4j.query("MATCH (n:KnowbaseDocument) RETURN n.project AS name")}


def assert_whole(neo4j, *folders):
    """Each statement in their stores is in the graph, under the store's ids."""
    rows = neo4j.query(
        "MATCH (b)-[:PROMOTED_TO]->(r) RETURN b.bundle_id AS bundle, r.relation_id AS relation"
    )
    for folder in folders:
        stated = {(each.source_bundle_id, each.relation_id) for each in statements(folder.project.store)}
        assert stated <= {(row["bundle"], row["relation"]) for row in rows}
        assert not graph_is_behind(folder.project)
    assert not count(
        neo4j, "(r:SemanticRelation) WHERE NOT (:EvidenceBundle {bundle_id: r.source_bundle_id})--(r)"
    )


@pytest.fixture
def make(knowbase, neo4j, tmp_path):
    def make(name, command=knowbase, **files):
        (tmp_path / name).mkdir()
        folder = ProjectFolder(command, tmp_path / name)
        for stem, numbers in files.items():
            folder.write(f"{stem}.md", deals(numbers))
        return folder

    return make


@pytest.fixture
def ours(make):
    folder = make("ours", README=[0], news=[2])
    assert sync(folder) == (2, 0)
    return folder


@pytest.mark.parametrize("readme", [[0], [0, 6], [6]], ids=["same", "longer", "other"])
@pytest.mark.parametrize("leaving", ["first", "second"])
def test_two_projects_with_one_document_id_and_shared_relations(neo4j, ours, make, readme, leaving):
    other = make("other", README=readme, own=[2, 3])
    assert sync(other) == (2, 0)
    assert relations(neo4j) == acquired(*{0, 2, 3, *readme})
    assert_whole(neo4j, ours, other)
    assert "2 of project " in describe_last_sync(other.project)[-1]

    gone, kept = (ours, other) if leaving == "first" else (other, ours)
    assert delete(gone, *(path.name for path in gone.project.documents_folder.iterdir())) == (0, 2)
    assert relations(neo4j) == (acquired(0, 2) if kept is ours else acquired(*{2, 3, *readme}))
    assert_whole(neo4j, kept)
    assert delete(kept, *(path.name for path in kept.project.documents_folder.iterdir())) == (0, 2)
    assert count(neo4j, "()") == 0


def test_a_bundle_that_a_user_linked_to_returns_beside_its_twin(neo4j, ours, make):
    neo4j.query("MATCH (n:EvidenceBundle {document_id: 'README.md'}) CREATE (:Note)-[:ABOUT]->(n)")
    other = make("other", README=[0])
    sync(other)
    delete(ours, "README.md")
    ours.write("README.md", deals([0]))
    sync(ours)
    assert count(neo4j, "(:Note)-->(:EvidenceBundle)-[:PROMOTED_TO]->()<-[:PROMOTED_TO]-()") == 1
    assert_whole(neo4j, ours, other)


def test_a_further_copy_whose_record_was_deleted_leaves_nothing_behind(neo4j, ours, make):
    other = make("other", README=[6])
    sync(other)
    delete(ours, "README.md", "news.md")
    neo4j.query("MATCH (n:KnowbaseDocument) DELETE n")
    other.write("README.md", deals([8]))
    sync(other)
    assert relations(neo4j) == acquired(8)


def test_both_read_the_users_graph_and_one_stops(neo4j, make):
    add_users_document(neo4j, "deal", "Google acquired YouTube.", ["Google", "YouTube"])
    theirs, first, second = contents(neo4j), make("first"), make("second")
    assert (sync(first), sync(second)) == ((1, 0), (1, 0))
    assert_whole(neo4j, first, second)
    first.configure("neo4j.read_documents = false")
    assert sync(first) == (0, 1)
    assert relations(neo4j) == [THEIRS]
    assert_whole(neo4j, second)
    assert users_contents(neo4j) == theirs


def test_pass_35_keeps_to_its_project(neo4j, ours, make, monkeypatch):
    add_users_document(neo4j, "README.md", "Google acquired YouTube.", ["Google", "YouTube"])
    monkeypatch.setenv("KNOWBASE_HOME", str(make("pipeline").home))
    process_pass35_evidence_bundles("README.md", TENANT)
    process_pass35_evidence_bundles("news.md", TENANT)
    assert sync(ours) == (0, 0)
    assert relations(neo4j) == sorted([*acquired(0, 2), THEIRS])
    ours.configure("neo4j.read_documents = false")
    delete(ours, "README.md", "news.md")
    assert relations(neo4j) == [THEIRS]


def test_pass_35_outside_a_project_and_a_lone_project_double_nothing(neo4j, make, tmp_path, monkeypatch):
    add_users_document(neo4j, "deal", "Google acquired YouTube.", ["Google", "YouTube"])
    folder = make("lone")
    monkeypatch.setenv("KNOWBASE_HOME", str(tmp_path))
    for _ in range(2):
        process_pass35_evidence_bundles("deal", TENANT)
        assert count(neo4j, "(:EvidenceBundle)") == 1
        assert sync(folder) == (1, 0)
        assert count(neo4j, "(:EvidenceBundle)") == 1


def test_a_moved_folder_is_the_same_project_and_one_in_its_place_is_not(neo4j, ours, make, tmp_path):
    ours.home = ours.home.rename(tmp_path / "moved")
    assert sync(make("ours", other=[6])) == (1, 0)
    assert delete(ours, "news.md") == (0, 1)
    assert relations(neo4j) == acquired(0, 6)


def test_a_worker_that_mounts_it_elsewhere_is_the_same_project(neo4j, ours, tmp_path, monkeypatch):
    home = ours.home
    with monkeypatch.context() as worker:
        worker.setattr("socket.gethostname", lambda: "worker-2")
        ours.home = home.rename(tmp_path / "mounted")
        assert delete(ours, "news.md") == (0, 1)
    ours.home = ours.home.rename(home)
    assert delete(ours, "README.md") == (0, 1)


def test_a_copy_goes_its_own_way(neo4j, ours, make, caplog):
    copy = make("copy")
    shutil.copytree(ours.home, copy.home, dirs_exist_ok=True)
    assert delete(copy, "news.md") == (1, 0)
    assert "is a copy of" in caplog.text
    copy.write("README.md", deals([6]))
    assert sync(copy) == (1, 0)
    assert relations(neo4j) == acquired(0, 2, 6)
    assert_whole(neo4j, ours, copy)


def test_a_folder_restored_in_its_place_is_the_same_project(neo4j, ours, tmp_path):
    shutil.copytree(ours.home.rename(tmp_path / "backup"), ours.home)
    assert delete(ours, "news.md") == (0, 1)


def test_a_rebuilt_store_finds_its_documents(neo4j, ours):
    shutil.rmtree(ours.project.state_folder)
    assert delete(ours, "news.md")[1] == 1
    assert (relations(neo4j), count(neo4j, "(:EvidenceBundle)")) == (acquired(0), 1)


def test_what_cannot_be_shown_to_be_ours_stays_until_it_is_taken_over(neo4j, ours, tmp_path):
    [earlier] = owners(neo4j)
    ours.home = ours.home.rename(tmp_path / "moved")
    shutil.rmtree(ours.project.state_folder)
    assert delete(ours, "news.md") == (1, 0)
    [name] = owners(neo4j) - {earlier}
    assert f"this project ({name}): 2 of project {earlier}." in describe_last_sync(ours.project)[-1]
    neo4j.query(TAKE_OVER, theirs=earlier, ours=name)
    assert sync(ours) == (1, 1)
    assert (relations(neo4j), count(neo4j, "(:EvidenceBundle)")) == (acquired(0), 1)
    assert_whole(neo4j, ours)


def test_a_named_project_is_the_same_in_any_folder(neo4j, make):
    for folder in (make("monday", old=[0]), make("tuesday", new=[2])):
        folder.configure('neo4j.project = "nightly"')
        sync(folder)
    assert (relations(neo4j), owners(neo4j)) == (acquired(2), {"nightly"})


def test_the_releases_graph_goes_to_the_project_that_wrote_it(neo4j, make, tmp_path, missing_server):
    python = Release(LAST, tmp_path / "release", missing_server).python
    command = partial(python, tmp_path / "old", "-m", "knowbase_assets")
    old = make("old", command, README=[0], edited=[2], deleted=[4])
    old.run()
    neo4j.query("MATCH (n:KnowbaseNode) SET n.seen = true CREATE (:Note)-[:ABOUT]->(n)")
    readme = (
        "(:Note)-->(n:EvidenceBundle {document_id: 'README.md', seen: true})-[:PROMOTED_TO]->({seen: true})"
    )

    other = make("other", README=[0], deleted=[8])
    assert sync(other) == (2, 0)
    assert "3 of no known project" in describe_last_sync(other.project)[-1]
    assert delete(other, "README.md", "deleted.md") == (0, 2)
    assert relations(neo4j) == acquired(0, 2, 4)

    old.write("edited.md", deals([6]))
    assert delete(old, "deleted.md")[1] == 1
    assert relations(neo4j) == acquired(0, 6)
    assert (count(neo4j, readme), count(neo4j, "(:EvidenceBundle)")) == (1, 2)
    assert None not in owners(neo4j)
    assert_whole(neo4j, old)


def test_pass_35_replaces_what_the_release_wrote_before_any_run(
    neo4j, make, tmp_path, missing_server, monkeypatch
):
    add_users_document(neo4j, "deal", "Google acquired YouTube.", ["Google", "YouTube"])
    python = Release(LAST, tmp_path / "release", missing_server).python
    old = make("old", partial(python, tmp_path / "old", "-m", "knowbase_assets"))
    old.run()
    monkeypatch.setenv("KNOWBASE_HOME", str(old.home))
    process_pass35_evidence_bundles("deal", TENANT)
    assert (relations(neo4j), count(neo4j, "(:EvidenceBundle)")) == ([THEIRS], 1)
    assert None not in owners(neo4j)
