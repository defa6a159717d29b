"""What makes an answer count, and what cannot stop it. No Dagster run is needed for this."""

import random
import shutil

import pytest
from knowbase_assets.documents.gate.copies import AUDITED_DOCUMENTS

from knowbase_assets.documents.gate.audit import draw_relations, record_answers, remove_answer
from knowbase_assets.documents.graph.summary import (
    fragments_share_a_section,
    rejections_have_reasons,
    summarize,
)
from knowbase_assets.documents.languages.pipelines import Pipelines
from knowbase_assets.documents.store.tables import CHAIN, SECTIONS, VALIDATED_BUNDLES
from knowbase_assets.project.errors import KnowbaseError
from knowbase_assets.quality.audit_ids import AuditedRelation, parse_audit_id
from knowbase_assets.reports.status import project_status
from knowbase_assets_tests.documents.graph.correcting import statements
from knowbase_assets_tests.project_folder import FIRMS, deals

TEXTS = {f"{name}.md": deals(range(11 * n, 11 * n + 11)) for n, name in enumerate("abcd")}
HARMLESS = ["", 'tenant = "other"', 'relation_types.ACQUIRE = "OWN"', "documents.batch_size = 1"]


@pytest.fixture
def corpus(folder):
    for name, text in TEXTS.items():
        folder.write(name, text)
    folder.update()
    return folder


def draw(folder, size):
    rows = draw_relations(folder.project.store, size=size, seed=0, language=None)
    return {parse_audit_id(row["audit_id"]): row for row in rows}


def answer(folder, *, size, wrong):
    """Returns the rows that were marked wrong."""
    rows = draw(folder, size)
    answers = {item: n >= wrong for n, item in enumerate(rows)}
    record_answers(folder.project, answers)
    return {item: row for item, row in rows.items() if not answers[item]}


def figures(folder):
    gate = folder.gate()
    return gate.state, gate.precision.hits, gate.precision.total


def promoted(folder):
    return {(each.subject, each.object) for each in statements(folder.project.store)}


def files(folder):
    return sorted((folder.home / "documents").glob("*.md"))


def delete_all(folder):
    for path in files(folder):
        path.unlink()


def write_glossary(folder, lines):
    (folder.home / "concepts.csv").write_text("label,aliases\n" + "\n".join(lines))


def disturb(folder, chance):
    """One thing that a user or a disk may do, other than to audit or to mend a mistake."""
    path = chance.choice(files(folder) or [folder.write("only.md", deals([50]))])
    lines = path.read_text(errors="ignore").split("\n\n")
    store, table = folder.project.store, chance.choice(CHAIN)
    stored = store.path(table, chance.choice(store.keys(table) or ["none"]))
    actions = {
        "edit a word": lambda: path.write_text("\n\n".join(lines).replace("acquired", "bought", 1)),
        "drop sentences": lambda: path.write_text("\n\n".join(chance.sample(lines, len(lines) // 2))),
        "empty": lambda: path.write_text(""),
        "damage": lambda: path.write_bytes(b"\0\1\2"),
        "rename": lambda: path.rename(path.with_name(f"r{chance.randrange(1000)}.md")),
        "delete": path.unlink,
        "delete all": lambda: delete_all(folder),
        "restore": lambda: folder.write(*chance.choice(list(TEXTS.items()))),
        "add": lambda: folder.write(f"n{chance.randrange(1000)}.md", deals([chance.randrange(45, 54)])),
        "damage a table": lambda: stored.write_bytes(b"PAR1"),
        "clear the cache": lambda: shutil.rmtree(folder.project.cache_folder / "audits", ignore_errors=True),
        "change a setting": lambda: folder.configure(chance.choice(HARMLESS)),
    }
    name = chance.choice(list(actions))
    actions[name]()
    return name


@pytest.mark.parametrize(("seed", "size", "wrong"), [(0, 30, 10), (1, 2, 2), (2, 39, 2), (3, 29, 3)])
def test_no_sequence_of_edits_renames_deletions_and_reruns_opens_a_closed_gate(corpus, seed, size, wrong):
    chance, done = random.Random(seed), []
    answer(corpus, size=size, wrong=wrong)
    allowed = promoted(corpus)
    corpus.update()
    for _ in range(16):
        done.append(disturb(corpus, chance))
        if chance.random() < 0.7:
            done.append("run")
            corpus.update()
        assert figures(corpus) == ("failed", size - wrong, size), done
        assert promoted(corpus) <= allowed, done


def test_two_wrong_answers_close_a_provisional_gate_and_a_slip_can_be_mended(corpus):
    first, second = answer(corpus, size=12, wrong=2)
    assert figures(corpus) == ("failed", 10, 12)
    delete_all(corpus)
    corpus.update()
    record_answers(corpus.project, {first: True})
    assert figures(corpus) == ("provisional", 11, 12)
    assert "not audited, 12 of 30 answers, 18 missing" in str(corpus.gate())
    record_answers(corpus.project, {first: False})
    remove_answer(corpus.project, second)
    assert figures(corpus) == ("provisional", 10, 11)
    with pytest.raises(KnowbaseError, match="not kept"):
        record_answers(corpus.project, {AuditedRelation("unknown", "unknown"): True})


def test_a_mended_mistake_lapses_but_only_thirty_answers_reopen_the_gate(corpus):
    wrong = answer(corpus, size=12, wrong=2)
    write_glossary(corpus, set(FIRMS) - {row["subject"] for row in wrong.values()})
    corpus.update()
    state, right, total = figures(corpus)
    assert (state, right) == ("unproven", total)
    answer(corpus, size=29 - total, wrong=0)
    assert figures(corpus) == ("unproven", 29, 29)
    answer(corpus, size=1, wrong=0)
    delete_all(corpus)
    corpus.update()
    assert figures(corpus) == ("passed", 30, 30)
    write_glossary(corpus, FIRMS)
    assert corpus.gate().state == "failed"


def test_a_gate_closed_by_a_raised_bar_does_not_fall_back_on_the_reference_set(corpus):
    corpus.configure("gate.min_precision = 0.99")
    (row,) = answer(corpus, size=30, wrong=1).values()
    write_glossary(corpus, set(FIRMS) - {row["subject"]})
    assert corpus.gate().state == "unproven"


def test_renamed_concepts_keep_a_deleted_mistake_counted_and_withdrawn(corpus):
    (row,) = answer(corpus, size=1, wrong=1).values()
    delete_all(corpus)
    corpus.write("again.md", f"In 2019, {row['subject']} acquired {row['object']}.\n\n{deals([50])}")
    write_glossary(corpus, [f"{firm} Group,{firm}" for firm in FIRMS])
    corpus.update()
    assert figures(corpus) == ("provisional", 0, 1)
    assert promoted(corpus) == {(f"{FIRMS[50]} Group", f"{FIRMS[51]} Group")}


def test_each_kind_has_its_figure_and_turning_one_off_lapses_its_answers(folder):
    folder.write("a.md", "Norvex is a shipyard. It owns Baltel.\n\nCasdex is a subsidiary of Dorlux.")
    folder.update()
    rows = draw(folder, 10)
    record_answers(folder.project, {item: not row["link"] for item, row in rows.items()})
    delete_all(folder)
    folder.configure('tenant = "other"')
    folder.update()
    assert "By kind: noun 1 of 1 right, verb 0 of 1 right." in str(folder.gate())
    folder.configure('relations.without = ["link"]')
    assert (figures(folder), folder.gate().lapsed) == (("provisional", 1, 1), 1)


def test_a_relation_is_asked_once_however_many_sentences_state_it(folder):
    folder.write("a.md", "\n\n".join(f"In {year}, Norvex acquired Baltel." for year in range(2000, 2005)))
    folder.update()
    answer(folder, size=1, wrong=0)
    with pytest.raises(KnowbaseError, match="no relations are left"):
        draw(folder, 1)


def test_a_sheet_counts_in_full_when_its_documents_go_before_it_is_imported(corpus):
    rows = [row | {"correct": "no" if n < 10 else "yes"} for n, row in enumerate(corpus.export("--size=30"))]
    delete_all(corpus)
    corpus.update()
    assert "failed. Precision is 66.7% (20 of 30" in corpus.answer(rows).stdout


def test_without_its_copy_only_a_wrong_answer_counts(corpus):
    answer(corpus, size=40, wrong=2)
    copies = corpus.project.store.folder / AUDITED_DOCUMENTS.name
    for pattern, expected in (("*.parquet", ("passed", 38, 40)), ("**/*.parquet", ("failed", 0, 2))):
        for path in copies.glob(pattern):
            path.write_bytes(b"")
        assert figures(corpus) == expected


def test_an_idle_run_needs_no_pipeline_for_deleted_documents(corpus, monkeypatch):
    answer(corpus, size=12, wrong=1)
    for path in files(corpus)[1:]:
        path.unlink()
    corpus.update()
    before = project_status(corpus.project)
    monkeypatch.setattr(Pipelines, "load", lambda *_: pytest.fail("a pipeline was loaded"))
    corpus.update()
    assert project_status(corpus.project) == before


def test_each_language_shows_its_own_answers(folder):
    folder.write("a.md", deals(range(3)))
    folder.write(
        "fr.jsonl",
        '{"document_id": "fr", "language": "fr", "sections": [{"text": "Norvex a racheté Baltel."}]}',
    )
    folder.update()
    imported = folder.answer([row | {"correct": "yes"} for row in folder.export()]).stdout
    for printed in (imported, "\n".join(project_status(folder.project).lines)):
        assert (
            "en relations: provisional. The language is not audited, 3 of 30 answers, 27 missing" in printed
        )
        assert (
            "fr relations: provisional. The language is not audited, 1 of 30 answers, 29 missing" in printed
        )
        assert "100" not in printed


@pytest.mark.parametrize(
    ("table", "criterion"),
    [(SECTIONS, fragments_share_a_section), (VALIDATED_BUNDLES, rejections_have_reasons)],
)
def test_the_checks_on_evidence_fail_when_it_is_lost(folder, table, criterion):
    folder.write("a.md", "Norvex acquired Baltel. Casdex did not acquire Dorlux.")
    folder.update()
    store = folder.project.store
    for bundle in store.rows(VALIDATED_BUNDLES, "a.md"):
        parts = (bundle.evidence_subject, *bundle.evidence_predicate, bundle.evidence_object)
        assert len({part.source_context_id for part in parts}) == 1
        assert bool(bundle.rejection_reason) == (bundle.validation_status == "REJECTED")
    store.path(table, "a.md").write_bytes(b"")
    assert not criterion(summarize(store)).met
    folder.update()
    assert criterion(summarize(store)).met
