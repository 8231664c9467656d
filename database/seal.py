"""A note that a large campaign was sound when it was closed, so that opening it need not read it through.

Any write to the file breaks the seal. Damage that leaves no such trace is found by the mirror's thread.
"""

import hashlib
import os
from contextlib import suppress
from pathlib import Path

# A smaller file is checked in about a millisecond.
LEAST_BYTES = 2**20


def _note(path: Path, backup_root: Path) -> Path:
    name = hashlib.sha256(os.fsencode(os.path.realpath(path))).hexdigest()[:16]
    return backup_root / "seals" / name


def _marks(path: Path) -> bytes:
    status = path.stat()
    with path.open("rb") as file:
        header = file.read(100)  # holds SQLite's count of writes
    return f"{status.st_ino} {status.st_size} {status.st_mtime_ns} {status.st_ctime_ns} ".encode() + header


def seal(path: Path, backup_root: Path) -> None:
    with suppress(OSError):
        if path.stat().st_size >= LEAST_BYTES:
            note = _note(path, backup_root)
            note.parent.mkdir(parents=True, exist_ok=True)
            note.write_bytes(_marks(path))


def break_seal(path: Path, backup_root: Path) -> bool:
    """Whether it was whole. It serves once, so the opening after a crash checks everything."""
    try:
        note = _note(path, backup_root)
        kept = note.read_bytes()
        note.unlink()
        return kept == _marks(path) and not os.path.exists(f"{os.path.realpath(path)}-journal")
    except OSError:
        return False
