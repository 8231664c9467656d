import pytest

from tests.ui.phones.room import Room
from tests.ui.web.table import lift_rates


@pytest.fixture
def room(open_app, monkeypatch):
    """Opens the window on a scenario, with phones on."""
    lift_rates(monkeypatch)
    opened = []

    def room(scenario, **options):
        opened.append(Room(open_app(scenario=scenario, **options)))
        return opened[-1]

    yield room
    for it in opened:
        it.close()
