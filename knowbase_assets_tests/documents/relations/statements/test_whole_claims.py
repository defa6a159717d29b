"""Each word of a clause is in the claim, in a qualifier, or safe to leave out. The sentences are model-labelled."""

import pytest

from knowbase_assets import extract


def claims(text, language):
    """Those that pass the rules, whatever their score."""
    return {
        " | ".join(
            [
                each.subject_label,
                each.relation_type_candidate,
                each.object_label,
                *(f"{qualifier.role} {qualifier.text}" for qualifier in each.qualifiers),
            ]
        )
        for each in extract(text=text, language=language)
        if each.probability is not None
    }


@pytest.mark.parametrize(
    ("language", "text", "claim"),
    [
        (
            "en",
            "Tellus distinguishes between warnings and errors.",
            "Tellus | DISTINGUISH_BETWEEN | warnings and errors",
        ),
        ("en", "Marlow hired Vantor and Tellus engineers.", "Marlow | HIRE | Vantor and Tellus engineers"),
        ("en", "Vantor and Marlow merged in 1990.", "Vantor and Marlow | MERGE_IN | 1990"),
        ("en", "Tellus uses more memory than Redis.", "Tellus | USE | more memory than Redis"),
        ("en", "Ferries built in Lyon have a ramp.", "ferries built in Lyon | HAVE | ramp"),
        ("en", "Maria Holt joined the 24th Infantry Division.", "Maria Holt | JOIN | 24th Infantry Division"),
        (
            "en",
            "Tom Holt is a former American football player.",
            "Tom Holt | IS_A | former American football player",
        ),
        ("en", "Tom Holt, Jr., founded Vantor.", "Tom Holt, Jr. | FOUND | Vantor"),
        ("en", "Marlow bought Vantor Ltd. Tellus grew.", "Marlow | BUY | Vantor Ltd"),
        ("en", "Vantor was founded in the 18th Century.", "Vantor | BE_FOUNDED_IN | 18th Century"),
        ("en", "Vantor reached – 9 °C.", "Vantor | REACH | – 9 °C"),
        (
            "de",
            "Vantor wurde 1130 vor unserer Zeit gegründet.",
            "Vantor | GEGRÜNDET_WERDEN_IN | 1130 vor unserer Zeit",
        ),
        ("en", "Vantor was founded in 1130 before Christ.", "Vantor | BE_FOUNDED_IN | 1130 before Christ"),
        ("en", "Tom Holt (born before 1611, died 1680) slept.", "Tom Holt | DIE_IN | 1680"),
        ("fr", "Vantor possède un moulin à vent.", "Vantor | POSSÉDER | moulin à vent"),
        ("en", "Vantor employs several hundred engineers.", "Vantor | EMPLOY | several hundred engineers"),
        ("de", "Vantor verkauft JWT- und API-Schlüssel.", "Vantor | VERKAUFEN | JWT- und API-Schlüssel"),
        ("fr", "Tellus combine la vapeur et le diesel.", "Tellus | COMBINER | vapeur et le diesel"),
        ("sv", "Vantor säljer import- och exportlicenser.", "Vantor | SÄLJA | import- och exportlicens"),
        ("fi", "Vantor osti Telluksen vanhan telakan.", "Vantor | OSTAA | Telluksen vanhan telakan"),
    ],
)
def test_an_argument_is_whole(language, text, claim):
    assert {each for each in claims(text, language) if each.split(" | ")[1] in claim} == {claim}


@pytest.mark.parametrize(
    ("language", "text", "claim"),
    [
        ("en", "Vantor keeps an eye on Marlow.", "Vantor | KEEP_EYE_ON | Marlow"),
        ("fr", "Vantor fait partie de Marlow.", "Vantor | FAIRE_PARTIE_DE | Marlow"),
        ("sv", "Vantor tar hand om fakturor.", "Vantor | TA_HAND_OM | faktura"),
    ],
)
def test_the_noun_of_an_idiom_is_part_of_the_type(language, text, claim):
    assert claims(text, language) == {claim}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Vantor forced Tellus out of Lyon.", {"Vantor | FORCE | Tellus | OUT_OF Lyon"}),
        ("Vantor sells Tellus separately.", {"Vantor | SELL | Tellus | ADVERB separately"}),
        ("Two years later, Vantor bought Tellus.", {"Vantor | BUY | Tellus | ADVERB Two years later"}),
        (
            "Tellus ran on Haiku in May 2011 and on Linux in June 2012.",
            {"Tellus | RUN_ON | Haiku | time May 2011"},
        ),
        ("Vantor sold Tellus as well.", {"Vantor | SELL | Tellus"}),
        ("Finally, Vantor also sold Tellus.", {"Vantor | SELL | Tellus"}),
        (
            "Vantor often builds ferries in Lyon and sells nets.",
            {"Vantor | BUILD | ferry | ADVERB often | IN Lyon", "Vantor | SELL | net"},
        ),
    ],
)
def test_the_rest_of_the_clause_is_in_its_qualifiers(text, expected):
    assert claims(text, "en") == expected


def test_a_word_before_two_subjects_may_narrow_both():
    assert "barge | USE | diesel" not in claims("Old ferries and barges use diesel.", "en")


def test_a_label_has_no_hole():
    found = claims("Maria Holt on suomalainen Vantorin entinen johtaja.", "fi")
    assert "Maria Holt | IS_A | suomalainen Vantorin entinen johtaja" in found


def test_what_something_has_in_a_list_keeps_its_noun():
    found = claims("Tellus has the following states:\n- Idle", "en")
    assert found >= {"Tellus | HAVE_STATE | Idle", "Idle | IS_A | state"}


@pytest.mark.parametrize(
    ("language", "text", "reason"),
    [
        ("de", "Vantor macht Tellus überflüssig.", "LEFTOVER_WORDS"),
        ("fr", "Vantor rend Tellus inutile.", "LEFTOVER_WORDS"),
        ("en", 'Maria Holt told the court, "I am guilty."', "LEFTOVER_WORDS"),
        ("en", "Vantor owns 20 shops or more.", "LEFTOVER_WORDS"),
        ("en", "Vantor reported – 7 million dollars.", "LEFTOVER_WORDS"),
    ],
)
def test_a_claim_that_needs_other_words_is_held(language, text, reason):
    assert [each.hold_reason for each in extract(text=text, language=language)] == [reason]


@pytest.mark.parametrize(
    ("text", "part"),
    [
        ('"Ondas as ruas do norte" is a song.', "Ondas"),
        ("The Norvia – Chile Fishing Treaty is an agreement.", "Chile Fishing Treaty"),
        ("Maria Holt, OBE (born 4 May 1950) is a chemist.", "OBE"),
    ],
)
def test_a_part_of_a_name_is_no_subject(text, part):
    found = [each for each in extract(text=text, language="en") if each.subject_label == part]
    assert {each.hold_reason for each in found} == {"UNSURE_MENTION"}


def test_a_maiden_name_gets_no_dates_of_life():
    assert not claims("He married Maria, née Holt (1811-1890), in Lyon.", "en")


def test_a_french_role_is_no_part_of_a_name():
    found = claims("Vantor a engagé l'avocat Paul Morel.", "fr")
    assert found == {"Vantor | ENGAGER | Paul Morel", "Paul Morel | IS_A | avocat"}
