"""Backups of a campaign file: making, thinning, listing and restoring them."""

import os
import shutil
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import partial
from itertools import count
from pathlib import Path

from database import held
from database.atomic import SIDE_FILES, draft_of, drafted, put_in_place, save_new, sync_file
from database.diagnosis import diagnosed
from database.errors import StorageError
from database.format import open_checked
from database.lineage import led_to
from database.link import Link
from database.lock import WriterLock
from database.series import BEFORE_MIGRATION, ROUTINE, STAMP, Found, folder_of, found_for, kept_in, label

__all__ = ["Backup", "folder_of", "latest_good", "list_backups", "make_backup", "restore"]

# The newest backup of each of so many periods stays. Periods without a backup do not count,
# so a year away from the table deletes nothing.
_KEEP = ((STAMP, 5), ("%Y%m%d%H", 4), ("%Y%m%d", 7), ("%G%V", 6), ("%Y%m", 12), ("%Y", 100))
# The party is stored as an encounter, but to the GM it is none.
_ENCOUNTERS = "encounter WHERE NOT deleted AND status != 'party'"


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
    # The other path that it was made at; empty if that is not known, and None for the path asked about.
    elsewhere: str | None = None
    # It holds steps that the campaign asked about lacks: another copy's, or those before a restore.
    apart: bool = False


def make_backup(source: Link, path: Path, backup_root: Path, *, before_migration: bool = False) -> Path:
    folder = folder_of(path, backup_root)
    ending = BEFORE_MIGRATION if before_migration else ROUTINE
    target = folder / (datetime.now(UTC).strftime(STAMP) + ending)
    with diagnosed(folder):
        folder.mkdir(parents=True, exist_ok=True)
        save_new(source, target, draft_of(folder / "backup"))
        token = source.token()
        label(folder, path, token)
        _thin(folder, target, token)
    return target


def list_backups(path: Path, backup_root: Path) -> list[Backup]:
    """Newest first. Reads every backup through."""
    return [_describe(found) for found in found_for(path, backup_root)]


def latest_good(path: Path, backup_root: Path) -> Backup | None:
    """The newest sound one. One that went another way comes last, and so does a guess by name."""
    ranked = sorted(found_for(path, backup_root), key=lambda found: (found.apart, found.elsewhere == ""))
    return next((backup for backup in map(_describe, ranked) if backup.sound), None)


def restore(backup: Backup | Path, path: Path) -> Path | None:
    """Puts a backup at `path`, which must not be open. Returns where the replaced file is kept, if any."""
    real = Path(os.path.realpath(path))
    lock = WriterLock(path)
    source = _opened(backup.path if isinstance(backup, Backup) else backup)
    try:
        with diagnosed(path):
            real.parent.mkdir(parents=True, exist_ok=True)
            lock.take()
            with drafted(source, draft_of(real)) as draft:
                held.wait_until_alone(real)
                kept = _keep(real) if real.exists() else None
                put_in_place(draft, real)
            return kept
    finally:
        source.discard()
        lock.release()


def _opened(backup: Path) -> Link:
    with diagnosed(backup):
        held.wait_until_free(backup, writing=False)
    return open_checked(backup, "ro")


def _keep(path: Path) -> Path:
    """Copies rather than moves, so that `path` names a campaign at every moment."""
    with suppress(StorageError):
        open_checked(path).discard()  # rolls a crash's journal back
    names = (path.with_stem(f"{path.stem}.replaced-{number}") for number in count(1))
    kept = next(name for name in names if not os.path.lexists(name))
    draft = draft_of(kept)
    try:
        for suffix in (*SIDE_FILES, ""):
            if (part := Path(f"{path}{suffix}")).exists():
                held.patiently(partial(shutil.copyfile, part, draft), part, draft)
                sync_file(draft)
                held.replace(draft, Path(f"{kept}{suffix}"))
    finally:
        held.remove(draft)
    return kept


def _thin(folder: Path, just_made: Path, token: str) -> None:
    """Only among the backups that led to this one: another copy at this path keeps its own."""
    routine = [
        backup
        for backup in kept_in(folder)
        if not backup.file.name.endswith(BEFORE_MIGRATION) and led_to(backup.token, token)
    ]
    # With the clock set back, the one just made is not the newest by name.
    staying = {just_made}
    for period, how_many in _KEEP:
        newest: dict[str, Path] = {}
        for backup in routine:
            newest.setdefault(backup.made_at.astimezone().strftime(period), backup.file)
        staying.update(list(newest.values())[:how_many])
    for backup in routine:
        if backup.file not in staying:
            with suppress(OSError):
                backup.file.unlink()


def _describe(found: Found) -> Backup:
    made_at, file, _ = found.kept
    before_migration = file.name.endswith(BEFORE_MIGRATION)
    unread = Backup(file, made_at, before_migration, False, elsewhere=found.elsewhere, apart=found.apart)
    try:
        with diagnosed(file), closing(_opened(file)) as link:
            # Plain SQL, because it has to read every format version.
            return replace(
                unread,
                sound=True,
                sheets=link.value("SELECT count(*) FROM sheet WHERE NOT deleted"),
                encounters=link.value(f"SELECT count(*) FROM {_ENCOUNTERS}"),
                steps=link.value(f"SELECT coalesce(sum(cursor), 0) FROM {_ENCOUNTERS}"),
                last_encounter=link.value(
                    "SELECT name FROM encounter WHERE NOT deleted AND played_at > 0"
                    " ORDER BY played_at DESC, id DESC LIMIT 1"
                ),
            )
    except StorageError:
        return unread
