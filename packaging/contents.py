"""What goes into the desktop build, and what stays out of it."""

import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path, PurePath

from gm_assistant.text.catalog import LANGUAGES
from ui.cli.qt_check import KNOWN_LIBRARIES

ROOT = Path(__file__).resolve().parent.parent
WORK = ROOT / "build" / "desktop"
DIST = ROOT / "dist"

# A row of PyInstaller's tables: the place in the build, the source, and the kind.
Entry = tuple[str, str, str]

# Libraries import these if they can, and the app never reaches them. GNU Readline is also under the GPL.
UNUSED_MODULES = [
    *("readline", "ssl", "_ssl", "_hashlib", "_uuid", "curses", "tkinter", "pydoc", "unittest"),
    *("setuptools", "pkg_resources", "PySide6.QtNetwork"),
]

_QT_LIBRARIES = {"Core", "Gui", "Widgets", "Svg", "DBus", "XcbQpa", "WaylandClient"}
_QT_PLUGIN = re.compile(
    r"""platforms/(lib)?q(xcb|wayland|windows|cocoa|offscreen)\.
    | imageformats/(lib)?q(jpeg|gif|webp|svg)\.
    | iconengines/ | styles/
    | platformthemes/libqxdgdesktopportal | platforminputcontexts/lib(compose|ibus)
    | wayland-decoration-client/ | wayland-shell-integration/libxdg-shell""",
    re.VERBOSE,
)
# Small helpers that desktops often lack. The rest of X, fonts and GL must match the user's system.
_CARRIED = re.compile(r"libxcb-(cursor|icccm|image|keysyms|render-util|util)\.")
_ON_EVERY_LINUX = {"libgcc_s.so.1", "libexpat.so.1"}


def own_files() -> Iterator[Path]:
    """The app's code and data, from the root. Found on disk, as much of it is loaded by name."""
    for package in ("gm_assistant", "ui", "database"):
        for path in sorted((ROOT / package).rglob("[!.]*")):
            if path.is_file() and "__pycache__" not in path.parts:
                yield path.relative_to(ROOT)


def own_modules() -> list[str]:
    sources = (path for path in own_files() if path.suffix == ".py" and path.stem != "__main__")
    return [".".join(path.with_suffix("").parts).removesuffix(".__init__") for path in sources]


def own_data() -> list[tuple[str, str]]:
    return [(str(ROOT / path), str(path.parent)) for path in own_files() if path.suffix != ".py"]


def is_used(entry: Entry) -> bool:
    """False for the parts of Qt that PyInstaller takes along and the app has no use for."""
    place = PurePath(entry[0]).as_posix()
    if plugin := re.search(r"PySide6/(?:Qt/)?plugins/(.*)", place):
        return bool(_QT_PLUGIN.match(plugin[1]))
    if place.endswith(".qm"):
        return PurePath(place).stem in {f"qtbase_{code}" for code in LANGUAGES}
    if library := re.search(r"(?:^|/)(?:lib)?Qt6?([A-Z]\w*)(?:\.|$)", place):
        return library[1] in _QT_LIBRARIES
    return not place.endswith("opengl32sw.dll")


def is_from_the_system(entry: Entry) -> bool:
    """On Linux, PyInstaller puts such libraries at the top, and those of wheels in their packages."""
    place, _, kind = entry
    return sys.platform == "linux" and kind == "BINARY" and "/" not in place and "libpython" not in place


def without_spare_system_libraries(binaries: list[Entry]) -> list[Entry]:
    """Keeps those that something kept links to, unless the app can ask the user's system for them."""
    left_out = _ON_EVERY_LINUX | {name for name in KNOWN_LIBRARIES if not _CARRIED.match(name)}
    offered = {it[0]: it for it in binaries if is_from_the_system(it) and it[0] not in left_out}
    kept = [it for it in binaries if not is_from_the_system(it)]
    for _, source, kind in kept:  # grows as it goes
        if offered and kind != "SYMLINK":
            headers = subprocess.check_output(["objdump", "-p", source], text=True)
            kept.extend(
                offered.pop(name) for name in re.findall(r"NEEDED\s+(\S+)", headers) if name in offered
            )
    return kept
