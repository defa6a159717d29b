"""Sets up .venv in the checkout with nothing but Python, then runs the demo or the tests.

python3 scripts/bootstrap.py demo [OPTION...]
python3 scripts/bootstrap.py test [PYTEST-OPTION...]
"""

import os
import subprocess
import sys
import venv
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parent.parent
ENVIRONMENT = CHECKOUT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
# A file's tests stay in one process, as they share servers and finished runs.
PYTEST = ["pytest", "--numprocesses", "auto", "--dist", "loadfile"]
TASKS = {"demo": (".", ["knowbase_assets", "demo"]), "test": (".[test]", PYTEST)}


def main(arguments: list) -> int:
    if not (3, 11) <= sys.version_info < (3, 14):
        sys.exit("Knowbase needs Python 3.11, 3.12 or 3.13.")
    if not arguments or arguments[0] not in TASKS:
        sys.exit(__doc__)
    requirement, command = TASKS[arguments[0]]
    if not PYTHON.exists():
        venv.create(ENVIRONMENT, with_pip=True)
    print("Installing into .venv; the first time takes a few minutes.", file=sys.stderr)
    install = [PYTHON, "-m", "pip", "install", "--quiet", "--editable", requirement]
    return subprocess.call(install, cwd=CHECKOUT) or subprocess.call(
        [PYTHON, "-m", *command, *arguments[1:]], cwd=CHECKOUT
    )


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
