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
