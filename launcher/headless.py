"""Lets the tests run Qt with no screen, even on a Debian that lacks Qt's libraries and any font."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from launcher import debian
from launcher.environment import Environment, SetupError
from launcher.phrases import tr

# Qt links to these but draws nothing with them, so their 200 MB of drivers can stay away.
_OPENGL = ("libegl1", "libgl1", "libglx0", "libglvnd0")
_LIBRARIES = (
    *("libxkbcommon0", "libdbus-1-3", "libfontconfig1", "libfreetype6", "libglib2.0-0"),
    *("libx11-6", "libxext6", "libzstd1", "libstdc++6"),
)
_FONT_CONFIG = """<fontconfig>
  <dir prefix="relative">usr/share/fonts</dir>
  <cachedir prefix="xdg">fontconfig</cachedir>
  <alias><family>monospace</family><prefer><family>DejaVu Sans Mono</family></prefer></alias>
  <match><edit name="family" mode="append_last"><string>DejaVu Sans</string></edit></match>
</fontconfig>
"""
_CHECK = "from ui.cli.qt_check import missing_packages; print(missing_packages() or '')"


def headless(environment: Environment, variables: dict[str, str]) -> dict[str, str]:
    """Adds to `variables` what Qt needs to run offscreen."""
    variables = {**variables, "QT_QPA_PLATFORM": "offscreen"}
    if sys.platform != "linux" or (_has_fonts() and not _missing(environment, variables)):
        return variables
    private = environment.home / "qt-system"
    fonts = private / "fonts.conf"  # written last: it marks the folder as whole
    if not fonts.exists() and shutil.which("apt-get"):
        print(tr("launcher.unpacking", folder=private), file=sys.stderr)
        if debian.unpack(private, (*_OPENGL, "fonts-dejavu-core"), _LIBRARIES):
            fonts.write_text(_FONT_CONFIG)
    if fonts.exists():
        folders = [*map(str, private.glob("**/lib/*-linux-*")), variables.get("LD_LIBRARY_PATH")]
        variables["LD_LIBRARY_PATH"] = os.pathsep.join(filter(None, folders))
        variables["FONTCONFIG_FILE"] = str(fonts)
    if command := _missing(environment, variables):
        raise SetupError(tr("cli.missing_packages", command=command))
    return variables


def _has_fonts() -> bool:
    return any(Path("/usr/share/fonts").rglob("*.[ot]tf"))


def _missing(environment: Environment, variables: dict[str, str]) -> str:
    # In a child, because the loader reads LD_LIBRARY_PATH only as a process starts.
    check = [str(environment.python), "-c", _CHECK]
    return subprocess.run(check, env=variables, stdout=subprocess.PIPE, text=True).stdout.strip()
