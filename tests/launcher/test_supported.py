import sys
from pathlib import Path

import pytest

from launcher import install, supported
from launcher.environment import SetupError
from launcher.supported import System, why_not

PYTHON = (3, 11)


@pytest.mark.parametrize(
    ("system", "said"),
    [
        (System("darwin", (13, 6), "x86_64", 64, PYTHON), "macOS 14 or later, and this is macOS 13.6."),
        (System("darwin", (10, 15), "x86_64", 64, PYTHON), "this is macOS 10.15."),
        (System("win32", (10, 0), "AMD64", 32, PYTHON), "this is a 32-bit Python."),
        (System("win32", (6, 3), "AMD64", 64, PYTHON), "Windows 10 or later"),
        (System("linux", (2, 31), "x86_64", 64, PYTHON), "glibc 2.34 or later, and this is glibc 2.31."),
        (System("linux", (2, 36), "aarch64", 64, PYTHON), "glibc 2.39 or later"),
        (System("linux", (), "x86_64", 64, PYTHON), "this is Linux without glibc."),
        (System("linux", (2, 40), "riscv64", 64, PYTHON), "this is riscv64."),
        (System("freebsd14", (), "amd64", 64, PYTHON), "this is freebsd14."),
        (System("win32", (10, 0), "AMD64", 64, (3, 16)), "Python 3.15 or earlier, and this is Python 3.16."),
    ],
)
def test_a_failed_install_names_the_system_as_its_cause(system, said, monkeypatch, tmp_path):
    monkeypatch.setattr(supported, "this_system", lambda: system)
    monkeypatch.setattr(install.subprocess, "call", lambda *_, **__: 1)
    with pytest.raises(SetupError) as caught:
        install.install_project(Path(sys.executable), tmp_path, ".", repair=False)
    assert said in str(caught.value) and "internet" not in str(caught.value)


@pytest.mark.parametrize(
    "system",
    [
        supported.this_system(),
        System("darwin", (14, 0), "x86_64", 64, PYTHON),
        System("darwin", (10, 16), "x86_64", 64, PYTHON),
        System("win32", (10, 0), "ARM64", 64, (3, 15)),
        System("linux", (2, 34), "x86_64", 64, PYTHON),
    ],
)
def test_a_supported_system_is_not_blamed(system):
    assert why_not(system) == ""


def test_the_list_is_that_of_the_pinned_qt():
    pins = (Path(__file__).parents[2] / "constraints.txt").read_text()
    assert f"PySide6_Essentials=={supported.QT}." in pins
