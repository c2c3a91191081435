import os
import subprocess
import sys

import pytest


@pytest.fixture
def launch(tmp_path):
    """Run the real command line in an empty folder, after the statements in `before`."""

    def run(command, *, before="", env=None, stdout=subprocess.PIPE):
        script = f"import os, signal\n{before}\nfrom quizwright.cli import main\nmain()"
        result = subprocess.run(
            [sys.executable, "-c", script, *command.split()],
            cwd=tmp_path,
            env=os.environ | (env or {}),
            stdout=stdout,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            timeout=120,
        )
        assert "Traceback" not in result.stderr, result.stderr
        return result

    return run


@pytest.fixture
def contents(tmp_path):
    """Everything in the folder, hidden drafts and empty folders included."""
    return lambda: {
        path.relative_to(tmp_path).as_posix(): path.is_file() and path.read_bytes()
        for path in tmp_path.rglob("*")
    }
