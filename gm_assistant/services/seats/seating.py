"""Which device plays which place, and whom the GM has let in. Any thread may use it."""

import hmac
import secrets
import time
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path
from threading import RLock, get_ident
from typing import Annotated, NamedTuple

from pydantic import BaseModel, Field, ValidationError

from gm_assistant.services.session.listeners import Listeners
from gm_assistant.services.storage import kept_seats

# No letter or digit that is mistaken for another when read off a screen.
KEY_SIGNS = "abcdefghjkmnpqrstuvwxyz23456789"
KEY_LENGTH = 8


class Device(NamedTuple):
    id: str  # of one request for a place, so that the GM's yes cannot go to a later one
    label: str  # "iPhone"
    place: str  # a `Place.key`
    admitted: bool = False
    online: bool = False
    address: str = ""


class Room(NamedTuple):
    seats: int
    waiting: int
    waiting_from_one_address: int


class Where(NamedTuple):
    host: str = ""
    port: Annotated[int, Field(ge=0, le=65535)] = 0
    chosen: bool = False  # the GM named the host


def _new_key() -> str:
    return "".join(secrets.choice(KEY_SIGNS) for _ in range(KEY_LENGTH))


class _Kept(BaseModel):
    key: str = Field(default_factory=_new_key, pattern=f"^[{KEY_SIGNS}]{{{KEY_LENGTH}}}$")
    salt: str = Field(default_factory=lambda: secrets.token_hex(16))
    where: Where = Where()
    on_at: float | None = None
    seats: dict[str, Device] = {}


def mark_of(token: str) -> str:
    """What a device is known by here. Its token stays in its cookie."""
    return sha256(token.encode()).hexdigest()


class Seating:
    """`wake` is called by a thread that changed something, and must arrange for the owner to `tell`."""

    def __init__(self, campaign: Callable[[], Path], room: Room, wake: Callable[[], object]) -> None:
        self._campaign = campaign
        self._room = room
        self._wake = wake
        self._owner = get_ident()
        self._lock = RLock()
        self._listeners: Listeners[[]] = Listeners()
        self.unread = False  # last time's link and seats are lost, and nobody has been let in since
        try:
            self._kept = _Kept.model_validate(kept_seats.read(campaign()))
        except ValidationError:
            self._kept, self.unread = _Kept(), True
        self._written: tuple[Path, dict[str, object]] = campaign(), self._kept.model_dump()
        # Replaced and never changed, so that reading takes no lock.
        self._devices = dict(self._kept.seats)
        self._online: frozenset[str] = frozenset()
        self._dropped: tuple[str, ...] = ()
        self.unsaved = False  # the seats would not outlive a restart

    @property
    def key(self) -> str:
        return self._kept.key

    @property
    def last_opened(self) -> Where:
        return self._kept.where

    def handle(self, place: str) -> str:
        """What a device calls a place."""
        return hmac.new(self._kept.salt.encode(), place.encode(), sha256).hexdigest()[:12]

    def devices(self) -> list[Device]:
        """In the order that they asked."""
        return [device._replace(online=mark in self._online) for mark, device in self._devices.items()]

    def device(self, mark: str) -> Device | None:
        device = self._devices.get(mark)
        return device and device._replace(online=mark in self._online)

    def place_of(self, mark: str) -> str | None:
        """None without the GM's yes."""
        device = self._devices.get(mark)
        return device.place if device and device.admitted else None

    def was_dropped(self, mark: str) -> bool:
        return mark in self._dropped

    def listen(self, changed: Callable[[], None]) -> Callable[[], None]:
        """It is called on the owner's thread. Call the result to stop."""
        return self._listeners.add(changed)

    def tell(self) -> None:
        self._listeners.tell()

    # What the GM does. A device that has gone meanwhile is passed over.

    def admit(self, id: str) -> None:
        with self._changing() as devices:
            if mark := self._mark(id):
                devices[mark] = devices[mark]._replace(admitted=True)
                self.unread = False
                others = [other for other, device in devices.items() if device.admitted and other != mark]
                if len(others) >= self._room.seats:
                    del devices[min(others, key=lambda other: other in self._online)]

    def move(self, id: str, place: str) -> None:
        with self._changing() as devices:
            if mark := self._mark(id):
                devices[mark] = devices[mark]._replace(place=place)

    def drop(self, id: str) -> None:
        with self._changing() as devices:
            if mark := self._mark(id):
                del devices[mark]
                self._dropped = (mark, *self._dropped)[: self._room.seats]

    def new_link(self) -> None:
        with self._changing() as devices:
            devices.clear()
            self._kept.key = _new_key()

    # What the server does.

    def ask(self, mark: str, place: str, label: str, address: str) -> bool:
        """False if too many wait already. Asking for another place gives up the present one."""
        with self._changing() as devices:
            if mark in devices and devices[mark].place == place:
                return True
            waiting = [other for other, device in devices.items() if not device.admitted and other != mark]
            near = [other for other in waiting if devices[other].address == address]
            for queue, most in ((near, self._room.waiting_from_one_address), (waiting, self._room.waiting)):
                if len(queue) >= most:
                    gone = next((other for other in queue if other not in self._online), None)
                    if gone is None:
                        return False
                    del devices[gone]
                    break
            devices.pop(mark, None)
            devices[mark] = Device(secrets.token_hex(6), label, place, address=address)
            self._forget_drop(mark)
            return True

    def leave(self, mark: str) -> None:
        with self._changing() as devices:
            devices.pop(mark, None)
            self._forget_drop(mark)

    def set_online(self, marks: Collection[str]) -> None:
        with self._changing():
            self._online = frozenset(marks)

    def opened(self, where: Where) -> None:
        """Call it again now and then, since an app that is killed cannot say when it ended."""
        with self._changing():
            self._kept.where, self._kept.on_at = where, time.time()

    def turned_off(self) -> None:
        with self._changing():
            self._kept.on_at = None

    def _mark(self, id: str) -> str | None:
        return next((mark for mark, device in self._devices.items() if device.id == id), None)

    def _forget_drop(self, mark: str) -> None:
        self._dropped = tuple(other for other in self._dropped if other != mark)

    @contextmanager
    def _changing(self) -> Iterator[dict[str, Device]]:
        with self._lock:
            before = self._visible()
            devices = dict(self._devices)
            yield devices
            self._devices = devices
            self._save()
            if self._visible() == before:
                return
        if get_ident() == self._owner:
            self.tell()
        else:
            self._wake()

    def _visible(self) -> object:
        return self.key, self.devices(), self._dropped, self.unsaved

    def _save(self) -> None:
        self._kept.seats = {mark: device for mark, device in self._devices.items() if device.admitted}
        now = self._campaign(), self._kept.model_dump()
        if now != self._written:
            self.unsaved = not kept_seats.write(*now)
            if not self.unsaved:
                self._written = now
