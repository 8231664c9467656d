"""A bug of ours is shown and logged, and the fight goes on from its last stored step."""

import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QWidget

from gm_assistant import __version__
from gm_assistant.services.storage.failures import StorageError
from gm_assistant.services.storage.preferences import home
from gm_assistant.text.catalog import tr
from ui.widgets.messages import tell

_LOG_BYTES = 1024 * 1024


def log_path() -> Path:
    return home() / "errors.log"


class FaultCatcher(QObject):
    def __init__(self, window: QWidget, recover: Callable[[BaseException], object]) -> None:
        super().__init__(window)
        self._window = window
        self._recover = recover
        self._shown: set[str] = set()
        self._busy = False

    def install(self) -> None:
        sys.excepthook = self.caught

    def caught(self, kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        report = "".join(traceback.format_exception(kind, error, trace))
        if sys.stderr:
            print(report, file=sys.stderr)
        with suppress(OSError):
            path = log_path()
            path.parent.mkdir(parents=True, exist_ok=True)
            if path.exists() and path.stat().st_size > _LOG_BYTES:
                path.replace(path.with_suffix(".old"))
            with path.open("a", encoding="utf-8", errors="backslashreplace") as log:
                log.write(f"{datetime.now():%Y-%m-%d %H:%M:%S} gm-assistant {__version__}\n{report}\n")
        # A fault in painting comes back with every repaint, so it is shown only once.
        if not self._busy and report not in self._shown:
            self._busy = True
            self._shown.add(report)
            QTimer.singleShot(0, self, lambda: self._show(error, report))

    def _show(self, error: BaseException, report: str) -> None:
        try:
            if not isinstance(error, StorageError):
                tell(self._window, tr("app.fault", path=str(log_path())), detail=report)
            self._recover(error)
        finally:
            self._busy = False
            if "paint" not in report:
                self._shown.discard(report)
