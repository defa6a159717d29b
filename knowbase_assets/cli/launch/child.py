"""Runs the installed command that its arguments name, until the process that started it ends."""

import os
import sys
from importlib.metadata import entry_points

from knowbase_assets.project.workers import end_with

if __name__ == "__main__":
    end_with(os.getppid())
    del sys.argv[0]
    entry_points(group="console_scripts")[sys.argv[0]].load()()
