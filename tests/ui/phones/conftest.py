import pytest

from tests.ui.phones.room import Room
from tests.ui.web.table import lift_rates
from ui.web import limits


@pytest.fixture(autouse=True)
def own_port(monkeypatch):
    """Tests that run side by side would take turns on the usual one."""
    monkeypatch.setattr(limits, "DEFAULT_PORT", 0)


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
