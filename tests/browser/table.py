"""The GM's real window, with phones on at loopback."""

from tests.ui.driver import Driver
from tests.ui.web.client import LOOPBACK


class Table(Driver):
    def __init__(self, path, new_phone):
        super().__init__(path)
        self._new_phone = new_phone
        self.link = self.window.turn_phones_on(LOOPBACK, 0)

    @property
    def phones(self):
        return self.window.phones.phones

    def phone(self, engine):
        phone = self._new_phone(engine)
        phone.open(self.link)
        return phone

    def seat(self, engine, name=None):
        """With no name, the players' screen."""
        phone = self.phone(engine)
        phone.tap(*((".places button", name) if name else (".watch",)))
        self.admit(phone)
        return phone

    def admit(self, phone):
        phone.see("[data-state=asked]")
        (knocking,) = (it for it in self.phones.seating.devices() if not it.admitted)
        self.phones.seating.admit(knocking.id)
        phone.see(".card, .screen")

    def do(self, name, **fields):
        self.panes.resolver.composer.take(self.panes.play.system.ruleset.command(name, **fields))
