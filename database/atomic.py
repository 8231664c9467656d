"""Puts a whole database at a path, or nothing."""

import os
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from database.diagnosis import diagnosed
from database.errors import StorageError
from database.held import patiently, remove, replace, wait_until_free
from database.link import Link

SIDE_FILES = ("-journal", "-wal", "-shm")


@contextmanager
def drafted(source: Link, draft: Path) -> Iterator[Path]:
    """A synced copy of `source`, removed afterwards unless it was put in place."""
    try:
        remove(draft)
        draft.touch()
        wait_until_free(draft, writing=True)
        with closing(Link.to(draft)) as target:
            target.execute("PRAGMA journal_mode=OFF")
            source.copy_to(target)
        sync_file(draft)
        yield draft
    finally:
        with suppress(OSError):
            remove(draft)


def draft_of(path: Path) -> Path:
    """Always the same name, so that the next try clears what a crash left."""
    return path.with_name(f".{path.name}.part")


def put_in_place(draft: Path, path: Path) -> None:
    # SQLite would play an earlier file's journal into this one.
    for suffix in SIDE_FILES:
        remove(Path(f"{path}{suffix}"))
    replace(draft, path)
    _sync_folder(path.parent)


def save_new(source: Link, path: Path, draft: Path | None = None) -> None:
    with diagnosed(path):
        refuse_existing(path)
        with drafted(source, draft or draft_of(path)) as copy:
            refuse_existing(path)
            put_in_place(copy, path)


def refuse_existing(path: Path) -> None:
    if os.path.lexists(path):
        raise StorageError("exists", path)


def sync_file(path: Path) -> None:
    with patiently(lambda: path.open("r+b"), path) as file:
        os.fsync(file.fileno())


def _sync_folder(folder: Path) -> None:
    if sys.platform != "win32":
        # Some file systems cannot sync a folder.
        with suppress(OSError):
            descriptor = os.open(folder, os.O_RDONLY)
            try:
                os.fsync(descriptor)
            finally:
                os.close(descriptor)
