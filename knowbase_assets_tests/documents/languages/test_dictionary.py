import pytest

from knowbase_assets.documents.languages.dictionary import infinitive_of


@pytest.mark.parametrize(
    ("language", "form", "guess", "infinitive"),
    [
        ("en", "bought", "buy", "buy"),
        ("fr", "repose", "repose", "reposer"),
        ("fr", "traite", "traire", "traiter"),
        ("fr", "soutient", "soutenir", "soutenir"),
        ("fr", "initient", "initier", "initier"),
        ("fr", "offre", "offre", "offrir"),
        ("fr", "tendent", "tendre", "tendre"),
        ("de", "behielten", "behielen", "behalten"),
        ("de", "gehört", "gehören", "gehören"),
        ("sv", "skrevs", "skreva", "skriva"),
        ("fi", "hylkäsivät", "hylkäsää", "hylätä"),
        ("sv", "xqzde", "xqzde", None),
    ],
)
def test_the_dictionary_corrects_the_pipelines_guess(language, form, guess, infinitive):
    assert infinitive_of(form, guess, language) == infinitive
