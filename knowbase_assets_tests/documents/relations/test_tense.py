"""Tense and plans, on the real pipelines. The sentences are model-labelled."""

from datetime import date

import pytest

from knowbase_assets import extract

LATER = date.today().year + 3


@pytest.mark.parametrize(
    ("language", "text", "tense"),
    [
        ("en", "Vantor was a brewery.", "past"),
        ("en", "Vantor is a brewery.", "present"),
        ("en", "Vantor has bought Tellus.", "past"),
        ("en", "Vantor has owned Tellus since 2010.", "present"),
        ("en", "Tellus is written in Java.", "present"),
        ("en", "Maria Holt, Vantor's owner, resigned.", None),
        ("de", "Siemens war eine Werft.", "past"),
        ("de", "Siemens ist eine Werft gewesen.", "past"),
        ("de", "Siemens ist 1847 gegründet worden.", "past"),
        ("de", "Siemens wird von Norvik gekauft.", "present"),
        ("fr", "Norvik était une brasserie.", "past"),
        ("fr", "Anna Berg est née à Lyon.", "past"),
        ("fr", "Anna Berg s'est installée à Lyon.", "past"),
        ("fr", "Tellus est écrit en Java.", "present"),
        ("fr", "Norvik fournit Tellus.", None),
        ("sv", "Volvo har köpt Saab.", "past"),
        ("sv", "Saab är skrivet i Java.", "present"),
        ("fi", "Nokia on ollut telakka.", "past"),
        ("fi", "Nokia on telakka.", "present"),
    ],
)
def test_a_bundle_has_the_tense_of_its_verb(language, text, tense):
    assert [each.tense for each in extract(text=text, language=language)] == [tense]


def test_the_tense_is_no_part_of_the_relation():
    was, now = extract(text="Vantor was a brewery. Vantor is a brewery.", language="en")
    assert was.relation_id == now.relation_id


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("en", f"Vantor buys Tellus in {LATER}."),
        ("en", f"Vantor buys Tellus in {date.today().year}."),
        ("en", f"Vantor bought Tellus on 3 May {LATER}."),
        ("en", f"Vantor buys Tellus around {LATER}."),
        ("de", f"Norvik übernimmt Brightwave {LATER}."),
        ("fr", f"Norvik rachète Tellus en mai {LATER}."),
        ("sv", f"Volvo köper Saab {LATER}."),
        ("fi", f"Nokia ostaa Microsoftin vuonna {LATER}."),
    ],
)
def test_what_is_dated_in_the_future_is_a_plan(language, text):
    found = {(each.validation_status, each.hold_reason) for each in extract(text=text, language=language)}
    assert found == {("CANDIDATE", "PLANNED")}


@pytest.mark.parametrize(
    "text",
    [
        f"Vantor bought Tellus in {date.today().year}.",
        f"Vantor has owned Tellus since {date.today().year}.",
        f"Vantor employs {LATER} people.",
        f"Tellus was built in {LATER} BC.",
    ],
)
def test_a_count_or_a_date_that_has_come_is_no_plan(text):
    assert [each.validation_status for each in extract(text=text, language="en")] == ["PROMOTED"]
