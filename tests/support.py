"""What the tests need from outside the project. Each is a skip, with its reason, when missing."""

import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent


def program(name):
    return shutil.which(name) or pytest.skip(f"{name} is not installed")


def shared(relative):
    path = ROOT.parent / "shared" / relative
    return path if path.exists() else pytest.skip(f"../shared/{relative} is missing")
