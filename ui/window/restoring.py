"""Choosing a backup, and putting it in the place of a campaign."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QTimer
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


def _note(backup: Backup) -> str:
    """The doubt comes first, as a long line is cut short."""
    moved = tr("backups.moved") if backup.elsewhere is not None else ""
    return " · ".join(filter(None, (tr("backups.apart") if backup.apart else moved, _holds(backup))))


def _doubts(backup: Backup) -> list[str]:
    doubts = [tr("backups.apart_means")] if backup.apart else []
    if backup.elsewhere:
        doubts.append(tr("backups.made_at", path=backup.elsewhere))
    elif backup.elsewhere is not None:
        doubts.append(tr("backups.made_elsewhere"))
    return doubts


def choose_backup(parent: QWidget, path: Path, on_chosen: Callable[[Backup], object]) -> None:
    def confirm(backup: Backup) -> None:
        if not backup.sound:
            tell(parent, tr("backups.unsound"))
        elif _ask(parent, backup) == "backups.restore":
            on_chosen(backup)

    finds = [Find(_when(it), _note(it), partial(confirm, it)) for it in backups.backups_of(path)]
    Finder(parent, tr("menu.backups").rstrip("…"), finds, tr("backups.none")).open()


def offer_backup(parent: QWidget, error: StorageError, path: Path, open_it: Callable[[Path], bool]) -> bool:
    """Say why a campaign did not open. True if a backup has been put in its place and opened."""
    lost = error.cause in ("damaged", "cut_off", "empty", "not_a_database", "missing")
    backup = backups.latest_good(path) if lost else None
    if backup is None:
        tell(parent, failure_text(error))
        return False

    def take(chosen: Backup) -> bool:
        return restore(parent, chosen, path) and open_it(path)

    choice = _ask(parent, backup, failure_text(error), rivals=backups.has_rivals(path))
    if choice == "backups.others":
        # Later, as the caller may be about to rebuild the window.
        QTimer.singleShot(0, parent, partial(choose_backup, parent, path, take))
    return choice == "backups.restore" and take(backup)


def restore(parent: QWidget, backup: Backup, path: Path) -> bool:
    try:
        kept = backups.restore(backup, path)
    except StorageError as error:
        tell(parent, failure_text(error))
        return False
    if kept:
        tell(parent, tr("backups.restored", path=str(kept)))
    return True


def _ask(parent: QWidget, backup: Backup, preface: str = "", *, rivals: bool = False) -> str:
    question = tr("backups.confirm", when=_when(backup), holds=_holds(backup))
    paragraphs = (preface, question, *_doubts(backup), tr("backups.rivals") if rivals else "")
    others = ("backups.others",) if rivals else ()
    return ask(parent, "\n\n".join(filter(None, paragraphs)), "backups.restore", *others, "app.cancel")
