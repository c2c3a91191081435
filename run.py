"""Run Quizwright or its tests from this checkout, with nothing installed but Python.

    python run.py quizwright practice
    python run.py pytest

The first run makes a private environment in .venv; a change of dependencies refreshes it.
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PROGRAMS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")
EXTRAS = {
    "quizwright": "",
    "python": "[test]",
    "pytest": "[test]",
    "ruff": "[lint]",
    "mypy": "[lint]",
    "lint-imports": "[lint]",
}


def install(extra: str) -> None:
    wanted = (ROOT / "pyproject.toml").read_bytes() + f"{ROOT}{extra}".encode()
    stamp = ENVIRONMENT / f"installed-{hashlib.sha256(wanted).hexdigest()[:16]}"
    if stamp.exists():
        return
    print(f"Installing into {ENVIRONMENT}; this happens once.", file=sys.stderr)
    if not any(ENVIRONMENT.glob("installed-*")):
        venv.create(ENVIRONMENT, with_pip=True)
    pip = [str(PROGRAMS / "python"), "-m", "pip", "install", "--quiet", "--editable", f".{extra}"]
    if subprocess.run(pip, cwd=ROOT, stdout=sys.stderr).returncode:
        sys.exit("The installation failed; pip's message is above.")
    stamp.touch()


def main() -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Quizwright needs Python 3.11 or later.")
    if len(sys.argv) < 2 or sys.argv[1] not in EXTRAS:
        sys.exit(f"Usage: python run.py {'|'.join(EXTRAS)} [ARGUMENT]...")
    install(EXTRAS[sys.argv[1]])
    try:
        return subprocess.run([str(PROGRAMS / sys.argv[1]), *sys.argv[2:]]).returncode
    except KeyboardInterrupt:
        return 1


if __name__ == "__main__":
    sys.exit(main())
