"""Every screen and the main dialogs, at 1280×720 with 150% text in Russian."""

from functools import partial
from itertools import combinations

import pytest
from PySide6.QtCore import QEvent, QSize, QTimer
from PySide6.QtGui import QHelpEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractScrollArea,
    QApplication,
    QLabel,
    QLineEdit,
    QProgressDialog,
    QToolTip,
    QWidget,
)

from gm_assistant.services.storage.preferences import Preferences
from gm_assistant.text.catalog import set_language
from tests.ui.crowds import crowd
from ui.irn.round_lines import cells_of
from ui.map.board import Board
from ui.rules.manual import Manual
from ui.theme.look import font
from ui.transfer.importing import import_pasted
from ui.transfer.menu import print_sheets
from ui.transfer.preview import Preview
from ui.widgets.buttons import Button, Face
from ui.widgets.labels import tip
from ui.widgets.painting import width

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
            if isinstance(it, QAbstractScrollArea) and it.horizontalScrollBar().maximum():
                yield f"{name} scrolls sideways"


@pytest.mark.parametrize("system", ["irn", "anima"])
def test_nothing_is_clipped_or_out_of_reach(open_app, qtbot, system):
    set_language("ru")
    Preferences().set("scale", 150)
    app, found = open_app(size=SCREEN), []

    def look(place):
        app.activate()
        if app.dialog:  # it sizes itself by the screen, which is another here
            wanted = QSize(*SCREEN) if isinstance(app.dialog, Preview) else app.dialog.size()
            app.dialog.resize(wanted.boundedTo(QSize(*SCREEN)))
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
    assert list(faults(app.window)) == []
    assert hint.text and hint.toolTip() == tip(hint.text)


@pytest.fixture
def demo(open_app):
    def demo(system):
        set_language("ru")
        Preferences().set("scale", 150)
        app = open_app(size=SCREEN)
        app.window.open_demo(system)
        app.activate()
        return app

    return demo


def is_whole(line):
    return all(width(it, line._role) <= line.width() for it in getattr(line, "lines", [line.text]))


@pytest.mark.parametrize("system", ["irn", "anima"])
def test_a_prepared_fight_is_in_sight_from_its_lineup_to_its_summary(demo, system):
    app = demo(system)
    app.workspace.go("encounters", app.campaign.encounters.of("prepared")[0].id)
    app.activate()
    table = app.screen.lineup.table
    assert list(faults(app.window)) == []
    assert table.viewport().height() >= 4 * table.rowHeight(0)
    assert table.columnWidth(0) > width("Борислав")

    app.keys("F5")
    panes, board = app.panes, app.panes.board
    assert len({it.y() for it in board.bar}) == 2
    assert is_whole(panes.title) and is_whole(panes.subtitle)
    assert panes.tracker.viewport().height() >= 5 * panes.tracker.rowHeight(0)
    assert panes.resolver.height() > 2 * panes.log.height()
    board.take_up(board.drawing)
    app.activate()
    assert board.canvas.height() > board.height() * 0.45

    app.keys("Esc F9 Enter")
    assert app.screen.ending and list(faults(app.window)) == []


def test_a_narrow_summary_has_what_was_spent_under_the_name(demo):
    app = demo("irn")
    app.keys("Down Down Right 5 Enter F9 Enter")
    table = app.screen.ending.table
    assert "Расход: Мана −5" in table.text() and list(faults(app.window)) == []


def test_the_maps_tools_are_one_line_of_usual_print_on_a_laptop(open_app):
    bar = open_app(scenario=crowd("irn", 4, on_map=True)).panes.board.bar
    assert {(it.y(), it.face.small) for it in bar} == {(bar[0].y(), False)}


def test_a_refusal_is_whole_in_the_status_line_beside_the_phones(demo):
    app = demo("irn")
    app.window.phones.start("127.0.0.1", 0)
    app.activate()
    refusal = "Ведана: мгновенных заклятий в этом раунде не осталось"
    app.workspace.desk.said.emit(refusal, True)
    assert is_whole(app.workspace.status) and " ".join(app.workspace.status.lines) == refusal


def test_the_notice_of_a_stray_key_grows_with_the_text(demo):
    app = demo("irn")
    app.keys("Ctrl+Shift+U")
    notice = app.window.stray_key
    assert notice.isVisible() and notice.font().pixelSize() == font("text").pixelSize()


def test_the_round_form_has_the_demos_names_whole_and_a_tooltip_for_longer_ones(demo):
    lines = demo("irn").panes.resolver.own_form.rows
    name = cells_of(lines.viewport().rect(), width("Болотная карга"))["name"]
    assert width("Болотная карга", "small") <= name.width()
    at = lines.visualRect(lines.names.index(0)).center()
    QApplication.sendEvent(lines.viewport(), QHelpEvent(QEvent.Type.ToolTip, at, lines.mapToGlobal(at)))
    assert QToolTip.text() == tip("Борислав · Меч 4")
    QToolTip.hideText()


def test_a_squeezed_button_has_its_words_in_its_tooltip(qtbot):
    qtbot.addWidget(pane := QWidget())
    button = Button(parent=pane)
    button.wear(Face("Dodge", note="spends an action"))
    pane.show()
    assert not button.toolTip()
    button.resize(30, button.height())
    assert button.toolTip() == tip("Dodge\nspends an action")


def test_a_long_list_of_loot_does_not_run_under_the_takers(demo):
    app = demo("irn")
    app.workspace.go("encounters")
    app.activate()
    app.fill(app.screen.rewards.findChildren(QLineEdit)[-1], "50 монет, Кубок, Ключ, Лампа, Кольцо, Свиток")
    app.keys("Ctrl+1 F9 Enter L")
    loot = app.screen.ending.loot
    assert loot.isVisible() and list(faults(app.window)) == []
    assert loot.list.geometry().bottom() < loot.choices.y()
    app.keys("Esc")
    assert app.screen.ending.table.isVisible()


def test_the_welcome_holds_every_recent_campaign(open_app, tmp_path):
    set_language("ru")
    preferences = Preferences()
    preferences.set("scale", 150)
    for number in range(8):
        preferences.opened(tmp_path / f"Тайна Вороньего лога, часть {number}.gmcampaign")
    app = open_app(size=SCREEN)
    assert sum("Тайна" in it.face.label for it in app.buttons()) == 8
    assert list(faults(app.window)) == []
    parts = [it.geometry() for it in app.buttons()[0].parentWidget().children() if isinstance(it, QWidget)]
    assert not any(one.intersects(other) for one, other in combinations(parts, 2))
