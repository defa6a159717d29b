"""The corpus of real documents, in three parts: to learn from, to choose by, and set aside.

Errors are read on `learn` alone. `choose` decides between designs, and `aside` is only ever scored.
`further` is more text to learn from.
"""

import hashlib
import json
import re
import shutil
import tarfile
from collections.abc import Iterator
from pathlib import Path
from typing import Literal

from knowbase_assets.documents.formats.reading import read_documents
from knowbase_assets.documents.model import Document
from knowbase_assets.project.errors import KnowbaseError
from knowbase_assets.project.settings import LANGUAGES

Part = Literal["learn", "choose", "aside", "further"]
_QUARTERS: tuple[Part, ...] = ("learn", "learn", "choose", "aside")
_FURTHER_DOCUMENTS = {
    "de": (
        "documents/de/12factor-backing-services.md",
        "documents/de/cncf-service-mesh.md",
        "documents/de/debian-history-detailed.html",
        "documents/de/owasp-asvs-4.0.3.docx",
        "questions/bazooka-de.wiki",
        "questions/k8s-components-de.md",
    ),
    "en": (
        "documents/en/prometheus-comparison.md",
        "documents/en/prometheus-overview.md",
        "documents/en/wikipedia-microsoft.html",
        "questions/arts-club-of-chicago.wiki",
        "questions/bodmin.wiki",
        "questions/harry-mcpherson.wiki",
    ),
    "fr": (
        "documents/fr/12factor-backing-services.md",
        "documents/fr/cncf-service-mesh.md",
        "documents/fr/debian-history-detailed.html",
        "questions/k8s-statefulset-fr.md",
    ),
}


def part_of(name: str) -> Part:
    """By a hash of the name without its language, so that a text and its translation fall together."""
    subject = Path(name).stem.partition("-")[2]
    return _QUARTERS[hashlib.sha256(subject.encode()).digest()[0] % len(_QUARTERS)]


def unpack(data: Path, part: Part, folder: Path) -> list[Path]:
    """The Finnish pipeline was trained on the `fi-trained` files, so nothing is measured on them."""
    if part == "further":
        return _further_texts(data, folder)
    with tarfile.open(data / "corpus" / "documents.tar.xz") as archive:
        for member in archive:
            name = Path(member.name).name
            is_wanted = part_of(name) == part and (part == "learn" or not name.startswith("fi-trained"))
            if is_wanted and (content := archive.extractfile(member)):
                (folder / name).write_bytes(content.read())
    return sorted(folder.iterdir())


def documents_in(files: list[Path]) -> Iterator[Document]:
    for path in files:
        try:
            yield from list(read_documents(path, document_id=path.name, language=path.name[:2]))
        except KnowbaseError:  # it holds no prose
            continue


def _further_texts(data: Path, folder: Path) -> list[Path]:
    """News and reference prose to learn from, since the corpus has no news and little German.

    None of it is in the parts that `treebanks` and `answers` set aside.
    """
    for language in LANGUAGES:
        parallel, fresh = (
            _texts_of(data / "treebanks" / part / f"{language}.conllu") for part in ("", "fresh")
        )
        texts = [text for number, text in enumerate(parallel) if number % 3]
        if language != "fi":  # its pipeline was trained on that treebank
            texts += fresh[: len(fresh) // 2]
        lines = (
            json.dumps({"document_id": f"{language}-{number}", "sections": [{"text": text}]})
            for number, text in enumerate(texts)
        )
        (folder / f"{language}-treebanks.jsonl").write_text("\n".join(lines), encoding="utf-8")
        for name in _FURTHER_DOCUMENTS.get(language, ()):
            shutil.copy(data / name, folder / f"{language}-{Path(name).name}")
    return sorted(folder.iterdir())


def _texts_of(treebank: Path) -> list[str]:
    return re.findall(r"^# text = (.*)", treebank.read_text(encoding="utf-8"), flags=re.MULTILINE)
