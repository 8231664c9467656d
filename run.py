"""Sets up .venv if need be, then opens the app. `python run.py test` runs the tests."""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
HOME = ROOT / ".venv"
PYTHON = HOME / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def install(target: str) -> None:
    wanted = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    stamp = HOME / hashlib.sha256(wanted + target.encode()).hexdigest()
    if not stamp.exists():
        venv.create(HOME, with_pip=True)
        pip = [str(PYTHON), "-m", "pip", "install", "-q", "-c", "constraints.txt", "-e", target]
        subprocess.run(pip, cwd=ROOT, check=True)
        stamp.touch()


def main(words: list[str]) -> int:
    if words[:1] == ["setup"]:
        install(".[dev]")
        return 0
    if words[:1] == ["test"]:
        install(".[dev]")
        return subprocess.call([str(PYTHON), "-m", "pytest", *words[1:]], cwd=ROOT)
    install(".")
    return subprocess.call([str(PYTHON), "-m", "ui.cli", *words])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
