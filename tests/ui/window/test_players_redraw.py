from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from gm_assistant.services.viewers.player_view import player_view
from tests.ui.fights import READY


def test_the_players_window_follows_a_step_by_itself_once_the_key_is_done(open_app, qtbot):
    app = open_app(scenario=READY)
    app.keys("F8 Enter")
    window, steps = app.workspace.players.window, app.steps
    before = window.view
    QTest.keyClick(QApplication.focusWidget(), Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
    assert app.steps == steps - 1 and window.view is before
    qtbot.waitUntil(lambda: window.view == player_view(app.panes.play) != before)
