import re
import subprocess
import sys
from pathlib import Path

MISTAKES = Path(__file__).with_name("mistakes.py")


def test_mypy_reports_each_mistake_and_nothing_else():
    lines = enumerate(MISTAKES.read_text(encoding="utf-8").splitlines(), 1)
    marked = {(number, line.split("# wrong: ")[1]) for number, line in lines if "# wrong: " in line}
    command = [sys.executable, "-m", "mypy", "--no-color-output", str(MISTAKES)]
    run = subprocess.run(command, cwd=MISTAKES.parents[2], capture_output=True, text=True, check=False)
    errors = re.findall(r"mistakes\.py:(\d+): error: .*\[([a-z-]+)\]$", run.stdout, re.MULTILINE)
    assert {(int(number), code) for number, code in errors} == marked, run.stdout + run.stderr
