"""The players at their phones: what each is asked, and what their taps do."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, NamedTuple

from gm_assistant.services.fights.play import Play
from gm_assistant.services.seats.place import SCREEN_PLACE, Place, places_in, played
from gm_assistant.services.session.session import Session
from gm_assistant.services.viewers.viewer import Viewer
from gm_assistant.text.catalog import speaking, tr

Json = Any


class Waited(NamedTuple):
    place: Place
    what: str  # worded for the GM


class Proposal(NamedTuple):
    place: Place
    what: str  # worded for the GM


class Players:
    """Use it on the thread that owns the campaign."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self.play: Play | None = None
        self.steps_wait = False
        self.proposals: Sequence[Proposal] = ()
        self._connected: frozenset[str] = frozenset()
        self._listeners: list[Callable[[], None]] = []
        self._stop = session.listen(lambda notice: self.changed())

    def show(self, play: Play | None) -> None:
        if play is not self.play:
            self.play = play
            self.changed()

    def places(self) -> list[Place]:
        return places_in(self.session.campaign, self.play.fight if self.play else None)

    def connected(self, keys: Collection[str]) -> None:
        if self._connected != frozenset(keys):
            self._connected = frozenset(keys)
            self.changed()

    def viewer(self, key: str, language: str) -> Viewer:
        if key == SCREEN_PLACE:
            return Viewer("screen", language)
        mine = played(self.play.fight, key) if self.play else []
        return Viewer("seat", language, frozenset(one.id for one in mine))

    def card(self, key: str, language: str) -> Json:
        with speaking(language):
            title = tr("seat_play.wait")
        empty: Json = {"notes": [], "groups": [], "roll": None, "buttons": [], "moves": []}
        return {"id": "wait", "kind": "wait", "title": title, "urgent": False, **empty}

    def tap(self, key: str, language: str, request: Mapping[str, object]) -> Json:
        with speaking(language):
            return {"ok": False, "says": tr("session.closed")}

    def waited_for(self) -> list[Waited]:
        return []

    def approve(self) -> None:
        self.changed()

    def decline(self) -> None:
        self.changed()

    def listen(self, changed: Callable[[], None]) -> Callable[[], None]:
        """Call the result to stop."""
        self._listeners.append(changed)

        def stop() -> None:
            if changed in self._listeners:
                self._listeners.remove(changed)

        return stop

    def changed(self) -> None:
        for listener in list(self._listeners):
            listener()

    def close(self) -> None:
        self._stop()
        self._listeners.clear()
