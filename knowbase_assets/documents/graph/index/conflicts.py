"""The conflicts among the statements in the index."""

import json
from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter
from sqlite3 import Connection

from knowbase_assets.documents.graph.conflicts import Conflict, denied, several_values
from knowbase_assets.documents.graph.index.relations import statements_stating
from knowbase_assets.documents.graph.index.schema import unpack
from knowbase_assets.documents.store.tables import SemanticRelation
from knowbase_assets.project.settings import Settings

_DENIALS = """
SELECT relation, content FROM denials d WHERE EXISTS (SELECT 1 FROM statements WHERE relation = d.relation)
ORDER BY relation, key, position
"""
_OF_SEVERAL_OBJECTS = """
SELECT json_group_array(DISTINCT relation) FROM roles
WHERE role = 'subject' AND type IN (SELECT value FROM json_each(?))
GROUP BY concept, type HAVING count(DISTINCT relation) > 1
"""


def all_conflicts(db: Connection, settings: Settings) -> list[Conflict]:
    single = [name for name, schema in settings.type_schemas.items() if schema.single]
    found = [*_denied(db), *(_of_values(db, single) if single else ())]
    return sorted(found, key=lambda each: (each.kind, each.subject, each.relation_type, each.objects))


def _denied(db: Connection) -> Iterator[Conflict]:
    for relation, rows in groupby(db.execute(_DENIALS), itemgetter(0)):
        denials = [unpack(content, SemanticRelation) for _, content in rows]
        if conflict := denied(statements_stating(db, [relation]), denials):
            yield conflict


def _of_values(db: Connection, types: list[str]) -> Iterator[Conflict]:
    for (relations,) in db.execute(_OF_SEVERAL_OBJECTS, (json.dumps(types),)):
        yield from several_values(statements_stating(db, json.loads(relations)))
