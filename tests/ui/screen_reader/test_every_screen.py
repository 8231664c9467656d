"""Whatever is painted is read too, and whatever takes the focus has a name. A new widget is found unasked."""

import pytest
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QLineEdit, QWidget

from gm_assistant import systems
from gm_assistant.formats.rosters import open_text
from gm_assistant.services.storage.preferences import backup_root
from gm_assistant.services.transfer.demos import create_demo
from gm_assistant.services.transfer.exporting import as_they_are
from gm_assistant.text.catalog import LANGUAGES, set_language
from tests.ui.driver import settle
from tests.ui.fights import BEGUN
from tests.ui.screen_reader.tree import faults, painted
from ui.simulator.charts import Bars
from ui.transfer.preview import Preview
from ui.transfer.printing import PrintDialog
from ui.widgets.layout import column
from ui.widgets.lists import NameList
from ui.widgets.painting import write


class Tour:
    def __init__(self, app):
        self.app, self.faults = app, {}

    def __str__(self):
        return "\n".join(f"{place}: {fault}" for fault, place in self.faults.items())

    def look(self):
        app = self.app
        app.activate()
        for window in filter(
            None, (app.dialog or app.window, app.workspace and app.workspace.players.window)
        ):
            for fault in faults(window):
                self.faults.setdefault(fault, app.workspace and app.workspace.tab)

    def after(self, *presses):
        for keys in presses:
            self.app.keys(keys)
            self.look()

    def close_dialogs(self):
        while self.app.dialog:
            self.app.dialog.close()
            self.app.activate()


@pytest.fixture(params=[(system, it) for system in systems.names() for it in LANGUAGES], ids="-".join)
def tour(request, open_app):
    system, language = request.param
    set_language(language)
    with create_demo(system, backup_root=backup_root()) as demo:
        path = demo.path
    return Tour(open_app(path))


def test_every_tab_with_the_ends_of_its_lists(tour):
    app = tour.app
    for tab in app.workspace.tabs.values():
        app.click(tab)
        tour.look()
        for shelf in getattr(app.screen, "shelf_buttons", {}).values():
            app.click(shelf)
            tour.look()
        for names in app.screen.findChildren(NameList)[:1]:
            names.setCurrentIndex(names.names.index(names.names.rowCount() - 1))
            tour.look()
    assert not tour.faults, str(tour)


def test_a_fight_with_every_form_and_the_players_window(tour):
    app = tour.app
    app.workspace.players.toggle()
    tour.look()
    tour.after("Enter", "Enter", "Enter")
    resolver = app.panes.resolver
    for action in resolver.composer.actions:
        resolver.composer.choose(action.id)
        settle()
        tour.faults |= dict.fromkeys(faults(resolver), action.id)
        resolver.composer.reset()
    assert not tour.faults, str(tour)


def test_a_fight_on_a_map(tour):
    app = tour.app
    encounter = app.campaign.encounters.of("prepared")[0]
    app.workspace.desk.store(lambda: app.campaign.start(encounter.id))
    app.workspace.go("fight")
    app.workspace.players.toggle()
    tour.look()
    tour.after("Enter Enter Enter")
    assert app.fight.map
    assert not tour.faults, str(tour)


def test_dialogs_the_tray_and_phones(tour, monkeypatch, qtbot):
    monkeypatch.setattr("ui.simulator.dialog.FIGHTS", 4)
    monkeypatch.setattr("ui.simulator.runs.all_cores", lambda: 1)
    app = tour.app
    for keys in ("Ctrl+K", "F1", "F1 F1", "Ctrl+F6"):
        app.keys(keys)
        assert app.dialog, keys
        if keys == "Ctrl+F6":
            qtbot.waitUntil(lambda: any(it.bars for it in app.dialog.findChildren(Bars)), timeout=60_000)
        tour.look()
        tour.close_dialogs()
    app.workspace.open_tray()
    tour.after("2 D 6 + Q", "Esc")
    app.workspace.players.toggle()
    app.window.turn_phones_on("127.0.0.1", 0)
    tour.after("Ctrl+F8")
    app.window.show_welcome()
    tour.look()
    app.window.new_campaign()
    tour.look()
    assert not tour.faults, str(tour)


def test_a_handout_the_ending_and_what_is_imported_or_printed(tour):
    app, campaign = tour.app, tour.app.campaign
    app.workspace.go(
        "journal",
        app.workspace.screen_named("journal").journal.add(
            "Letter", "Come **alone**.\n\n| a | b |\n|-|-|\n| 1 | 2 |"
        ),
    )
    tour.after("F8 F5", "F2", "Ctrl+1 F9 Enter", "E", "Esc L")
    assert app.workspace.players.handouts.pane.isVisible() and app.screen.ending
    sheets = as_they_are(campaign, [it.id for it in campaign.roster.entries()])
    source = open_text("Name;Life;Odd\nAnna;4;x\nBo;many;y", campaign.system)
    for dialog in (PrintDialog(app.window, campaign, sheets), Preview(app.window, campaign, "a.csv", source)):
        dialog.open()
        tour.look()
        tour.close_dialogs()
    assert not tour.faults, str(tour)


class Forgetful(QWidget):
    def paintEvent(self, event):
        write(QPainter(self), self.rect(), "Only for the eye")


def test_a_widget_that_forgets_is_found(qtbot):
    qtbot.addWidget(window := QWidget())
    window.setLayout(column(Forgetful(), QLineEdit()))
    window.resize(300, 200)
    window.show()
    unread, unnamed = faults(window)
    assert "Only for the eye" in unread and "QLineEdit" in unnamed


def test_text_that_is_kept_as_pictures_is_seen(open_app):
    app = open_app(scenario=BEGUN)
    assert "Orc" in painted(app.panes.tracker.viewport())
    assert "Roster" in painted(app.workspace.tabs["roster"])
