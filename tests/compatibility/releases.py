"""The releases that later ones must stay compatible with, and a way to run their code."""

import io
import os
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
KEPT = Path(__file__).parent / "kept"

# Each release's commit, and the format that it stores. What is kept of these formats is never made anew.
RELEASES = {"5f9ba0e": 1}


def unpack(commit, folder):
    """Needs a clone with its history."""
    if sys.platform == "win32" and not shutil.which("git"):
        pytest.skip("needs git, which Wine lacks")
    archive = subprocess.run(["git", "archive", commit], cwd=ROOT, check=True, capture_output=True).stdout
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder, filter="data")
    return folder


def run_in(tree, script, *arguments):
    """Runs one of this folder's scripts on the code of another tree."""
    command = [sys.executable, "-P", Path(__file__).with_name(script), *arguments]
    subprocess.run(command, env={**os.environ, "PYTHONPATH": str(tree)}, check=True)
