import pytest

from gm_assistant import systems
from tests.contract import brawl
from tests.ui.conftest import open_app

__all__ = ["open_app"]


@pytest.fixture(autouse=True)
def third_system(monkeypatch):
    """Registered for these tests alone."""
    monkeypatch.setattr(systems, "_systems", dict(systems._systems))
    brawl.register()
