"""Rows as a table for the terminal, JSON Lines or GraphML."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from tabulate import tabulate

Record = Mapping[str, Any]

# A terminal would obey these, and XML forbids most of them.
CONTROL_CHARACTERS = re.compile("[\x00-\x1f\x7f-\x9f\ufffe\uffff]")
# Legal inside a JSON string, but line ends to many readers.
UNICODE_LINE_ENDS = {code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)}


def as_table(columns: Sequence[str], records: Iterable[Record]) -> str:
    rows = [[printable(record[column]) for column in columns] for record in records]
    return tabulate(rows, headers=columns, disable_numparse=True, tablefmt="plain") + "\n" if rows else ""


def as_json_lines(records: Iterable[Record]) -> str:
    return "".join(
        json.dumps(record, ensure_ascii=False).translate(UNICODE_LINE_ENDS) + "\n" for record in records
    )


def as_graphml(relations: Iterable[Record], *, attributes: Sequence[str]) -> str:
    """A node for each concept, and an edge for each statement of a relation."""
    import networkx

    graph: networkx.MultiDiGraph[str] = networkx.MultiDiGraph()
    for number, relation in enumerate(relations):
        ends = [printable(relation[f"{end}_concept_id"]) for end in ("subject", "object")]
        for node, end in zip(ends, ("subject", "object"), strict=True):
            graph.add_node(node, label=printable(relation[end]))
            if name := relation[f"{end}_class"]:
                graph.nodes[node].setdefault("class", printable(name))
            earlier = graph.nodes[node].get("aliases", "")
            if aliases := {*earlier.split("|"), *printable(relation[f"{end}_aliases"]).split("|")} - {""}:
                graph.nodes[node]["aliases"] = "|".join(sorted(aliases))
        known = {name: value for name in attributes if (value := relation[name]) not in (None, "")}
        details = {
            name: printable(value) if isinstance(value, str) else value for name, value in known.items()
        }
        graph.add_edge(ends[0], ends[1], key=f"e{number}", label=details["relation_type"], **details)
    return '<?xml version="1.0" encoding="UTF-8"?>\n' + "\n".join(networkx.generate_graphml(graph)) + "\n"


def printable(value: object) -> str:
    return "" if value is None else CONTROL_CHARACTERS.sub(" ", str(value))
