"""Names the cause of a failure of SQLite or of the operating system."""

import errno
import os
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from pathlib import Path

from database.errors import Cause, PayloadError, StorageError

FAILURES: tuple[type[Exception], ...]  # made when asked for, since it loads SQLAlchemy

_BY_ERRNO: dict[int | None, Cause] = {
    **dict.fromkeys((errno.ENOSPC, errno.EDQUOT, errno.EFBIG), "disk_full"),
    **dict.fromkeys((errno.EACCES, errno.EPERM, errno.EROFS), "read_only"),
    **dict.fromkeys((errno.ENOENT, errno.ENODEV, errno.ENXIO, errno.ESTALE), "gone"),
    errno.EBUSY: "in_use",
}
_BY_CODE: dict[int, Cause] = {
    sqlite3.SQLITE_FULL: "disk_full",
    sqlite3.SQLITE_READONLY: "read_only",
    sqlite3.SQLITE_PERM: "read_only",
    sqlite3.SQLITE_BUSY: "in_use",
    sqlite3.SQLITE_CORRUPT: "damaged",
    sqlite3.SQLITE_NOTADB: "damaged",
}
# SQLite has no codes of their own for these signs of damage.
_DAMAGE = ("Could not decode", "no such table", "no such column", "unsupported file format")


def failures() -> tuple[type[Exception], ...]:
    """SQLAlchemy can have raised nothing unless it is loaded."""
    wrapped = getattr(sys.modules.get("sqlalchemy.exc"), "DBAPIError", sqlite3.Error)
    return sqlite3.Error, wrapped, OSError, PayloadError


def __getattr__(name: str) -> tuple[type[Exception], ...]:
    if name != "FAILURES":
        raise AttributeError(name)
    import_module("sqlalchemy.exc")
    return failures()


def diagnose(error: BaseException, path: Path) -> StorageError:
    error = getattr(error, "orig", None) or error  # SQLAlchemy wraps SQLite's
    return StorageError(_cause(error, path), path, str(error))


@contextmanager
def diagnosed(path: Path) -> Iterator[None]:
    try:
        yield
    except failures() as error:
        raise diagnose(error, path) from error


def _cause(error: BaseException, path: Path) -> Cause:
    if isinstance(error, OSError):
        return _BY_ERRNO.get(error.errno, "io")
    if isinstance(error, PayloadError) or str(error).startswith(_DAMAGE):
        return "damaged"
    code: int = getattr(error, "sqlite_errorcode", 0)
    if code == sqlite3.SQLITE_READONLY_DBMOVED:
        return "gone"
    if code == sqlite3.SQLITE_IOERR_WRITE and _file_size_is_limited():
        return "disk_full"
    if code & 0xFF in (sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN):
        return obstacle_in(path.parent) or "io"  # SQLite hides the errno
    return _BY_CODE.get(code & 0xFF, "io")


def obstacle_in(folder: Path) -> Cause | None:
    """What keeps a new file out of the folder, found by making one: on Windows `os.access` cannot tell."""
    # Not tempfile, which on Windows answers a refusal by trying another name, two billion times.
    path = folder / f".probe-{os.urandom(6).hex()}"
    try:
        with path.open("xb", buffering=0) as probe:
            probe.write(bytes(4096))
            os.fsync(probe.fileno())
    except OSError as error:
        return _BY_ERRNO.get(error.errno, "io")
    finally:
        with suppress(OSError):
            path.unlink()
    return None


def _file_size_is_limited() -> bool:
    if sys.platform == "win32":
        return False
    import resource

    return resource.getrlimit(resource.RLIMIT_FSIZE)[0] != resource.RLIM_INFINITY
