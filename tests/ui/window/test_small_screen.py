"""Every screen and the main dialogs, at 1280×720 with 150% text in Russian."""

from functools import partial

import pytest
from PySide6.QtCore import QSize, QTimer
from PySide6.QtWidgets import QAbstractButton, QAbstractScrollArea, QLabel, QProgressDialog, QWidget

from gm_assistant.services.storage.preferences import Preferences
from gm_assistant.text.catalog import set_language
from tests.ui.crowds import crowd
from ui.map.board import Board
from ui.rules.manual import Manual
from ui.transfer.importing import import_pasted
from ui.transfer.menu import print_sheets
from ui.widgets.labels import tip

SCREEN = (1280, 720)


def is_scrolled(widget):
    holder = widget.parentWidget().parentWidget()
    return isinstance(holder, QAbstractScrollArea) and holder.viewport() is widget.parentWidget()


def is_clipped(widget):
    if type(widget) is QLabel and widget.wordWrap():
        return widget.height() < widget.heightForWidth(widget.width())
    if type(widget) is QLabel or isinstance(widget, QAbstractButton):
        return widget.width() < widget.sizeHint().width()
    return False


def faults(window):
    if window.width() > SCREEN[0] or window.height() > SCREEN[1]:
        yield f"the window is {window.width()}×{window.height()}"
    for it in window.findChildren(QWidget):
        if it.isVisible() and it.window() is window and not it.size().isEmpty():
            text = it.text() if isinstance(it, QLabel) else it.accessibleName()
            name = f"{type(it).__name__} {text[:40]!r} in {type(it.parentWidget()).__name__}"
            if not is_scrolled(it) and not it.parentWidget().rect().contains(it.geometry()):
                yield f"{name} is outside its parent"
            if is_clipped(it):
                yield f"{name} is clipped"


@pytest.mark.parametrize("system", ["irn", "anima"])
def test_nothing_is_clipped_or_out_of_reach(open_app, qtbot, system):
    set_language("ru")
    Preferences().set("scale", 150)
    app, found = open_app(size=SCREEN), []

    def look(place):
        app.activate()
        if app.dialog:  # it sizes itself by the screen, which is another here
            app.dialog.resize(app.dialog.size().boundedTo(QSize(*SCREEN)))
            app.activate()
        found.extend(f"{place}: {it}" for it in faults(app.dialog or app.window))

    def look_at_dialog(place, open_it):
        """Some dialogs return only when they are closed."""
        seen, timer = [], QTimer(interval=5)

        def once_open():
            if app.dialog and not isinstance(app.dialog, QProgressDialog):
                timer.stop()
                look(place)
                app.dialog.close()
                seen.append(place)

        timer.timeout.connect(once_open)
        timer.start()
        open_it()
        qtbot.waitUntil(lambda: bool(seen), timeout=30_000)
        app.activate()

    look("welcome")
    look_at_dialog("new campaign", app.window.new_campaign)
    app.window.open_demo(system)
    workspace, desk = app.workspace, app.workspace.desk
    for tab in workspace.tabs:
        workspace.go(tab)
        look(tab)
    workspace.go("fight")
    for key in ("Ctrl+K", "F1", "Ctrl+F6"):
        look_at_dialog(key, partial(workspace.press, key))
    look_at_dialog("manual", lambda: Manual(app.window).open())
    look_at_dialog("backups", app.window.show_backups)
    look_at_dialog("printing", lambda: print_sheets(desk, [1]))
    look_at_dialog(
        "import", lambda: import_pasted(app.window, app.campaign, "Имя\tЖизнь\nАнна\tмного\nБорис\t12")
    )
    workspace.open_tray()
    look("tray")
    app.keys("Esc")
    app.window.phones.start("127.0.0.1", 0)
    look("fight with phones")
    workspace.go("phones")
    look("phones")
    assert not found, "\n".join(found)


@pytest.mark.parametrize("system", ["irn", "anima"])
def test_beside_a_map_only_its_help_is_cut_and_the_tooltip_has_it_whole(open_app, system):
    set_language("ru")
    Preferences().set("scale", 150)
    app = open_app(scenario=crowd(system, 12, on_map=True), size=SCREEN)
    hint = app.window.findChild(Board).hint
    assert [it for it in faults(app.window) if hint.text()[:40] not in it] == []
    assert hint.text() and hint.toolTip() == tip(hint.text())
