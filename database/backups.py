"""Backups of a campaign file: making, thinning, listing and restoring them."""

import hashlib
import os
import shutil
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import count
from pathlib import Path

from database.atomic import SIDE_FILES, draft_of, drafted, put_in_place, save_new, sync_file
from database.diagnosis import diagnosed
from database.errors import StorageError
from database.format import open_checked
from database.link import Link
from database.lock import WriterLock

_STAMP = "%Y%m%dT%H%M%S.%fZ"
_ROUTINE = ".db"
_BEFORE_MIGRATION = ".before-migration.db"
# The newest backup of each of so many periods stays. Periods without a backup do not count,
# so a year away from the table deletes nothing.
_KEEP = ((_STAMP, 5), ("%Y%m%d%H", 4), ("%Y%m%d", 7), ("%G%V", 6), ("%Y%m", 12), ("%Y", 100))


@dataclass(frozen=True)
class Backup:
    path: Path
    made_at: datetime
    before_migration: bool
    sound: bool
    sheets: int = 0
    encounters: int = 0
    steps: int = 0
    last_encounter: str | None = None


def folder_of(path: Path, backup_root: Path) -> Path:
    """Found from the path alone, since a damaged or lost file cannot be asked."""
    real = Path(os.path.normcase(os.path.realpath(path)))
    return backup_root / f"{real.stem[:40]}-{hashlib.sha256(os.fsencode(real)).hexdigest()[:12]}"


def make_backup(source: Link, path: Path, backup_root: Path, *, before_migration: bool = False) -> Path:
    folder = folder_of(path, backup_root)
    ending = _BEFORE_MIGRATION if before_migration else _ROUTINE
    target = folder / (datetime.now(UTC).strftime(_STAMP) + ending)
    with diagnosed(folder):
        folder.mkdir(parents=True, exist_ok=True)
        save_new(source, target, draft_of(folder / "backup"))
        _thin(folder, target)
    return target


def list_backups(path: Path, backup_root: Path) -> list[Backup]:
    """Newest first. Reads every backup through."""
    return list(_described(path, backup_root))


def latest_good(path: Path, backup_root: Path) -> Backup | None:
    return next((backup for backup in _described(path, backup_root) if backup.sound), None)


def restore(backup: Backup | Path, path: Path) -> Path | None:
    """Puts a backup at `path`, which must not be open. Returns where the replaced file is kept, if any."""
    real = Path(os.path.realpath(path))
    lock = WriterLock(path)
    source = open_checked(backup.path if isinstance(backup, Backup) else backup, "ro")
    try:
        with diagnosed(path):
            real.parent.mkdir(parents=True, exist_ok=True)
            lock.take()
            with drafted(source, draft_of(real)) as draft:
                kept = _keep(real) if real.exists() else None
                put_in_place(draft, real)
            return kept
    finally:
        source.discard()
        lock.release()


def _keep(path: Path) -> Path:
    """Copies rather than moves, so that `path` names a campaign at every moment."""
    with suppress(StorageError):
        open_checked(path).discard()  # rolls a crash's journal back
    names = (path.with_stem(f"{path.stem}.replaced-{number}") for number in count(1))
    kept = next(name for name in names if not os.path.lexists(name))
    draft = draft_of(kept)
    try:
        for suffix in (*SIDE_FILES, ""):
            if os.path.exists(f"{path}{suffix}"):
                shutil.copyfile(f"{path}{suffix}", draft)
                sync_file(draft)
                draft.replace(f"{kept}{suffix}")
    finally:
        draft.unlink(missing_ok=True)
    return kept


def _dated(folder: Path) -> list[tuple[datetime, Path]]:
    found = []
    with suppress(OSError):
        for file in folder.iterdir():
            stamp = file.name.removesuffix(_BEFORE_MIGRATION).removesuffix(_ROUTINE)
            with suppress(ValueError):
                found.append((datetime.strptime(stamp, _STAMP).replace(tzinfo=UTC), file))
    return sorted(found, reverse=True)


def _thin(folder: Path, just_made: Path) -> None:
    routine = [(time, file) for time, file in _dated(folder) if not file.name.endswith(_BEFORE_MIGRATION)]
    # With the clock set back, the one just made is not the newest by name.
    kept = {just_made}
    for period, how_many in _KEEP:
        newest: dict[str, Path] = {}
        for time, file in routine:
            newest.setdefault(time.astimezone().strftime(period), file)
        kept.update(list(newest.values())[:how_many])
    for _, file in routine:
        if file not in kept:
            with suppress(OSError):
                file.unlink()


def _described(path: Path, backup_root: Path) -> Iterator[Backup]:
    for made_at, file in _dated(folder_of(path, backup_root)):
        yield _describe(file, made_at)


def _describe(file: Path, made_at: datetime) -> Backup:
    before_migration = file.name.endswith(_BEFORE_MIGRATION)
    try:
        with diagnosed(file), closing(open_checked(file, "ro")) as link:
            # Plain SQL, because it has to read every format version.
            return Backup(
                file,
                made_at,
                before_migration,
                sound=True,
                sheets=link.value("SELECT count(*) FROM sheet WHERE NOT deleted"),
                encounters=link.value("SELECT count(*) FROM encounter WHERE NOT deleted"),
                steps=link.value("SELECT coalesce(sum(cursor), 0) FROM encounter WHERE NOT deleted"),
                last_encounter=link.value(
                    "SELECT name FROM encounter WHERE NOT deleted AND played_at > 0"
                    " ORDER BY played_at DESC, id DESC LIMIT 1"
                ),
            )
    except StorageError:
        return Backup(file, made_at, before_migration, sound=False)
