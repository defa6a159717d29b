"""Whether a gate's relations may be in the graph before a user's audit has passed them."""

import json
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path

from knowbase_assets.documents.extraction import Extractor
from knowbase_assets.documents.gate.reference import reference_outcomes
from knowbase_assets.documents.scoring.weights import named_weights
from knowbase_assets.project.files import write_text
from knowbase_assets.project.gate_names import TABLES
from knowbase_assets.project.identifiers import content_id
from knowbase_assets.project.settings import GateSettings
from knowbase_assets.quality.gate import decide_gate

# By gate, how many relations read true on text set aside, and of how many. "all" is the prose of all languages.
SET_ASIDE = Path(__file__).with_name("set_aside.json")

_outcomes_on_pipeline = lru_cache(maxsize=8)(reference_outcomes)


def why_not_trusted(extractor: Extractor, gate: str) -> str:
    """Empty if they may. A language with few readings is trusted no further than all together."""
    bar, figures = extractor.project.settings.gate.min_precision, _set_aside()
    if gate not in figures:
        return "The language has not been measured on text set aside."
    readings = [figures[gate]] if gate == TABLES else [figures[gate], figures["all"]]
    if (share := min((true / read for true, read in readings if read), default=1)) < bar:
        return f"On text set aside {share:.1%} read true, which is under your {bar * 100:g}%."
    if gate == TABLES:
        return ""  # no pipeline reads them
    outcomes = _reference_outcomes(extractor, gate)
    if decide_gate(outcomes, GateSettings(), subject="", basis="").is_open:
        return ""
    return (
        f"The pipeline looks broken: it finds {len(outcomes)} relations in the reference sentences, "
        f"and gets {outcomes.count(False)} wrong."
    )


def set_aside_figure(gate: str) -> str:
    true, read = _set_aside()[gate]
    return f"text set aside, not your corpus: {true} of {read} relations read true there (model-labelled)"


@cache
def _set_aside() -> dict[str, list[int]]:
    return json.loads(SET_ASIDE.read_bytes())


def _reference_outcomes(extractor: Extractor, language: str) -> list[bool]:
    """Kept for each version of the rules, pipeline and scorer, so that an idle run loads no model."""
    project, weights = extractor.project, named_weights(extractor.project)
    if extractor.own_pipeline(language) or not project.state_folder.exists():
        return _outcomes_on_pipeline(language, extractor.pipeline(language), weights)
    conditions = content_id(
        language,
        extractor.scoring_conditions(language),
        extractor.pipeline_identity(language),
    )
    path = project.cache_folder / "reference" / f"{conditions}.json"
    with suppress(FileNotFoundError, ValueError):
        return json.loads(path.read_bytes())
    outcomes = _outcomes_on_pipeline(language, extractor.pipeline(language), weights)
    write_text(path, json.dumps(outcomes))
    return outcomes
