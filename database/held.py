"""On Windows an antivirus or a sync tool holds a file for a moment, and nobody else may touch it."""

import errno
import os
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

PATIENCE_SECONDS = 2.0

_PAUSE_SECONDS = 0.02
_SHARING_VIOLATION = 32
_READ, _WRITE = 0x80000000, 0x40000000
_SHARE_NOTHING, _SHARE_ALL = 0, 7

T = TypeVar("T")


def patiently(action: Callable[[], T], *paths: Path, seconds: float | None = None) -> T:
    """Tries again while another program holds one of `paths`. In the end raises an OSError with EBUSY."""
    deadline = time.monotonic() + (PATIENCE_SECONDS if seconds is None else seconds)
    doubted = False
    while True:
        try:
            return action()
        except PermissionError as error:
            # Windows gives the same error for a file that is held and for one that is protected.
            held = next((path for path in paths if _refuses(path, _READ, _SHARE_NOTHING)), None)
            if held is None and (doubted or sys.platform != "win32"):
                raise
            if held and time.monotonic() >= deadline:
                raise _busy(held) from error
            doubted = held is None  # the holder may have let go just now
            time.sleep(_PAUSE_SECONDS)


def wait_until_free(path: Path, *, writing: bool) -> None:
    """For a file that SQLite is about to open, since it would take a held one for read-only."""
    _wait(path, _READ | _WRITE if writing else _READ, _SHARE_ALL)


def wait_until_alone(path: Path) -> None:
    """For a file that is about to be replaced, which any hold prevents."""
    _wait(path, _READ, _SHARE_NOTHING)


def replace(source: Path, target: Path, *, seconds: float | None = None) -> None:
    patiently(lambda: source.replace(target), source, target, seconds=seconds)


def remove(path: Path) -> None:
    patiently(lambda: path.unlink(missing_ok=True), path)


def _wait(path: Path, access: int, sharing: int) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while _refuses(path, access, sharing):
        if time.monotonic() >= deadline:
            raise _busy(path)
        time.sleep(_PAUSE_SECONDS)


def _busy(path: Path) -> OSError:
    return OSError(errno.EBUSY, os.strerror(errno.EBUSY), str(path))


def _refuses(path: Path, access: int, sharing: int) -> bool:
    """Whether someone's hold on the file keeps it from being opened so."""
    if sys.platform == "win32":
        import _winapi

        try:
            handle = _winapi.CreateFile(str(path), access, sharing, 0, _winapi.OPEN_EXISTING, 0, 0)
        except OSError as error:
            return error.winerror == _SHARING_VIOLATION
        _winapi.CloseHandle(handle)
    return False
