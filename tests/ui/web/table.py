"""A campaign with phones on, on loopback, and no window."""

from random import Random

from PySide6.QtCore import QObject

from gm_assistant.services.campaign import Campaign
from gm_assistant.services.session.session import Session
from tests.ui.web.client import LOOPBACK, Phone, until
from ui.session_link import SessionLink
from ui.web import limits
from ui.web.phones import Phones


def lift_rates(monkeypatch):
    """A test is quicker than a thumb, and all its phones share one address. Call it before phones start."""
    for name in ("REQUEST_RATE", "TAP_RATE", "JOIN_RATE", "CONNECTION_RATE", "BYTE_RATE"):
        monkeypatch.setattr(limits, name, (10**9, 10**9))


def seat(phones, name, language="en"):
    """A connected phone that the GM has let in, for the place of that name or for "screen"."""
    phone = Phone(phones.link, language).connect()
    assert phone.join(name).status == 200
    phones.seating.admit(phones.seating.devices()[-1].id)
    until(lambda: phone.state in ("seated", "screen"))
    return phone


class Table:
    def __init__(self, campaign):
        self.campaign = campaign if isinstance(campaign, Campaign) else Campaign.open(campaign)
        self.path = self.campaign.path
        self.session = Session(self.campaign, Random(1))
        self._owner = QObject()
        self.link = SessionLink(self._owner, self.session)
        self.phones = Phones(self.session)
        self.players, self.wire, self.seating = self.phones.players, self.phones.wire, self.phones.seating
        self.play = self.campaign.current()
        self.players.show(self.play)
        self.phones.start(LOOPBACK, 0)
        self._devices = []
        self._closed = False

    def phone(self, language="en", **options):
        """One that has the link and nothing else."""
        self._devices.append(Phone(self.phones.link, language, **options))
        return self._devices[-1]

    def seat(self, name, language="en"):
        self._devices.append(seat(self.phones, name, language))
        return self._devices[-1]

    def close(self):
        if not self._closed:
            self._closed = True
            self.phones.close()
            self.link.unlink()
            self.session.close()
            self.campaign.close()
        for device in self._devices:
            device.close()
