"""Makes the phones' views on the window's thread, in the gaps between what the GM does."""

from collections.abc import Callable

from PySide6.QtCore import QObject, Qt, Signal

from gm_assistant.services.seats.place import Place
from gm_assistant.services.seats.players import Players
from gm_assistant.services.seats.wire import Wire
from ui.web.streams import Channel, Streams
from ui.widgets.after_paint import AfterPaint

_AFTER_KEY_MS = 8
_RETRY_MS = 50


class Publisher(QObject):
    """`call` runs something on the server's thread."""

    _hurried = Signal()

    def __init__(
        self, parent: QObject, players: Players, wire: Wire, streams: Streams, call: Callable[..., None]
    ) -> None:
        super().__init__(parent)
        self._players = players
        self._wire = wire
        self._streams = streams
        self._call = call
        self._wanted: list[Channel] = []
        self._stale: list[Channel] = []
        self._places: list[Place] | None = None
        self._places_stale = False
        self._timer = AfterPaint(self, _AFTER_KEY_MS, self._make_next)
        # A queued call runs before the window's repaint, and a timer after it.
        self._hurried.connect(self._make_all, Qt.ConnectionType.QueuedConnection)
        self._stop = players.listen(self._changed)

    @property
    def idle(self) -> bool:
        return not self._timer.isActive()

    def close(self) -> None:
        self._stop()
        self._timer.stop()
        self.deleteLater()

    def want(self, wanted: frozenset[Channel]) -> None:
        new = sorted(wanted.difference(self._wanted))
        self._stale = new + [channel for channel in self._stale if channel in wanted]
        self._wanted = sorted(wanted)
        self._timer.run_in(0)

    def hurry(self) -> None:
        """The change came from a phone, so no key of the GM's is waiting on the window."""
        self._hurried.emit()

    def _make_all(self) -> None:
        for _ in self._wanted:
            if self._timer.isActive():
                self._timer.stop()
                self._make_next()

    def _changed(self) -> None:
        self._places_stale = True
        # Those that are stale already stay first, so that a run of changes starves nobody.
        self._stale += [channel for channel in self._wanted if channel not in self._stale]
        self._timer.ask()

    def _make_next(self) -> None:
        """One view at a time, so that a key never waits for more than one."""
        if self._players.session.campaign.store.file.in_transaction:
            self._timer.run_in(_RETRY_MS)  # a dialog has spun the loop
            return
        channel = self._stale.pop(0) if self._stale else None
        if self._stale:
            self._timer.run_in(0)
        if self._places_stale:
            self._places_stale = False
            if (places := self._players.places()) != self._places:
                self._places = places
                self._call(self._streams.show_places, places)
        if channel:
            self._call(self._streams.show, channel, self._wire.parts(*channel))
