import pytest

from gm_assistant.text import keyboard
from ui.widgets import key_places


@pytest.fixture
def on_platform(monkeypatch):
    """Takes Qt's name for it: xcb, wayland, windows or cocoa."""

    def on_platform(name):
        monkeypatch.setattr(key_places, "platform", lambda: name)
        keyboard.set_mac(name == "cocoa")

    yield on_platform
    keyboard.set_mac(False)
