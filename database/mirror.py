"""A private copy of the open campaign, which outlives the disk that the file is on.

A write only queues its statements. A thread loads the copy, replays the queue and makes
backups from it, so neither the start nor a key press waits for those.
"""

import sqlite3
from collections import deque
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from threading import Thread

from database.link import Link, Statement

_LONGEST_QUEUE = 200
# A map's picture is seldom read again, so a copy that has one keeps little in memory, and the rest on disk.
_PICTURES = "map_picture"
_SMALL_CACHE = "PRAGMA cache_size=-4096"


def _has_picture(transaction: list[Statement]) -> bool:
    return any(sql.startswith(f"INSERT INTO {_PICTURES} ") for sql, _ in transaction)


class Mirror:
    def __init__(self, path: Path, *, check: bool = False) -> None:
        self.found_sound = False  # once it is loaded, if it was asked to check
        self._check = check
        self._copy: Link | None = None
        self._queue: deque[list[Statement]] = deque()
        # Opened here, so that the load still works if the file is deleted before the thread runs.
        source = None
        with suppress(sqlite3.Error):
            source = Link.to(path, "ro")
        self._loader = self._worker = Thread(target=self._load, args=(source,), name="campaign mirror")
        self._loader.start()

    def wait_until_loaded(self) -> None:
        self._loader.join()

    def record(self, transaction: list[Statement]) -> None:
        self._queue.append(transaction)
        if len(self._queue) >= _LONGEST_QUEUE or _has_picture(transaction):
            self.in_background(self._catch_up)

    def in_background(self, job: Callable[[], object]) -> bool:
        """Starts `job`, unless another is running. The job may call `caught_up`."""
        if self._worker.is_alive():
            return False
        self._worker = Thread(target=job, name="campaign mirror")
        self._worker.start()
        return True

    def wait(self) -> None:
        self._worker.join()

    def caught_up(self) -> Link | None:
        """The copy with every recorded write, or None if it was lost. For a job, or after `wait`."""
        self._catch_up()
        return self._copy

    def close(self) -> None:
        self.wait()
        self._lose()

    def _load(self, source: Link | None) -> None:
        if source is None:
            return
        try:
            with closing(source):
                self._copy = Link.scratch()
                if source.value(f"SELECT 1 FROM {_PICTURES} LIMIT 1"):
                    self._copy.execute(_SMALL_CACHE)
                source.copy_to(self._copy)
            if self._check:
                self.found_sound = self._copy.value("PRAGMA quick_check(1)") == "ok"
                if not self.found_sound:
                    self._lose()
        except (sqlite3.Error, UnicodeDecodeError):
            self._lose()

    def _catch_up(self) -> None:
        while self._queue:
            transaction = self._queue.popleft()
            if self._copy is None:
                continue
            try:
                if _has_picture(transaction):
                    self._copy.execute(_SMALL_CACHE)
                self._copy.execute("BEGIN")
                self._copy.execute("PRAGMA defer_foreign_keys=ON")
                for sql, runs in transaction:
                    for parameters in runs:
                        self._copy.execute(sql, parameters).fetchall()
                self._copy.commit()
            except sqlite3.Error:
                self._lose()

    def _lose(self) -> None:
        if self._copy is not None:
            self._copy.discard()
        self._copy = None
