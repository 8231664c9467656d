"""The licences of what the desktop build holds, collected from the packages that it was made of."""

import platform
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path

from PySide6.QtCore import qVersion

from contents import ROOT, Entry, is_from_the_system
from gm_assistant import __version__

_HERE = Path(__file__).parent
_LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice|authors|sboms/.*(cdx|cyclonedx)", re.IGNORECASE)
# Their wheels hold no licence text, and ours in licences/ stand in.
_QT = ("pyside6", "shiboken6")


def write(folder: Path, bundled: list[Entry]) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    _copy((_HERE / "licences").iterdir(), folder / "Qt")
    _copy([ROOT / "LICENSE"], folder / "gm-assistant")
    _copy([_python_licence()], folder / "Python")
    lines = [f"Python {platform.python_version()}"]
    for package in _packages_of(bundled):
        files = [it for it in package.files or () if ".dist-info" in it.parts[0]]
        texts = [Path(it.locate()) for it in files if _LICENCE_FILE.search("/".join(it.parts[1:]))]
        if not texts and not package.name.lower().startswith(_QT):
            raise SystemExit(f"{package.name} is in the build, but its wheel holds no licence text.")
        _copy(texts, folder / package.name)
        lines.append(f"{package.name} {package.version}")
    for name, source, _ in sorted(filter(is_from_the_system, bundled)):
        texts = _system_licences(Path(source))
        if not texts:
            print(
                f"WARNING: no licence found for {source}. Add it before sharing the build.", file=sys.stderr
            )
        _copy(texts, folder / name)
        lines.append(name)
    notice = (_HERE / "NOTICE.txt").read_text("utf-8")
    values = {"version": __version__, "qt": qVersion(), "pyside": metadata.version("PySide6-Essentials")}
    (folder / "NOTICE.txt").write_text(notice.format(**values, contents="\n".join(lines)), "utf-8")


def _packages_of(bundled: list[Entry]) -> list[metadata.Distribution]:
    sources = {Path(source).resolve() for _, source, _ in bundled if source}
    packages = (it for it in metadata.distributions() if it.name != "gm-assistant")
    used = [it for it in packages if any(Path(file.locate()).resolve() in sources for file in it.files or ())]
    return sorted(used, key=lambda package: package.name.lower())


def _python_licence() -> Path:
    for folder in (sysconfig.get_path("stdlib"), sys.base_prefix):
        for name in ("LICENSE.txt", "LICENSE_PYTHON.txt"):  # the second is conda's
            if (path := Path(folder, name)).exists():
                return path
    raise SystemExit("This Python has no LICENSE.txt. Build with one from python.org or pyenv.")


def _system_licences(library: Path) -> list[Path]:
    if shutil.which("dpkg-query"):
        owners = _lines("dpkg-query", "--search", f"*/{library.resolve().name}")
        texts = [Path("/usr/share/doc", line.partition(":")[0], "copyright") for line in owners]
    elif shutil.which("rpm"):
        texts = [Path(line) for line in _lines("rpm", "--query", "--licensefiles", "--file", str(library))]
    else:
        return []
    return [text for text in texts if text.is_file()]


def _lines(*command: str) -> list[str]:
    return subprocess.run(command, capture_output=True, text=True).stdout.splitlines()


def _copy(files: Iterable[Path], folder: Path) -> None:
    for file in files:
        folder.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, folder / file.name)
