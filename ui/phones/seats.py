"""The devices at the table as the GM is told of them, and what the GM can do with each."""

from functools import partial
from typing import NamedTuple

from gm_assistant.services.seats.place import SCREEN_PLACE, Place
from gm_assistant.services.seats.seating import Device
from gm_assistant.text.catalog import tr
from ui.web.phones import Phones
from ui.widgets.menus import MenuItem

SCREEN_KEY = "Ctrl+F8"
# A knock and a step have keys of their own, so that a yes meant for a step never lets a stranger in.
ADMIT_KEY, REFUSE_KEY = "F12", "Shift+F12"
TAKE_KEY, DECLINE_KEY = "F11", "Shift+F11"


class Seat(NamedTuple):
    device: Device
    name: str  # of its place
    shared: bool  # another device has been let in to that place

    @property
    def asks(self) -> str:
        if self.device.place == SCREEN_PLACE:
            return tr("phones.asks_to_watch", device=self.device.label)
        return tr("phones.asks", device=self.device.label, name=self.name)

    @property
    def warning(self) -> str:
        return tr("phones.taken", name=self.name) if self.shared else ""


class Seats(NamedTuple):
    places: list[Place]
    knocking: list[Seat]
    seated: list[Seat]

    @property
    def empty(self) -> list[Place]:
        taken = {seat.device.place for seat in self.seated}
        return [place for place in self.places if place.key not in taken]

    @property
    def playing(self) -> set[str]:
        """The places that have a live phone."""
        return {seat.device.place for seat in self.seated if seat.device.online} - {SCREEN_PLACE}


def seats_of(phones: Phones) -> Seats:
    places, devices = phones.players.places(), phones.seating.devices()
    names = {SCREEN_PLACE: tr("players.title"), **dict(places)}

    def seat(device: Device) -> Seat:
        others = {it.place for it in devices if it.admitted and it.id != device.id} - {SCREEN_PLACE}
        return Seat(device, names.get(device.place, tr("phones.no_place")), device.place in others)

    seats = [seat(device) for device in devices]
    # One who knocked and left would stand before those who are there.
    knocking = [it for it in seats if not it.device.admitted and it.device.online]
    return Seats(places, knocking, [it for it in seats if it.device.admitted])


def move_items(phones: Phones, seat: Seat) -> list[MenuItem]:
    device, places = seat.device, [*phones.players.places(), Place(SCREEN_PLACE, tr("players.title"))]
    return [
        MenuItem(name, "", partial(phones.seating.move, device.id, key), "", key == device.place)
        for key, name in places
    ]
