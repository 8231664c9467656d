"""The fight screen keeps what it can from step to step. None of that may show."""

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QTextCursor
from PySide6.QtTest import QTest

from tests.ui.driver import settle
from tests.ui.fights import STORM
from ui.theme import look
from ui.widgets import stamps
from ui.widgets.labels import cited, inked, rich_label
from ui.widgets.paragraph import Paragraph

CROWD = STORM + "".join(
    f'[[characters]]\nname = "Wolf {number}"\nside = "Foes"\nlife = 9\n'
    'skills = [{ name = "Bite", rank = 1, damage = "1" }]\n'
    for number in range(24)
)


def moves(app, count):
    app.workspace.desk.random.seed(3)
    for number in range(count):
        app.keys("Ctrl+Z" if number % 7 == 6 else "Enter")
        settle()
        yield number


def test_the_screen_is_what_a_whole_repaint_would_make_it(open_app, monkeypatch):
    app = open_app(scenario=CROWD)
    window, tracker = app.panes.window(), app.panes.tracker
    for number in moves(app, 30):
        shown = window.screen().grabWindow(window.winId()).toImage()
        with monkeypatch.context() as anew:
            anew.setattr(stamps, "_kept", stamps._Kept())
            anew.setattr(app.panes.log, "_barred", (None, None))
            for owner, name in ((tracker, "_looks"), (tracker, "_painted"), (tracker.columns, "_places")):
                anew.setattr(owner, name, {})
            whole = window.grab().toImage().convertToFormat(shown.format())
        for pane in (app.panes, app.workspace.undo_button.parentWidget()):
            rect = pane.rect().translated(pane.mapTo(window, pane.rect().topLeft()))
            assert shown.copy(rect) == whole.copy(rect), (number, pane)
    assert app.panes.log.verticalScrollBar().value() > 0


def on_screen(widget):
    settle()
    window = widget.window()
    whole = window.screen().grabWindow(window.winId()).toImage()
    return whole.copy(widget.rect().translated(widget.mapTo(window, QPoint())))


def test_a_forms_button_shows_the_mouse_and_the_focus_as_they_come_and_go(open_app):
    app = open_app(scenario=STORM)
    app.keys("Enter")
    surface, button, pointed = app.panes.resolver.surface, app.button("Wait"), app.window.windowHandle()
    away = app.panes.tracker.mapTo(app.window, QPoint(5, 5))
    QTest.mouseMove(pointed, away)
    usual = on_screen(button)
    QTest.mouseMove(pointed, button.mapTo(app.window, button.rect().center()))
    assert on_screen(button) != usual
    QTest.mouseMove(pointed, away)
    assert on_screen(button) == usual
    button.setFocus()
    assert on_screen(button) != usual
    surface.setFocus()
    assert on_screen(button) == usual


def test_the_logs_shaped_lines_follow_undo_unfolding_width_and_theme(open_app):
    app = open_app(scenario=STORM)
    app.window.prefer("theme", "dark")
    log = app.panes.log
    list(moves(app, 15))
    for change in (
        lambda: app.keys("Ctrl+Z"),
        lambda: log.turn(log.entries[-2].number),
        lambda: app.window.resize(1200, 768),
        lambda: app.window.prefer("theme", "light"),
    ):
        change()
        log.moveCursor(QTextCursor.MoveOperation.End)
        kept = on_screen(log)
        log.show_entries(app.panes.play.history, log.entries)
        log.moveCursor(QTextCursor.MoveOperation.End)
        assert on_screen(log) == kept


def test_each_row_is_that_of_the_present_fight(open_app):
    app = open_app(scenario=STORM)
    tracker, presenter = app.panes.tracker, app.campaign.system.presenter
    for _ in moves(app, 30):
        rows = [tracker.look(place).row for place in range(len(tracker.ids))]
        assert rows == [presenter.row(app.fight, id) for id in tracker.ids]
    assert app.fight.round > 1


def test_a_stamp_in_use_outlasts_the_rest_but_not_the_theme(open_app, monkeypatch):
    app, painted = open_app(scenario=STORM), []
    app.window.prefer("theme", "dark")
    monkeypatch.setattr(stamps, "_kept", stamps._Kept())
    monkeypatch.setattr(stamps, "_MOST_PIXELS", 1000)

    def paint(painter, rect, name):
        painted.append(name)

    for name in range(50):
        stamps.stamp(10, 10, 1, "panel", paint, "often")
        stamps.stamp(10, 10, 1, "panel", paint, name)
    assert painted.count("often") == 1
    assert len(stamps._kept) < 15
    app.window.prefer("theme", "light")
    assert stamps.stamp(10, 10, 1, "panel", paint, "often").toImage().pixelColor(0, 0) == look.colour("panel")


@pytest.mark.parametrize("wide", [90, 400])
def test_a_paragraph_takes_the_room_of_a_label(open_app, wide):
    open_app(scenario=STORM)
    ours, plain = Paragraph(role="small"), rich_label(role="small")
    for markup in (inked("Ann <b> has\nno dodges left this round", "harm"), cited("A" * 70 + " [IRN-5]")):
        ours.setText(markup)
        plain.setText(markup)
        assert ours.heightForWidth(wide) == plain.heightForWidth(wide)
        assert ours.minimumSizeHint().width() == plain.minimumSizeHint().width()
