"""Finding, fetching and checking the published model that the scorer is built on."""

import hashlib
import logging
import os
import sys
from contextlib import redirect_stderr
from functools import cache
from pathlib import Path

from filelock import FileLock

from knowbase_assets.documents.languages.pipelines import models_folder
from knowbase_assets.project.errors import KnowbaseError
from knowbase_assets.project.folder import Project

logger = logging.getLogger(__name__)

NAME = "mDeBERTa-v3-base-xnli-multilingual-nli-2mil7"
REPOSITORY, REVISION = f"MoritzLaurer/{NAME}", "b5113eb38ab63efdd7f280f8c144ea8b13f978ce"
SHA256 = {
    "tokenizer.json": "e23095eb61ba944c7be3a5d3e8ec19e37ce7ced0daa03550bde03e83c21b3f8a",
    "model.safetensors": "7c8e29f1115986d032e92b0fbaa0bdef1062a46f658b08705f237c05014a8541",
}


class ScorerUnavailableError(KnowbaseError):
    """No document or edit is at fault, so it stops them all."""


def named_weights(project: Project) -> Path | None:
    """A path in the settings starts from the project's folder."""
    named = project.settings.scoring.weights
    return project.home / Path(named).expanduser() if named else None


@cache
def fetch_weights(named: Path | None) -> Path:
    """The folder that the user named, or else the default one, which is downloaded if need be."""
    folder = named or models_folder() / NAME
    for name, expected in SHA256.items():
        try:
            if not (named or (folder / name).exists()):
                _download(folder / name)
            with (folder / name).open("rb") as file:
                if hashlib.file_digest(file, "sha256").hexdigest() != expected:
                    raise ValueError("it is damaged or another model's, so remove it")
        except Exception as error:  # those of the hub, its HTTP client and the disk share no base class
            cause = getattr(error, "strerror", None) or str(error).partition("\n")[0]
            raise ScorerUnavailableError(
                f"{folder / name}: the scoring model is not available ({cause}); run `knowbase models download` "
                f"without scoring.weights, or set that to a folder with the files of {REPOSITORY}"
            ) from error
    return folder


def _download(target: Path) -> None:
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    os.environ.setdefault("HF_HUB_VERBOSITY", "error")
    from huggingface_hub import hf_hub_download

    logger.info("Fetching %s of the scoring model %s from Hugging Face", target.name, REPOSITORY)
    # The guard would escape the carriage returns of the progress bar.
    with FileLock(f"{target}.lock"), redirect_stderr(getattr(sys.stderr, "unguarded", sys.stderr)):
        hf_hub_download(REPOSITORY, target.name, revision=REVISION, local_dir=target.parent)
