"""python -m benchmarks.training DATA"""

import hashlib
import json
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import click
import numpy as np
from safetensors.numpy import save_file
from sklearn.metrics import roc_auc_score

from benchmarks.corpus import Part, documents_in, unpack
from benchmarks.training.levels import calibration, choose_levels
from benchmarks.training.tuning import Example, tune
from benchmarks.verdicts import TRUE, key_of, read_verdicts
from knowbase_assets.documents.extraction import Extraction, Extractor
from knowbase_assets.documents.relations.model import EvidenceBundle
from knowbase_assets.documents.scoring.claims import Claim, claim_of
from knowbase_assets.documents.scoring.head import HEAD, LEVELS
from knowbase_assets.documents.scoring.network import Published
from knowbase_assets.documents.scoring.scorer import Scorer
from knowbase_assets.documents.scoring.tokens import ClaimTokenizer
from knowbase_assets.documents.scoring.weights import fetch_weights
from knowbase_assets.project.folder import Project
from knowbase_assets.project.settings import LANGUAGES, Settings

PARTS: tuple[Part, ...] = ("learn", "choose", "further")


class Candidate(NamedTuple):
    bundle: EvidenceBundle
    claim: Claim
    part: Part

    @property
    def is_for_levels(self) -> bool:
        """All of `choose` and a fifth of `further`, translations together. Finnish has no other fair text."""
        name = self.bundle.document_id.partition("-")[2]
        is_drawn = self.bundle.language == "fi" or hashlib.sha256(name.encode()).digest()[1] % 5 == 0
        return self.part == "choose" or (self.part == "further" and is_drawn)


@click.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(data: Path) -> None:
    """Train the head on the readings of DATA's corpus, and write it and the levels into the package."""
    verdicts, weights = read_verdicts(), fetch_weights(None)
    found: dict[str, Candidate] = {}
    for candidate in _candidates(data):
        found.setdefault(key_of(candidate.bundle.model_dump()), candidate)
    read = [(found[key], verdicts[key]) for key in sorted(found.keys() & verdicts.keys())]
    tokens = ClaimTokenizer(weights)
    examples = [
        Example(tokens(each.claim), verdict in TRUE, verdict == "U")
        for each, verdict in read
        if not each.is_for_levels
    ]
    click.echo(f"{len(found)} claims, {len(read)} read, {len(examples)} to train on")
    head = tune(Published(weights), examples)

    unseen = [(each, verdict) for each, verdict in read if each.is_for_levels and each.bundle.is_promotable]
    with tempfile.TemporaryDirectory() as folder:
        save_file(head, Path(folder, HEAD.name))
        scorer = Scorer(weights, Path(folder), Path(folder, HEAD.name))
        log_odds = np.array([scorer.log_odds(each.claim) for each, _ in unseen])
    is_true = np.array([verdict in TRUE for _, verdict in unseen])
    languages = np.array([each.bundle.language for each, _ in unseen])
    factor, shift = calibration(log_odds, is_true)
    probabilities = 1 / (1 + np.exp(-factor * log_odds - shift))
    levels = {each: choose_levels(probabilities, is_true, languages == each) for each in LANGUAGES}
    save_file(head | {"weights": head["weights"] * factor, "bias": head["bias"] * factor + shift}, HEAD)
    LEVELS.write_text(json.dumps(levels, indent=2) + "\n", encoding="utf-8")
    click.echo(f"AUC {roc_auc_score(is_true, log_odds):.3f} on {len(unseen)} other claims; levels {levels}")


def _candidates(data: Path) -> Iterator[Candidate]:
    """With those that an unsure mention holds: they are never scored, but teach as much."""
    for part in PARTS:
        with tempfile.TemporaryDirectory() as folder:
            extractor = Extractor(Project(Path(folder), Settings()))
            for document in documents_in(unpack(data, part, Path(folder))):
                sections = {section.context_id: section for section in document.sections}
                for bundle in Extraction(extractor, document).unscored:
                    if bundle.is_promotable or bundle.hold_reason == "UNSURE_MENTION":
                        yield Candidate(bundle, claim_of(bundle, sections), part)


if __name__ == "__main__":
    main()
