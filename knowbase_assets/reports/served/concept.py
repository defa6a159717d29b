"""A concept's page: its names, what it is, a graph of its neighbours, and its relations."""

from collections import Counter
from dataclasses import replace
from sqlite3 import Connection

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route

from knowbase_assets.documents.graph.corrections.concepts import ConceptChanges
from knowbase_assets.documents.graph.corrections.table import read_corrections
from knowbase_assets.documents.graph.index.concepts import concept_of, concepts_of, namesakes_of, other_names
from knowbase_assets.documents.graph.index.relations import (
    Choice,
    count_relations,
    neighbours_of,
    one_relation,
    relations_of,
)
from knowbase_assets.documents.relations.statements.kinds.nouns import IS_A
from knowbase_assets.reports.served.addresses import concept_address
from knowbase_assets.reports.served.drawing import Link, side_by_side, stacked
from knowbase_assets.reports.served.paging import paging_of
from knowbase_assets.reports.served.rendering import render

PAGE_SIZE = 25
SENTENCES_SHOWN = 3
NEIGHBOURS_DRAWN = 8  # on each side
MOST_KINDS = MOST_NAMESAKES = 5


def concept(request: Request) -> Response:
    asked = {name: request.query_params.get(name) or None for name in ("role", "type", "relation")}
    choice = Choice(request.path_params["concept_id"], **asked)
    state = request.app.state
    # The address of a concept that was merged into another keeps working.
    if (
        kept := ConceptChanges(read_corrections(state.project.store)).merged_id(choice.concept)
    ) != choice.concept:
        return RedirectResponse(concept_address(kept))
    content = state.index.read(lambda db: _content(db, request, choice))
    return render(request, "served/concept.html", choice=choice, **content)


def _content(db: Connection, request: Request, choice: Choice) -> dict[str, object]:
    if not (centre := concept_of(db, choice.concept)):
        raise HTTPException(
            404,
            "No promoted relation has this concept. It may be only mentioned or held by the gate, "
            "or an audit, a correction or a changed document may have removed it.",
        )
    counts = count_relations(db, centre.id)
    roles: Counter[str] = Counter()
    types: Counter[str] = Counter()
    for (role, name), count in counts.items():
        roles[role] += count if choice.type in (None, name) else 0
        types[name] += count if choice.role in (None, role) else 0
    (incoming, pointing), (outgoing, pointed_at) = (
        _links(db, choice, role) for role in ("object", "subject")
    )
    kinds, _ = neighbours_of(db, Choice(centre.id, "subject", IS_A), MOST_KINDS)
    return {
        "concept": centre,
        "names": other_names(db, centre),
        "kinds": list(concepts_of(db, [each.concept_id for each in kinds]).values()),
        "namesakes": namesakes_of(db, centre, MOST_NAMESAKES),
        "roles": roles,
        "types": (+types).most_common(),
        "wide": side_by_side(centre, incoming, outgoing),
        "narrow": stacked(centre, incoming, outgoing),
        "undrawn": pointing + pointed_at - len(incoming) - len(outgoing),
        **_listing(db, request, choice, roles[choice.role] if choice.role else roles.total()),
    }


def _links(db: Connection, choice: Choice, role: str) -> tuple[list[Link], int]:
    if choice.role not in (None, role):
        return [], 0
    neighbours, total = neighbours_of(db, replace(choice, role=role), NEIGHBOURS_DRAWN)
    concepts = concepts_of(db, [each.concept_id for each in neighbours])
    return [(concepts[each.concept_id], each.types) for each in neighbours], total


def _listing(db: Connection, request: Request, choice: Choice, total: int) -> dict[str, object]:
    """A page of relations with a few sentences each, or a page of one relation's sentences."""
    if choice.relation:
        counted = one_relation(db, choice, offset=0, limit=0)
        paging = paging_of(request, size=PAGE_SIZE, total=counted.stated if counted else 0)
        relation = one_relation(db, choice, offset=paging.offset, limit=paging.size)
        relations = [relation] if relation else []
    else:
        paging = paging_of(request, size=PAGE_SIZE, total=total)
        relations = relations_of(
            db, choice, offset=paging.offset, limit=paging.size, sentences=SENTENCES_SHOWN
        )
    named = [each for relation in relations for row in relation.statements for each, _ in row.concept_names()]
    return {"relations": relations, "paging": paging, "concepts": concepts_of(db, named)}


# A given concept's id may hold a slash.
ROUTES = [Route("/concepts/{concept_id:path}", concept)]
