"""The commands of run.py."""

import os
import sys
from pathlib import Path
from typing import NoReturn

from launcher.environment import Environment, SetupError

ROOT = Path(__file__).resolve().parent.parent
_BUILDERS = {"build": "desktop.py", "wheel": "installs.py"}


def main(words: list[str]) -> int:
    environment = Environment(ROOT)
    command = words[0] if words else None
    try:
        if command in _BUILDERS:
            _build(ROOT / "packaging" / _BUILDERS[command], words[1:])
        if command == "wine":
            from launcher.wine import run_tests

            return run_tests(ROOT, words[1:])
        environment.prepare("dev" if command in ("test", "setup") else "app")
        if command == "setup":
            return 0
        # With the checkout on the path, a moved one runs without a new install.
        variables = {**os.environ}
        variables["PYTHONPATH"] = os.pathsep.join(filter(None, (str(ROOT), variables.get("PYTHONPATH"))))
        if command != "test":
            # -P: a folder named ui or database where the user stands must not shadow ours.
            _become([str(environment.python), "-P", "-m", "ui.cli", *words], variables)

        from launcher.headless import headless

        os.chdir(ROOT)
        options = words[1:] or ["-n", "auto", "--maxprocesses", "4"]
        variables = headless(environment, variables)
        _become([str(environment.python), "-m", "pytest", *options], variables)
    except (SetupError, OSError) as error:
        print(error, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130


def _build(script: Path, words: list[str]) -> NoReturn:
    from launcher.headless import headless

    # Not .venv: PyInstaller would follow the libraries' optional imports into the developers' tools.
    environment = Environment(ROOT, "build/venv")
    environment.prepare("build")
    variables = headless(environment, {**os.environ})
    # What is built is tested on the real display, if there is one.
    del variables["QT_QPA_PLATFORM"]
    _become([str(environment.python), str(script), *words], variables)


def _become(command: list[str], variables: dict[str, str]) -> NoReturn:
    if sys.platform == "win32":
        import subprocess

        sys.exit(subprocess.call(command, env=variables))
    # The same process, so that a signal sent to run.py reaches the app.
    os.execve(command[0], command, variables)
