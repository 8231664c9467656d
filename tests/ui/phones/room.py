"""The real window with phones on, on loopback, and the devices that come to it."""

from tests.ui.web.client import LOOPBACK, Phone, until


class Room:
    def __init__(self, app):
        self.app = app
        self._devices = []
        app.window.turn_phones_on(LOOPBACK, 0)

    @property
    def phones(self):
        return self.app.window.phones.phones

    @property
    def control(self):
        return self.app.window.phones.control

    @property
    def waiting(self):
        """What the line over the form says."""
        strip = self.control.waiting
        return strip.line.text if strip and strip.line.isVisible() else ""

    def knock(self, name, **options):
        """Returns once the window shows it."""
        before = len(self.control.seats.knocking)
        self._devices.append(phone := Phone(self.phones.link, **options).connect())
        assert phone.join(name).status == 200
        until(lambda: len(self.control.seats.knocking) > before)
        return phone

    def seat(self, name, **options):
        phone = self.knock(name, **options)
        self.app.keys("F12")
        until(lambda: phone.state in ("seated", "screen"))
        return phone

    def close(self):
        for device in self._devices:
            device.close()


def card_of(phone, *kinds):
    """Waits for a card of one of these kinds."""
    return until(lambda: (card := phone.parts.get("card")) and card["kind"] in kinds and card)


def must(phone, **request):
    """Taps, and waits until the phone shows what came of it."""
    card = phone.parts["card"]
    reply = phone.tap(**request)
    assert reply["ok"], reply["says"]
    until(lambda: phone.parts["card"] != card)


def send_step(phone, action="attack"):
    card = card_of(phone, "turn")
    (actions,) = (it for it in card["groups"] if it["name"] == "action")
    if not any(it["chosen"] and it["key"] == action for it in actions["options"]):
        must(phone, group="action", value=action)
    must(phone, button="go")


def roll(phone, *faces):
    name = until(lambda: (phone.parts.get("card") or {}).get("roll"))["name"]
    must(phone, roll=name, faces=list(faces))
