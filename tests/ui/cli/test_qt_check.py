import json
import os
import re
import shutil
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from ui.cli import qt_check

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="elsewhere Qt brings its own libraries")

ASK = """
import json, sys
from ui.cli.qt_check import has_display, missing_packages
print(json.dumps([has_display(), missing_packages()]))
assert "PySide6" not in sys.modules
"""


def ask(then="", **variables):
    about_screens = ("DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET", "XDG_SESSION_TYPE", "QT_QPA_PLATFORM")
    variables = {name: value for name, value in os.environ.items() if name not in about_screens} | variables
    root = Path(__file__).parents[3]
    return json.loads(subprocess.check_output([sys.executable, "-c", ASK + then], cwd=root, env=variables))


def without(folder, *libraries):
    """The loader finds these empty files first, and fails as it would on missing ones."""
    for library in libraries:
        (folder / library).touch()
    return {"LD_LIBRARY_PATH": f"{folder}:{os.environ.get('LD_LIBRARY_PATH', folder)}"}


@pytest.fixture
def x_server():
    if not shutil.which("Xvfb"):
        pytest.skip("needs Xvfb")
    with subprocess.Popen(["Xvfb", "-displayfd", "1"], stdout=subprocess.PIPE, text=True) as server:
        yield ":" + server.stdout.readline().strip()
        server.terminate()


@pytest.mark.parametrize(
    "variables",
    [
        {},
        {"DISPLAY": ""},
        {"DISPLAY": "nonsense"},
        {"WAYLAND_DISPLAY": "/nonexistent/wayland-0"},
        {"QT_QPA_PLATFORM": "xcb"},
        {"QT_QPA_PLATFORM": "misspelt"},
    ],
)
def test_no_display(variables):
    assert ask(**variables) == [False, None]


@pytest.mark.parametrize("platform", ["offscreen", "offscreen:configfile=x", "wayland;xcb;offscreen"])
def test_a_platform_that_needs_no_display(platform):
    assert ask(QT_QPA_PLATFORM=platform, WAYLAND_DISPLAY="/nonexistent/wayland-0") == [True, None]


def test_a_wayland_socket_counts_only_while_it_listens():
    with tempfile.TemporaryDirectory() as folder:
        variables = {"XDG_RUNTIME_DIR": folder, "WAYLAND_DISPLAY": "w"}
        with socket.socket(socket.AF_UNIX) as compositor:
            compositor.bind(f"{folder}/w")
            compositor.listen()
            assert ask(**variables)[0]
        assert not ask(**variables)[0]


def test_qt_starts_on_a_live_x_server_when_the_check_says_so(x_server):
    start = "if not missing_packages():\n from PySide6.QtWidgets import QApplication\n QApplication([])"
    assert ask(start, DISPLAY=x_server, WAYLAND_DISPLAY="/nonexistent/wayland-0")[0]


def test_a_library_of_the_x_plugin_matters_only_on_x(x_server, tmp_path):
    variables = without(tmp_path, "libxcb-cursor.so.0") | {"DISPLAY": x_server, "PATH": ""}
    assert "libxcb-cursor0" in ask(**variables)[1].split()
    assert ask(**variables, QT_QPA_PLATFORM="offscreen") == [True, None]


@pytest.mark.parametrize(
    ("installer", "command"),
    [
        ("apt", "sudo apt install libdbus-1-3 libegl1"),
        ("dnf", "sudo dnf install dbus-libs libglvnd-egl"),
        ("pacman", "sudo pacman -S dbus libglvnd"),
    ],
)
def test_every_missing_library_is_named_for_this_systems_installer(tmp_path, installer, command):
    (tmp_path / installer).touch(0o755)
    variables = without(tmp_path, "libEGL.so.1", "libdbus-1.so.3")
    assert ask(**variables, PATH=str(tmp_path), QT_QPA_PLATFORM="offscreen") == [True, command]


@pytest.mark.parametrize(("plugin", "module"), [("xcb", "XcbQpa"), ("wayland", "WaylandClient")])
def test_every_system_library_that_qt_links_to_has_a_package(plugin, module):
    if not shutil.which("readelf"):
        pytest.skip("needs readelf")
    bundled = qt_check._qt_folder() / "lib"
    files = [bundled / f"libQt6{name}.so.6" for name in ("Core", "Gui", "Widgets", "DBus", "Svg", module)]
    listing = subprocess.check_output(["readelf", "-d", qt_check._plugin_file(plugin), *files], text=True)
    needed = set(re.findall(r"\(NEEDED\).*\[(lib.*)\]", listing)) - set(os.listdir(bundled))
    always_there = {"libc.so.6", "libm.so.6", "libgcc_s.so.1"}
    assert needed - always_there == set(qt_check._COMMON | qt_check._BY_PLUGIN[plugin])
