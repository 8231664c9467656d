"""The text size, and a change of theme under the GM's hands."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QStyleHints
from PySide6.QtWidgets import QApplication, QLineEdit

from gm_assistant import systems
from tests.ui.fights import BEGUN
from ui.simulator import dialog as simulator
from ui.theme import look


@pytest.fixture
def system_turns(qapp, monkeypatch):
    """Offscreen, Qt has no system theme to follow."""

    def turn(name):
        scheme = Qt.ColorScheme[name]
        monkeypatch.setattr(QStyleHints, "colorScheme", lambda _: scheme)
        QGuiApplication.styleHints().colorSchemeChanged.emit(scheme)
        QApplication.processEvents()

    turn("Light")
    return turn


@pytest.mark.parametrize(
    "height, ratio, size",
    [
        (768, 1, 100),
        (1080, 1, 125),
        (2160, 1, 200),
        (864, 1.25, 100),
        (1440, 1.5, 125),
        (1117, 2, 100),  # a 16-inch MacBook Pro
        (1440, 2, 100),  # a 5K iMac
    ],
)
def test_text_is_not_enlarged_again_where_the_system_enlarges_it(height, ratio, size):
    assert look.scale_for(height, ratio) == size


@pytest.mark.parametrize("theme, panel", [("light", "#fbfbfc"), ("system", "#1f2128")])
def test_what_is_in_hand_stays_when_the_system_turns_dark(open_app, system_turns, theme, panel):
    app = open_app(scenario=BEGUN)
    app.window.prefer("theme", theme)
    app.keys("F8 H 2 Enter 5")
    players, field = app.workspace.players.window, QApplication.focusWidget()
    system_turns("Dark")
    assert look.colour("panel").name() == panel
    assert (app.workspace.players.window, QApplication.focusWidget()) == (players, field)
    app.keys("Enter")
    assert app.who("Mag")["life"] == 7


def test_the_simulator_stays_with_its_figures(open_app, system_turns, qtbot, monkeypatch):
    monkeypatch.setattr(simulator, "FIGHTS", 10)
    app = open_app(scenario=BEGUN)
    app.keys("Ctrl+F6")
    dialog = app.dialog
    qtbot.waitUntil(lambda: not dialog.busy, timeout=60_000)
    system_turns("Dark")
    assert app.dialog is dialog and dialog.current.played == 10
    assert dialog.status.text and dialog.grab().toImage().pixelColor(1, 1) == look.colour("panel")


def test_the_open_sheet_stays_open_in_a_larger_text(open_app):
    app = open_app(scenario=BEGUN)
    app.keys("Ctrl+3")
    app.type("orc")
    app.keys("Enter Ctrl+=")
    assert look.scale() == 110
    assert app.campaign.roster.get(app.screen.editor.id).name == "Orc"


def test_choosing_the_present_language_or_size_keeps_the_screens(open_app):
    app = open_app(scenario=BEGUN)
    workspace = app.workspace
    app.keys("Ctrl+0")
    app.find("english")
    assert app.workspace is workspace


@pytest.mark.parametrize("system", systems.names())
def test_a_recoloured_screen_looks_like_one_made_in_that_theme(open_app, system_turns, system):
    app = open_app()
    app.window.open_demo(system)
    app.keys("Enter Enter Enter")

    def picture():
        app.activate()
        if isinstance(focus := QApplication.focusWidget(), QLineEdit):
            focus.clearFocus()  # its caret blinks
        return app.screen.grab().toImage()

    for tab in list(app.workspace.tabs):
        system_turns("Light")
        app.window.rebuild(tab=tab)
        picture()
        system_turns("Dark")
        recoloured = picture()
        app.window.rebuild(tab=tab)
        assert recoloured == picture(), tab


def test_the_log_writes_on_in_the_new_colours(open_app, system_turns):
    app = open_app(scenario=BEGUN)
    system_turns("Dark")
    light = "#1b1d24"
    app.keys("W")
    assert light not in app.panes.log.toHtml() and look.colour("text").name() in app.panes.log.toHtml()
