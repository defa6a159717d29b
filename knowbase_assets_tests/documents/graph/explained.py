"""A text's sentences, explained as `knowbase extract` explains them."""

from knowbase_assets.documents.extraction import Extractor
from knowbase_assets.documents.preview import Preview
from knowbase_assets.project.folder import Project


def explain(home, text, *, language="en", settings="", name="a.md"):
    (home / "knowbase.toml").write_text(settings)
    (home / name).write_text(text, encoding="utf-8")
    [document] = Preview(Extractor(Project.open(home)), language=language).documents([home / name])
    return list(document.sentences())
