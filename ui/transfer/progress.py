"""A progress bar that appears only when the work turns out to be long."""

from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import QElapsedTimer, Qt
from PySide6.QtWidgets import QApplication, QProgressDialog, QWidget

from gm_assistant.formats.reading import Progress
from gm_assistant.text.catalog import tr
from ui.theme.look import px
from ui.widgets.labels import label

PATIENCE_MS = 300


class Cancelled(Exception):
    """The GM stopped the work."""


@contextmanager
def watched(
    parent: QWidget, text: str, *, at_once: bool = False, stoppable: bool = True
) -> Iterator[Progress]:
    """Its `Progress` lets the window repaint, so it must not be called inside a transaction."""
    dialog = QProgressDialog(parent)
    dialog.setWindowTitle("GM Assistant")
    dialog.setLabel(label(text, wrap=True))
    dialog.setCancelButtonText(tr("app.cancel") if stoppable else None)  # type: ignore[arg-type]
    dialog.setWindowModality(Qt.WindowModality.ApplicationModal)
    dialog.setAutoReset(False)
    dialog.setMinimumWidth(px(360))
    dialog.reset()  # stops the timer by which it would show itself
    clock = QElapsedTimer()
    clock.start()

    def report(done: int, total: int) -> None:
        if at_once or clock.hasExpired(PATIENCE_MS):
            dialog.show()
            dialog.setMaximum(total)
            dialog.setValue(done)
            QApplication.processEvents()
            if stoppable and dialog.wasCanceled():
                raise Cancelled

    try:
        report(0, 0)
        yield report
    finally:
        dialog.reset()  # or its timer would bring it back, on top of the dialog that opens next
        dialog.hide()
        dialog.deleteLater()
