"""Choosing a backup, and putting it in the place of a campaign."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from gm_assistant.services.storage import backups
from gm_assistant.services.storage.backups import Backup
from gm_assistant.services.storage.failures import StorageError, failure_text
from gm_assistant.text.catalog import tr
from ui.widgets.finder import Find, Finder
from ui.widgets.messages import ask, tell


def _when(backup: Backup) -> str:
    return f"{backup.made_at.astimezone():%Y-%m-%d %H:%M:%S}"


def _holds(backup: Backup) -> str:
    if not backup.sound:
        return tr("backups.unsound")
    counts = tr("backups.holds", sheets=backup.sheets, encounters=backup.encounters, steps=backup.steps)
    upgrade = tr("backups.before_migration") if backup.before_migration else ""
    return " · ".join(filter(None, (counts, backup.last_encounter, upgrade)))


def choose_backup(parent: QWidget, path: Path, on_chosen: Callable[[Backup], object]) -> None:
    def confirm(backup: Backup) -> None:
        if not backup.sound:
            tell(parent, tr("backups.unsound"))
        elif _agrees(parent, "", backup):
            on_chosen(backup)

    finds = [Find(_when(it), _holds(it), partial(confirm, it)) for it in backups.backups_of(path)]
    Finder(parent, tr("menu.backups").rstrip("…"), finds, tr("backups.none")).open()


def offer_backup(parent: QWidget, error: StorageError, path: Path) -> bool:
    """Say why a campaign did not open. True if a backup has been put in its place."""
    lost = error.cause in ("damaged", "cut_off", "empty", "not_a_database", "missing")
    backup = backups.latest_good(path) if lost else None
    if backup is None:
        tell(parent, failure_text(error))
        return False
    return _agrees(parent, failure_text(error) + "\n\n", backup) and restore(parent, backup, path)


def restore(parent: QWidget, backup: Backup, path: Path) -> bool:
    try:
        kept = backups.restore(backup, path)
    except StorageError as error:
        tell(parent, failure_text(error))
        return False
    if kept:
        tell(parent, tr("backups.restored", path=str(kept)))
    return True


def _agrees(parent: QWidget, preface: str, backup: Backup) -> bool:
    question = tr("backups.confirm", when=_when(backup), holds=_holds(backup))
    return ask(parent, preface + question, "backups.restore", "app.cancel") == "backups.restore"
