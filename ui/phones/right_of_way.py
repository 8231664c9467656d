"""The GM's keys go before the phones' taps, so that a form does not change between two of them."""

from collections.abc import Callable
from contextlib import ExitStack
from time import monotonic

from PySide6.QtCore import QObject, QTimer

from gm_assistant.services.session.notices import Changed, Notice
from gm_assistant.text.catalog import tr
from ui.desk import Desk

PAUSE_MS = 1000  # taps wait for a pause this long
_LONGEST_WAIT_SECONDS = 4
_ABANDONED_SECONDS = 15


def _leads_on(key: str) -> bool:
    """Whether more keys are likely to follow it."""
    return len(key) == 1 or key in ("Backspace", "Left", "Right", "Tab")


class RightOfWay(QObject):
    def __init__(self, parent: QObject, desk: Desk, stop_keys: Callable[[str], object]) -> None:
        """`stop_keys` says why, and holds back the keys that were meant for a form that has gone."""
        super().__init__(parent)
        self._desk, self._stop_keys = desk, stop_keys
        self._hold = ExitStack()
        self._held_since = 0.0
        self._typed: tuple[int, float] | None = None  # in which fight a step is half typed, and when
        self._pause = QTimer(self, singleShot=True)
        self._pause.timeout.connect(self.release)
        desk.noticed.connect(self._noticed)

    def pressed(self, key: str, fight_id: int | None) -> None:
        """Call it before the key is used. `fight_id` is None unless the key goes to a fight's form."""
        now = monotonic()
        self._typed = (fight_id, now) if fight_id is not None and _leads_on(key) else None
        if self._typed is None:
            self.release()
        elif not self._pause.isActive():
            self._held_since = now
            self._hold.enter_context(self._desk.session.held())
            self._pause.start(PAUSE_MS)
        elif now - self._held_since < _LONGEST_WAIT_SECONDS:
            self._pause.start(PAUSE_MS)

    def release(self) -> None:
        """The taps that waited are run by the event loop, so after the key that is in hand."""
        self._pause.stop()
        self._hold.close()

    def _noticed(self, notice: Notice) -> None:
        if self._typed is None or notice.fight_id != self._typed[0] or Changed.STEP not in notice.changed:
            return
        if self._desk.link.serving:
            if monotonic() - self._typed[1] < _ABANDONED_SECONDS:
                self._stop_keys(tr("phones.form_moved_on"))
            self._typed = None
        elif Changed.FIGHT in notice.changed:
            self._typed = None  # that key took a step by itself
            self.release()
