"""Proposals as lines of knowbase.toml: to paste, or written into the file with its comments kept."""

import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

import tomlkit

from knowbase_assets.documents.graph.types.proposals import Proposal
from knowbase_assets.project.exports import printable
from knowbase_assets.project.files import read_text, write_text
from knowbase_assets.project.settings import parse_settings


def as_toml(proposals: Sequence[Proposal], *, with_schema: bool) -> str:
    """A doubtful rename is commented out."""
    lines = ["[relation_types]"]
    for proposal in (each for each in proposals if each.renames):
        lines += ["", f"# {printable(proposal.name)}: {proposal.size} relations"]
        for name, member in proposal.renames.items():
            line = tomlkit.dumps({name: proposal.target(member)}).strip()
            note = printable(f"{member.why}: {member.usage.example}")
            lines.append(f"{'' if member.is_sure else '# '}{line}  # {note}")
    if with_schema:
        lines += ["", *(f"[schema.{tomlkit.key(each.name).as_string()}]" for each in proposals)]
    return "\n".join(lines) + "\n"


def add_to_settings(path: Path, renames: Mapping[str, str], types: Iterable[str]) -> None:
    """What the file says already stays. It is written only if the result is valid."""
    text = read_text(path)
    before, document = parse_settings(text, path), tomlkit.parse(text)
    for name, wanted in renames.items():
        if name not in before.relation_types:
            document.setdefault("relation_types", tomlkit.table())[name] = wanted
    # Among dotted keys, a new header would take the lines after it for its own.
    has_headers = "schema" not in document or re.search(r"(?m)^\s*\[schema\.", text)
    for name in types:
        if name not in before.type_schemas:
            schema = document.setdefault("schema", tomlkit.table(is_super_table=True))
            schema[name] = tomlkit.table() if has_headers else tomlkit.inline_table()
    parse_settings(changed := document.as_string(), path)
    write_text(path.resolve(), changed)
