"""A campaign's backups, which live in the user's data folder."""

from pathlib import Path
from typing import Protocol

from database import backups
from database.backups import Backup
from database.series import found_for
from gm_assistant.services.storage.failures import StorageError
from gm_assistant.services.storage.preferences import backup_root
from gm_assistant.services.storage.store import Store

__all__ = ["Backup", "back_up_if_due", "backups_of", "has_rivals", "latest_good", "restore"]


class _Stored(Protocol):
    @property
    def store(self) -> Store: ...


def backups_of(path: Path) -> list[Backup]:
    return backups.list_backups(path, backup_root())


def latest_good(path: Path) -> Backup | None:
    return backups.latest_good(path, backup_root())


def has_rivals(path: Path) -> bool:
    """Whether some of the backups may be of a copy that went another way."""
    return any(found.apart or found.elsewhere == "" for found in found_for(path, backup_root()))


def restore(backup: Backup, path: Path) -> Path | None:
    """The campaign must be closed. Returns where the file that was replaced is kept."""
    return backups.restore(backup, path)


def back_up_if_due(campaign: _Stored) -> StorageError | None:
    """Runs in the background. Returns why the last backup failed, if it did."""
    campaign.store.file.back_up_if_due()
    return campaign.store.file.backup_error
