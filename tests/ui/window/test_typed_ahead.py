from PySide6.QtCore import QEvent, QSignalBlocker, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.ui.fights import BEGUN
from ui.window import lookup


def test_what_is_typed_while_the_search_opens_is_searched_for(open_app):
    app = open_app(scenario=BEGUN)
    steps = app.steps
    for key, text in [*((Qt.Key(ord(it.upper())), it) for it in "roster"), (Qt.Key.Key_Return, "\r")]:
        press = QKeyEvent(QEvent.Type.KeyPress, key, Qt.KeyboardModifier.NoModifier, text)
        QApplication.postEvent(QApplication.focusWidget(), press)
    lookup.show_palette(app.workspace)
    assert app.workspace.tab == "roster"
    app.activate()
    app.keys("Ctrl+1")
    assert app.steps == steps


def test_keys_that_reach_the_window_behind_the_search_are_searched_for(open_app):
    app = open_app(scenario=BEGUN)
    lookup.show_palette(app.workspace)
    search, press = app.dialog.focusWidget(), QTest.KeyAction.Press
    # QTest's own keys would first turn the event loop, and so move the focus.
    with QSignalBlocker(app.dialog.windowHandle()):
        for letter in "ros":
            QTest.keyEvent(press, app.window.windowHandle(), letter)
    assert search.text() == "ros"
