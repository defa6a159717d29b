"""The addresses of the audits. Each shows the next question, and takes the form that answers it."""

from typing import cast, get_args

from starlette.datastructures import FormData
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route

from knowbase_assets.documents.gate.audit import change_answer, known_language
from knowbase_assets.documents.gate.language_gate import Audits
from knowbase_assets.documents.gate.levels import cost_of_wrong
from knowbase_assets.documents.gate.questions import RelationQuestion
from knowbase_assets.documents.graph.corrections.listing import listed_answer
from knowbase_assets.documents.graph.status import relation_of
from knowbase_assets.project.errors import KnowbaseError
from knowbase_assets.quality.audit_ids import AuditedRelation, audit_id, parse_audit_id
from knowbase_assets.reports.served.addresses import address
from knowbase_assets.reports.served.audit.relations import RelationSample
from knowbase_assets.reports.served.audit.sitting import MOST_SKIPPED, Action, Refusal, Sample, Sitting
from knowbase_assets.reports.served.audit.verdicts import VerdictSample
from knowbase_assets.reports.served.paging import page_of
from knowbase_assets.reports.served.rendering import form_endpoint, render

ANSWERS_SHOWN = 20


def relations_page(request: Request) -> Response:
    languages = _languages(request)
    if not (languages and request.query_params.get("language")):
        return _first_audit(request, languages)
    sample = _relations(request, languages)
    content = _sitting(request, sample, languages)
    if isinstance(question := content["question"], RelationQuestion):
        content["relation"] = relation_of(question.bundle)
    try:
        content |= {"gate": sample.gate(), "gate_fault": None}
    except KnowbaseError as error:
        content |= {"gate": None, "gate_fault": str(error)}
    here = address("audit", language=sample.language)
    labels, paging = page_of(request, sample.labels()[::-1], size=ANSWERS_SHOWN)
    answers = [(audit_id(each.item), each, listed_answer(each)) for each in labels]
    content |= {"answers": answers, "paging": paging, "cost": cost_of_wrong(sample.project.settings.gate)}
    return render(request, "served/audit_relations.html", here=here, **content)


def verdicts_page(request: Request) -> Response:
    sample = _verdicts(request)
    return render(
        request,
        "served/audit_verdicts.html",
        here=address("audit", "wikis", sample.wiki),
        gate=sample.approvals.gate,
        gate_fault=None,
        **_sitting(request, sample, _languages(request)),
    )


def answer_relation(request: Request, form: FormData) -> str:
    sample = _relations(request, _languages(request))
    return address("audit", language=sample.language, refused=_act(request, sample, form))


def change_relation(request: Request, form: FormData) -> str:
    sample, item = _relations(request, {}), parse_audit_id(str(form.get("item", "")))
    if not isinstance(item, AuditedRelation) or form.get("answer") not in ("yes", "no"):
        raise HTTPException(400, "The form names no answer. Nothing was changed.")
    change_answer(sample.project.store, item, form["answer"] == "yes")
    return address("audit", language=sample.language, page=request.query_params.get("page")) + "#given"


def answer_verdict(request: Request, form: FormData) -> str:
    sample = _verdicts(request)
    return address("audit", "wikis", sample.wiki, refused=_act(request, sample, form))


def _first_audit(request: Request, languages: dict[str, int]) -> Response:
    """The language with the most statements, among those that lack answers if any does."""
    project = request.app.state.project
    audits = Audits(project.store)

    def lacks_answers(language: str) -> bool:
        is_used_up = len(audits.counted(language)) >= languages[language]
        return not is_used_up and audits.levels(language, project.settings.gate).asked.state != "passed"

    if languages:
        first = max(languages, key=lambda each: (lacks_answers(each), languages[each]))
        return RedirectResponse(address("audit", language=first), 303)
    return render(request, "served/audit.html", here="", languages=languages)


def _languages(request: Request) -> dict[str, int]:
    order = request.app.state.audit_order
    order.refresh()
    return order.languages()


def _relations(request: Request, languages: dict[str, int]) -> RelationSample:
    try:
        # Every code will do for a form, as a run may have removed the documents that it is about.
        language = known_language(
            request.query_params.get("language", ""), languages if request.method != "POST" else ()
        )
    except KnowbaseError as error:
        raise HTTPException(404, f"There is no such audit: {error}.") from error
    return RelationSample(request.app.state.project, request.app.state.audit_order, language)


def _verdicts(request: Request) -> VerdictSample:
    project, name = request.app.state.project, request.path_params["name"]
    if name not in project.settings.enabled_wikis:
        raise HTTPException(404, f"This project has no enabled wiki “{name}”.")
    return VerdictSample(project, name)


def _sitting(request: Request, sample: Sample, languages: dict[str, int]) -> dict[str, object]:
    sitting = Sitting(sample, request.app.state.shown)
    question = sitting.current()
    return {
        "sample": sample,
        "languages": languages,
        "question": question,
        "item": audit_id(question.item) if question else "",
        "trail": sitting.trail,
        "last": sitting.last_question(),
        "skipped": sitting.skipped(),
        "most_skipped": MOST_SKIPPED,
    }


def _act(request: Request, sample: Sample, form: FormData) -> Refusal | None:
    sitting = Sitting(sample, request.app.state.shown)
    action, item, turn = (str(form.get(name, "")) for name in ("action", "item", "turn"))
    if action == "undo":
        return sitting.undo(turn=turn)
    if action not in get_args(Action):
        raise HTTPException(400, "An audit takes yes, no, skip or undo. Nothing was changed.")
    return sitting.take(cast(Action, action), item, turn=turn)


ROUTES = [
    Route("/audit", relations_page),
    Route("/audit", form_endpoint(answer_relation), methods=["POST"]),
    Route("/audit/answers", form_endpoint(change_relation), methods=["POST"]),
    Route("/audit/wikis/{name}", verdicts_page),
    Route("/audit/wikis/{name}", form_endpoint(answer_verdict), methods=["POST"]),
]
