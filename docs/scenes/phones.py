"""A round that waits for two phones, while a third asks to be let in. The port is on loopback."""

from docs.studio import demo, save
from tests.ui.phones.room import Room, roll
from tests.ui.web.client import until


def take(language: str) -> None:
    app = demo("irn")
    room = Room(app)
    *seated, late = (place.name for place in room.phones.players.places())
    phones = [room.seat(name) for name in seated]
    roll(phones[0], 14)
    room.knock(late, agent="Android")
    until(lambda: room.waiting and seated[0] not in room.waiting)
    app.activate()
    save(app.window, "phones", language)
    room.close()
    app.close()
