"""The addresses of the audits. Each shows the next question, and takes the form that answers it."""

from typing import cast, get_args

from starlette.datastructures import FormData
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route

from knowbase_assets.documents.gate.audit import change_answer, known_gate
from knowbase_assets.documents.gate.levels import cost_of_wrong
from knowbase_assets.documents.gate.questions import RelationQuestion
from knowbase_assets.documents.gate.relation_gate import Audits
from knowbase_assets.documents.graph.corrections.listing import listed_answer
from knowbase_assets.documents.graph.explaining.cells import explain_cells
from knowbase_assets.documents.graph.status import relation_of
from knowbase_assets.project.errors import KnowbaseError
from knowbase_assets.quality.audit_ids import AuditedRelation, audit_id, parse_audit_id
from knowbase_assets.reports.served.addresses import address, audit_address
from knowbase_assets.reports.served.audit.relations import RelationSample
from knowbase_assets.reports.served.audit.sitting import MOST_SKIPPED, Action, Refusal, Sample, Sitting
from knowbase_assets.reports.served.audit.verdicts import VerdictSample
from knowbase_assets.reports.served.paging import page_of
from knowbase_assets.reports.served.rendering import form_endpoint, render

ANSWERS_SHOWN = 20


def relations_page(request: Request) -> Response:
    gates = _gates(request)
    if not (gates and _named_gate(request)):
        return _first_audit(request, gates)
    sample = _relations(request, gates)
    content = _sitting(request, sample, gates)
    if isinstance(question := content["question"], RelationQuestion):
        bundle = question.bundle
        row = range(bundle.sentence_start, bundle.sentence_start + len(bundle.sentence))
        cells = explain_cells(question.section, [bundle], row) if question.section.table else []
        content |= {"relation": relation_of(bundle), "cells": cells}
    try:
        content |= {"gate": sample.gate(), "gate_fault": None}
    except KnowbaseError as error:
        content |= {"gate": None, "gate_fault": str(error)}
    here = audit_address(sample.gate_name)
    labels, paging = page_of(request, sample.labels()[::-1], size=ANSWERS_SHOWN)
    answers = [(audit_id(each.item), each, listed_answer(each)) for each in labels]
    content |= {
        "answers": answers,
        "paging": paging,
        "cost": cost_of_wrong(sample.project.settings.gate_rule),
    }
    return render(request, "served/audit_relations.html", here=here, **content)


def verdicts_page(request: Request) -> Response:
    sample = _verdicts(request)
    return render(
        request,
        "served/audit_verdicts.html",
        here=address("audit", "wikis", sample.wiki),
        gate=sample.approvals.gate,
        gate_fault=None,
        **_sitting(request, sample, _gates(request)),
    )


def answer_relation(request: Request, form: FormData) -> str:
    sample = _relations(request, _gates(request))
    return audit_address(sample.gate_name, refused=_act(request, sample, form))


def change_relation(request: Request, form: FormData) -> str:
    sample, item = _relations(request, {}), parse_audit_id(str(form.get("item", "")))
    if not isinstance(item, AuditedRelation) or form.get("answer") not in ("yes", "no"):
        raise HTTPException(400, "The form names no answer. Nothing was changed.")
    change_answer(sample.project.store, item, form["answer"] == "yes")
    return audit_address(sample.gate_name, page=request.query_params.get("page")) + "#given"


def answer_verdict(request: Request, form: FormData) -> str:
    sample = _verdicts(request)
    return address("audit", "wikis", sample.wiki, refused=_act(request, sample, form))


def _first_audit(request: Request, gates: dict[str, int]) -> Response:
    """The gate with the most statements, among those that lack answers if any does."""
    project = request.app.state.project
    audits = Audits(project.store)

    def lacks_answers(gate: str) -> bool:
        is_used_up = len(audits.counted(gate, project.settings.gate_rule)) >= gates[gate]
        return not is_used_up and audits.levels(gate, project.settings.gate_rule).asked.state != "passed"

    if gates:
        first = max(gates, key=lambda each: (lacks_answers(each), gates[each]))
        return RedirectResponse(audit_address(first), 303)
    return render(request, "served/audit.html", here="", gates=gates)


def _gates(request: Request) -> dict[str, int]:
    order = request.app.state.audit_order
    order.refresh()
    return order.gates()


def _named_gate(request: Request) -> str:
    return request.query_params.get("gate") or request.query_params.get("language", "")


def _relations(request: Request, gates: dict[str, int]) -> RelationSample:
    try:
        # Every name will do for a form, as a run may have removed the documents that it is about.
        gate = known_gate(_named_gate(request), gates if request.method != "POST" else ())
    except KnowbaseError as error:
        raise HTTPException(404, f"There is no such audit: {error}.") from error
    return RelationSample(request.app.state.project, request.app.state.audit_order, gate)


def _verdicts(request: Request) -> VerdictSample:
    project, name = request.app.state.project, request.path_params["name"]
    if name not in project.settings.enabled_wikis:
        raise HTTPException(404, f"This project has no enabled wiki “{name}”.")
    return VerdictSample(project, name)


def _sitting(request: Request, sample: Sample, gates: dict[str, int]) -> dict[str, object]:
    sitting = Sitting(sample, request.app.state.shown)
    question = sitting.current()
    return {
        "sample": sample,
        "gates": gates,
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
