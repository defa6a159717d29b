"""The shortest chains between two concepts."""

from itertools import groupby
from sqlite3 import Connection

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from knowbase_assets.documents.graph.index.chains import MOST_CHAINS, Step, shortest_chains
from knowbase_assets.documents.graph.index.concepts import concepts_meant, concepts_of, find
from knowbase_assets.reports.served.rendering import render

MOST_CHOICES = 12


def path(request: Request) -> Response:
    typed = {end: request.query_params.get(end, "").strip() for end in ("from", "to")}
    content = request.app.state.index.read(lambda db: _content(db, typed))
    return render(request, "served/path.html", typed=typed, most_chains=MOST_CHAINS, **content)


def _content(db: Connection, typed: dict[str, str]) -> dict[str, object]:
    meant = {end: concepts_meant(db, name) for end, name in typed.items() if name}
    ends = {end: found[0] for end, found in meant.items() if len(found) == 1}
    choices = {
        end: found[:MOST_CHOICES]
        or [*concepts_of(db, (each for each, *_ in find(db, typed[end])[:MOST_CHOICES])).values()]
        for end, found in meant.items()
        if end not in ends
    }
    ids = [each.id for each in ends.values()]
    steps = shortest_chains(db, *ids) if len(set(ids)) == 2 else []
    chains = [list(chain) for _, chain in groupby(steps, lambda step: step.path)]
    return {
        "meant": meant,
        "ends": ends,
        "choices": choices,
        "chains": [(_stops(ids[0], chain), chain) for chain in chains],
        "concepts": concepts_of(db, (each for step in steps for each, _ in step.concept_names())),
    }


def _stops(start: str, chain: list[Step]) -> list[str]:
    stops = [start]
    for step in chain:
        is_forward = step.subject_concept_id == stops[-1]
        stops.append(step.object_concept_id if is_forward else step.subject_concept_id)
    return stops


ROUTES = [Route("/path", path)]
