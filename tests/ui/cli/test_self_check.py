import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]


def check(root, *words):
    command = [sys.executable, "-m", "ui.cli", "check", *words]
    return subprocess.run(command, cwd=root, capture_output=True, encoding="utf-8", timeout=600)


@pytest.fixture
def copy(tmp_path):
    for package in ("gm_assistant", "ui", "database"):
        shutil.copytree(ROOT / package, tmp_path / package)
    return tmp_path


def test_a_whole_install_passes_and_leaves_the_users_folder_alone():
    result = check(ROOT, "--language", "ru")
    assert result.returncode == 0, result.stderr
    lines = result.stdout.splitlines()
    assert all(line.startswith("готово") for line in lines)
    assert sum("все экраны" in line for line in lines) == 4
    assert os.listdir(os.environ["GM_ASSISTANT_HOME"]) == []


def test_each_broken_part_is_named_and_the_others_still_run(copy):
    def spoil(name, code):
        with (copy / name).open("a", encoding="utf-8") as file:
            file.write(code)

    (copy / "ui/theme/icon.svg").unlink()
    spoil("database/migrations/runner.py", "import a_library_left_out\n")
    spoil("gm_assistant/services/forecasting/worker.py", "def work(pipe): pass\n")
    spoil("ui/players/window.py", "PlayerWindow.paintEvent = lambda self, event: 1 / 0\n")
    (copy / "ui/web/page/main.js").unlink()
    result = check(copy)
    assert result.returncode == 1
    passed = [line for line in result.stdout.splitlines() if not line.startswith("FAILED")]
    assert len(passed) == 4 and all("PDF" in line or "Manual" in line for line in passed)
    for cause in ("icon.svg", "a_library_left_out", "page/main.js", "WorkerLost", "ZeroDivisionError"):
        assert cause in result.stderr


def test_a_key_that_plays_nothing_fails_the_check(copy):
    with (copy / "ui/window/main.py").open("a", encoding="utf-8") as file:
        file.write("MainWindow.press = lambda self, key: True\n")
    result = check(copy)
    assert result.returncode == 1
    assert "the campaign holds no step" in result.stderr
