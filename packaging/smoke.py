"""Runs an installed or built program as a user would, far from the checkout."""

import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from gm_assistant import __version__

_SECONDS = 600


def say(text: str) -> None:
    # A pipe on Windows may have no Cyrillic.
    print(text.encode(sys.stdout.encoding, "replace").decode(sys.stdout.encoding), flush=True)


def run(*command: str | Path) -> None:
    """The command says for itself why it failed."""
    if status := subprocess.call(command, env=_variables()):
        raise SystemExit(status)


def _variables() -> dict[str, str]:
    """With nothing that could lead a Python back to the checkout."""
    return {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}


def expect(program: Path, words: list[str], status: int, text: str, **variables: str) -> str:
    with TemporaryDirectory() as folder:
        result = subprocess.run(
            [program, *words],
            cwd=folder,
            env=_variables() | {"GM_ASSISTANT_HOME": folder, "LANGUAGE": "en", **variables},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
            timeout=_SECONDS,
        )
    if result.returncode != status or text not in result.stdout or "Traceback" in result.stdout:
        raise SystemExit(
            f"{result.stdout}\n{program.name} {' '.join(words)}: exit status {result.returncode}, "
            f"where {status} with the text {text!r} and no traceback was expected."
        )
    return result.stdout


def try_out(program: Path) -> None:
    expect(program, ["--version"], 0, __version__)
    expect(program, ["demo", "--language", "ru"], 0, "Раунд")
    say(expect(program, ["check"], 0, "ok").rstrip())
    if sys.platform == "linux":
        expect(program, [], 2, "There is no display", QT_QPA_PLATFORM="xcb", DISPLAY="")
        with TemporaryDirectory() as folder:
            # The loader finds this empty file first, and fails as it would on a missing one.
            Path(folder, "libglib-2.0.so.0").touch()
            path = os.pathsep.join(filter(None, (folder, os.environ.get("LD_LIBRARY_PATH"))))
            expect(program, [], 2, "glib2", QT_QPA_PLATFORM="offscreen", LD_LIBRARY_PATH=path)
        say("ok      The messages for no display and for a missing library")
