"""run.py with a real venv and a real pip, on a tiny project that needs no network."""

import ast
import json
import os
import shutil
import subprocess
import sys
import tomllib
from importlib.util import find_spec
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[2]

PYPROJECT = '[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]\n'
BACKEND = """
import os, zipfile
def build_editable(folder, config_settings=None, metadata_directory=None):
    assert "BREAK_INSTALL" not in os.environ
    with zipfile.ZipFile(f"{folder}/tiny-1-py3-none-any.whl", "w") as wheel:
        wheel.writestr("tiny-1.dist-info/METADATA", "Metadata-Version: 2.1\\nName: tiny\\nVersion: 1\\n")
        wheel.writestr("tiny-1.dist-info/WHEEL", "Wheel-Version: 1.0\\nRoot-Is-Purelib: true\\n")
        wheel.writestr("tiny-1.dist-info/RECORD", "")
    return "tiny-1-py3-none-any.whl"
"""
APP = "import json, os, sys; print(json.dumps([sys.argv[1:], os.getcwd(), sys.prefix])); sys.exit(7)"


@pytest.fixture
def checkout(tmp_path):
    root = tmp_path / "моя игра"
    shutil.copytree(ROOT / "launcher", root / "launcher")
    shutil.copytree(ROOT / "gm_assistant" / "text", root / "gm_assistant" / "text")
    for name in ("run.py", "gm_assistant/__init__.py", "gm_assistant/moved.py"):
        shutil.copy(ROOT / name, root / name)
    (root / "ui" / "cli").mkdir(parents=True)
    files = {"pyproject.toml": PYPROJECT, "constraints.txt": "", "backend.py": BACKEND, "ui/__init__.py": ""}
    for name, text in {**files, "ui/cli/__main__.py": APP}.items():
        (root / name).write_text(text)
    return root


def run(root, *words, **variables):
    variables = {**os.environ, "PIP_NO_INDEX": "1", "PYTHONPATH": "", **variables}
    command = [sys.executable, root / "run.py", *words]
    return subprocess.run(command, cwd=root.parent, env=variables, capture_output=True, text=True)


@pytest.mark.skipif(not find_spec("ensurepip"), reason="would need the network to get pip")
def test_a_checkout_installs_once_and_survives_failed_installs_and_a_move(checkout, tmp_path):
    (checkout / ".venv" / "left-by-an-interrupted-install").mkdir(parents=True)
    failed = run(checkout, BREAK_INSTALL="1")
    assert failed.returncode == 1
    assert failed.stderr.endswith("Run the same command to try again.\n")

    (tmp_path / "ui").mkdir()
    (tmp_path / "ui" / "__init__.py").write_text("raise SystemExit('shadowed')")
    first = run(checkout, "play", "a b.toml")
    assert first.returncode == 7
    assert json.loads(first.stdout) == [["play", "a b.toml"], str(tmp_path), str(checkout / ".venv")]

    moved = checkout.rename(tmp_path / "moved")
    assert run(moved, "setup", BREAK_INSTALL="1").returncode == 1
    again = run(moved)
    assert (again.returncode, again.stderr) == (7, "")

    (moved / "constraints.txt").write_text("other==1\n")
    updated = run(moved)
    assert updated.returncode == 7
    assert "Installing" in updated.stderr


def test_a_bare_python_speaks_the_systems_language(checkout):
    (checkout / ".venv").write_text("a file in the way")
    command = [sys.executable, "-S", "-X", "utf8", checkout / "run.py"]  # -S: with no installed package
    said = subprocess.run(command, env={**os.environ, "LANGUAGE": "ru"}, capture_output=True).stderr.decode()
    assert said.startswith("Установка в") and "Не удалось создать" in said


def test_an_old_python_is_told_which_it_needs():
    ast.parse((ROOT / "run.py").read_bytes(), feature_version=(3, 4))
    code = "import runpy, sys; sys.version_info = (3, 10, 0); runpy.run_path('run.py', run_name='__main__')"
    result = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True)
    assert result.returncode == 1
    assert result.stderr.startswith("GM Assistant needs Python 3.11 or later")


def test_every_dependency_is_pinned_within_its_range():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    lines = (ROOT / "constraints.txt").read_text().splitlines()
    pins = {canonicalize_name(name): version for name, version in (line.split("==") for line in lines)}
    for group in (project["dependencies"], *project["optional-dependencies"].values()):
        for requirement in map(Requirement, group):
            assert pins[canonicalize_name(requirement.name)] in requirement.specifier
