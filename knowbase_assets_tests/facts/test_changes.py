import json

import pytest

from knowbase_assets.documents import extraction
from knowbase_assets.documents.extraction import Extractor
from knowbase_assets.facts.blocks import differing_blocks
from knowbase_assets.facts.changes import changed_facts
from knowbase_assets.project.folder import Project
from knowbase_assets.project.settings import Settings
from knowbase_assets.wikis.supersession.edit import Edit

TRUE = "[[Norvell Group]] acquired [[Brightwater Mills]] in 2019."
FALSE = "[[Norvell Group]] acquired [[Pennywhistle]] in 2019."
OTHER = "[[Halden Works]] supplies [[Castor Marine]]."
REMOVED = ("removed", "Norvell Group", "ACQUIRE", "Brightwater Mills")
ADDED = ("added", "Norvell Group", "ACQUIRE", "Pennywhistle")


def page(*sentences):
    return "'''Norvell''' is a firm.\n\n== History ==\n" + " ".join(sentences) + "\n\n[[Category:Firms]]"


@pytest.fixture
def extractor(tmp_path):
    return Extractor(Project(tmp_path, Settings()))


@pytest.fixture
def facts(extractor):
    def of(parent, pending, latest):
        found = changed_facts(extractor, Edit(parent, pending, latest), language="en")
        return [((f.change, f.subject, f.relation_type, f.object), f.stands) for f in found]

    return of


@pytest.mark.parametrize(
    ("latest", "removal_stands", "addition_stands"),
    [
        (page(FALSE, OTHER), True, True),
        (page(OTHER, FALSE, "It grew."), True, True),
        (page(TRUE, OTHER), False, False),
        (page("In 2019, [[Brightwater Mills]] was acquired by [[Norvell Group]].", OTHER), False, False),
        (page(OTHER), True, False),
        (page(TRUE, FALSE, OTHER), False, True),
        (None, True, True),
    ],
)
def test_a_swapped_name_is_one_removed_and_one_added_fact(facts, latest, removal_stands, addition_stands):
    assert facts(page(TRUE, OTHER), page(FALSE, OTHER), latest) == [
        (REMOVED, removal_stands),
        (ADDED, addition_stands),
    ]


@pytest.mark.parametrize(
    "pending",
    [
        page(OTHER, TRUE),
        page(OTHER) + "\n\n== Deals ==\n" + TRUE,
        page(TRUE.replace("in 2019", "in 2019<ref>A yearbook.</ref>"), OTHER),
        page(TRUE, OTHER, f"<!--\n\n{FALSE}\n\n-->"),
        page(TRUE, OTHER) + "\n\n{{Infobox\n|note=\n\n" + FALSE + "\n\n}}",
    ],
)
def test_moves_rewording_and_unseen_text_change_no_fact(facts, pending):
    assert facts(page(TRUE, OTHER), pending, pending) == []


def in_words(extractor, parent, pending, latest=None, title=""):
    found = changed_facts(extractor, Edit(parent, pending, latest or pending), language="en", title=title)
    return [(fact.change, fact.in_words, fact.stands) for fact in found]


@pytest.mark.parametrize(("latest", "stands"), [("1957", True), ("1975", False)])
@pytest.mark.parametrize(
    ("sentence", "fact"),
    [
        (TRUE.replace("2019", "{}"), "Norvell Group ACQUIRE Brightwater Mills (time {})"),
        ("[[Norvell Group]] was founded in {}.", "Norvell Group BE_FOUNDED_IN {}"),
    ],
)
def test_a_changed_year_is_a_changed_fact(extractor, sentence, fact, latest, stands):
    texts = [page(sentence.format(year), OTHER) for year in ("1975", "1957", latest)]
    assert in_words(extractor, *texts) == [
        ("removed", fact.format(1975), stands),
        ("added", fact.format(1957), stands),
    ]


def test_a_new_qualifier_removes_nothing_and_stands_beside_a_later_one(extractor):
    latest = page(TRUE.replace("2019", "2019 for $4 million"))
    [fact] = changed_facts(
        extractor, Edit(page(TRUE.replace(" in 2019", "")), page(TRUE), latest), language="en"
    )
    assert (fact.change, fact.stands) == ("added", True)
    assert [(each.role, each.value) for each in fact.changed_qualifiers] == [("time", "2019")]


def test_another_spelling_of_a_date_changes_no_fact(extractor):
    texts = [page(TRUE.replace("in 2019", f"on {day}")) for day in ("4 May 2019", "May 4, 2019")]
    assert in_words(extractor, *texts) == []


@pytest.mark.parametrize("footnote", ['<ref name="a"/>', '<ref name="a" />', "<ref>A yearbook.</ref>"])
def test_a_space_after_a_footnote_changes_no_fact(extractor, footnote):
    tight, spaced = page(TRUE + footnote + OTHER), page(TRUE + footnote, OTHER)
    assert in_words(extractor, tight, spaced) == in_words(extractor, spaced, tight) == []


@pytest.mark.parametrize("gap", [" ", "\n\n"])
def test_a_pronouns_fact_changes_with_its_antecedent(extractor, gap):
    texts = [
        page(f"[[{firm}]] grew quickly.{gap}It owns [[Castor Marine]].") for firm in ("Norvik", "Halden")
    ]
    assert in_words(extractor, *texts) == [
        ("removed", "Norvik OWN Castor Marine", True),
        ("added", "Halden OWN Castor Marine", True),
    ]


def test_a_pronoun_in_a_later_section_stands_for_the_pages_subject(extractor):
    text = "'''Anna Berg''' (born 4 May 1921) is a painter.\n\n== Work ==\nShe founded [[{}]]."
    assert in_words(extractor, text.format("Norvik"), text.format("Halden"), title="Anna Berg") == [
        ("removed", "Anna Berg FOUND Norvik", True),
        ("added", "Anna Berg FOUND Halden", True),
    ]


def test_a_changed_item_changes_only_its_own_fact(extractor):
    texts = [page(f"[[Orbit]] supports:\n* [[Linux]]\n* [[{name}]]") for name in ("Solaris", "Haiku")]
    assert in_words(extractor, *texts) == [
        ("removed", "Orbit SUPPORT Solaris", True),
        ("added", "Orbit SUPPORT Haiku", True),
    ]


def test_negating_a_sentence_removes_its_fact(facts):
    pending = page(TRUE.replace("acquired", "never acquired"))
    assert facts(page(TRUE), pending, pending) == [(REMOVED, True)]


def test_only_changed_sentences_are_parsed(facts, monkeypatch):
    parsed = []
    predicates = extraction.find_predicates

    def spy(document, mentions, pairs, parser, **options):
        parsed.extend({document.sections[0].text[p.sentence_start : p.sentence_end] for p in pairs})
        return predicates(document, mentions, pairs, parser, **options)

    monkeypatch.setattr(extraction, "find_predicates", spy)
    facts(page(OTHER, TRUE), page(OTHER, FALSE), page(OTHER, FALSE))
    assert [("acquired" in sentence) for sentence in parsed] == [True, True]


def test_a_block_keeps_its_heading_and_the_template_around_it():
    old = "Lead.\n\n== Notes ==\nSame.\n\n{{box\n\nold\n\n}}\n\nEnd."
    assert differing_blocks(old, old.replace("old", "new"), points_back=lambda _text: False) == (
        "== Notes ==\n{{box\n\nold\n\n}}",
        "== Notes ==\n{{box\n\nnew\n\n}}",
    )


def test_judge_prints_facts_or_why_there_are_none(knowbase, tmp_path):
    texts = {"parent": page(TRUE), "pending": page(FALSE), "latest": page(TRUE)}
    cases = [{"id": 1, "language": "en", **texts}, {"id": 2, "language": "pl", **texts}, {"id": 3, **texts}]
    (tmp_path / "cases.jsonl").write_text("\n".join(map(json.dumps, cases)))
    english, polish, detected = map(
        json.loads, knowbase("judge", "cases.jsonl", "--facts").stdout.splitlines()
    )
    assert [(fact["change"], fact["object"], fact["stands"]) for fact in english["facts"]] == [
        ("removed", "Brightwater Mills", False),
        ("added", "Pennywhistle", False),
    ]
    assert detected["facts"] == english["facts"]
    assert (polish["superseded"], polish["facts"]) == (True, [])
    assert "no pipeline" in polish["facts_skipped"]


def test_a_changed_infobox_changes_a_fact(extractor):
    def box(owner):
        return f"{{{{Infobox company\n| owner = [[{owner}]]\n| founded = 1921\n}}}}\n{page(TRUE)}"

    edit = Edit(box("Halden Works"), box("Pennywhistle"), box("Castor Marine"))
    found = changed_facts(extractor, edit, language="en", title="Norvell")
    assert [(fact.change, fact.in_words, fact.kind, fact.stands) for fact in found] == [
        ("removed", "Norvell OWNER Halden Works", "table", True),
        ("added", "Norvell OWNER Pennywhistle", "table", False),
    ]


@pytest.mark.parametrize("above", ["== Planned ==\n=== Europe ===\n", "These are not sold:\n\n"])
def test_a_changed_table_is_read_with_what_stands_above_it(facts, above):
    def table(owner, above):
        return f'{above}{{| class="wikitable"\n! Mill !! Owner\n|-\n| Brightwater || {owner}\n|}}'

    assert len(facts(table("Halden", ""), table("Castor", ""), None)) == 2
    assert facts(table("Halden", above), table("Castor", above), None) == []
