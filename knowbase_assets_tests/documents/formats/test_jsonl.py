import json

import pytest

from knowbase_assets.documents.concept_ids import concept_id
from knowbase_assets.documents.formats.reading import documents_in
from knowbase_assets.project.errors import KnowbaseError


def line(document_id="d1", language="en", **section):
    document = {"document_id": document_id, "language": language, "sections": [{"text": "A b", **section}]}
    return json.dumps(document, ensure_ascii=False) + "\r\n"


def test_text_and_mentions_are_kept_exactly(read):
    text = " 😀\r\ne\u0301\u2028 Acme[1]"
    mentions = [
        {"char_start": 8, "char_end": 12, "label": "Acme"},
        {"label": "Globex", "concept_id": "c2", "confidence": 0.5},
    ]
    document = read("a.jsonl", line(language="fr", text=text, mentions=mentions))
    (section,) = document.sections
    assert (document.document_id, document.language, section.text) == ("d1", "fr", text)
    assert [(m.char_start, m.concept_id, m.confidence, m.context_id) for m in section.given_mentions] == [
        (8, concept_id("Acme"), 1, section.context_id),
        (None, "c2", 0.5, section.context_id),
    ]


@pytest.mark.parametrize(
    ("second", "cause"),
    [
        (line("d2")[:30], "Invalid JSON"),
        ("[1]", "object"),
        ('{"document_id": "d2"}', "sections"),
        (line("d2", mentions=[{"char_start": 2, "char_end": 9, "label": "b"}]), "offsets 2 to 9"),
        (line("d2", mentions=[{"label": "b", "confidence": 2}]), "confidence"),
        (line("d1"), "also on line 1"),
    ],
)
def test_a_bad_line_is_named(read, second, cause):
    with pytest.raises(KnowbaseError, match=rf"a\.jsonl, line 3: .*{cause}"):
        read("a.jsonl", line() + "\n" + second)


def test_a_document_in_an_unknown_language_fails_alone(tmp_path):
    path = tmp_path / "a.jsonl"
    path.write_text(line("d1", "es") + line("d2"))
    first, second = documents_in(path, document_id="a")
    assert second.read().document_id == "d2"
    with pytest.raises(KnowbaseError, match="line 1: no pipeline for language 'es'"):
        first.read()


def test_too_many_sections_are_refused(read):
    with pytest.raises(KnowbaseError, match="line 1: too large: over 1,000,000 sections"):
        read("a.jsonl", '{"document_id": "d", "sections": [' + '{"text": ""},' * 1_000_000 + '{"text": ""}]}')
