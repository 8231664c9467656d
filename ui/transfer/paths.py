"""Asking for a file, starting from the folder that was used last."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QStandardPaths
from PySide6.QtWidgets import QFileDialog, QWidget

from gm_assistant.formats.rosters import SUFFIXES
from gm_assistant.text.catalog import tr
from ui.widgets.messages import ask

_last_folder: Path | None = None


def _dialog(parent: QWidget, title: str, filters: Sequence[str]) -> QFileDialog:
    dialog = QFileDialog(parent, title)
    dialog.setNameFilters(filters)
    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    dialog.setDirectory(
        str(next(it for it in (_last_folder, Path(documents), Path.home()) if it and it.is_dir()))
    )
    return dialog


def _chosen(dialog: QFileDialog) -> Path | None:
    global _last_folder
    path = Path(dialog.selectedFiles()[0]) if dialog.exec() else None
    _last_folder = path.parent if path else _last_folder
    dialog.deleteLater()
    return path


def path_to_open(parent: QWidget) -> Path | None:
    patterns = " ".join(f"*{suffix}" for suffix in SUFFIXES)
    filters = [f"{tr('importing.rosters')} ({patterns})", f"{tr('importing.all_files')} (*)"]
    dialog = _dialog(parent, tr("importing.title"), filters)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    return _chosen(dialog)


def path_to_save(parent: QWidget, title: str, stem: str, suffixes: Sequence[str]) -> Path | None:
    """An extension that was typed wins over the type that was picked."""
    filters = {f"{tr('exporting' + suffix)} (*{suffix})": suffix for suffix in suffixes}
    dialog = _dialog(parent, title, list(filters))
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.selectFile(stem)  # with no extension, since not every desktop changes it along with the type
    path = _chosen(dialog)
    if path is None or path.suffix.lower() in suffixes:
        return path
    path = path.with_name(path.name + filters.get(dialog.selectedNameFilter(), suffixes[0]))
    # The dialog has only asked about the name without its extension.
    choices = ("exporting.yes_replace", "importing.cancel")
    if path.exists() and ask(parent, tr("exporting.replace", path=str(path)), *choices) != choices[0]:
        return None
    return path
