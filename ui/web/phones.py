"""The players' phones as the window holds them. A `SessionLink` of the window's runs their requests."""

import os
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from gm_assistant.services.seats.place import SCREEN_PLACE
from gm_assistant.services.seats.players import Players
from gm_assistant.services.seats.seating import Room, Seating, Where
from gm_assistant.services.seats.wire import Wire
from gm_assistant.services.session.session import Session
from gm_assistant.text.catalog import tr
from ui.web import limits
from ui.web.addresses import Address, addresses, crossed_the_network
from ui.web.connections import Connections
from ui.web.errands import Errands, Owner
from ui.web.listening import CannotListen, open_port
from ui.web.publisher import Publisher
from ui.web.routes import Routes
from ui.web.server import Server
from ui.web.streams import Channel, Streams

MORE_NAMES = "GM_ASSISTANT_PHONE_NAMES"
_EVERY_ADDRESS = ("0.0.0.0", "::")
_STILL_ON_MS = 5 * 60 * 1000


class _Running(NamedTuple):
    server: Server
    streams: Streams
    errands: Errands
    publisher: Publisher


class Phones(QObject):
    changed = Signal()  # the link, the devices, `on`, `reached` or `notes`
    _posted = Signal(object)  # something that the server's thread wants run on this one

    def __init__(self, session: Session, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._session = session
        self.players = Players(session)
        self.wire = Wire(self.players)
        room = Room(limits.SEATS, limits.WAITING, limits.WAITING_FROM_ONE_ADDRESS)
        self.seating: Seating = Seating(
            lambda: session.campaign.path, room, lambda: self._posted.emit(self.seating.tell)
        )
        self._where = Where()
        self.reached = False  # whether any device has got through
        self._shown_host = ""
        self._moved = self._lost = False
        self._running: _Running | None = None
        self._connected: set[str] = set()
        self._still_on = QTimer(self, interval=_STILL_ON_MS)
        self._still_on.timeout.connect(self._keep)
        self._posted.connect(self._run, Qt.ConnectionType.QueuedConnection)
        self._stop_listening = self.seating.listen(self._seats_changed)

    @property
    def on(self) -> bool:
        return self._running is not None

    @property
    def host(self) -> str:
        return self._where.host

    @property
    def port(self) -> int:
        return self._where.port

    @property
    def link(self) -> str:
        """Empty while phones are off."""
        host = f"[{self._shown_host}]" if ":" in self._shown_host else self._shown_host
        return f"http://{host}:{self.port}/{self.seating.key}" if self.on else ""

    @property
    def notes(self) -> list[str]:
        """What the GM should know about the link."""
        said = {
            "address_lost": self._lost,
            "link_moved": self._moved,
            "seats_unread": self.seating.unread,
            "seats_unsaved": self.seating.unsaved,
        }
        return [tr(f"seat_door.{phrase}") for phrase, holds in said.items() if holds and self.on]

    @property
    def published(self) -> bool:
        """No view waits to be made."""
        return not self._running or self._running.publisher.idle

    def addresses(self) -> list[Address]:
        return addresses()

    def start(self, host: str | None = None, port: int | None = None) -> None:
        """With no host: last time's, or the likeliest. With no port, or 0: last time's if it is free.

        It may be called while phones are on. If it raises `CannotListen`, they stay as they were.
        """
        was_on, before = self.on, self._where
        if was_on and (host or self.host, port or self.port) == before[:2]:
            return
        self._halt()
        try:
            self._open(host, port)
        except CannotListen:
            if was_on:
                with suppress(CannotListen):
                    self._open(before.host, before.port)
                    self._where = before  # going back to an address is not choosing it
                    self._keep()
            raise
        finally:
            self._seats_changed()

    def stop(self) -> None:
        """The GM turns phones off. The link and the seats are kept for next time."""
        self._halt()
        self.seating.turned_off()
        self._seats_changed()

    def close(self) -> None:
        """The campaign is closing. If phones are on, they come on again when it is soon reopened."""
        self._stop_listening()
        self._keep()
        self._halt()
        self.players.close()

    def _open(self, host: str | None, port: int | None) -> None:
        last = self.seating.last_opened
        listener, self._where = open_port(host, port, last)
        offered = [it.host for it in addresses()]
        self._shown_host = offered[0] if self.host in _EVERY_ADDRESS else self.host
        self._moved = bool(self.seating.devices()) and last[:2] != self._where[:2]
        self.reached = self._lost = False

        streams: Streams = Streams(
            self.seating, lambda wanted: self._posted.emit(partial(self._want, streams, wanted))
        )
        streams.places = self.players.places()
        errands = Errands(self._session, self.seating, Owner(self._tap, self.wire.picture))
        connections = Connections()
        names = {self.host.lower(), *os.environ.get(MORE_NAMES, "").lower().replace(",", " ").split()}
        routes = Routes(self.seating, streams, errands, connections, names, self._reach)
        watch = self._watch_address if self._shown_host in offered else lambda: None
        server = Server(listener, routes, streams, connections, watch)
        publisher = Publisher(self, self.players, self.wire, streams, server.call)
        self._running = _Running(server, streams, errands, publisher)
        self._keep()
        self._still_on.start()

    def _halt(self) -> None:
        if running := self._running:
            self._running = None
            self._still_on.stop()
            running.publisher.close()
            running.server.stop()
            running.errands.close()
            self.seating.set_online(())

    def _keep(self) -> None:
        if self.on:
            self.seating.opened(self._where)

    def _run(self, action: Callable[[], object]) -> None:
        if self.on:
            action()

    def _reach(self, visitor: str) -> None:
        """On the server's thread."""
        if not self.reached and crossed_the_network(visitor, self._shown_host):
            self.reached = True
            self._posted.emit(self.changed.emit)

    def _watch_address(self) -> None:
        """On a thread of the server's. A laptop that changes its network loses the address in the link."""
        lost = all(it.host != self._shown_host for it in addresses())
        if lost != self._lost:
            self._lost = lost
            self._posted.emit(self.changed.emit)

    def _want(self, streams: Streams, wanted: frozenset[Channel]) -> None:
        if self._running and self._running.streams is streams:
            self._running.publisher.want(wanted)

    def _tap(self, place: str, language: str, request: Mapping[str, object]) -> object:
        reply = self.players.tap(place, language, request)
        if self._running and reply["ok"]:
            self._running.publisher.hurry()
        return reply

    def _seats_changed(self) -> None:
        if self._running:
            self._running.server.call(self._running.streams.seats_changed)
        live = {it.place for it in self.seating.devices() if it.admitted and it.online} - {SCREEN_PLACE}
        if live != self._connected:
            self._connected = live
            self.players.connected(live)
        self.changed.emit()
