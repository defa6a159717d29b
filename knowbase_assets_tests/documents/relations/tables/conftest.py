import pytest

from knowbase_assets.documents.extraction import Extraction, Extractor
from knowbase_assets.project.folder import Project
from knowbase_assets.project.settings import Settings


def as_markdown(text):
    """A line with " | " is a row, and the first of a run of them is the header."""
    lines, in_table = [], False
    for line in (each.strip() for each in text.strip("\n").split("\n")):
        is_row = "|" in line
        lines += [""] * (is_row != in_table) + [f"| {line} |" if is_row else line]
        lines += ["|" + "-|" * (line.count("|") + 1)] * (is_row and not in_table)
        in_table = is_row
    return "\n".join(lines)


@pytest.fixture
def bundles(read, tmp_path):
    def of(content, name="a.md", *, language="en", **settings):
        document = read(name, as_markdown(content) if name == "a.md" else content, language=language)
        extractor = Extractor(Project(tmp_path, Settings.model_validate(settings)))
        found = Extraction(extractor, document).unscored
        texts = {section.context_id: section.text for section in document.sections}
        for bundle in found:
            for part in (bundle.evidence_subject, *bundle.evidence_predicate, bundle.evidence_object):
                assert texts[part.source_context_id][part.char_start : part.char_end] == part.text != ""
        return found

    return of


@pytest.fixture
def stated(bundles):
    """The promotable relations of tables, as "subject TYPE object"."""
    return lambda *file, **options: [
        f"{each.subject_label} {each.relation_type_candidate} {each.object_value or each.object_label}"
        for each in bundles(*file, **options)
        if each.kind == "table" and each.is_promotable
    ]


@pytest.fixture
def stopped(bundles):
    """Why each bundle is held or rejected."""
    return lambda *file, **options: {
        each.rejection_reason or each.hold_reason for each in bundles(*file, **options)
    }
