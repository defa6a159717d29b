"""python -m benchmarks.training DATA"""

import json
import tempfile
from pathlib import Path

import click
import numpy as np
from safetensors.numpy import save_file
from scipy.special import expit
from sklearn.metrics import roc_auc_score

from benchmarks.training.candidates import WRITTEN, find_candidates, plain_claims
from benchmarks.training.levels import calibration, choose_levels, shift_to_fit
from benchmarks.training.tuning import Example, tune
from benchmarks.verdicts import TRUE, for_reader, read_verdicts
from knowbase_assets.documents.scoring.head import HEAD, LEVELS
from knowbase_assets.documents.scoring.network import Published
from knowbase_assets.documents.scoring.scorer import Scorer
from knowbase_assets.documents.scoring.tokens import ClaimTokenizer
from knowbase_assets.documents.scoring.weights import fetch_weights
from knowbase_assets.project.settings import LANGUAGES


@click.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--unread", is_flag=True, help="Only print the claims that have no verdict yet.")
def main(data: Path, unread: bool) -> None:
    """Train the head on the readings of DATA's corpus, and write it and the levels into the package."""
    verdicts, weights = read_verdicts(), fetch_weights(None)
    found = find_candidates(data)
    if unread:
        for key in sorted(found.keys() - verdicts.keys()):
            click.echo(for_reader(found[key].bundle.model_dump(), found[key].text))
        return
    read = [(found[key], verdicts[key]) for key in sorted(found.keys() & verdicts.keys())]
    tokens = ClaimTokenizer(weights)
    examples = [
        Example(tokens(each.claim), verdict in TRUE, verdict == "U", each.bundle.document_id == WRITTEN)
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
        plain_odds, plain_true = map(
            np.array, zip(*((scorer.log_odds(c), t) for c, t in plain_claims()), strict=True)
        )
    is_true = np.array([verdict in TRUE for _, verdict in unseen])
    languages = np.array([each.bundle.language for each, _ in unseen])
    factor, shift = calibration(log_odds, is_true)
    probabilities = expit(factor * log_odds + shift)
    levels = {each: choose_levels(probabilities, is_true, languages, each) for each in LANGUAGES}
    shifts = np.array([shift, shift_to_fit(factor * plain_odds, plain_true)], np.float32)
    save_file(head | {"weights": head["weights"] * factor, "bias": head["bias"] * factor + shifts}, HEAD)
    LEVELS.write_text(json.dumps(levels, indent=2) + "\n", encoding="utf-8")
    click.echo(f"AUC {roc_auc_score(is_true, log_odds):.3f} on {len(unseen)} other claims; levels {levels}")


if __name__ == "__main__":
    main()
