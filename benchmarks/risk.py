"""Of the edits that were later reverted, the share that the order by risk puts into its first fifth."""

from pathlib import Path

from knowbase_assets.wikis.backlog.edits import facts_of
from knowbase_assets.wikis.backlog.judging import judge_edits
from knowbase_assets.wikis.backlog.replay import EditSpan, replay
from knowbase_assets.wikis.backlog.risk import risk_of
from knowbase_assets.wikis.backlog.sample_pages import remainder_of
from knowbase_assets.wikis.benchmark.results import JudgedEdit
from knowbase_assets.wikis.mediawiki.dump import Dump
from knowbase_assets.wikis.mediawiki.revisions import ARTICLE_NAMESPACE, Site
from knowbase_assets.wikis.tables import Sign, WikiEdit

DEVELOPED_ON = ("Rocket-0-999", "Rocket-2000-2999", "enwiki-20140102")
REVERT_RADIUS = 15  # revisions, as in mwreverts

Ranked = list[tuple[float, bool]]  # each edit's risk, and whether it was reverted


def measure(data: Path) -> dict[str, object]:
    by_dump = {
        path.name.split(".")[0]: [(risk_of(signs)[0], reverted) for _, signs, reverted in assessed(path)]
        for path in sorted((data / "wiki" / "dumps").iterdir())
    }
    aside = {name: ranked for name, ranked in by_dump.items() if name not in DEVELOPED_ON}
    return {
        "developed on": figures([each for name in DEVELOPED_ON for each in by_dump[name]]),
        "set aside": figures([each for ranked in aside.values() for each in ranked]),
        **{f"set aside, {name}": figures(ranked) for name, ranked in aside.items()},
    }


def assessed(path: Path) -> list[tuple[WikiEdit, list[Sign], bool]]:
    """Each edit of an article as if it were the only pending one, so that nothing later is seen."""
    dump = Dump([path])

    def assess(revisions):
        articles = [each for each in revisions if each.page.namespace == ARTICLE_NAMESPACE]
        places = {each.revid: index for index, each in enumerate(articles)}
        found = []
        for span in replay(articles, seed=0, merge=False, judged_at={}):
            start = places[span.pending.revid] + 1
            later = {
                each.sha1
                for each in articles[start : start + REVERT_RADIUS]
                if each.page == span.pending.page
            }
            if None not in (span.parent.text, span.pending.text):
                found.append((*signs_of(span, dump.site), span.parent.sha1 in later))
        return found

    return dump.read(assess)


def signs_of(span: EditSpan, site: Site) -> tuple[WikiEdit, list[Sign]]:
    texts = {"parent": span.parent.text, "pending": span.pending.text, "latest": span.pending.text}
    edit = WikiEdit(**dict(facts_of(span, site)), in_sample=True, **texts)
    (verdict,) = judge_edits([edit.for_judging(site)], "trace")
    return edit, remainder_of(JudgedEdit(edit, None, {"trace": verdict}, None), site).signs


def figures(ranked: Ranked) -> dict[str, object]:
    """Edits of equal risk at the fifth's end count in proportion."""
    fifth, reverted = len(ranked) // 5, sum(was for _, was in ranked)
    last = sorted((risk for risk, _ in ranked), reverse=True)[fifth - 1]
    above, tied = (
        [was for risk, was in ranked if risk > last],
        [was for risk, was in ranked if risk == last],
    )
    caught = sum(above) + (fifth - len(above)) * sum(tied) / len(tied)
    return {
        "edits": len(ranked),
        "reverted": reverted,
        "share in the riskiest fifth": round(caught / reverted, 3) if reverted else None,
        "the most that a fifth can hold": round(min(1, fifth / reverted), 3) if reverted else None,
    }
