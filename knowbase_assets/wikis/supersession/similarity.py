"""The character-similarity method: one significant addition that is mostly gone approves the edit."""

from knowbase_assets.wikis.supersession.additions import find_additions, normalize, significant
from knowbase_assets.wikis.supersession.character_diff import CharacterMatcher
from knowbase_assets.wikis.supersession.edit import Edit, Undecidable
from knowbase_assets.wikis.supersession.verdict import Verdict, below_threshold

NAME = "similarity"
LEAST_BLOCK = 4  # characters; shorter matches are chance


def judge(edit: Edit, threshold: float) -> Verdict:
    _, pending, latest = edit.texts
    if pending == latest:
        return Verdict(method=NAME, retention=1.0, reason="the page is as the edit left it")
    additions = edit.additions or find_additions(edit)
    if additions.error:
        raise Undecidable(additions.error)
    if not (texts := significant(additions.texts, edit)):
        return Verdict(method=NAME, reason="the edit has no significant addition")
    page = CharacterMatcher(normalize(latest, edit))
    retention = min(_share_found(text, page) for text in texts)
    return Verdict(
        method=NAME,
        superseded=below_threshold(retention, threshold),
        retention=retention,
        reason=f"{retention:.0%} of the least retained significant addition is found in the latest text",
    )


def _share_found(addition: str, page: CharacterMatcher) -> float:
    return sum(block.size for block in page.blocks(addition) if block.size >= LEAST_BLOCK) / len(addition)
