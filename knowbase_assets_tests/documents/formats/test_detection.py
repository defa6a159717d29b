import pytest

from knowbase_assets.documents.formats.detection import language_of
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
