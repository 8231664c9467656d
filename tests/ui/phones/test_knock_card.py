import pytest
from PySide6.QtCore import QPoint

from gm_assistant.services.storage.preferences import Preferences
from gm_assistant.text.catalog import set_language
from tests.ui.fights import BEGUN
from tests.ui.window.test_small_screen import SCREEN, faults


@pytest.mark.parametrize("scale", [100, 150])
def test_a_knock_leaves_the_form_clear_on_a_small_screen(room, scale):
    set_language("ru")
    Preferences().set("scale", scale)
    room = room(BEGUN, size=SCREEN)
    room.knock("screen")
    app, card = room.app, room.control.knock
    app.keys("Ctrl+1")
    form = app.panes.resolver
    assert card.isVisible() and not list(faults(app.window))
    assert not card.geometry().intersects(form.rect().translated(form.mapTo(app.workspace, QPoint())))
