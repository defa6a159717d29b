"""The corpus of real documents, in three parts: to learn from, to choose by, and set aside.

Errors are read on `learn` alone. `choose` decides between designs, and `aside` is only ever scored.
"""

import hashlib
import tarfile
from pathlib import Path
from typing import Literal

Part = Literal["learn", "choose", "aside"]
_QUARTERS: tuple[Part, ...] = ("learn", "learn", "choose", "aside")


def part_of(name: str) -> Part:
    """By a hash of the name without its language, so that a text and its translation fall together."""
    subject = Path(name).stem.partition("-")[2]
    return _QUARTERS[hashlib.sha256(subject.encode()).digest()[0] % len(_QUARTERS)]


def unpack(data: Path, part: Part, folder: Path) -> list[Path]:
    """The Finnish pipeline was trained on the `fi-trained` files, so nothing is measured on them."""
    with tarfile.open(data / "corpus" / "documents.tar.xz") as archive:
        for member in archive:
            name = Path(member.name).name
            is_wanted = part_of(name) == part and (part == "learn" or not name.startswith("fi-trained"))
            if is_wanted and (content := archive.extractfile(member)):
                (folder / name).write_bytes(content.read())
    return sorted(folder.iterdir())
