"""Languages, themes, sizes, finding things, and the players' window."""

import re
from pathlib import Path

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QTextDocument
from PySide6.QtWidgets import QAbstractButton, QAbstractScrollArea, QComboBox, QLabel, QLineEdit, QWidget

from gm_assistant import systems
from gm_assistant.services.storage.preferences import Preferences, home
from gm_assistant.services.viewers.player_view import PlayerRow
from gm_assistant.text.catalog import LANGUAGES, set_language
from tests.ui.driver import campaign_from
from tests.ui.fights import BEGUN
from ui.players.window import rows_that_fit
from ui.theme import look


def demo(open_app, system, **options):
    app = open_app(**options)
    app.click(app.window.centralWidget().findChildren(QAbstractButton)[systems.names().index(system)])
    return app


def test_the_first_file_dialog_is_in_russian_and_starts_in_a_folder_that_exists(open_app, monkeypatch):
    app = open_app()
    app.window.prefer("language", "ru")
    seen = []
    with monkeypatch.context() as elsewhere:
        elsewhere.setenv("GM_ASSISTANT_HOME", str(home() / "other"))
        path = campaign_from(BEGUN)
    app.choose_file(path, lambda dialog: seen.extend([app.labels(), dialog.directory().absolutePath()]))
    app.keys("Ctrl+O")
    assert not re.search("[A-Za-z]", seen[0])
    assert (Path(seen[1]), app.campaign.path) == (Path.home(), path)


def test_switching_the_language_rewords_old_log_entries_and_is_remembered(open_app):
    app = open_app(scenario=BEGUN)
    app.find("русский")
    assert "Раунд 1" in app.log and "Round" not in app.log
    assert app.window.preferences.language() == "ru"
    app.find("hurt")
    assert app.panes.resolver.composer.plan.action.label == "Урон или лечение"


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("system", ["irn", "anima"])
def test_every_screen_fits_a_small_laptop_and_names_its_controls(open_app, system, language):
    set_language(language)
    app = demo(open_app, system, size=(1280, 690))
    for tab in app.workspace.tabs.values():
        app.click(tab)
        assert not app.window.grab().isNull()
        needed = app.window.centralWidget().minimumSizeHint()
        assert needed.width() <= 1280 and needed.height() <= 690
        for control in app.window.findChildren(QWidget):
            if control.isVisible() and isinstance(control, QAbstractButton | QLineEdit | QComboBox):
                assert control.accessibleName() or control.text(), control
            if control.isVisible() and isinstance(control, QAbstractScrollArea):
                assert not control.horizontalScrollBar().isVisible(), control


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("system", ["irn", "anima"])
def test_every_action_draws_its_form_and_no_two_share_a_key(open_app, system, language):
    set_language(language)
    app = demo(open_app, system)
    app.keys("Enter Enter Enter")
    keys = [order.key for order in app.workspace.menu_items() if order.key]
    assert len(keys) == len(set(keys))
    resolver = app.panes.resolver
    for action in resolver.composer.actions:
        if not action.instant:
            app.keys(action.key)
            assert resolver.composer.plan.action.id == action.id
            resolver.grab()
            app.keys("Esc Esc")


def test_fourteen_combatants_fit_without_scrolling(open_app):
    fourteen = BEGUN.replace('kind = "template"', 'kind = "template"\ncount = 11').replace(", Rat = 1", "")
    app = open_app(scenario=fourteen, size=(1366, 700))
    app.keys("E 1 , 2 , 3 Enter")
    app.type("Wet")
    app.keys("Enter")
    assert len(app.panes.timeline.bars) == 3
    assert app.panes.tracker.verticalScrollBar().maximum() == 0


def test_the_look_and_the_layout_are_remembered(open_app):
    app = open_app(scenario=BEGUN)
    app.find("light theme")
    app.keys("Ctrl+= Ctrl+=")
    app.panes.moveSplitter(600, 1)
    left = app.panes.sizes()[0]
    app.keys("Ctrl+3")
    app.close()
    look.apply("dark", 100)
    app = open_app()
    assert (look.colour("panel").lightness() > 200, look.scale(), app.workspace.tab) == (True, 125, "roster")
    app.keys("Ctrl+1")
    assert abs(app.panes.sizes()[0] - left) < 5


def test_ctrl_k_finds_a_character_a_rule_and_another_screens_command(open_app):
    app = open_app(scenario=BEGUN)
    app.keys("Ctrl+K")
    app.type("ORC")
    assert [find.note for find in app.dialog.shown][:2] == ["select in the fight", "Sheet"]
    app.keys("Down Enter")
    assert app.screen.editor.record.get()["name"] == "Orc"
    app.find("лишний удар")
    assert "IRN-9" in app.labels()
    app.keys("Esc")
    app.find("end round")
    app.keys("Enter")
    assert app.state["seconds"] == 10


def test_f1_searches_keys_and_rules(open_app):
    app = open_app(scenario=BEGUN.replace('"irn"', '"irn"\nhouse_rules.dodge_check = "3d6"'))
    app.keys("F1")
    assert "Ctrl+Enter" in app.dialog.keys.toPlainText()
    app.type("3d6")
    found = app.dialog.rules.toPlainText()
    assert "IRN-24" in found and "House:" in found and "IRN-3 " not in found


def test_the_menu_runs_a_command_by_keys(open_app):
    app = open_app(scenario=BEGUN)
    app.keys("F10 Down Right Down Enter")
    assert app.panes.resolver.composer.plan.action.id == "attack"
    assert app.panes.resolver.composer.can_go_back


def test_the_players_window_follows_the_fight_and_the_gms_choices(open_app):
    app = open_app(scenario=BEGUN)
    app.keys("F8 Ctrl+M 4 F3 Enter H 3 Enter 5 Enter W")
    shown = app.workspace.players.window
    assert [(row.name, row.life, row.now) for row in shown.view.rows] == [
        ("Ann", "20 / 20", False),
        ("Mag", "12 / 12", True),
        ("Orc", "wounded", False),
    ]
    app.find("life: exact")
    assert shown.view.rows[2].life == "19 / 24"
    assert not shown.grab().isNull()
    app.keys("F8")
    assert app.workspace.players.window is None


def test_the_players_window_comes_back_with_the_app(open_app):
    app = open_app(scenario=BEGUN)
    for was_open in (True, False):
        app.keys("F8")
        app.close()
        app = open_app()
        app.window.present()
        app.activate()
        assert bool(app.workspace.players.window) == was_open


def test_the_players_window_outlasts_a_crash_and_a_change_of_campaign(open_app):
    app = open_app(scenario=BEGUN)
    app.keys("F8")
    assert Preferences().get("players_shown", False)
    app.window.open_demo("anima")
    app.activate()
    assert app.workspace.players.window and Preferences().get("players_shown", False)
    app.keys("F8")
    assert not Preferences().get("players_shown", False)


def test_a_second_demo_has_a_title_of_its_own(open_app):
    app, titles = open_app(scenario=BEGUN), []
    for _ in range(2):
        app.window.open_demo("irn")
        titles.append(app.window.campaign.title)
    assert titles == ["Irn demo", "Irn demo 2"]


@pytest.mark.parametrize(("now", "shown"), [(0, [0, 1, 2, 3, 18, 19]), (9, [7, 8, 9, 10, 18, 19])])
def test_in_a_crowd_the_players_still_see_their_own_side(now, shown):
    rows = [PlayerRow(str(n), n < 18, "", None, False, n == now, n == now + 1, (), None) for n in range(20)]
    assert [int(row.name) for row in rows_that_fit(rows, 6)] == shown


@pytest.mark.parametrize("name", ["<b>x</b>", "D&D", "'; --", "{0}"])
def test_a_name_shows_as_typed(open_app, name):
    app = open_app(scenario=BEGUN.replace("Orc = 2", f'"{name}" = 2').replace('"Orc"', f'"{name}"'))
    app.keys("Down Down A 1")

    def as_shown(markup):
        document = QTextDocument()
        document.setHtml(markup)
        return document.toPlainText()

    labels = [it for it in app.window.findChildren(QLabel) if it.isVisible()]
    assert all(it.textFormat() != Qt.TextFormat.AutoText for it in labels)
    assert any(f"It is not the turn of {name}" in as_shown(it.text()) for it in labels)
    assert f"It is not the turn of {name}" in as_shown(app.button("Wait").toolTip())
    app.keys("Ctrl+Enter")
    assert f"{name}: Reaction" in app.log


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("system", ["irn", "anima"])
def test_every_dialog_and_menu_opens_and_closes_by_keys(open_app, system, language):
    set_language(language)
    app = demo(open_app, system)
    for key in ("F1", "Ctrl+K", "F10", "Ctrl+Shift+N"):
        app.keys(key)
        assert not app.dialog.grab().isNull()
        app.keys("Esc")
        assert app.dialog is None
