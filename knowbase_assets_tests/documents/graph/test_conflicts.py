"""Which sentences and cells conflict, and above all which do not."""

from functools import cache

import pytest

from knowbase_assets import extract
from knowbase_assets.documents.graph.conflicts import denied, plain_denial, several_values
from knowbase_assets.documents.graph.status import relation_of
from knowbase_assets_tests.project_folder import markdown_table, score_by


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    """A text's bundles."""
    folder = tmp_path_factory.mktemp("texts")

    @cache
    def bundles(text, name, language="en"):
        (folder / name).write_text(text)
        return extract(folder / name, language=language)

    with pytest.MonkeyPatch.context() as patch:
        score_by(patch, lambda _: 1.0)
        yield bundles


def promoted(bundles):
    rows = [relation_of(each) for each in bundles if each.validation_status == "PROMOTED"]
    assert rows
    return rows


def conflict(read, stated, denial, language="en", name="b.md"):
    rows, bundles = promoted(read(stated, "a.md", language)), read(denial, name, language)
    assert rows[0].relation_id in {each.relation_id for each in bundles}
    denials = [
        each for each in map(plain_denial, bundles) if each and each.relation_id == rows[0].relation_id
    ]
    return denied(rows[:1], denials)


def ticks(cell, headings=""):
    return headings + markdown_table(
        [["Product", "Linux", "Windows"], ["Quill", cell, "✓"], ["Tessaly", "✓", "✗"]]
    )


USES = "Norvik uses Kafka."


@pytest.mark.parametrize(
    ("stated", "denial"),
    [
        (USES, "Norvik does not use Kafka."),
        (USES, "However, Norvik doesn’t use Kafka."),
        (USES, "Norvik no longer uses Kafka."),
        ("Norvik uses Kafka for billing.", "Norvik does not use Kafka."),
        ("Norvik uses Kafka for billing.", "Norvik does not use Kafka for billing."),
        ("Norvik acquired Halden in 2019.", "Norvik never acquired Halden."),
        ("Norvik acquired Halden in 2019.", "Norvik did not acquire Halden in 2019."),
        ("Norvik acquired Halden.", "Halden was not acquired by Norvik."),
        ("Norvik is a bank.", "Norvik is not a bank."),
    ],
)
def test_a_plain_negation_denies(read, stated, denial):
    assert conflict(read, stated, denial).sentences == [stated, denial]


@pytest.mark.parametrize(
    ("stated", "other"),
    [
        (USES, "Norvik does not only use Kafka."),
        (USES, "Norvik uses Kafka and no other."),
        (USES, "Norvik does not use Kafka for billing."),
        (USES, "Norvik does not always use Kafka."),
        (USES, "Norvik does not use Kafka directly."),
        (USES, "Norvik does not use Kafka alone."),
        (USES, "Norvik does not use Kafka and Redis."),
        (USES, "Norvik rarely uses Kafka."),
        (USES, "Norvik uses Kafka, not Redis."),
        (USES, "Norvik uses Kafka with no delay."),
        (USES, "No, Norvik uses Kafka."),
        (USES, "Norvik did not use Kafka."),
        (USES, "Norvik may not use Kafka."),
        (USES, "If it rains, Norvik does not use Kafka."),
        ("Norvik used Kafka.", "Norvik no longer uses Kafka."),
        ("Norvik acquired Halden in 2019.", "Norvik did not acquire Halden in 2018."),
        ("Norvik acquired Halden.", "Norvik has not yet acquired Halden."),
        ("The service uses Kafka.", "The service does not use Kafka."),
    ],
)
def test_any_other_negation_denies_nothing(read, stated, other):
    assert conflict(read, stated, other) is None


@pytest.mark.parametrize(
    ("language", "stated", "denial", "other"),
    [
        ("de", "Norvik nutzt Kafka.", "Norvik nutzt Kafka nicht.", "Norvik nutzt Kafka nicht immer."),
        ("sv", "Norvik använder Kafka.", "Norvik använder inte Kafka.", "Norvik använder inte alltid Kafka."),
        ("fi", "Norvik käyttää Kafkaa.", "Norvik ei käytä Kafkaa.", "Norvik ei käyttänyt Kafkaa."),
        (
            "fr",
            "Renault utilise Kafka.",
            "Renault n’utilise pas Kafka.",
            "Renault n’utilise pas toujours Kafka.",
        ),
    ],
)
def test_in_each_language(read, language, stated, denial, other):
    assert conflict(read, stated, denial, language)
    assert conflict(read, stated, other, language) is None


def test_a_document_does_not_conflict_with_itself(read):
    assert conflict(read, USES, "Norvik does not use Kafka.", name="a.md") is None


@pytest.mark.parametrize(
    ("cell", "denies"), [("✗", True), ("no", True), ("✗*", False), ("✗ (on ARM)", False)]
)
def test_a_bare_cross_denies_a_tick(read, cell, denies):
    assert bool(conflict(read, ticks("✓"), ticks(cell))) == denies


def test_a_tick_means_what_its_subheading_says(read):
    stated = ticks("✓", "# Guide\n\n## Platforms\n\n")
    assert conflict(read, stated, ticks("✗", "# Notes\n\n## Platforms\n\n"))
    assert conflict(read, stated, ticks("✗", "# Notes\n\n## Installers\n\n")) is None


def sizes(*cells):
    return [markdown_table([["Firm", "Size"], ["Norvik", cell], ["Halden", cell]]) for cell in cells]


@pytest.mark.parametrize(
    ("texts", "values"),
    [
        ([f"Norvik was founded in {each}." for each in ("1921", "1923")], ["1921", "1923"]),
        ([f"Norvik was founded in {each}." for each in ("Oslo", "Bergen", "1921")], ["Bergen", "Oslo"]),
        ([f"Norvik was founded in {each}." for each in ("1921", "May 1921", "Oslo")], None),
        (
            [f"Norvik was founded in {each}." for each in ("1921", "May 1921", "June 1921")],
            ["May 1921", "June 1921"],
        ),
        (["Norvik was based in Oslo.", "Norvik is based in Bergen."], None),
        (["Norvik employed 200 people in 2010.", "Norvik employed 300 people in 2020."], None),
        (sizes("1921", "1921-05-03"), None),
        (sizes("12,000", "12000"), None),
        (sizes("5 km", "5000 m"), None),
        (sizes("12", "120"), ["12", "120"]),
    ],
)
def test_which_values_are_rivals(read, texts, values):
    rows = [promoted(read(text, f"{number}.md"))[0] for number, text in enumerate(texts)]
    assert len({(row.subject, row.relation_type) for row in rows}) == 1
    assert [each.objects for each in several_values(rows)] == ([values] if values else [])
