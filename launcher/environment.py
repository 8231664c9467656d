"""A virtual environment of the checkout, and the stamps that say whether it is up to date."""

import os
import sys
import zlib
from pathlib import Path
from typing import Literal

from launcher.phrases import tr

Purpose = Literal["app", "dev", "build"]


class SetupError(Exception):
    """Says what went wrong and what to do."""


class Environment:
    def __init__(self, root: Path, folder: str = ".venv") -> None:
        self.root = root
        self.home = root / folder
        self.python = self.home / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")

    def prepare(self, purpose: Purpose) -> None:
        if self.python.exists() and self._stamp(purpose) == self._wanted(purpose):
            return

        from launcher import install  # not on the path of an ordinary start

        print(tr("launcher.installing", folder=self.home), file=sys.stderr)
        fresh = install.ensure_venv(self.home, self.python)
        # Without this stamp an install was cut short, and pip may take half a package for a whole one.
        # With another path in it, the installed scripts point to where the checkout used to be.
        repair = not fresh and self._stamp("whole") != ascii(str(self.root))
        self._stamp_file("whole").unlink(missing_ok=True)
        app_stamp = self._stamp("app")
        if repair:
            self._stamp_file("app").unlink(missing_ok=True)
        try:
            target = "." if purpose == "app" else f".[{purpose}]"
            install.install_project(self.python, self.root, target, repair)
        except SetupError:
            # Failing to fetch the test tools, with no network, must not cost the GM a working app.
            if app_stamp:
                self._stamp_file("app").write_text(app_stamp)
            raise
        self._stamp_file("whole").write_text(ascii(str(self.root)))
        self._stamp_file("app").write_text(self._wanted("app"))
        self._stamp_file(purpose).write_text(self._wanted(purpose))

    def _wanted(self, purpose: Purpose) -> str:
        pins = b"".join((self.root / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
        place = "" if purpose == "app" else str(self.root)
        # A system upgrade can point the environment's link at another Python.
        interpreter = os.path.realpath(self.python) if self.python.is_symlink() else ""
        return ascii((zlib.crc32(pins), interpreter, place))

    def _stamp_file(self, name: str) -> Path:
        return self.home / f"{name}.stamp"

    def _stamp(self, name: str) -> str | None:
        try:
            return self._stamp_file(name).read_text(errors="replace")
        except OSError:
            return None
