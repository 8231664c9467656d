"""The hold on one path: its lock, its connection, and the revision that it is known to be at."""

import os
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import Self

from database.atomic import refuse_existing, save_new
from database.backups import make_backup
from database.diagnosis import diagnose, diagnosed, failures, obstacle_in
from database.errors import Cause, PayloadError, StorageError
from database.format import check_header, is_outdated, open_checked
from database.held import wait_until_free
from database.link import Link
from database.lock import WriterLock
from database.meanwhile import Committer, Meanwhile
from database.seal import break_seal

_NOT_THIS_CAMPAIGN = ("empty", "not_a_database", "foreign", "newer")


class Handle:
    def __init__(self, path: Path, lock: WriterLock | None, backup_root: Path | None = None) -> None:
        self.path = path
        self.writer = lock is not None
        # An older format that may not be written is read from a migrated private copy.
        self.detached = False
        self._lock = lock
        self._committer: Committer | None = None
        self._closed = False
        self._connected = True
        with diagnosed(path), ExitStack() as undo:
            wait_until_free(path, writing=self.writer)
            self._identity = self._identify()
            self.was_sealed = backup_root is not None and break_seal(path, backup_root)
            self.link = open_checked(path, sealed=self.was_sealed)
            undo.callback(lambda: self.link.discard())
            self._configure(self.link)
            if is_outdated(self.link):
                self._migrate(backup_root)
            self._data_version = self.link.value("PRAGMA data_version")
            self.token = self.link.token()
            undo.pop_all()

    @classmethod
    def at(cls, path: Path, writer: bool, backup_root: Path | None) -> Self:
        if not writer:
            return cls(path, None)
        with diagnosed(path):
            wait_until_free(path, writing=False)
        check_header(path)  # no lock file beside a stranger's file, even for a moment
        lock = WriterLock(path)
        lock.take()
        try:
            return cls(path, lock, backup_root)
        except BaseException:
            lock.release()
            raise

    @classmethod
    def at_new_copy(cls, source: Link, path: Path) -> Self:
        refuse_existing(path)
        with diagnosed(path):
            path.parent.mkdir(parents=True, exist_ok=True)
        lock = WriterLock(path)
        lock.take()
        try:
            save_new(source, path)
            return cls(path, lock)
        except BaseException:
            lock.release()
            raise

    def successor(self, source: Link, path: Path) -> Self:
        # A file that was deleted may be made anew in its place, which needs our own lock.
        if self._lock and os.path.realpath(path) == os.path.realpath(self.path):
            refuse_existing(path)
            self._lock.release()
        return self.at_new_copy(source, path)

    def connected(self) -> Link:
        if self._closed:
            raise RuntimeError("the campaign file is closed")
        if not self.detached and (not self._connected or self._moved()):
            self._reconnect()
        return self.link

    def begin(self, *, writing: bool) -> Link:
        if writing and (self.detached or not self.writer):
            raise StorageError("read_only", self.path)
        link = self.connected()
        link.changes = []
        # SQLite trusts its cache while the file's write counter is the same, as a copy's can be.
        link.execute("PRAGMA shrink_memory")
        link.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
        if writing and link.value("PRAGMA data_version") != self._data_version:
            raise StorageError("changed", self.path)
        if self.writer and link.token() != self.token:
            raise StorageError("changed", self.path)
        return link

    def commit(self, meanwhile: Meanwhile | None = None) -> None:
        # After some errors SQLite rolls back by itself; a caller that hid one must not seem to succeed.
        if not self.link.in_transaction:
            raise StorageError("io", self.path, "transaction ended early")
        token = self.link.renew_token()
        if self._moved():
            raise StorageError(self._why_moved(), self.path)
        if meanwhile is None:
            self.link.finish(keep=True)
        else:
            self._committer = self._committer or Committer()
            try:
                self._committer.commit(partial(self.link.finish, keep=True), meanwhile)
            except BaseException:
                self._end_committer()  # after Ctrl+C it may still be at work
                raise
        self.token = token

    def roll_back(self) -> None:
        if not self._connected:
            return
        try:
            self.link.finish(keep=False)
        except failures():
            self._disconnect()

    def failed(self, error: BaseException) -> StorageError:
        if isinstance(error, PayloadError) or self.detached:
            return diagnose(error, self.path)
        if self._moved():
            failure = StorageError(self._why_moved(), self.path, str(error))
        else:
            failure = diagnose(error, self.path)
        # The descriptor may be dead, or opened for reading only: the retry gets a new one.
        if failure.cause not in ("in_use", "disk_full"):
            self._disconnect()
        return failure

    def is_as_we_left_it(self) -> bool:
        """Nobody else has replaced the file or committed to it."""
        try:
            here = self._connected and not self._moved()
            return here and bool(self.link.value("PRAGMA data_version") == self._data_version)
        except failures():
            return False

    def close(self) -> None:
        self._closed = True
        self._end_committer()
        self._disconnect()
        if self._lock:
            self._lock.release()

    def _end_committer(self) -> None:
        committer, self._committer = self._committer, None
        if committer:
            committer.close()

    def _identify(self) -> tuple[int, int] | None:
        try:
            status = os.stat(self.path)
        except OSError:
            return None
        return status.st_dev, status.st_ino

    def _moved(self) -> bool:
        return self._identify() != self._identity

    def _why_moved(self) -> Cause:
        return "gone" if self._identify() is None else "changed"

    def _disconnect(self) -> None:
        self._connected = False
        self.link.discard()

    def _reconnect(self) -> None:
        """Takes up whatever is at the path now, provided that it is this campaign at this revision."""
        self._disconnect()
        with diagnosed(self.path):
            wait_until_free(self.path, writing=self.writer)
        identity = self._identify()
        try:
            link = open_checked(self.path)
        except StorageError as error:
            if error.cause == "missing":
                raise StorageError("gone", self.path, error.cause) from error
            if error.cause in _NOT_THIS_CAMPAIGN:
                raise StorageError("changed", self.path, error.cause) from error
            raise
        with ExitStack() as undo:
            undo.callback(link.discard)
            data_version = link.value("PRAGMA data_version")
            if is_outdated(link) or (self.writer and link.token() != self.token):
                raise StorageError("changed", self.path)
            if self._lock:
                self._lock.take()
            self._configure(link)
            undo.pop_all()
        self.link, self._identity, self._data_version, self._connected = link, identity, data_version, True

    def _configure(self, link: Link) -> None:
        # EXTRA is FULL plus a sync of the journal's removal, without which a power cut can undo a commit.
        link.execute("PRAGMA synchronous=EXTRA")
        if self.writer and link.value("PRAGMA journal_mode") == "wal":
            link.execute("PRAGMA journal_mode=DELETE")

    def _migrate(self, backup_root: Path | None) -> None:
        from database.migrations.runner import migrate  # Alembic is slow to import

        if self.writer and os.access(self.path, os.W_OK) and obstacle_in(self.path.parent) != "read_only":
            if backup_root is not None:
                make_backup(self.link, self.path, backup_root, before_migration=True)
        else:
            original, self.link, self.detached = self.link, Link.scratch(), True
            try:
                original.copy_to(self.link)
            finally:
                original.discard()
        migrate(self.link)
