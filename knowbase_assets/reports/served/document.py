"""A document's text as it was read, and what a chosen sentence or cell gave."""

from itertools import islice

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from knowbase_assets.documents.graph.explaining.explanations import ExplainedSentence, outcome_of
from knowbase_assets.documents.graph.explaining.reasons import Reason, is_claim, reasons_of
from knowbase_assets.documents.graph.explaining.stored_text import StoredText
from knowbase_assets.documents.graph.index.concepts import concepts_of
from knowbase_assets.documents.relations.model import EvidenceBundle
from knowbase_assets.documents.store.failures import failures_of
from knowbase_assets.documents.store.tables import SECTIONS, SEMANTIC_RELATIONS
from knowbase_assets.reports.served.paging import MOST_DIGITS, paging_of
from knowbase_assets.reports.served.rendering import render

MOST_FINDINGS = 30
LONGEST_KEY = 80

Group = tuple[str, tuple[Reason, ...], list[EvidenceBundle]]  # an outcome, its reasons, and who shares them


def document(request: Request) -> Response:
    project, key = request.app.state.project, request.path_params["key"]
    is_key = len(key) <= LONGEST_KEY and key.isascii()
    notes = SECTIONS.notes(project.store, key) if is_key else None
    failures = list(failures_of(project.store, key).values()) if is_key else []
    if notes is None:
        if not failures:
            raise HTTPException(404, "No such document is stored. It may have been renamed or deleted.")
        return render(request, "served/unread_document.html", failures=failures)

    text = StoredText(project, key, notes)
    context_id, _, number = request.query_params.get("sentence", "").rpartition(":")
    offset = int(number) if number.isdecimal() and len(number) <= MOST_DIGITS else -1
    index = text.part_with(context_id, offset)
    index = paging_of(request, size=1, total=len(text.parts)).offset if index is None else index
    passages = text.passages(index)
    holding = (each for each in passages if each.section.context_id == context_id and offset in each.span)
    chosen = next((each.at(offset) for each in holding), None)
    search = request.query_params.get("find", "").strip()
    return render(
        request,
        "served/document.html",
        key=key,
        notes=notes,
        failures=failures,
        decided=SEMANTIC_RELATIONS.notes(project.store, key),
        text=text,
        is_finished=text.is_finished,
        number=index + 1,
        passages=passages,
        chosen=chosen,
        is_lost="sentence" in request.query_params and chosen is None,
        groups=_groups(chosen) if chosen else [],
        with_page=_concepts_with_a_page(request, chosen) if chosen else set(),
        search=search,
        findings=list(islice(text.find(search), MOST_FINDINGS + 1)),
        most_findings=MOST_FINDINGS,
        is_claim=is_claim,
    )


def _concepts_with_a_page(request: Request, sentence: ExplainedSentence) -> set[str]:
    ids = [mention.concept_id for mention in sentence.mentions]
    ids += [end for each in sentence.bundles for end in (each.subject_concept_id, each.object_concept_id)]
    return set(request.app.state.index.read(lambda db: concepts_of(db, ids)))


def _groups(sentence: ExplainedSentence) -> list[Group]:
    """Bundles with the same reasons share one explanation. Those that claim nothing come last."""
    groups: dict[tuple[str, tuple[Reason, ...]], list[EvidenceBundle]] = {}
    for bundle in sorted(sentence.bundles, key=lambda bundle: not is_claim(bundle)):
        groups.setdefault((outcome_of(bundle), tuple(reasons_of(bundle))), []).append(bundle)
    return [(*shared, bundles) for shared, bundles in groups.items()]


ROUTES = [Route("/documents/{key}", document)]
