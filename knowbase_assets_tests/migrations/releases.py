"""Projects built by the released code, which comes from the history of this checkout."""

import io
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

from knowbase_assets_tests.project_folder import ProjectFolder

LAST, FIRST = "f2bab23", "12dd00d"
WIKI = '[wikis.test]\ndumps = ["wiki-history.xml"]\nsample_size = 20'


class Release:
    def __init__(self, commit, source, missing_server):
        command = ["git", "archive", "--format=zip", commit, "knowbase_assets"]
        archive = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, check=False)
        if archive.returncode:
            missing_server(f"needs a clone whose history has the commit {commit}")
        zipfile.ZipFile(io.BytesIO(archive.stdout)).extractall(source)
        self.source = source

    def python(self, home, *arguments):
        environment = {**os.environ, "PYTHONPATH": str(self.source)}
        command = [sys.executable, *map(str, arguments)]
        done = subprocess.run(command, cwd=home, env=environment, capture_output=True, text=True, check=False)
        done.exit_code, done.output = done.returncode, done.stdout + done.stderr
        return done

    def new_project(self, home):
        folder = ProjectFolder(
            lambda *arguments: self.python(home, "-m", "knowbase_assets", *arguments), home
        )
        shutil.copy(next(self.source.rglob("wiki-history.xml")), home)
        folder.configure(WIKI)
        return folder
