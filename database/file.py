"""An open campaign file: its transactions, and its way on after a failure."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from threading import RLock
from typing import Literal, Self

from database.backups import make_backup
from database.diagnosis import diagnosed, failures
from database.errors import StorageError
from database.format import new_campaign, open_checked
from database.handle import Handle
from database.link import Link
from database.meanwhile import Meanwhile
from database.mirror import Mirror
from database.owner import Owner
from database.seal import seal
from database.transactions import Transactions

BACKUP_SECONDS = 300.0


class CampaignFile(Transactions):
    """Made by `create` or `open`. The first thread to use it owns it, and any other gets `WrongThread`."""

    def __init__(self, handle: Handle, backup_root: Path | None) -> None:
        self._handle = handle
        self._backup_root = backup_root
        # Unchanged since it was closed sound, so it is read through in the background.
        self.was_sealed = self._unchecked = handle.was_sealed
        mirrored = handle.writer and not handle.detached
        self._mirror = Mirror(handle.path, check=self._unchecked) if mirrored else None
        self._met_damage = False
        self._inside: Literal["read", "write", "commit"] | None = None
        self._meanwhile: Meanwhile | None = None
        self._stand_in: Link | None = None
        self._owner = Owner()
        # Any thread may close the file, but not in the middle of the owner's work.
        self._at_work = RLock()
        self._backed_up_token = handle.token
        self._next_backup = time.monotonic()
        # Why the last backup failed, if it did. A failed backup never stops play.
        self.backup_error: StorageError | None = None
        # Why the file could not be reached at the last try, if it could not.
        self.trouble: StorageError | None = None

    @classmethod
    def create(cls, path: Path, settings: dict[str, str], *, backup_root: Path | None = None) -> Self:
        with diagnosed(path):
            source = new_campaign(settings)
        try:
            return cls(Handle.at_new_copy(source, path.absolute()), backup_root)
        finally:
            source.discard()

    @classmethod
    def open(cls, path: Path, *, writer: bool = True, backup_root: Path | None = None) -> Self:
        return cls(Handle.at(path.absolute(), writer, backup_root), backup_root)

    @property
    def path(self) -> Path:
        return self._handle.path

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def claim(self) -> None:
        """Makes this thread the owner if there is none, or the last has ended. Else raises `WrongThread`."""
        self._owner.claim()

    @property
    def in_transaction(self) -> bool:
        return self._inside is not None

    def let_go(self) -> None:
        """The owner leaves the campaign to the next thread that uses it."""
        self.claim()
        if self._inside:
            raise RuntimeError("let_go() inside a transaction")
        self._owner.let_go()

    @contextmanager
    def reading(self) -> Iterator[Link]:
        """One consistent view. Inside another transaction, it is part of that one.

        Once a failure to reach the file has been raised, reading goes on from the mirror.
        """
        self.claim()
        if self._inside == "commit":
            raise RuntimeError("read() inside a commit")
        if self._inside:
            yield self._stand_in or self._handle.link
            return
        with self._transaction("read") as link:
            yield link

    @contextmanager
    def writing(self) -> Iterator[Link]:
        """One transaction, on disk when the block ends. Inside another write, it is part of that one.

        The mirror replays the statements, so they must not use SQL's `random()` or clock.
        """
        self.claim()
        if self._inside == "read":
            raise RuntimeError("write() inside read()")
        if self._inside == "commit":
            raise RuntimeError("write() inside a commit")
        if self._inside:
            yield self._handle.link
            return
        if self._mirror:
            self._mirror.wait_until_loaded()
        self._finish_checking()
        with self._transaction("write") as link:
            yield link
            if link.changes:
                self._inside = "commit"
                self._handle.commit(self._meanwhile)
                if self._mirror:
                    self._mirror.record(link.changes)

    @contextmanager
    def meanwhile(self, work: Meanwhile) -> Iterator[None]:
        """A write in this block does `work` while it waits for the disk. The work cannot use the file."""
        self.claim()
        before, self._meanwhile = self._meanwhile, work
        try:
            yield
        finally:
            self._meanwhile = before

    def carry_on_at(self, new_path: Path) -> None:
        """Goes on in a new file that holds every committed step. If that fails, nothing has changed."""
        self.claim()
        with self._at_work:
            self._move_to(new_path)

    def _finish_checking(self) -> None:
        """Nothing is written to a file, or copied from it, until it has been read through."""
        if self._unchecked and not (self._mirror and self._mirror.found_sound):
            open_checked(self.path).discard()
        self._unchecked = False

    def _move_to(self, new_path: Path) -> None:
        mirrored = self._mirrored()
        self._finish_checking()
        with diagnosed(self.path):
            source = mirrored or self._handle.connected()
            if self._handle.writer and source.token() != self._handle.token:
                raise StorageError("changed", self.path)
        handle = self._handle.successor(source, new_path.absolute())
        self._handle.close()
        self._handle = handle
        self.trouble = None
        self._backed_up_token = ""
        self._next_backup = time.monotonic()
        if not mirrored:
            if self._mirror:
                self._mirror.close()
            self._mirror = Mirror(handle.path)

    def back_up_if_due(self) -> bool:
        """Starts a backup in the background if there are changes and the last is old enough."""
        self.claim()
        if not self._mirror or not self._needs_backup() or time.monotonic() < self._next_backup:
            return False
        started = self._mirror.in_background(self._back_up)
        if started:
            self._next_backup = time.monotonic() + BACKUP_SECONDS
        return started

    def close(self) -> None:
        """Backs up what has changed and lets the file go. Raises no StorageError; may be called twice."""
        with self._at_work:
            sound = False
            try:
                if self._mirror:
                    self._mirror.wait()
                    sound = self._is_known_sound()
                    if self._needs_backup():
                        self._back_up()
                    self._mirror.close()
            finally:
                self._mirror = None
                self._handle.close()
            if sound and self._backup_root:
                seal(self.path, self._backup_root)

    def _is_known_sound(self) -> bool:
        checked = not self._unchecked or bool(self._mirror and self._mirror.found_sound)
        return checked and not self._met_damage and self.trouble is None and self._handle.is_as_we_left_it()

    @contextmanager
    def _transaction(self, kind: Literal["read", "write"]) -> Iterator[Link]:
        with self._at_work:
            try:
                link = self._begin(writing=kind == "write")
                self._inside = kind
                yield link
            except failures() as error:
                failure = self._handle.failed(error)
                self._met_damage |= failure.cause == "damaged"
                raise failure from error
            finally:
                if self._stand_in:
                    self._stand_in.finish(keep=False)
                self._inside = self._stand_in = None
                self._handle.roll_back()

    def _begin(self, *, writing: bool) -> Link:
        try:
            try:
                link = self._handle.begin(writing=writing)
            except failures() as error:
                raise self._handle.failed(error) from error
        except StorageError as error:
            known, self.trouble = self.trouble is not None, error
            self._stand_in = self._mirrored() if known and not writing else None
            if self._stand_in is None:
                raise
            self._stand_in.execute("BEGIN")
            return self._stand_in
        self.trouble = None
        return link

    def _mirrored(self) -> Link | None:
        if not self._mirror:
            return None
        self._mirror.wait()
        copy = self._mirror.caught_up()
        with suppress(sqlite3.Error):
            if copy and copy.token() == self._handle.token:
                return copy
        return None

    def _needs_backup(self) -> bool:
        return self._backup_root is not None and self._handle.token != self._backed_up_token

    def _back_up(self) -> None:
        assert self._mirror and self._backup_root
        try:
            with diagnosed(self.path), ExitStack() as stack:
                # A lost mirror is rare enough to let the backup hold a write up.
                source = self._mirror.caught_up() or stack.enter_context(closing(open_checked(self.path)))
                token = source.token()
                make_backup(source, self.path, self._backup_root)
        except StorageError as error:
            self.backup_error = error
        else:
            self._backed_up_token, self.backup_error = token, None
