import pytest
import spacy

from knowbase_assets.documents.languages.pipelines import Pipelines
from knowbase_assets.project.errors import KnowbaseError


def test_the_default_comes_from_the_languages_file(pipelines):
    assert pipelines.identity("sv").startswith("sv_core_news_md 3.8.")


def test_a_pipeline_can_be_named_by_path(tmp_path):
    spacy.blank("en").to_disk(tmp_path)
    chosen = Pipelines({"en": str(tmp_path)})
    assert (chosen.identity("en"), chosen.load("en").pipe_names) == ("en_pipeline 0.0.0", [])


def test_a_folder_without_a_pipeline_is_refused(tmp_path):
    with pytest.raises(KnowbaseError, match="not a spaCy pipeline"):
        Pipelines({"en": str(tmp_path)}).fetch("en")


def test_an_unknown_language_is_refused(pipelines):
    with pytest.raises(KnowbaseError, match="no pipeline for language 'xx'; known: de, en, fi, fr, sv"):
        pipelines.load("xx")
