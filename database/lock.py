"""The writer's lock. The operating system holds it, so it dies with its process."""

import errno
import os
import sys
from contextlib import suppress
from pathlib import Path

from database.errors import StorageError
from database.held import patiently

if sys.platform == "win32":
    import msvcrt

    def _lock(descriptor: int) -> None:
        msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)

else:
    import fcntl

    def _lock(descriptor: int) -> None:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)


class WriterLock:
    """Lives on a file beside the campaign: a lock on the campaign itself would clash with SQLite's."""

    def __init__(self, campaign: Path) -> None:
        self._campaign = campaign
        real = Path(os.path.realpath(campaign))
        self._path = real.with_name(f".{real.name}.lock")
        self._descriptor: int | None = None

    def take(self) -> None:
        """Raises `in_use`. Where no lock can be had, returns without one: the revision check remains."""
        # A holder unlinks the file as it leaves, so the one just locked may already be nameless.
        for _ in range(3):
            if self._held():
                return
            self.release()
            try:
                descriptor = patiently(
                    lambda: os.open(self._path, os.O_RDONLY | os.O_CREAT, 0o666), self._path
                )
            except OSError:
                return
            try:
                _lock(descriptor)
            except OSError as error:
                if error.errno in (errno.EAGAIN, errno.EACCES):
                    os.close(descriptor)
                    raise StorageError("in_use", self._campaign) from None
            self._descriptor = descriptor

    def release(self) -> None:
        if self._descriptor is None:
            return
        # POSIX must unlink while it still holds the lock; Windows cannot unlink an open file.
        if sys.platform != "win32" and self._held():
            with suppress(OSError):
                self._path.unlink()
        with suppress(OSError):
            os.close(self._descriptor)
            if sys.platform == "win32":
                self._path.unlink()
        self._descriptor = None

    def _held(self) -> bool:
        try:
            return self._descriptor is not None and os.path.samestat(
                os.fstat(self._descriptor), self._path.stat()
            )
        except OSError:
            return False
