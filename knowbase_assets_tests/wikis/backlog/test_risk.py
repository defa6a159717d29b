import pytest

from knowbase_assets.wikis.backlog.edits import facts_of
from knowbase_assets.wikis.backlog.judging import judge_edits
from knowbase_assets.wikis.backlog.replay import against_latest
from knowbase_assets.wikis.backlog.risk import risk_of
from knowbase_assets.wikis.backlog.sample_pages import remainder_of
from knowbase_assets.wikis.benchmark.results import JudgedEdit
from knowbase_assets.wikis.mediawiki.revisions import Site
from knowbase_assets.wikis.tables import WikiEdit
from knowbase_assets_tests.wikis.histories import revisions

PAGE = (
    "The bridge at [[Oster]] was built in 1931 by Mara Voss, and carries 12,400 cars a day.\n"
    "Engineers say that it is safe, and that lorries can recieve a permit.<ref>https://roads.example/a</ref>"
)


def assessed(*texts, user="Editor", summary="why", language="en"):
    """The last edit's risk and reasons."""
    span = against_latest(revisions(*texts), merge=False)[-1]
    site, said = Site(language=language), {"user": user, "summary": summary}
    facts = dict(facts_of(span, site)) | said
    edit = WikiEdit(**facts, in_sample=True, parent=texts[-2], pending=texts[-1], latest=texts[-1])
    (verdict,) = judge_edits([edit.for_judging(site)], "trace")
    return risk_of(remainder_of(JudgedEdit(edit, None, {"trace": verdict}, None), site).signs)


@pytest.mark.parametrize(
    ("old", "new", "reasons"),
    [
        ("1931", "1981", ['changes a number: "1931" to "1981"']),
        ("12,400", "12,900", ['changes a number: "12,400" to "12,900"']),
        ("is safe", "is not safe", ['changes a negation: "not"']),
        ("is safe", "is unsafe", ['changes a negation: "safe" to "unsafe"']),
        ("can ", "can't ", ['changes a negation: "can" to "can\'t"']),
        ("Voss", "Lind", ['changes a name: "Voss" to "Lind"']),
        ("roads.example", "pills.example", ["links to a new domain: pills.example"]),
        ("</ref>", "</ref>{{Stub", ['breaks markup: a "}}" too many or too few']),
        ("a day.", "a day. Wheeeee", ['looks like a test or abuse: "Wheeeee"']),
        ("a day.", "a day. It is red.", ['new wording without a reference or link: "It is red."']),
        (PAGE, "", ['blanks text: "The bridge at [[Oster]] was bu…"']),
    ],
)
def test_each_sign_gives_its_reason(old, new, reasons):
    assert assessed(PAGE, PAGE.replace(old, new))[1][: len(reasons)] == reasons


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("recieve", "receive"),
        ("12,400", "12400"),
        ("lorries", "[[lorries]]"),
        ("example/a", "example/b2"),
        ("day.", "day.{{Tag|not dated}}"),
    ],
)
def test_tidying_has_no_risk_of_its_own(old, new):
    assert assessed(PAGE, PAGE.replace(old, new)) == (0, [])


@pytest.mark.parametrize("user", ["192.0.2.7", "2001:DB8:0:0:0:0:0:1", "~2026-1234-5"])
def test_a_visitors_typo_fix_comes_after_anyones_changed_year_or_negation(user):
    risk, reasons = assessed(PAGE, PAGE.replace("recieve", "receive"), user=user, summary="/* Lead */")
    assert reasons == ["by an anonymous editor", "no edit summary"]
    assert all(
        risk < assessed(PAGE, PAGE.replace(*swap))[0] for swap in [("1931", "1981"), ("safe", "not safe")]
    )


def test_the_revert_of_a_blanking_has_no_risk_but_blanking_again_has():
    assert assessed(PAGE, "lol", PAGE) == (0, [])
    assert assessed(PAGE, "lol", PAGE, "lol")[1][0].startswith("blanks text")


def test_negations_are_those_of_the_wikis_language():
    texts = "Die Brücke ist sicher.", "Die Brücke ist nicht sicher."
    assert assessed(*texts, language="de")[1] == ['changes a negation: "nicht"']
