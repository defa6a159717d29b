"""What makes an answer count, and what cannot stop it. No Dagster run is needed for this."""

import random
import shutil

import pytest

from knowbase_assets.documents.gate.audit import draw_relations, record_answers, remove_answer
from knowbase_assets.documents.graph.summary import (
    fragments_share_a_section,
    rejections_have_reasons,
    summarize,
)
from knowbase_assets.documents.languages.pipelines import Pipelines
from knowbase_assets.documents.scoring.head import levels_of
from knowbase_assets.documents.store.tables import CHAIN, SECTIONS, VALIDATED_BUNDLES
from knowbase_assets.project.errors import KnowbaseError
from knowbase_assets.quality.audit_ids import AuditedRelation, parse_audit_id
from knowbase_assets.quality.labels import read_relation_labels
from knowbase_assets.reports.status import project_status
from knowbase_assets_tests.documents.graph.correcting import statements
from knowbase_assets_tests.project_folder import FIRMS, deals, score_by, score_in_thirds

TEXTS = {f"{name}.md": deals(range(11 * n, 11 * n + 11)) for n, name in enumerate("abcd")}
HARMLESS = ["", 'tenant = "other"', 'relation_types.ACQUIRE = "OWN"', "documents.batch_size = 1"]


@pytest.fixture
def corpus(folder, monkeypatch):
    score_in_thirds(monkeypatch)
    for name, text in TEXTS.items():
        folder.write(name, text)
    folder.update()
    return folder


def draw(folder, size):
    rows = draw_relations(folder.project, size=size, seed=0, gate=None)
    return {parse_audit_id(row["audit_id"]): row for row in rows}


def answer(folder, *, size, wrong, reach=(1, 2, 3)):
    """Returns the rows that were marked wrong. Their claims reach these levels and no stricter one."""
    rows = draw(folder, size)
    marked = [item for item, row in rows.items() if FIRMS.index(row["subject"]) % 3 + 1 in reach][:wrong]
    record_answers(folder.project, {item: item not in marked for item in rows})
    assert len(marked) == wrong
    return {item: rows[item] for item in marked}


def figures(folder):
    """The state, the level in force, and the first level's answers."""
    gate = folder.gate()
    level, first = gate.levels.in_force, gate.levels.all[0].answers
    return gate.state, level and level.number, first.hits, first.total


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
        "read otherwise": lambda: path.rename(path.with_suffix(".txt")),
        "edit around": lambda: path.write_text(
            "\n\n".join(["It is not true that:", *(f"- {e}" for e in lines)])
        ),
        "delete": path.unlink,
        "delete all": lambda: delete_all(folder),
        "restore": lambda: folder.write(*chance.choice(list(TEXTS.items()))),
        "add": lambda: folder.write(f"n{chance.randrange(1000)}.md", deals([chance.randrange(45, 54)])),
        "damage a table": lambda: stored.write_bytes(b"PAR1"),
        "clear the cache": lambda: shutil.rmtree(folder.project.cache_folder, ignore_errors=True),
        "change a setting": lambda: folder.configure(chance.choice(HARMLESS)),
    }
    name = chance.choice(list(actions))
    actions[name]()
    return name


@pytest.mark.parametrize(
    ("seed", "size", "wrong", "reach", "level"),
    [(0, 30, 10, (1, 2, 3), None), (1, 12, 2, (3,), None), (2, 30, 2, (1,), 2), (3, 30, 2, (2,), 3)],
)
def test_no_sequence_of_edits_renames_deletions_and_reruns_opens_a_gate_or_loosens_its_level(
    corpus, seed, size, wrong, reach, level
):
    chance, done = random.Random(seed), []
    marked = {
        f"{row['subject']} acquired" for row in answer(corpus, size=size, wrong=wrong, reach=reach).values()
    }
    corpus.update()
    levels = corpus.gate().levels
    assert figures(corpus)[1:] == (level, size - wrong, size)
    for _ in range(16):
        done.append(disturb(corpus, chance))
        if chance.random() < 0.7:
            done.append("run")
            corpus.update()
        assert corpus.gate().levels == levels, done
        for row in statements(corpus.project.store):
            assert row.gate == "person" or (level and row.probability >= levels_of("en")[level - 1]), done
            assert not row.sentence.startswith(tuple(marked)), done


def test_an_edit_that_changes_how_a_sentence_scores_moves_no_answer(corpus, monkeypatch):
    answer(corpus, size=12, wrong=2, reach=(3,))
    score_by(monkeypatch, lambda _: levels_of("en")[0])
    for name, text in TEXTS.items():
        corpus.write(name, f"{text}\n\nIt rained.")
    for settings in HARMLESS:
        corpus.configure(settings)
        corpus.update()
        assert figures(corpus) == ("failed", None, 10, 12)


def test_a_near_miss_moves_the_graph_and_the_audit_to_a_stricter_level_at_once(corpus):
    answer(corpus, size=12, wrong=2, reach=(1,))
    assert figures(corpus) == ("provisional", 2, 10, 12)
    rows = corpus.relations()
    assert {row["probability"] for row in rows if row["gate"] == "provisional"} == set(levels_of("en")[1:])
    assert sum(row["gate"] == "person" for row in rows) == 10
    printed = corpus.knowbase("audit", "export", "next.csv").stdout
    assert f"It takes {30 - corpus.gate().precision.total} more right answers to pass level 2." in printed
    assert {FIRMS.index(row["subject"]) % 3 for row in draw(corpus, 50).values()} == {1, 2}
    corpus.update()
    assert corpus.relations() == rows


def test_the_graph_has_no_history(corpus):
    before = corpus.statements()
    wrong = answer(corpus, size=12, wrong=5)
    for settings in ('relation_types.ACQUIRE = "OWN"', ""):
        corpus.configure(settings)
        corpus.update()
        assert [row["gate"] for row in corpus.relations()] == ["person"] * 7
    record_answers(corpus.project, dict.fromkeys(wrong, True))
    assert corpus.statements() == before


def test_a_slip_can_be_mended_after_its_document_is_gone(corpus):
    first, second = answer(corpus, size=12, wrong=2, reach=(3,))
    assert figures(corpus) == ("failed", None, 10, 12)
    delete_all(corpus)
    corpus.update()
    record_answers(corpus.project, {first: True})
    assert figures(corpus) == ("provisional", 1, 11, 12)
    assert corpus.gate().next_step == "It takes 38 more right answers to pass level 1."
    record_answers(corpus.project, {first: False})
    remove_answer(corpus.project, second)
    assert figures(corpus) == ("provisional", 1, 10, 11)
    with pytest.raises(KnowbaseError, match="not kept"):
        record_answers(corpus.project, {AuditedRelation("unknown", "unknown"): True})


def test_a_mistake_counts_only_while_the_rules_make_it(corpus):
    wrong = answer(corpus, size=12, wrong=2, reach=(3,))
    write_glossary(corpus, set(FIRMS) - {row["subject"] for row in wrong.values()})
    corpus.update()
    state, level, right, total = figures(corpus)
    assert (state, level, right, corpus.gate().lapsed) == ("provisional", 1, total, 12 - total)
    write_glossary(corpus, FIRMS)
    corpus.update()
    assert figures(corpus) == ("failed", None, 10, 12)


def test_a_restart_sets_the_answers_aside_and_closes_the_gate_until_a_level_passes(corpus):
    old = corpus.audit(size=20, wrong=1)
    assert "Its audit was restarted" in corpus.knowbase("audit", "restart").stdout
    corpus.answer(old)
    assert figures(corpus) == ("unproven", None, 0, 0)
    assert [row["gate"] for row in corpus.relations()] == ["person"] * 19
    new = corpus.audit(size=29, wrong=0)
    assert {row["audit_id"] for row in new[:24]}.isdisjoint(row["audit_id"] for row in old)
    assert figures(corpus) == ("unproven", None, 29, 29)
    corpus.audit(size=1, wrong=0)
    assert figures(corpus) == ("passed", 1, 30, 30)
    corpus.write("new.md", deals([50]))
    corpus.update()
    assert [row["gate"] for row in corpus.relations() if row["document_id"] == "new.md"] == ["passed"]
    corpus.audit(size=1, wrong=1)
    assert figures(corpus) == ("provisional", 1, 30, 31)


def test_an_undo_brings_back_the_answer_from_before_a_restart(folder):
    folder.write("a.md", deals([0]))
    folder.update()
    [item] = answer(folder, size=1, wrong=1)
    folder.knowbase("audit", "restart")
    answer(folder, size=1, wrong=0)
    assert len(folder.relations()) == 1
    remove_answer(folder.project, item)
    assert [(each.correct, each.level) for each in read_relation_labels(folder.project.store)] == [
        (False, None)
    ]


def test_a_no_is_about_one_claim_and_outlasts_a_rename_while_its_document_is_away(corpus):
    (row,) = answer(corpus, size=1, wrong=1).values()
    delete_all(corpus)
    corpus.update()
    write_glossary(corpus, [f"{firm} Group,{firm}" for firm in FIRMS])
    corpus.write("again.md", f"In 2019, {row['sentence']}\n\n{row['sentence']}")
    corpus.update()
    assert figures(corpus) == ("provisional", 1, 0, 1)
    assert [each["sentence"] for each in corpus.relations()] == [f"In 2019, {row['sentence']}"]


def test_a_level_that_has_more_than_doubled_since_its_last_answer_is_warned_of(folder):
    folder.write("a.md", deals(range(3)))
    folder.update()
    answer(folder, size=1, wrong=0)
    for last, warning in ((6, ""), (7, "Level 1 of en has grown from 3 to 7 relations")):
        folder.write("b.md", deals(range(3, last)))
        folder.update()
        assert folder.gate().warning.partition(" since")[0] == warning
    answer(folder, size=1, wrong=0)
    assert not folder.gate().warning


def test_each_kind_has_its_figure_and_turning_one_off_lapses_its_answers(folder):
    folder.write("a.md", "Norvex is a shipyard. It owns Baltel.\n\nCasdex is a subsidiary of Dorlux.")
    folder.update()
    rows = draw(folder, 10)
    record_answers(folder.project, {item: not row["link"] for item, row in rows.items()})
    folder.configure('tenant = "other"')
    folder.update()
    assert "By kind: noun 1 of 1 right, verb 0 of 1 right." in str(folder.gate())
    folder.configure('relations.without = ["link"]')
    folder.update()
    assert (figures(folder), folder.gate().lapsed) == (("provisional", 1, 1, 1), 1)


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
    assert "failed. Level 1 has failed (20 of 30 right, -170 points)" in corpus.answer(rows).stdout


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
            "en relations: provisional. The graph holds level 1 of 3, not yet passed (3 of 3 right" in printed
        )
        assert (
            "fr relations: provisional. The graph holds level 1 of 3, not yet passed (1 of 1 right" in printed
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
