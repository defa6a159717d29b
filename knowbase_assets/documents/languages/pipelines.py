"""Finding, fetching and loading spaCy pipelines."""

from __future__ import annotations

import asyncio
import importlib.util
import json
import logging
import os
import tempfile
from collections.abc import Coroutine, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from filelock import FileLock
from platformdirs import user_cache_path
from tenacity import Retrying, retry_if_exception, stop_after_attempt, wait_exponential

from knowbase_assets.documents.languages.lexicon import lexicon_of
from knowbase_assets.project.errors import KnowbaseError
from knowbase_assets.project.folder import Project
from knowbase_assets.project.settings import LANGUAGES

if TYPE_CHECKING:
    from spacy.language import Language

logger = logging.getLogger(__name__)

DEFAULT_PIPELINES = {language: lexicon_of(language).pipeline for language in LANGUAGES}
PIPELINE_SERIES = "3.8"
CHANNEL = "conda-forge"
ATTEMPTS = 3
STALL_SECONDS = 20.0


class Pipelines:
    """The pipeline of each language: the user's choice, by name or path, or else the default."""

    def __init__(self, choices: Mapping[str, str] | None = None) -> None:
        self._names = {**DEFAULT_PIPELINES, **(choices or {})}

    @classmethod
    def of(cls, project: Project) -> Pipelines:
        """Paths in the settings start from the project's folder."""
        choices = {
            language: name if name.isidentifier() else str(project.home / Path(name).expanduser())
            for language, name in project.settings.pipelines.items()
        }
        return cls(choices)

    def fetch(self, language: str) -> Path:
        """The pipeline's folder, downloaded if need be."""
        if language not in LANGUAGES:
            raise KnowbaseError(f"no pipeline for language {language!r}; known: {', '.join(LANGUAGES)}")
        return _locate(self._names[language])

    def load(self, language: str) -> Language:
        return _load(self.fetch(language))

    def identity(self, language: str) -> str:
        """Name and version, read without importing spaCy."""
        meta = json.loads((self.fetch(language) / "meta.json").read_bytes())
        return f"{meta['lang']}_{meta['name']} {meta['version']}"


def models_folder() -> Path:
    return Path(os.environ.get("KNOWBASE_MODELS") or user_cache_path("knowbase") / "models")


@cache
def _load(folder: Path) -> Language:
    import spacy

    return spacy.load(folder)


def _locate(name: str) -> Path:
    if not name.isidentifier():
        return _data_folder(Path(name).expanduser())
    if (installed := importlib.util.find_spec(name)) and installed.origin:
        return _data_folder(Path(installed.origin).parent)
    cached = models_folder() / name
    if not cached.exists():
        cached.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{cached}.lock"):
            if not cached.exists():
                _download(name, cached)
    return _data_folder(cached)


def _data_folder(folder: Path) -> Path:
    """A packaged pipeline keeps its data one folder down."""
    for config in (folder / "config.cfg", *folder.glob("*/config.cfg")):
        if config.exists():
            return config.parent
    raise KnowbaseError(f"{folder}: not a spaCy pipeline (no config.cfg)")


def _download(name: str, target: Path) -> None:
    logger.info("Fetching the spaCy pipeline %s from %s", name, CHANNEL)
    attempts = Retrying(
        stop=stop_after_attempt(ATTEMPTS),
        wait=wait_exponential(),
        retry=retry_if_exception(
            lambda error: isinstance(error, Exception) and type(error) is not LookupError
        ),
        before_sleep=lambda _: logger.info("Fetching %s failed; trying again", name),
        reraise=True,
    )
    try:
        for attempt in attempts:
            with (
                attempt,
                tempfile.TemporaryDirectory(dir=target.parent, ignore_cleanup_errors=True) as scratch,
            ):
                _run_in_own_loop(_extract_unless_stalled(name, Path(scratch)))
                (Path(scratch) / "package" / "site-packages" / name).rename(target)
    except Exception as error:  # rattler's errors share no base class
        cause = str(error).partition("\n")[0]
        raise KnowbaseError(
            f"{name}: could not be fetched ({cause}); install it, or give its path under [pipelines]"
        ) from error


def _run_in_own_loop(work: Coroutine[None, None, None]) -> None:
    """In another thread, since this one may have a running loop, as in Jupyter. Ctrl-C cancels the work."""
    loop = asyncio.new_event_loop()
    task = loop.create_task(work)
    with closing(loop), ThreadPoolExecutor(1) as thread:
        try:
            thread.submit(loop.run_until_complete, task).result()
        finally:
            loop.call_soon_threadsafe(task.cancel)


async def _extract_unless_stalled(name: str, folder: Path) -> None:
    """Watches the folder grow. rattler's own time-out covers a whole request, so it would end a slow one."""
    task, sizes = asyncio.create_task(_extract_package(name, folder)), [0]
    try:
        while not (await asyncio.wait([task], timeout=STALL_SECONDS))[0]:
            sizes.append(sum(path.stat().st_size for path in folder.rglob("*") if path.is_file()))
            if sizes[-1] == sizes[-2]:
                raise TimeoutError(
                    f"no data came for {STALL_SECONDS:g} seconds; check the network and any proxy"
                )
        await task
    finally:
        task.cancel()
        await asyncio.wait([task])


async def _extract_package(name: str, folder: Path) -> None:
    from rattler import Client, Gateway, package_streaming

    spec = f"spacy-model-{name} {PIPELINE_SERIES}.*"
    found = await Gateway(cache_dir=folder / "index").query([CHANNEL], ["noarch"], [spec], recursive=False)
    records = [record for channel in found for record in channel]
    if not records:
        raise LookupError(f"{CHANNEL} has no such pipeline")
    newest = max(records, key=lambda record: (record.version, record.build_number))
    await package_streaming.download_and_extract(Client(), newest.url, folder / "package", newest.sha256)
