"""A concept's page: its names, what it is, a graph of its neighbours, its relations, and what is also said."""

from collections import Counter
from sqlite3 import Connection

from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route

from knowbase_assets.documents.graph.corrections.corrector import Corrector
from knowbase_assets.documents.graph.folding import fold
from knowbase_assets.documents.graph.identity.nodes import Joined
from knowbase_assets.documents.graph.index.concepts import concept_of, concepts_of, namesakes_of, other_names
from knowbase_assets.documents.graph.index.relations import (
    Choice,
    count_relations,
    neighbours_of,
    relations_of,
    statements_of,
)
from knowbase_assets.documents.graph.index.sentences import count_remarks, remarks_on
from knowbase_assets.documents.graph.results import Results
from knowbase_assets.documents.relations.statements.kinds.nouns import IS_A
from knowbase_assets.documents.store.tables import SECTIONS
from knowbase_assets.reports.served.addresses import concept_address
from knowbase_assets.reports.served.paging import paging_of
from knowbase_assets.reports.served.rendering import render

PAGE_SIZE = 25
SENTENCES_SHOWN = 3
REMARKS_SHOWN = 10
NEIGHBOURS_DRAWN = 8  # on each side
MOST_KINDS = MOST_NAMESAKES = MOST_DOCUMENTS = 5


def concept(request: Request) -> Response:
    asked = {name: request.query_params.get(name) or None for name in ("role", "type", "relation")}
    choice = Choice(request.path_params["concept_id"], **asked)
    if content := request.app.state.index.read(lambda db: _content(db, request, choice)):
        return render(request, "served/concept.html", choice=choice, **content)
    results = Results(request.app.state.project.store)
    # The address of a concept that was merged into another keeps working.
    if (kept := results.corrector.concepts.merged_id(choice.concept)) != choice.concept:
        return RedirectResponse(concept_address(kept))
    said = request.app.state.index.read(lambda db: _also_said(db, request, kept))
    naming = {key: SECTIONS.notes(results.store, key) for key in results.keys_naming(kept)[:MOST_DOCUMENTS]}
    return render(request, "served/no_concept.html", 404, documents=naming, concept_id=kept, **said)


def _content(db: Connection, request: Request, choice: Choice) -> dict[str, object] | None:
    if not (centre := concept_of(db, choice.concept)):
        return None
    roles, types = Counter[str](), Counter[str]()
    for role, name, count in count_relations(db, centre.id):
        roles[role] += count if choice.type in (None, name) else 0
        types[name] += count if choice.role in (None, role) else 0
    incoming, outgoing = (
        neighbours_of(db, choice._replace(role=role), NEIGHBOURS_DRAWN) if choice.role in (None, role) else []
        for role in ("object", "subject")
    )
    return {
        "concept": centre,
        "names": (names := other_names(db, centre)),
        "joins": _joins(request, centre.id, names),
        "kinds": neighbours_of(db, Choice(centre.id, "subject", IS_A), MOST_KINDS),
        "namesakes": namesakes_of(db, centre, MOST_NAMESAKES),
        "roles": roles,
        "types": (+types).most_common(),
        "incoming": incoming,
        "outgoing": outgoing,
        **_listing(db, request, choice, roles[choice.role] if choice.role else roles.total()),
        **_also_said(db, request, centre.id),
    }


def _also_said(db: Connection, request: Request, concept_id: str) -> dict[str, object]:
    paging = paging_of(request, size=REMARKS_SHOWN, total=count_remarks(db, concept_id), parameter="said")
    remarks = remarks_on(db, concept_id, offset=paging.offset, limit=paging.size)
    return {"remarks": remarks, "remark_paging": paging}


def _joins(request: Request, concept_id: str, names: list[str]) -> list[Joined]:
    """Why the documents make these names one. A name that a person has split off is not among them."""
    if not names:
        return []
    changes, shown = Corrector.of(request.app.state.project.store).concepts, set(map(fold, names))
    joins = (
        each for node in changes.members(concept_id) for each in changes.identities.joined_into(node).values()
    )
    return [each for each in joins if fold(each.label) in shown]


def _listing(db: Connection, request: Request, choice: Choice, total: int) -> dict[str, object]:
    """A page of relations with a few sentences each, or a page of one relation's sentences."""
    if choice.relation:
        stated = relations_of(db, choice, offset=0, limit=1)
        paging = paging_of(request, size=PAGE_SIZE, total=sum(stated.values()))
        rows = {each: statements_of(db, each, offset=paging.offset, limit=paging.size) for each in stated}
    else:
        paging = paging_of(request, size=PAGE_SIZE, total=total)
        stated = relations_of(db, choice, offset=paging.offset, limit=paging.size)
        rows = {each: statements_of(db, each, offset=0, limit=SENTENCES_SHOWN) for each in stated}
    named = [each for statements in rows.values() for row in statements for each, _ in row.concept_names()]
    return {"relations": rows, "stated": stated, "paging": paging, "concepts": concepts_of(db, named)}


# A given concept's id may hold a slash.
ROUTES = [Route("/concepts/{concept_id:path}", concept)]
