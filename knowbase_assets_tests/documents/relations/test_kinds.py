"""Plain text with found concepts, on the real English pipeline. The sentences are model-labelled."""

import pytest

from knowbase_assets import extract


def bundles(text):
    return extract(text=text, language="en")


def promoted(text):
    return {
        f"{each.subject_label} {each.relation_type_candidate} {each.object_label}"
        for each in bundles(text)
        if each.validation_status == "PROMOTED"
    }


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Tellus integrates with Redis", {"Tellus INTEGRATE_WITH Redis"}),
        ("Tellus was founded in 1954.", {"Tellus BE_FOUNDED_IN 1954"}),
        (
            "Tellus is a search engine written in Java.",
            {"Tellus IS_A search engine", "Tellus BE_WRITTEN_IN Java"},
        ),
        ("Tellus is a division of Vantor.", {"Tellus DIVISION_OF Vantor"}),
        ("Vantor's chairman is Maria Holt.", {"Maria Holt CHAIRMAN_OF Vantor"}),
        ("Maria Holt, Vantor's owner, resigned.", {"Maria Holt OWNER_OF Vantor"}),
        ("Maria Holt is a former judge.", {"Maria Holt IS_A former judge"}),
        ("Vantor built Tellus 2.0, a new database.", {"Vantor BUILD Tellus 2.0", "Tellus 2.0 IS_A database"}),
        (
            "Maria Holt (1902–1988) died in Lyon, France.",
            {
                "Maria Holt BE_BORN_IN 1902",
                "Maria Holt DIE_IN 1988",
                "Maria Holt DIE_IN Lyon",
                "Lyon BE_IN France",
            },
        ),
        (
            "Maria Holt worked in France, Spain and Italy.",
            {f"Maria Holt WORK_IN {x}" for x in ("France", "Spain", "Italy")},
        ),
        ("Vantor is a brewery. It owns Tellus.", {"Vantor IS_A brewery", "Vantor OWN Tellus"}),
        ("Vantor is a brewery. The company owns Tellus.", {"Vantor IS_A brewery", "Vantor OWN Tellus"}),
        (
            "Maria Holt is a chemist. She founded Vantor.",
            {"Maria Holt IS_A chemist", "Maria Holt FOUND Vantor"},
        ),
        ("Vantor bought Tellus. It owns Ledgerline.", {"Vantor BUY Tellus"}),
        ("Maria Holt met Eva Lund. She founded Vantor.", {"Maria Holt MEET Eva Lund"}),
        ("Tellus runs on:\n- Linux\n- FreeBSD", {"Tellus RUN_ON Linux", "Tellus RUN_ON FreeBSD"}),
        ("Tellus requires: Linux and Python.", {"Tellus REQUIRE Linux", "Tellus REQUIRE Python"}),
        ("Tellus does not run on:\n- Linux\n- FreeBSD", set()),
        ("Tellus runs on:\n- Linux, or\n- FreeBSD", set()),
        ("Tellus runs on:\n- Linux\n- FreeBSD (planned)", {"Tellus RUN_ON Linux"}),
        ("Never assume that:\n- Tellus uses Redis.\n\nVantor owns Tellus.", {"Vantor OWN Tellus"}),
        ("Each cluster contains a control plane.", {"cluster CONTAIN control plane"}),
        ("Some clusters contain a control plane.", set()),
        ("Clusters that fail use a spare disk.", set()),
        (
            "Vantor bought Tellus and Marlow bought Ledgerline.",
            {"Vantor BUY Tellus", "Marlow BUY Ledgerline"},
        ),
    ],
)
def test_what_a_text_states(text, expected):
    assert promoted(text) == expected


@pytest.mark.parametrize(
    ("text", "false"),
    [
        ("Maria Holt and Eva Lund chair Vantor and Tellus, respectively.", "Maria Holt CHAIR Tellus"),
        ("Tellus was sold by Vantor and Ledgerline by Marlow.", "Marlow SELL Tellus"),
        ("Vantor and Marlow engineers built Tellus.", "Vantor BUILD Tellus"),
        ("Maria Holt was hired in 1990 and given the Vantor Prize.", "Maria Holt GIVE Vantor Prize"),
        ("Maria Holt killed in Lyon.", "Maria Holt KILL_IN Lyon"),
        ("A cousin of Cllr. Maria Holt founded Vantor.", "Maria Holt FOUND Vantor"),
        ("Removing Tellus crashes Ledgerline.", "Tellus CRASH Ledgerline"),
        ("Vantor shipped pirated Ledgerline.", "Vantor SHIP Ledgerline"),
        ("In Tellus, each job belongs to a queue.", "job BELONG_IN Tellus"),
        ("Vantor named the ship Aurora.", "Vantor NAME Aurora"),
        ("Vantor remains the largest brewer that uses no machines.", "Vantor REMAIN largest brewer"),
        ("Tellus suits firms in which speed is a key concern.", "speed IS_A key concern"),
        ("Tellus is a mix of a database, a queue and the web server.", "Tellus IS_A web server"),
        ("Tellus is fast when it is combined with Redis.", "Tellus BE_COMBINED_WITH Redis"),
        ("Tellus takes care of what remains.", "Tellus TAKE care"),
        ("Tellus is not a database.", "Tellus IS_A database"),
        ("Tellus may be a database.", "Tellus IS_A database"),
        ("Critics say that Tellus is a database.", "Tellus IS_A database"),
        ("If Tellus is a database, it needs a disk.", "Tellus IS_A database"),
        ("Maria Holt is a former actress and singer.", "Maria Holt IS_A singer"),
    ],
)
def test_a_false_relation_is_not_promoted(text, false):
    assert false not in promoted(text)


def test_qualifiers_keep_the_rest_of_the_clause():
    text = "Vantor sold Tellus to Marlow in June 2011 for $7 million."
    [bundle] = [each for each in bundles(text) if each.validation_status == "PROMOTED"]
    assert [(each.role, each.text, each.label, each.value) for each in bundle.qualifiers] == [
        ("TO", "Marlow", "Marlow", None),
        ("time", "June 2011", None, "2011-06"),
        ("FOR", "$7 million", "$7 million", None),
    ]
    assert all(text[each.char_start : each.char_end] == each.text for each in bundle.qualifiers)


def test_a_link_shows_the_pronoun_and_its_antecedent():
    [bundle] = [each for each in bundles("Vantor is a brewery. It owns Tellus.") if each.evidence_link]
    link = bundle.evidence_link
    assert (bundle.evidence_subject.text, bundle.subject_label) == ("It", "Vantor")
    assert (link.fragment_type, link.text, link.char_start) == ("COREFERENCE_LINK", "Vantor", 0)


def test_a_short_name_is_kept_as_an_alias():
    found = bundles("Bill Gates founded Microsoft. Gates joined Cascade.")
    assert {(each.subject_label, *each.subject_aliases) for each in found} == {("Bill Gates", "Gates")}
