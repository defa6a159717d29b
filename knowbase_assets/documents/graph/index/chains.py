"""The shortest chains of relations between two concepts, along or against their direction."""

import json
from collections import defaultdict
from collections.abc import Collection, Iterator
from itertools import islice, pairwise
from sqlite3 import Connection

from knowbase_assets.documents.graph.index.schema import unpack
from knowbase_assets.documents.store.tables import SemanticRelation

MOST_CHAINS = 10

# A date, a number or a description joins nothing: it can only be an end of the chain, ?1 or ?2.
_IS_EDGE = """
role != 'qualifier' AND (NOT is_value OR concept IN (?1, ?2)) AND (NOT other_is_value OR other IN (?1, ?2))
"""
_EDGES = f"SELECT concept, other FROM json_each(?3) CROSS JOIN roles ON concept = value WHERE {_IS_EDGE}"
_SIZES = "SELECT c.id, relations FROM json_each(?) CROSS JOIN concepts c ON c.id = value ORDER BY 2, 1"
_STATEMENT = f"""
SELECT content FROM roles CROSS JOIN statements s ON s.id = statement
WHERE concept = ?3 AND other = ?4 AND {_IS_EDGE} ORDER BY s.probability DESC, key, position LIMIT 1
"""


class Step(SemanticRelation):
    """The most probable statement that joins two neighbours in a chain."""

    path: int  # the chain's number, from 1


class _Side:
    """What has been reached from one end."""

    def __init__(self, db: Connection, start: str) -> None:
        self.before: dict[str, list[str]] = {start: []}  # for each concept, its neighbours one step nearer
        self.farthest = _sizes(db, [start])

    def ways_back(self, concept: str) -> Iterator[list[str]]:
        """Each leads from the concept to this end."""
        way: list[str] = []
        waiting = [(0, concept)]
        while waiting:
            depth, concept = waiting.pop()
            way[depth:] = [concept]
            waiting += ((depth + 1, each) for each in reversed(dict.fromkeys(self.before[concept])))
            if not self.before[concept]:
                yield list(way)


def shortest_chains(db: Connection, start: str, goal: str) -> list[Step]:
    """At most MOST_CHAINS, those through the least related concepts first."""
    return [
        Step(**vars(_statement(db, start, goal, pair)), path=number)
        for number, chain in enumerate(islice(_chains(db, start, goal), MOST_CHAINS), 1)
        for pair in pairwise(chain)
    ]


def _chains(db: Connection, start: str, goal: str) -> Iterator[list[str]]:
    """Searches from both ends, always on the side with fewer relations, so a hub is seldom gone through."""
    first, last = _Side(db, start), _Side(db, goal)
    while first.farthest and last.farthest:
        near, far = sorted((first, last), key=lambda side: sum(side.farthest.values()))
        reached = defaultdict(list)
        for concept, other in db.execute(_EDGES, (start, goal, json.dumps([*near.farthest]))):
            if other not in near.before:
                reached[other].append(concept)
        near.before |= reached
        if met := reached.keys() & far.farthest.keys():
            for middle in _sizes(db, met):
                for head in first.ways_back(middle):
                    yield from (head[::-1] + tail[1:] for tail in last.ways_back(middle))
            return
        near.farthest = _sizes(db, reached)


def _sizes(db: Connection, concepts: Collection[str]) -> dict[str, int]:
    """How many relations each has, the smallest first."""
    return dict(db.execute(_SIZES, (json.dumps([*concepts]),)))


def _statement(db: Connection, start: str, goal: str, pair: tuple[str, str]) -> SemanticRelation:
    (content,) = db.execute(_STATEMENT, (start, goal, *_sizes(db, pair))).fetchone()
    return unpack(content, SemanticRelation)
