"""The id of an audit's row. It holds all that a label needs, so a sheet can be imported at any later time."""

from dataclasses import astuple, dataclass

from knowbase_assets.project.identifiers import content_id

CHECKSUM_LENGTH = 6


@dataclass(frozen=True)
class AuditedRelation:
    claim_id: str
    relation_id: str


@dataclass(frozen=True)
class AuditedVerdict:
    wiki: str
    revid: int
    latest_revid: int
    approved: bool

    @property
    def key(self) -> tuple[int, int]:
        return self.revid, self.latest_revid


def audit_id(item: AuditedRelation | AuditedVerdict) -> str:
    # The leading word keeps a spreadsheet from reading the id as a number.
    kind = "relation" if isinstance(item, AuditedRelation) else "edit"
    body = "_".join([kind, *map(str, astuple(item))]).lower()
    return f"{body}_{_checksum(body)}"


def parse_audit_id(text: str) -> AuditedRelation | AuditedVerdict | None:
    """None for an id that was not made by `audit_id`, or was changed since."""
    body, _, checksum = text.lower().rpartition("_")
    match body.split("_") if checksum == _checksum(body) else None:
        case ["relation", claim_id, relation_id]:
            return AuditedRelation(claim_id, relation_id)
        case ["edit", wiki, revid, latest_revid, approved]:
            return AuditedVerdict(wiki, int(revid), int(latest_revid), approved == "true")
    return None


def _checksum(body: str) -> str:
    return content_id(body)[:CHECKSUM_LENGTH]
