"""Asking for a file, starting from the folder that was used last."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from gm_assistant.formats.rosters import SUFFIXES
from gm_assistant.text.catalog import tr
from ui.widgets.file_dialogs import Place, chosen, file_dialog, for_saving, usual_folder
from ui.widgets.messages import ask

_last_folder: Path | None = None


def _dialog(parent: QWidget, title: str, filters: Sequence[str]) -> QFileDialog:
    return file_dialog(parent, title, filters, _last_folder, usual_folder(Place.DocumentsLocation))


def _chosen(dialog: QFileDialog) -> Path | None:
    global _last_folder
    path = chosen(dialog)
    _last_folder = path.parent if path else _last_folder
    return path


def path_to_open(
    parent: QWidget, title: str = "", kind: str = "", suffixes: Sequence[str] = SUFFIXES
) -> Path | None:
    """A roster, unless told otherwise."""
    patterns = " ".join(f"*{suffix}" for suffix in suffixes)
    filters = [f"{kind or tr('importing.rosters')} ({patterns})", f"{tr('app.all_files')} (*)"]
    return _chosen(_dialog(parent, title or tr("importing.title"), filters))


def path_to_save(
    parent: QWidget, title: str, stem: str, suffixes: Sequence[str], kind: str = ""
) -> Path | None:
    """An extension that was typed wins over the type that was picked."""
    filters = {f"{kind or tr('exporting' + suffix)} (*{suffix})": suffix for suffix in suffixes}
    # With no extension, since not every desktop changes it along with the type.
    dialog = for_saving(_dialog(parent, title, list(filters)), stem)
    path = _chosen(dialog)
    if path is None or path.suffix.lower() in suffixes:
        return path
    path = path.with_name(path.name + filters.get(dialog.selectedNameFilter(), suffixes[0]))
    # The dialog has only asked about the name without its extension.
    choices = ("exporting.yes_replace", "app.cancel")
    if path.exists() and ask(parent, tr("exporting.replace", path=str(path)), *choices) != choices[0]:
        return None
    return path
