"""The systems that the pinned Qt has wheels for. On any other, pip says only that it found no version."""

import platform
import re
import sys
from typing import NamedTuple

from launcher.phrases import tr

# A test compares these with the pin, so that a new Qt has them looked at again.
QT = "6.12"
MACOS = 14
WINDOWS = 10
GLIBC = {"x86_64": (2, 34), "aarch64": (2, 39)}
NEWEST_PYTHON = (3, 15)


class System(NamedTuple):
    name: str  # as in sys.platform
    version: tuple[int, ...]  # on Linux, of glibc; empty if unknown
    processor: str
    bits: int
    python: tuple[int, ...]


def this_system() -> System:
    libc, glibc = platform.libc_ver() if sys.platform == "linux" else ("", "")
    versions = {"win32": platform.version(), "darwin": platform.mac_ver()[0]}
    version = versions.get(sys.platform, glibc if libc == "glibc" else "")
    numbers = tuple(map(int, re.findall(r"\d+", version)[:2]))
    bits = 64 if sys.maxsize > 2**32 else 32
    return System(sys.platform, numbers, platform.machine(), bits, sys.version_info[:2])


def why_not(system: System) -> str:
    """Empty if Qt can be installed there."""
    lack = _lack(system)
    return tr("launcher.unsupported", needed=lack[0], found=lack[1]) if lack else ""


def _lack(system: System) -> tuple[str, str] | None:
    """What is needed, and what there is instead."""
    version = _dotted(system.version)
    if system.name not in ("win32", "darwin", "linux"):
        return tr("launcher.needs_system"), system.name
    if system.bits != 64:
        return tr("launcher.needs_64_bits"), tr("launcher.has_32_bits")
    if system.name == "win32" and () < system.version < (WINDOWS,):
        return tr("launcher.or_later", name=f"Windows {WINDOWS}"), f"Windows NT {version}"
    # To a Python built for an old macOS, every one since 11 calls itself 10.16.
    if system.name == "darwin" and () < system.version < (MACOS,) and system.version != (10, 16):
        return tr("launcher.or_later", name=f"macOS {MACOS}"), f"macOS {version}"
    if system.name == "linux":
        if system.processor not in GLIBC:
            return tr("launcher.needs_processor"), system.processor
        if system.version < (needed := GLIBC[system.processor]):
            found = f"glibc {version}" if version else tr("launcher.other_libc")
            return tr("launcher.or_later", name=f"glibc {_dotted(needed)}"), found
    if system.python > NEWEST_PYTHON:
        newest = tr("launcher.or_earlier", name=f"Python {_dotted(NEWEST_PYTHON)}")
        return newest, f"Python {_dotted(system.python)}"
    return None


def _dotted(numbers: tuple[int, ...]) -> str:
    return ".".join(map(str, numbers))
