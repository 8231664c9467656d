"""Makes a virtual environment with pip in it, and installs the project there."""

import os
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

from launcher import debian, supported
from launcher.environment import SetupError
from launcher.phrases import tr

_IS_USABLE = "import sys, pip._internal.cli.main; sys.exit(sys.version_info < (3, 11))"


def ensure_venv(home: Path, python: Path) -> bool:
    """Returns whether the environment had to be made."""
    if _succeeds(python, "-I", "-c", _IS_USABLE):
        return False
    try:
        venv.create(home, clear=True, symlinks=sys.platform != "win32")
    except (OSError, ValueError) as error:
        raise SetupError(tr("launcher.cannot_make", folder=home, cause=error)) from error
    if not (
        _succeeds(python, "-I", "-m", "ensurepip")
        # Debian and Ubuntu ship Python without ensurepip.
        or _succeeds(sys.executable, "-m", "pip", "--python", python, "install", "pip")
        or _pip_from_debian(python)
    ):
        package = f"python{sys.version_info.major}.{sys.version_info.minor}-venv"
        raise SetupError(tr("launcher.no_pip", package=package))
    return True


def install_project(python: Path, root: Path, target: str, repair: bool) -> None:
    command = [str(python), "-I", "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    command += ["--constraint", "constraints.txt", "--editable", target]
    if repair:
        command.append("--force-reinstall")
    # Standard output belongs to the app: `run.py play --json` is read by programs.
    if subprocess.call(command, cwd=root, stdin=subprocess.DEVNULL, stdout=2):
        # Asked only now, so that a wrong guess about the system can never stop an install that works.
        raise SetupError(supported.why_not(supported.this_system()) or tr("launcher.failed"))


def _pip_from_debian(python: Path) -> bool:
    with tempfile.TemporaryDirectory() as folder:
        if not debian.unpack(Path(folder), alone=["python3-pip-whl"]):
            return False
        return any(
            _succeeds(python, "-I", wheel / "pip", "install", "--no-index", "--ignore-installed", wheel)
            for wheel in Path(folder).glob("usr/share/python-wheels/pip-*.whl")
        )


def _succeeds(*command: str | os.PathLike[str]) -> bool:
    try:
        return subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True).returncode == 0
    except OSError:
        return False
