"""Finding, fetching and checking the published model that the scorer is built on."""

import hashlib
import logging
import os
import sys
from contextlib import redirect_stderr, suppress
from pathlib import Path

from filelock import FileLock

from knowbase_assets.documents.languages.pipelines import models_folder
from knowbase_assets.project.errors import KnowbaseError
from knowbase_assets.project.folder import Project
from knowbase_assets.project.identifiers import content_id

logger = logging.getLogger(__name__)

NAME = "mDeBERTa-v3-base-xnli-multilingual-nli-2mil7"
REPOSITORY, REVISION = f"MoritzLaurer/{NAME}", "b5113eb38ab63efdd7f280f8c144ea8b13f978ce"
SHA256 = {
    "tokenizer.json": "e23095eb61ba944c7be3a5d3e8ec19e37ce7ced0daa03550bde03e83c21b3f8a",
    "model.safetensors": "7c8e29f1115986d032e92b0fbaa0bdef1062a46f658b08705f237c05014a8541",
}
ADVICE = f"set scoring.weights to a folder with the files of {REPOSITORY}"


class ScorerUnavailableError(KnowbaseError):
    """No document or edit is at fault, so it stops them all."""


def named_weights(project: Project) -> Path | None:
    """A path in the settings starts from the project's folder."""
    named = project.settings.scoring.weights
    return project.home / Path(named).expanduser() if named else None


def scorer_folder() -> Path:
    """For what is derived from the model, and serves every project."""
    return models_folder() / "scorer"


def fetch_weights(named: Path | None, *, recheck: bool = False) -> Path:
    """The folder that the user named, or else the default one, which is downloaded if need be."""
    folder = named or models_folder() / NAME
    for file in (folder / name for name in SHA256):
        if not (named or file.exists()):
            _download(file)
        try:
            fault = "" if _is_published(file, recheck) else "is damaged or another model's"
        except OSError as error:
            fault = f"cannot be read ({error.strerror})"
        if fault:
            advice = ADVICE if named else "delete it, and run `knowbase models download`"
            raise ScorerUnavailableError(f"the scoring model is not available: {file} {fault}; {advice}")
    return folder


def _is_published(file: Path, recheck: bool) -> bool:
    """Hashing takes a second, so a file that has passed is marked, until it changes."""
    status, expected = file.stat(), SHA256[file.name]
    mark = scorer_folder() / "checked" / content_id(expected, status.st_ino, status.st_ctime_ns)
    if mark.exists() and not recheck:
        return True
    with file.open("rb") as content:
        if hashlib.file_digest(content, "sha256").hexdigest() != expected:
            return False
    with suppress(OSError):  # the folder may be read-only
        mark.parent.mkdir(parents=True, exist_ok=True)
        mark.touch()
    return True


def _download(target: Path) -> None:
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    os.environ.setdefault("HF_HUB_VERBOSITY", "error")
    from huggingface_hub import hf_hub_download

    logger.info("Fetching the scoring model's %s from Hugging Face", target.name)
    try:
        # The guard would escape the carriage returns of the progress bar.
        with FileLock(f"{target}.lock"), redirect_stderr(getattr(sys.stderr, "unguarded", sys.stderr)):
            if not target.exists():
                hf_hub_download(REPOSITORY, target.name, revision=REVISION, local_dir=target.parent)
    except Exception as error:  # those of the hub, its HTTP client and the disk share no base class
        # The hub wraps a failed request in three sentences of its own.
        cause = str(error.__cause__ or error).strip().partition("\n")[0]
        raise ScorerUnavailableError(
            f"the scoring model is not available: {target.name} could not be fetched ({cause}); "
            f"run `knowbase models download` to try again, or {ADVICE}"
        ) from error
