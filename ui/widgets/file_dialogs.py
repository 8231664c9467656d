"""The one way to ask for a file."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QStandardPaths, Qt
from PySide6.QtWidgets import QFileDialog, QToolButton, QWidget

from gm_assistant.text.catalog import tr

Place = QStandardPaths.StandardLocation
PICTURES = (".png", ".jpg", ".jpeg", ".bmp", ".gif", ".webp")
_ARROWS = {
    "backButton": Qt.ArrowType.LeftArrow,
    "forwardButton": Qt.ArrowType.RightArrow,
    "toParentButton": Qt.ArrowType.UpArrow,
}


def usual_folder(place: Place) -> Path:
    return Path(QStandardPaths.writableLocation(place))


def file_dialog(parent: QWidget, title: str, filters: Sequence[str], *folders: Path | None) -> QFileDialog:
    """For opening, in the first of the folders that exists."""
    dialog = QFileDialog(parent, title)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    dialog.setNameFilters(filters)
    dialog.setDirectory(str(next((it for it in folders if it and it.is_dir()), Path.home())))
    # Qt's own Russian lacks these two labels, and the file types that its detailed view lists.
    dialog.setLabelText(QFileDialog.DialogLabel.LookIn, tr("app.look_in"))
    dialog.setLabelText(QFileDialog.DialogLabel.FileType, tr("app.file_type"))
    dialog.setViewMode(QFileDialog.ViewMode.List)
    # Qt's own arrows are black in the dark theme too. A native dialog has none of these buttons.
    for name, arrow in _ARROWS.items():
        if button := dialog.findChild(QToolButton, name):
            button.setArrowType(arrow)
    return dialog


def for_saving(dialog: QFileDialog, name: str) -> QFileDialog:
    dialog.setFileMode(QFileDialog.FileMode.AnyFile)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.selectFile(name)
    return dialog


def with_extension(path: Path, known: Sequence[str]) -> Path:
    """The first is added unless the name ends in one of them: the dot in `Ch. 2` starts no extension."""
    return path if path.suffix.lower() in known else path.with_name(path.name.rstrip(". ") + known[0])


def chosen(dialog: QFileDialog) -> Path | None:
    path = Path(dialog.selectedFiles()[0]) if dialog.exec() else None
    dialog.deleteLater()
    return path
