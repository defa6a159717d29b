"""Plain text with found concepts, on the real English pipeline. The sentences are model-labelled."""

import pytest

from knowbase_assets import extract


def bundles(text):
    return extract(text=text, language="en")


def triples(found):
    return {f"{each.subject_label} {each.relation_type_candidate} {each.object_label}" for each in found}


def scored(text):
    return [each for each in bundles(text) if each.probability is not None]


def promoted(text):
    return triples(each for each in bundles(text) if each.validation_status == "PROMOTED")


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
        (
            "Vantor built Tellus 2.0, a new database.",
            {"Vantor BUILD Tellus 2.0", "Tellus 2.0 IS_A new database"},
        ),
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
        ("Tellus works in two ways:\n- Tellus uses Redis.", {"Tellus WORK_IN two ways", "Tellus USE Redis"}),
        ("Vantor bought a tool called Tellus.", {"Vantor BUY Tellus", "Tellus IS_A tool"}),
        ("Vantor owns Tellus; Marlow owns Ledgerline.", {"Vantor OWN Tellus", "Marlow OWN Ledgerline"}),
        ("An alert is the outcome of a rule.", {"alert IS_A outcome of a rule", "alert OUTCOME_OF rule"}),
        ("Maria Holt joined Vantor as a director.", {"Maria Holt JOIN Vantor"}),
        ("Tellus is available in several regions.", {"Tellus BE_AVAILABLE_IN region"}),
        ("Tellus is packaged using Bazel.", {"Tellus BE_PACKAGED_USING Bazel"}),
        ("Graphite stores time series data.", {"Graphite STORE time series data"}),
        ("Tellus servers run independently and only rely on Redis.", {"Tellus server RELY_ON Redis"}),
        ("Vantor uses a two-tiered system.", {"Vantor USE two-tiered system"}),
        ("In 1990 Tellus closed.", {"Tellus CLOSE_IN 1990"}),
        ("Each cluster contains a control plane.", {"cluster CONTAIN control plane"}),
        ("Maria Holt landed at 3:30 p.m. EDT on the shore.", {"Maria Holt LAND_ON shore"}),
        ("Tellus is an alias for Redis.", {"Tellus IS_A alias", "Tellus ALIAS_FOR Redis"}),
        ("Tellus emits the 'close' event.", {"Tellus EMIT close event"}),
        ("Tellus returns the group IDs.", {"Tellus RETURN group ID"}),
        ("quiet {boolean} When true, changes the priority locally.", set()),
        ("{boolean} Indicates whether or not Tellus is listening for connections.", set()),
        ("The Tellus buffer size is 1500 octets.", set()),
        ("Some clusters contain a control plane.", set()),
        ("Clusters that fail use a spare disk.", set()),
        (
            "Vantor bought Tellus and Marlow bought Ledgerline.",
            {"Vantor BUY Tellus", "Marlow BUY Ledgerline"},
        ),
        ("Tellus uses Redis to store sessions.", {"Tellus USE Redis"}),
        ("Maria Holt was elected mayor of Lyon in 1990.", {"Maria Holt BE_ELECTED mayor of Lyon"}),
        ("Maria Holt was not elected mayor of Lyon.", set()),
        ("Maria Holt was almost elected mayor of Lyon.", set()),
        (
            "After leaving Vantor, Maria Holt founded Marlow.",
            {"Maria Holt LEAVE Vantor", "Maria Holt FOUND Marlow"},
        ),
        ("After leaving Vantor, Maria Holt would found Marlow.", set()),
        ("If Maria Holt resigned after leaving Vantor, Marlow wins.", set()),
        (
            "Maria Holt moved to Lyon, earning a degree.",
            {"Maria Holt MOVE_TO Lyon", "Maria Holt EARN degree"},
        ),
        ("Maria Holt met Eva Lund, winning the Vantor Prize.", {"Maria Holt MEET Eva Lund"}),
        ("Maria Holt resigned, leaving a gap.", set()),
        ("Vantor hired Maria Holt, whose firm built Tellus.", {"Vantor HIRE Maria Holt"}),
        ("The default editor is Vim.", {"Vim IS_A default editor"}),
        ("The problem is Vim.", set()),
        ("Note that Tellus uses Redis.", {"Tellus USE Redis"}),
        ("Note that Tellus does not use Redis.", set()),
        ("As described below, Tellus uses Redis.", {"Tellus USE Redis"}),
        ("As described by Marlow, Tellus uses Redis.", set()),
        ("A keen sailor, Maria Holt moved to Lyon.", {"Maria Holt MOVE_TO Lyon"}),
        (
            "Born in Lyon, France, Maria Holt founded Vantor.",
            {"Maria Holt BE_BORN_IN Lyon", "Lyon BE_IN France", "Maria Holt FOUND Vantor"},
        ),
        ("Tellus is a town in the U.S. state of Oregon.", {"Tellus IS_A town", "Tellus BE_IN Oregon"}),
        (
            "Maria Holt sang at Wembley Stadium in London.",
            {"Maria Holt SING_AT Wembley Stadium", "Wembley Stadium BE_IN London"},
        ),
        ("Tellus is a bridge. The bridge crosses the Rhine.", {"Tellus IS_A bridge", "Tellus CROSS Rhine"}),
        (
            "Maria Holt is a chemist. After her return she founded Vantor.",
            {"Maria Holt IS_A chemist", "Maria Holt FOUND Vantor"},
        ),
        ("Tellus is a command of Vantor, active from 1944 to 1958.", {"Tellus COMMAND_OF Vantor"}),
        ("Vantor is a private Houston-based company.", {"Vantor IS_A private Houston-based company"}),
        (
            "Maria Holt (4 May 1920 – 9 July 1941) was a pilot.",
            {"Maria Holt BE_BORN_ON 4 May 1920", "Maria Holt DIE_ON 9 July 1941", "Maria Holt IS_A pilot"},
        ),
    ],
)
def test_what_a_text_states(text, expected):
    assert promoted(text) <= expected <= triples(scored(text))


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
        ("In 1990 Tellus was located west of the river.", "Tellus BE_LOCATED_IN 1990"),
        ("Tellus is a mix of oil and water.", "Tellus MIX_OF oil"),
        ("Tellus uses the same format as Redis.", "Tellus USE format"),
        ("Name and password are the commonest login.", "name IS_A commonest login"),
        ("Tellus runs on machines handling money.", "Tellus RUN_ON machine"),
        ("Tellus handles costs, including wages.", "wage IS_A cost"),
        ("Tellus is a combination of rules from Marlow and alerts.", "Tellus COMBINATION_OF rule"),
        ("Ensure that it meets these requirements:\n- Tellus uses Redis.", "Tellus USE Redis"),
        ("Servers fail. Many of the faults are rare, but they damage disks.", "server DAMAGE disk"),
        ("Vantor is a firm. The company's second console, Tellus, was sold.", "Tellus IS_A second console"),
        (
            "Tellus adds speed, order, and security features across all services.",
            "security FEATURE_ACROSS service",
        ),
        (
            "Maria Holt died in Kent County, Maryland, in the town of Chestertown.",
            "Maryland BE_IN Chestertown",
        ),
        ("Eva Lund was dismissed by Maria Holt, which began a long feud.", "Maria Holt BEGIN long feud"),
        ("Tellus keeps the process running to receive messages.", "Tellus KEEP process"),
        ("Tellus instructs Redis to stop the process synchronously.", "Tellus INSTRUCT Redis"),
        (
            "tellus.flush() bypasses the optimization and kickstarts the message.",
            "tellus.flush BYPASS kickstart",
        ),
        ("Tellus returns the user and system CPU time usage of the current process.", "Tellus RETURN user"),
        ("Tellus is not a database.", "Tellus IS_A database"),
        ("Tellus may be a database.", "Tellus IS_A database"),
        ("Critics say that Tellus is a database.", "Tellus IS_A database"),
        ("If Tellus is a database, it needs a disk.", "Tellus IS_A database"),
        ("Maria Holt is a former actress and singer.", "Maria Holt IS_A singer"),
        ("Maria Holt is a member of the Academy of Sciences and Arts.", "Maria Holt MEMBER_OF Arts"),
        ("Tom Holt is the son of the singer and actress Maria Holt.", "Tom Holt SON_OF singer"),
        ("Tellus is a novel by Maria Holt first published in 1939.", "Maria Holt BE_PUBLISHED_IN 1939"),
        ("Maria Holt retired in 1955. It was unveiled by Vantor.", "Vantor UNVEIL Maria Holt"),
        ("The aim of Tellus is speed. It uses Redis.", "aim of Tellus USE Redis"),
        (
            "Vantor Hall, located one block from Marlow College, serves as home to Tellus.",
            "Vantor Hall LOCATE block",
        ),
        ("Vantor sold the third-generation Tellus.", "Tellus IS_A third-generation"),
        (
            "Maria Holt studied in Lyon, France, Marlow University in Oslo, Norway.",
            "France BE_IN Marlow University",
        ),
        ("Maria Holt sang. Vantor sold the compilation Legendary Maria Holt.", "Maria Holt IS_A compilation"),
    ],
)
def test_a_false_relation_is_not_promoted(text, false):
    assert false not in promoted(text)


def test_qualifiers_keep_the_rest_of_the_clause():
    text = "Vantor sold Tellus to Marlow in June 2011 for $7 million."
    [bundle] = scored(text)
    assert [(each.role, each.text, each.label, each.value) for each in bundle.qualifiers] == [
        ("TO", "Marlow", "Marlow", None),
        ("time", "June 2011", None, "2011-06"),
        ("FOR", "$7 million", "$7 million", None),
    ]
    assert all(text[each.char_start : each.char_end] == each.text for each in bundle.qualifiers)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Vantor usually sells Tellus.", [("ADVERB", "usually")]),
        ("In general, Vantor sells Tellus.", [("ADVERB", "In general")]),
        ("Tellus is a commonly used database.", []),
        ("Vantor founded Tellus, with Maria Holt in Lyon.", []),
        ("Vantor sells Tellus, mainly because of Marlow.", []),
        (
            "In May 2011, Vantor announced job cuts in the next months.",
            [("time", "May 2011"), ("IN", "next months")],
        ),
        ("In 1990 Vantor moved to Lyon.", [("time", "1990")]),
    ],
)
def test_a_qualifier_speaks_of_its_own_clause(text, expected):
    [bundle] = scored(text)
    assert [(each.role, each.text) for each in bundle.qualifiers] == expected


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Die Stiftung ist seinem Andenken gewidmet.", "UNLIKELY"),
        ("Maria Holt gründete Vantor. Der Server lief gut. Er kaufte Tellus.", "UNCLEAR_LINK"),
    ],
)
def test_a_doubtful_german_clause_is_held(text, reason):
    assert extract(text=text, language="de")[-1].hold_reason == reason


def test_a_link_shows_the_pronoun_and_its_antecedent():
    [bundle] = [each for each in bundles("Vantor is a brewery. It owns Tellus.") if each.evidence_link]
    link = bundle.evidence_link
    assert (bundle.evidence_subject.text, bundle.subject_label) == ("It", "Vantor")
    assert (link.fragment_type, link.text, link.char_start) == ("COREFERENCE_LINK", "Vantor", 0)


@pytest.mark.parametrize(("pronoun", "owners"), [("It", ["Harry Winston"]), ("He", [])])
def test_what_was_founded_is_no_person_whatever_its_name(pronoun, owners):
    found = bundles(f"Harry Winston was founded in 1932. {pronoun} owns Tellus.")
    assert [each.subject_label for each in found if each.evidence_link] == owners


def test_a_short_name_is_kept_as_an_alias():
    found = bundles("Bill Gates founded Microsoft. Gates joined Cascade.")
    assert {(each.subject_label, *each.subject_aliases) for each in found} == {("Bill Gates", "Gates")}


def test_the_title_gives_the_usual_form_of_a_name(tmp_path):
    text = "# Maria Holt\n\nMaria Louise Holt is a chemist. Holt founded Vantor."
    path = tmp_path / "a.md"
    path.write_text(text)
    assert {each.subject_label for each in extract(path, language="en")} == {"Maria Holt"}


def test_the_title_is_no_short_form_of_what_looks_like_a_person(tmp_path):
    path = tmp_path / "a.md"
    path.write_text("# Holt\n\nHolt is a market town. Maria Holt met Tom Holt.")
    [bundle] = [each for each in extract(path, language="en") if each.relation_type_candidate == "IS_A"]
    assert (bundle.subject_label, bundle.validation_status) == ("Holt", "PROMOTED")


def test_a_person_goes_by_the_last_word_of_the_title(tmp_path):
    path = tmp_path / "a.md"
    path.write_text("# Ana Soler\n\nAna Soler Vidal (born 1950) is a chemist. Soler founded Vantor.")
    assert [each.subject_label for each in extract(path, language="en")] == ["Ana Soler"] * 3


def test_a_link_that_shows_only_the_start_of_its_target_stays_as_written(tmp_path):
    path = tmp_path / "a.wiki"
    path.write_text("Maria Holt joined [[Bristol Rovers|Bristol]].\n\n== Later ==\nVantor moved to Bristol.")
    assert [each.object_label for each in extract(path, language="en")] == ["Bristol", "Bristol"]


def test_a_sentence_in_brackets_keeps_its_labels(tmp_path):
    path = tmp_path / "a.txt"
    path.write_text("Vantor makes pumps. (Halvik owns 12 large ships.)")
    assert "12 large ships" in [each.object_label for each in extract(path, language="en")]
