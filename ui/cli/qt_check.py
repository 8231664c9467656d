"""Finds out whether Qt can start, without starting it: a Qt that cannot aborts the process."""

import ctypes
import os
import sys
from functools import cache
from importlib.util import find_spec
from pathlib import Path

_INSTALLERS = {"apt": "apt install", "dnf": "dnf install", "pacman": "pacman -S"}

# A library, and its package for each installer.
_COMMON = {
    "libEGL.so.1": ("libegl1", "libglvnd-egl", "libglvnd"),
    "libGL.so.1": ("libgl1", "libglvnd-glx", "libglvnd"),
    "libX11.so.6": ("libx11-6", "libX11", "libx11"),
    "libdbus-1.so.3": ("libdbus-1-3", "dbus-libs", "dbus"),
    "libfontconfig.so.1": ("libfontconfig1", "fontconfig", "fontconfig"),
    "libfreetype.so.6": ("libfreetype6", "freetype", "freetype2"),
    "libglib-2.0.so.0": ("libglib2.0-0", "glib2", "glib2"),
    "libgthread-2.0.so.0": ("libglib2.0-0", "glib2", "glib2"),
    "libstdc++.so.6": ("libstdc++6", "libstdc++", "gcc-libs"),
    "libxkbcommon.so.0": ("libxkbcommon0", "libxkbcommon", "libxkbcommon"),
    "libz.so.1": ("zlib1g", "zlib", "zlib"),
    "libzstd.so.1": ("libzstd1", "libzstd", "zstd"),
}
_BY_PLUGIN = {
    "xcb": {
        "libX11-xcb.so.1": ("libx11-xcb1", "libX11-xcb", "libx11"),
        "libxcb.so.1": ("libxcb1", "libxcb", "libxcb"),
        "libxcb-cursor.so.0": ("libxcb-cursor0", "xcb-util-cursor", "xcb-util-cursor"),
        "libxcb-icccm.so.4": ("libxcb-icccm4", "xcb-util-wm", "xcb-util-wm"),
        "libxcb-image.so.0": ("libxcb-image0", "xcb-util-image", "xcb-util-image"),
        "libxcb-keysyms.so.1": ("libxcb-keysyms1", "xcb-util-keysyms", "xcb-util-keysyms"),
        "libxcb-randr.so.0": ("libxcb-randr0", "libxcb", "libxcb"),
        "libxcb-render.so.0": ("libxcb-render0", "libxcb", "libxcb"),
        "libxcb-render-util.so.0": ("libxcb-render-util0", "xcb-util-renderutil", "xcb-util-renderutil"),
        "libxcb-shape.so.0": ("libxcb-shape0", "libxcb", "libxcb"),
        "libxcb-shm.so.0": ("libxcb-shm0", "libxcb", "libxcb"),
        "libxcb-sync.so.1": ("libxcb-sync1", "libxcb", "libxcb"),
        "libxcb-util.so.1": ("libxcb-util1", "xcb-util", "xcb-util"),
        "libxcb-xfixes.so.0": ("libxcb-xfixes0", "libxcb", "libxcb"),
        "libxcb-xkb.so.1": ("libxcb-xkb1", "libxcb", "libxcb"),
        "libxkbcommon-x11.so.0": ("libxkbcommon-x11-0", "libxkbcommon-x11", "libxkbcommon-x11"),
    },
    "wayland": {
        "libwayland-client.so.0": ("libwayland-client0", "libwayland-client", "wayland"),
        "libwayland-cursor.so.0": ("libwayland-cursor0", "libwayland-cursor", "wayland"),
    },
}
# The desktop build leaves these to the system, since a missing one gets its message.
KNOWN_LIBRARIES = frozenset(_COMMON).union(*_BY_PLUGIN.values())


def has_display() -> bool:
    """Whether a display answers, or QT_QPA_PLATFORM names a platform that needs none."""
    return sys.platform != "linux" or any(map(_is_live, _plugins()))


def missing_packages() -> str | None:
    """The command that installs what Qt lacks, or None if it can load.

    If Qt cannot load and no known package would help, the loader's own message.
    """
    if sys.platform != "linux":
        return None
    failures = []
    # Qt takes the first platform that works.
    for plugin in [name for name in _plugins() if _is_live(name)] or ["offscreen"]:
        files = [_qt_folder() / "lib" / f"libQt6{name}.so.6" for name in ("Widgets", "DBus")]
        errors = [_load_error(str(file)) for file in (*files, _plugin_file(plugin)) if file.exists()]
        if not any(errors):
            return None
        failures.append(_install_command(plugin) or next(filter(None, errors)))
    return failures[0]


def _plugins() -> list[str]:
    if asked := os.environ.get("QT_QPA_PLATFORM"):
        names = [part.partition(":")[0].lower() for part in asked.split(";") if part]
        return ["wayland" if name.startswith("wayland") else name for name in names]
    on_wayland = "WAYLAND_DISPLAY" in os.environ or os.environ.get("XDG_SESSION_TYPE") == "wayland"
    return ["wayland", "xcb"] if on_wayland else ["xcb"]


def _is_live(plugin: str) -> bool:
    if _qt_folder().exists() and not _plugin_file(plugin).exists():
        return False
    if plugin == "xcb":
        return _x_answers(os.environ.get("DISPLAY", ""))
    return plugin != "wayland" or _wayland_answers()


@cache
def _x_answers(display: str) -> bool:
    if not display:
        return False
    try:
        xcb = ctypes.CDLL("libxcb.so.1")
    except OSError:
        return True  # cannot tell; missing_packages() names the library
    xcb.xcb_connect.restype = ctypes.c_void_p
    # Left open: an X server resets when its last client leaves, and would turn Qt away meanwhile.
    connection = ctypes.c_void_p(xcb.xcb_connect(os.fsencode(display), ctypes.byref(ctypes.c_int())))
    return not xcb.xcb_connection_has_error(connection)


def _wayland_answers() -> bool:
    import socket

    if sys.platform != "linux":
        return False
    if "WAYLAND_SOCKET" in os.environ:
        return True
    address = Path(os.environ.get("XDG_RUNTIME_DIR", ""), os.environ.get("WAYLAND_DISPLAY", "wayland-0"))
    with socket.socket(socket.AF_UNIX) as probe:
        probe.settimeout(2)
        try:
            probe.connect(str(address))
        except OSError:
            return False
    return True


@cache
def _qt_folder() -> Path:
    spec = find_spec("PySide6")
    return Path(spec.origin if spec and spec.origin else sys.executable).parent / "Qt"


def _plugin_file(plugin: str) -> Path:
    return _qt_folder() / "plugins" / "platforms" / f"libq{plugin}.so"


def _load_error(library: str) -> str | None:
    # Costs next to nothing on a good start, where Qt goes on to load the same files.
    try:
        ctypes.CDLL(library)
    except OSError as error:
        return str(error)
    return None


def _install_command(plugin: str) -> str | None:
    from shutil import which

    installer = next(filter(which, _INSTALLERS), "apt")
    column = list(_INSTALLERS).index(installer)
    libraries = _COMMON | _BY_PLUGIN.get(plugin, {})
    packages = {names[column] for library, names in libraries.items() if _load_error(library)}
    return f"sudo {_INSTALLERS[installer]} {' '.join(sorted(packages))}" if packages else None
