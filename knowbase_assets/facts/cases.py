"""The facts of a case, as `knowbase judge --facts` prints them."""

from knowbase_assets.documents.extraction import Extractor
from knowbase_assets.documents.formats.detection import language_of
from knowbase_assets.facts.changes import changed_facts
from knowbase_assets.project.errors import KnowbaseError
from knowbase_assets.wikis.backlog.cases import Case


def facts_of_case(extractor: Extractor, case: Case, *, language: str | None) -> dict[str, object]:
    """A case whose facts cannot be read keeps its verdict, and `facts_skipped` says why."""
    text = f"{case.parent or ''}\n{case.pending or ''}"
    given = case.language or language or extractor.project.settings.documents.language
    try:
        known = language_of(text, given=given, source=f"case {case.id}")
        facts = changed_facts(extractor, case.edit, language=known)
    except KnowbaseError as error:
        return {"facts": [], "facts_skipped": str(error)}
    return {"facts": [fact.model_dump(exclude={"relation_id"}) for fact in facts]}
