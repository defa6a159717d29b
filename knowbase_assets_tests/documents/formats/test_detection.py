import pytest

from knowbase_assets.documents.formats.coverage import Coverage
from knowbase_assets.documents.formats.detection import document_in_languages, language_of
from knowbase_assets.documents.model import Section
from knowbase_assets.project.errors import KnowbaseError


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("X integrates with Y.", "en"),
        ("Google a racheté YouTube.", "fr"),
        ("Siemens übernahm Mentor Graphics.", "de"),
        ("Nokia osti Alcatelin.", "fi"),
        ("Ericsson köpte Vonage för två år sedan.", "sv"),
        ("This preface is in English. " * 20 + "Der Hafen wird seit Jahren ausgebaut. " * 200, "de"),
    ],
    ids=lambda value: value[:20],
)
def test_detects(text, language):
    assert language_of(text, given=None, source="a.txt") == language


@pytest.mark.parametrize(
    ("text", "given", "cause"),
    [
        ("La empresa compró el puerto hace dos años.", None, "no pipeline .*'es'"),
        ("Virksomheden købte havnen for to år siden.", None, "no pipeline .*'da'"),
        ("Kafka ZooKeeper", None, "cannot be told.*--language"),
        ("Text.", "xx", "no pipeline for language 'xx'"),
    ],
)
def test_never_falls_back_on_english(text, given, cause):
    with pytest.raises(KnowbaseError, match=rf"a\.txt: .*{cause}"):
        language_of(text, given=given, source="a.txt")


def test_a_given_language_wins_and_may_name_a_region():
    assert language_of("This is English.", given="DE-at", source="a.txt") == "de"


TOWNS = ["Jyväskylän maalaiskunta", "Hämeenlinnan seutu", "Äänekosken kaupunki", "Ylöjärven kunta"] * 8
ENGLISH = "The brewery was sold last year, and its new owners have kept all of the staff."
GERMAN = "Die Brauerei wurde im Mai verkauft."
SPANISH = "La empresa compró el puerto hace dos años, y los nuevos dueños mantienen a todos los empleados."


@pytest.mark.parametrize("joint", ["\n", "\n- ", ".\n", ", ", " · "])
def test_a_list_of_foreign_names_decides_no_language(joint):
    text = f"Vantor has shops in these places:{joint}{joint.join(TOWNS)}."
    assert language_of(text, given=None, source="a.txt") == "en"


def document_of(*texts, given=None):
    sections = [Section(context_id=str(number), text=text) for number, text in enumerate(texts)]
    return document_in_languages("a.md", sections, given=given, source="a.md")


@pytest.mark.parametrize(
    ("text", "language"),
    [
        (GERMAN, "de"),
        ("Vantor a racheté une brasserie.", "fr"),
        ("Vantor köpte ett bryggeri.", "sv"),
        ("Vantor osti panimon viime vuonna.", "fi"),
        ("Vantor owns Société Générale.", ""),
        ("\n".join(TOWNS), ""),
    ],
    ids=lambda value: value[:20],
)
def test_a_section_has_the_language_of_its_sentences(text, language):
    document = document_of(ENGLISH, text, ENGLISH)
    assert (document.language, [each.language for each in document.sections]) == ("en", ["", language, ""])


def test_a_given_language_holds_for_every_section():
    assert document_of(ENGLISH, GERMAN, given="en").other_languages == []


@pytest.mark.parametrize("texts", [(ENGLISH * 9, SPANISH), (SPANISH * 9, ENGLISH)])
def test_a_section_in_a_language_without_a_pipeline_is_left_out_with_a_warning(texts):
    document = document_of(*texts)
    assert (document.language, [each.text[:11] for each in document.sections]) == ("en", ["The brewery"])
    assert Coverage.of(document).needs_warning
    assert "in a language without a pipeline" in Coverage.of(document).describe()
