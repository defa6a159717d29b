"""The filters of a report's list that a page or an edit passes."""

from knowbase_assets.wikis.supersession.verdict import KINDS
from knowbase_assets.wikis.tables import Remainder

MARKUP_KINDS = ("reference", "category", "template", "link", "formatting")


def filters_of(left: Remainder) -> dict[str, str]:
    """The words of each filter, by its tag. They choose as `--kind` and `--by` do."""
    filters = {f"only-{kind}": f"Only {kind}" for kind in KINDS if left.has_only(kinds=[kind])}
    if left.has_only(kinds=MARKUP_KINDS):
        filters["only-markup"] = "No wording, number or blanking"
    traits = (trait for editor in left.editors[:1] for trait in editor.traits)
    return filters | {
        f"by-{'_'.join(who.split())}": f"By {who} only" for who in traits if left.has_only(editors=[who])
    }
