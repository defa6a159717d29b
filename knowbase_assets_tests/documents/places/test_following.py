"""Answers and corrections after the rules, the glossary or the text have changed."""

import json

import pytest

from knowbase_assets.documents import extraction
from knowbase_assets.documents.concept_ids import concept_id
from knowbase_assets.documents.gate.answers import follow_answers
from knowbase_assets.documents.gate.audit import draw_relations, record_answers
from knowbase_assets.documents.graph.corrections.actions import accept, merge, split, undo, withdraw
from knowbase_assets.documents.graph.corrections.table import editing_corrections
from knowbase_assets.documents.neo4j.resolver import process_pass35_evidence_bundles
from knowbase_assets.documents.places.follower import Follower
from knowbase_assets.documents.relations.bundles import validate_bundles
from knowbase_assets.quality.audit_ids import parse_audit_id
from knowbase_assets.quality.labels import RELATION_LABELS
from knowbase_assets_tests.documents.graph.correcting import place, score_by_adverb, shown
from knowbase_assets_tests.documents.neo4j import graphs

NAMES = ["Blue Norvex", "Baltel", "Casdex", "Dorlux", "Fenmark", "Galtron AB"]
ONE = "Blue Norvex acquired Baltel."
CUT, WHOLE = "Norvex ACQUIRE Baltel", "Blue Norvex ACQUIRE Baltel"


def subject_as(label, written):
    """Rules that take only these words of a subject, and give them this label."""

    def change(bundle):
        end = bundle.evidence_subject
        if written not in end.text:
            return bundle
        start = end.char_start + end.text.index(written)
        cut = end.model_copy(update={"text": written, "char_start": start, "char_end": start + len(written)})
        return bundle.model_copy(
            update={"evidence_subject": cut, "subject_label": label, "subject_concept_id": concept_id(label)}
        )

    return change


CUTTING = subject_as("Norvex", "Norvex")


def without_qualifiers(bundle):
    return bundle.model_copy(update={"qualifiers": []})


def with_a_longer_type(bundle):
    """As TAKE part becomes TAKE_PART_IN race: the old object is now a word of the predicate."""
    if not bundle.qualifiers:
        return bundle
    [last] = bundle.qualifiers
    target = bundle.evidence_object.model_copy(
        update=last.model_dump(include={"text", "char_start", "char_end"})
    )
    return bundle.model_copy(
        update={
            "evidence_predicate": [*bundle.evidence_predicate, bundle.evidence_object],
            "relation_type_candidate": "SELL_BALTEL_TO",
            "evidence_object": target,
            "object_label": last.label,
            "object_concept_id": last.concept_id,
            "qualifiers": [],
        }
    )


class Firms:
    def __init__(self, folder, monkeypatch):
        self.folder, self.store, self.monkeypatch = folder, folder.project.store, monkeypatch
        self.name(*NAMES)
        score_by_adverb(monkeypatch)

    def name(self, *lines):
        (self.folder.home / "concepts.csv").write_text("\n".join(["label,aliases", *lines]))

    def write(self, text, name="a.md"):
        """With a relation that nobody decides on."""
        return self.folder.write(name, f"{text}\n\nCasdex acquired Dorlux.")

    def run(self, change=lambda bundle: bundle):
        """Under rules that make this change to each of today's bundles."""

        def changed(*arguments, **options):
            return list(map(change, validate_bundles(*arguments, **options)))

        self.monkeypatch.setattr(extraction, "validate_bundles", changed)
        self.monkeypatch.setattr(extraction, "relations_version", lambda _language: repr(change))
        self.folder.update()

    def decide(self, how, words):
        if how in ("yes", "no", "old no"):
            record_answers(self.folder.project, {self.unanswered()[words]: how == "yes"})
            if how == "old no":
                with self.store.editing(RELATION_LABELS, "all") as rows:
                    old = [
                        each.model_copy(update={"level": None, "was_first_format_no": True}) for each in rows
                    ]
                    rows[:] = follow_answers(Follower(self.store), old, are_new=True)
            return None
        return {"withdraw": withdraw, "accept": accept}[how](self.store, *place(self.store, words))

    def unanswered(self):
        rows = draw_relations(self.folder.project, size=10, seed=0, gate=None)
        return {"{subject} {relation_type} {object}".format(**r): parse_audit_id(r["audit_id"]) for r in rows}

    def graph(self):
        found = shown(self.store)
        assert found.pop("Casdex ACQUIRE Dorlux") == []
        return found

    def listed(self, field, *options):
        printed = self.folder.knowbase("corrections", "--format=jsonl", *options)
        assert printed.exit_code == 0, printed.output
        return [json.loads(line)[field] for line in printed.stdout.splitlines()]

    def reasons(self):
        return self.listed("reason", "--lapsed")

    def counted(self):
        precision = self.folder.gate().levels.all[0].answers
        return precision.hits, precision.total


@pytest.fixture
def firms(folder, monkeypatch):
    return Firms(folder, monkeypatch)


# A withdrawal, and a "no" of the first format, which is one too

either_way = pytest.mark.parametrize("how", ["old no", "withdraw"])


@either_way
def test_a_wrong_relation_does_not_come_back_under_a_mended_label(firms, how):
    firms.write(ONE)
    firms.run(CUTTING)
    firms.decide(how, CUT)
    firms.write("In 2019, Blue Norvex acquired Baltel. Blue Norvex sued Baltel.", "later.md")
    firms.run()
    assert firms.graph() == {"Blue Norvex SUE Baltel": []}
    assert (firms.listed("statement"), firms.listed("now"), firms.reasons()) == ([CUT], [WHOLE], [])


@either_way
def test_it_follows_an_object_that_becomes_part_of_the_type(firms, how):
    firms.write("Blue Norvex sold Baltel to Fenmark.")
    firms.run()
    firms.decide(how, "Blue Norvex SELL Baltel")
    firms.run(with_a_longer_type)
    assert (firms.graph(), firms.listed("now")) == ({}, ["Blue Norvex SELL_BALTEL_TO Fenmark"])


@either_way
def test_it_leaves_the_other_claims_of_its_sentence(firms, how):
    firms.write("Blue Norvex acquired Baltel and Fenmark.")
    firms.run(CUTTING)
    firms.decide(how, CUT)
    firms.run()
    assert firms.graph() == {"Blue Norvex ACQUIRE Fenmark": []}


@either_way
@pytest.mark.parametrize("meanwhile", ["renamed", "moved", "edited", "away", "stated elsewhere"])
def test_it_follows_though_its_document_changes_with_the_rules(firms, how, meanwhile):
    path = firms.write(ONE)
    if meanwhile == "stated elsewhere":
        firms.write("In 2019, Blue Norvex acquired Baltel.", "b.md")
    firms.run(CUTTING)
    firms.decide(how, CUT)
    path.unlink()
    if meanwhile == "away":
        firms.run()
    texts = {
        "renamed": (ONE, "b.md"),
        "moved": (f"It rained all day.\n\n{ONE}", "b.md"),
        "edited": ("It rained all day.\n\nBlue Norvex acquired Baltel in 2019.",),
        "away": (ONE,),
        "stated elsewhere": ("It rained all day.",),
    }
    firms.write(*texts[meanwhile])
    firms.run()
    assert firms.graph() == {}


def test_another_relation_that_is_written_in_its_place_is_not_withdrawn(firms):
    firms.write(ONE)
    firms.run()
    firms.decide("withdraw", WHOLE)
    firms.write("Blue Norvex acquired Fenmark.")
    firms.run()
    assert (firms.graph(), firms.reasons()) == (
        {"Blue Norvex ACQUIRE Fenmark": []},
        ["No stored document has it."],
    )


def test_a_withdrawal_is_undone_by_the_id_that_it_was_made_with(firms):
    firms.write(ONE)
    firms.run(CUTTING)
    made = firms.decide("withdraw", CUT)
    firms.run()
    assert undo(firms.store, made.correction_id)
    assert firms.graph() == {WHOLE: []}


def test_a_place_is_found_without_its_quotation(firms):
    firms.write(ONE)
    firms.run(CUTTING)
    firms.decide("withdraw", CUT)
    with editing_corrections(firms.store) as rows:
        places = [each.model_copy(update={"text": ""}) for each in rows[0].places]
        rows[0] = rows[0].model_copy(update={"places": places})
    firms.run()
    assert firms.graph() == {}


@either_way
def test_pass_35_follows_before_any_run(firms, neo4j, how):
    graphs.add_users_document(neo4j, "deal", ONE, ["Blue Norvex", "Baltel"], language="en")
    firms.run(CUTTING)
    firms.decide(how, CUT)
    firms.monkeypatch.setattr(extraction, "validate_bundles", validate_bundles)
    result = process_pass35_evidence_bundles("deal", "default")
    reason = "MARKED_WRONG" if how == "old no" else "WITHDRAWN_BY_PERSON"
    assert (result.bundles_promoted, result.rejection_reasons[reason]) == (0, 1)


def test_a_no_ends_when_the_rules_mend_its_date_and_returns_with_the_mistake(firms):
    def with_a_wrong_date(bundle):
        qualifiers = [each.model_copy(update={"text": "20", "value": "0020"}) for each in bundle.qualifiers]
        return bundle.model_copy(update={"qualifiers": qualifiers})

    firms.write("Blue Norvex acquired Baltel in 2019.")
    firms.run(with_a_wrong_date)
    firms.decide("no", WHOLE)
    firms.run()
    assert (firms.graph(), firms.counted()) == ({WHOLE: []}, (0, 0))
    assert firms.reasons() == [f"It now reads {WHOLE} (time 2019), which is not what was answered."]
    firms.run(with_a_wrong_date)
    assert (firms.graph(), firms.counted()) == ({}, (0, 1))


# A "yes" and an acceptance

SAME = [
    ("Blue Norvex", subject_as("blue norve", "Blue Norvex"), "blue norve"),
    ("Galtron AB", subject_as("Galtron", "Galtron"), "Galtron"),
]


@pytest.mark.parametrize(("name", "rules", "label"), SAME, ids=["spelling", "legal form"])
def test_a_yes_and_an_acceptance_follow_a_label_that_names_the_same_thing(firms, name, rules, label):
    firms.write(f"{name} acquired Baltel.\n\n{name} nominally owns Fenmark.")
    firms.run(rules)
    firms.decide("yes", f"{label} ACQUIRE Baltel")
    firms.decide("accept", f"{label} OWN Fenmark")
    firms.run()
    assert firms.graph() == {f"{name} ACQUIRE Baltel": [], f"{name} OWN Fenmark": ["accepted"]}
    assert (firms.counted(), firms.reasons()) == ((1, 1), [])
    assert list(firms.unanswered()) == ["Casdex ACQUIRE Dorlux"]


@pytest.mark.parametrize(
    ("rules", "label"),
    [(CUTTING, "Norvex"), (subject_as("Red Norvex", "Blue Norvex"), "Red Norvex")],
    ids=["other words", "the same words for another thing"],
)
def test_they_lapse_for_a_claim_that_says_something_else_and_hold_again_with_the_old_one(firms, rules, label):
    firms.write(f"{ONE}\n\nBlue Norvex nominally owns Fenmark.")
    firms.run()
    firms.decide("yes", WHOLE)
    firms.decide("accept", "Blue Norvex OWN Fenmark")
    firms.run(rules)
    assert (firms.graph(), firms.counted()) == ({f"{label} ACQUIRE Baltel": []}, (0, 0))
    of_acceptance, of_answer = firms.reasons()
    assert of_acceptance.startswith(f"It now reads {label} OWN Fenmark")
    assert of_answer == f"It now reads {label} ACQUIRE Baltel, which is not what was answered."
    firms.run()
    assert (firms.graph()["Blue Norvex OWN Fenmark"], firms.counted()) == (["accepted"], (1, 1))


def test_a_claim_with_a_new_qualifier_needs_a_new_yes(firms):
    firms.write("Blue Norvex sold Baltel to Fenmark.")
    firms.run(without_qualifiers)
    [old] = [row | {"correct": "yes"} for row in firms.folder.export() if row["object"] == "Baltel"]
    firms.folder.answer([old])
    firms.run()
    firms.folder.answer([old])
    firms.folder.update()
    assert firms.counted() == (0, 0)
    [new] = [row | {"correct": "yes"} for row in firms.folder.export() if row["object"] == "Baltel"]
    firms.folder.answer([new])
    assert (new["qualifiers"], firms.counted(), firms.reasons()) == ("TO Fenmark", (1, 1), [])


def test_an_acceptance_promotes_the_qualifiers_that_were_seen_and_no_others(firms):
    words = "Blue Norvex SELL Baltel"
    firms.write("Blue Norvex nominally sold Baltel to Fenmark.")
    firms.run(without_qualifiers)
    made = firms.decide("accept", words)
    firms.run()
    assert [row["qualifiers"] for row in firms.folder.relations() if row["object"] == "Baltel"] == [[]]
    undo(firms.store, made.correction_id)
    firms.decide("accept", words)
    [qualifiers] = [row["qualifiers"] for row in firms.folder.relations() if row["object"] == "Baltel"]
    assert "Fenmark" in [each["text"] for each in qualifiers]
    firms.run(without_qualifiers)
    assert (firms.graph(), firms.reasons()) == (
        {},
        [f"It now reads {words}, which is not what was accepted."],
    )


def test_a_sheet_of_the_old_labels_can_be_imported_after_they_have_changed(firms):
    firms.write(ONE)
    firms.run(CUTTING)
    rows = [row | {"correct": "no" if row["subject"] == "Norvex" else "yes"} for row in firms.folder.export()]
    firms.run()
    firms.folder.answer(rows)
    assert (firms.graph(), firms.counted()) == ({WHOLE: []}, (1, 1))


def test_an_acceptance_does_not_follow_an_edit_of_its_sentence(firms):
    firms.write("Blue Norvex nominally owns Fenmark.")
    firms.run()
    firms.decide("accept", "Blue Norvex OWN Fenmark")
    firms.write("Blue Norvex falsely owns Fenmark.")
    firms.run()
    assert (firms.graph(), len(firms.reasons())) == ({}, 1)


# After a document was away, or edited around the sentence


def test_a_no_holds_for_the_same_claim_from_other_words(firms):
    path = firms.write("Galtron AB acquired Baltel.")
    firms.run(subject_as("Galtron AB", "Galtron"))
    firms.decide("no", "Galtron AB ACQUIRE Baltel")
    path.unlink()
    firms.run()
    firms.write("Galtron AB acquired Baltel.")
    firms.run()
    assert (firms.graph(), firms.counted(), firms.listed("statement")) == (
        {},
        (0, 1),
        ["Galtron AB ACQUIRE Baltel"],
    )


def test_a_no_holds_when_its_pronoun_gets_another_name_of_the_same_thing(firms):
    firms.name("Blue Norvex,BNX", *NAMES[1:])
    firms.write("Blue Norvex makes pumps. It acquired Baltel.")
    firms.run()
    firms.decide("no", WHOLE)
    firms.write("BNX makes pumps. It acquired Baltel.")
    firms.run()
    assert WHOLE not in firms.graph()


@pytest.mark.parametrize("how", ["yes", "withdraw"])
def test_nothing_moves_to_the_same_sentence_about_another_thing(firms, how):
    firms.name("Red Norvex", *NAMES)
    texts = {name: f"{name} Norvex makes pumps. It acquired Baltel." for name in ("Blue", "Red")}
    path, _ = (firms.write(text, f"{name}.md") for name, text in texts.items())
    firms.run()
    firms.decide(how, WHOLE)
    path.unlink()
    firms.run()
    firms.write(texts["Blue"], "Blue.md")
    firms.run()
    gates = {row["subject"]: row["gate"] for row in firms.folder.relations() if row["object"] == "Baltel"}
    assert gates == {"Red Norvex": "provisional"} | ({"Blue Norvex": "person"} if how == "yes" else {})


# Merges and splits


def test_a_merge_follows_both_its_concepts_to_their_new_labels(firms):
    firms.write("Galtron acquired Baltel.\n\nFenmark sued Baltel.")
    firms.name("Galtron", *NAMES[1:5])
    firms.run()
    merge(firms.store, concept_id("Galtron"), into=concept_id("Fenmark"))
    firms.name("Galtron Marine,Galtron", "Fenmark Group,Fenmark", *NAMES[1:4])
    firms.run()
    assert firms.graph() == {"Fenmark Group ACQUIRE Baltel": ["merged"], "Fenmark Group SUE Baltel": []}
    assert firms.listed("now") == ["Galtron Marine into Fenmark Group"]


def test_a_merge_of_a_concept_that_has_become_two_merges_neither(firms):
    firms.write("Blue Norvex acquired Baltel.\n\nRed Norvex sued Baltel.\n\nFenmark owns Dorlux.")
    firms.name("Norvex,Blue Norvex|Red Norvex", *NAMES[1:])
    firms.run()
    merge(firms.store, concept_id("Norvex"), into=concept_id("Fenmark"))
    firms.name("Red Norvex", *NAMES)
    firms.run()
    assert firms.graph() == {WHOLE: [], "Red Norvex SUE Baltel": [], "Fenmark OWN Dorlux": []}
    assert firms.reasons() == [
        "Norvex is now Blue Norvex and Red Norvex, and it is not clear which was meant."
    ]


def test_a_merge_that_the_glossary_now_makes_is_listed(firms):
    firms.write(f"{ONE}\n\nFenmark sued Baltel.")
    firms.run()
    merge(firms.store, concept_id("Fenmark"), into=concept_id("Blue Norvex"))
    firms.name("Blue Norvex,Fenmark", *NAMES[1:4])
    firms.run()
    assert firms.graph() == {WHOLE: [], "Blue Norvex SUE Baltel": []}
    assert firms.reasons() == ["The rules or the glossary now make the two one concept."]


def test_a_split_and_what_was_withdrawn_after_it_follow_a_new_label(firms):
    firms.write(f"{ONE}\n\nNorvex sued Baltel.\n\nNorvex owns Fenmark.")
    firms.name("Blue Norvex,Norvex", *NAMES[1:])
    firms.run()
    split(firms.store, concept_id("Blue Norvex"), "Norvex", label="Norvex (bank)")
    firms.decide("withdraw", "Norvex (bank) OWN Fenmark")
    firms.name("Norvex Marine,Blue Norvex|Norvex", *NAMES[1:])
    firms.run()
    assert firms.graph() == {"Norvex Marine ACQUIRE Baltel": [], "Norvex (bank) SUE Baltel": ["split"]}
    assert firms.reasons() == []


def test_a_name_that_was_given_a_label_keeps_it_when_its_mention_grows(firms):
    firms.write("Galtron AB acquired Baltel.")
    firms.name("Galtron", *NAMES[:5])
    firms.run()
    split(firms.store, concept_id("Galtron"), "Galtron", label="Galtron (bank)")
    firms.name(*NAMES)
    firms.run()
    assert firms.graph() == {"Galtron (bank) ACQUIRE Baltel": ["split"]}
