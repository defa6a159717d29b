"""New project folders: an empty one, or a copy of the bundled sample."""

import shutil
from pathlib import Path

from knowbase_assets.project.errors import KnowbaseError
from knowbase_assets.project.files import read_text, write_text
from knowbase_assets.project.folder import SETTINGS_FILE, Project

PACKAGE = Path(__file__).parent
SAMPLE = PACKAGE / "sample"


def create_project(folder: Path) -> Project:
    if (folder / SETTINGS_FILE).exists():
        raise KnowbaseError(f"{folder / SETTINGS_FILE}: exists already; nothing was changed")
    try:
        (folder / "documents").mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise KnowbaseError(f"{folder}: cannot be made a project: {error.strerror}") from error
    write_text(folder / SETTINGS_FILE, read_text(PACKAGE / "template.toml"))
    return Project.open(folder)


def sample_project(folder: Path) -> Project:
    """Copies the sample into `folder`, unless an earlier call did."""
    try:
        if not (folder / "wiki-history.xml").exists():
            if folder.exists() and any(folder.iterdir()):
                raise KnowbaseError(f"{folder}: is not empty; give the demo a new folder")
            shutil.copytree(SAMPLE, folder, dirs_exist_ok=True, copy_function=shutil.copyfile)
    except OSError as error:
        raise KnowbaseError(f"{folder}: cannot hold the sample: {error.strerror}") from error
    return Project.open(folder)
