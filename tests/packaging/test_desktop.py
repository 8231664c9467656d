"""The parts of the desktop build that need no PyInstaller, those for Windows and macOS among them."""

import os
import shutil
import subprocess
import sys
import tomllib
from importlib import import_module
from pathlib import Path

import pytest
from PySide6.QtGui import QImageReader

PACKAGING = Path(__file__).parents[2] / "packaging"


@pytest.fixture
def script(monkeypatch):
    monkeypatch.syspath_prepend(PACKAGING)
    return import_module


@pytest.mark.parametrize(
    ("kind", "sizes"), [("ico", {16, 24, 32, 48, 64, 128, 256}), ("icns", {32, 64, 128, 256, 512, 1024})]
)
def test_an_icon_file_holds_the_picture_in_every_size(qapp, script, tmp_path, kind, sizes):
    path = tmp_path / f"icon.{kind}"
    path.write_bytes(getattr(script("icons"), kind)())
    reader = QImageReader(str(path))
    images = [reader.read() for number in range(reader.imageCount()) if reader.jumpToImage(number)]
    assert {image.width() for image in images} == sizes
    for image in images:
        assert image.pixelColor(image.width() // 2, image.height() // 2).alpha() == 255
        assert image.pixelColor(0, 0).alpha() < 64


@pytest.mark.parametrize(
    ("place", "used"),
    [
        ("PySide6/Qt/plugins/platforms/libqwayland.so", True),
        ("PySide6/Qt/plugins/platforms/libqcocoa.dylib", True),
        ("PySide6/plugins/platforms/qwindows.dll", True),
        ("PySide6/plugins/styles/qmodernwindowsstyle.dll", True),
        ("PySide6/Qt6Widgets.dll", True),
        ("PySide6/QtGui.pyd", True),
        ("PySide6/Qt/lib/QtSvg.framework/Versions/A/QtSvg", True),
        ("PySide6/translations/qtbase_ru.qm", True),
        ("PySide6/Qt/lib/libicuuc.so.73", True),
        ("PySide6/Qt/plugins/platforms/libqvnc.so", False),
        ("PySide6/plugins/imageformats/qpdf.dll", False),
        ("PySide6/Qt/lib/QtQuick.framework/Versions/A/Resources/Info.plist", False),
        ("PySide6/translations/qtbase_de.qm", False),
        ("PySide6/opengl32sw.dll", False),
        ("libQt6Network.so.6", False),
        ("QtQml", False),
    ],
)
def test_only_the_used_parts_of_qt_are_kept(script, place, used):
    assert script("contents").is_used((place, "", "BINARY")) is used


def test_what_is_loaded_by_name_is_collected(script):
    contents = script("contents")
    assert {"ui.irn", "ui.cli.self_check", "database.migrations.runner"} <= set(contents.own_modules())
    names = {Path(file).name for file, _ in contents.own_data()}
    assert {"icon.svg", "style.qss", "cli.toml", "index.html", "main.js"} <= names


def test_the_wheel_is_told_of_every_file_that_is_not_code(script):
    setup = tomllib.loads((PACKAGING.parent / "pyproject.toml").read_text("utf-8"))["tool"]["setuptools"]
    patterns = [pattern for listed in setup["package-data"].values() for pattern in listed]
    files = script("contents").own_files()
    assert [file for file in files if not any(map(file.match, ["*.py", *patterns]))] == []


def test_the_licences_are_those_of_the_bundled_packages(script, tmp_path):
    bundled = [(name, import_module(name).__file__, "PYMODULE") for name in ("openpyxl", "PySide6")]
    script("notices").write(tmp_path, bundled)
    assert "MIT" in (tmp_path / "openpyxl" / "LICENCE.rst").read_text("utf-8")
    assert "LESSER" in (tmp_path / "Qt" / "LGPL-3.0.txt").read_text("utf-8")
    notice = (tmp_path / "NOTICE.txt").read_text("utf-8")
    assert "openpyxl 3." in notice and "alembic" not in notice


@pytest.mark.skipif(sys.platform != "linux", reason="a desktop entry is for Linux")
def test_the_menu_entry_points_at_the_program_wherever_it_is(tmp_path):
    app = shutil.copytree(PACKAGING / "linux", tmp_path / "мои $игры")
    (app / "gm-assistant.svg").write_text("<svg/>")
    subprocess.run(
        ["sh", app / "add-to-menu.sh"], env=os.environ | {"XDG_DATA_HOME": str(tmp_path)}, check=True
    )
    lines = (tmp_path / "applications" / "gm-assistant.desktop").read_text("utf-8").splitlines()
    assert [line for line in lines if line.startswith("Exec=")] == [
        rf'Exec="{tmp_path}/мои \\$игры/gm-assistant" open %f'
    ]
    assert (tmp_path / "icons/hicolor/scalable/apps/gm-assistant.svg").exists()
