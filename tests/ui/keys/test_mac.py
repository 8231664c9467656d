"""The window as on a MacBook, with synthetic events."""

import ast
import re
from pathlib import Path

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QApplication, QLabel, QMenu, QTextBrowser, QWidget

import gm_assistant
import ui
from gm_assistant import systems
from gm_assistant.services.session.composing import plan
from gm_assistant.services.session.joining import join_action
from gm_assistant.text.catalog import LANGUAGES, section, template, tr
from gm_assistant.text.keyboard import written
from tests.contract.random_gm import RandomGm
from tests.ui.fights import BEGUN
from tests.ui.keys.presses import Held, on_a_macbook, send, typed
from ui.widgets import painting, stamps
from ui.widgets.buttons import Button
from ui.widgets.keys import key_name

PC_KEY = re.compile(r"\b(Ctrl|Alt\+|Shift\+|Ins\b|Del\b|PgUp|PgDown|Backspace|F\d\d?\b)")
KEY_NAME = re.compile(r"((Ctrl|Alt|Shift)\+)+(\w+|\S)|F\d\d?|Ins|Del|PgUp|PgDown|Home|End")
# From Apple's list of keyboard shortcuts: these never reach a program, or mean the same in every one.
TAKEN_BY_MACOS = {
    *("⌘H", "⌥⌘H", "⌘M", "⌥⌘M", "⌘W", "⌘Tab", "⌘`", "⌘Space", "⌃Space", "⌥⌘D", "⇧⌘Q", "⌃⌘Q", "⌃⌘F"),
    *("⌃↑", "⌃↓", "⌃←", "⌃→", "⇧⌘3", "⇧⌘4", "⇧⌘5"),
}


@pytest.fixture(autouse=True)
def mac(qapp, on_platform):
    on_platform("cocoa")


def assert_reachable(keys):
    """A press has one name, so keys that each come back as themselves cannot clash."""
    for key in filter(None, keys):
        assert written(key) not in TAKEN_BY_MACOS, key
        assert key_name(on_a_macbook(written(key))) == key


def press(app, keys):
    send(app, *map(on_a_macbook, keys.split()))


def test_keys_are_written_as_macos_writes_them():
    keys = ["Ctrl+Shift+N", "Ctrl+H", "F5", "Shift+F8", "Ctrl+F6", "Ins", "Del", "Ctrl+Enter", "Ctrl++", "A"]
    assert " ".join(map(written, keys)) == "⇧⌘N ⌃H ⌃5 ⌃⇧8 ⌃⌘6 ⌃I ⌘⌫ ⌘↩ ⌘+ A"
    assert tr("app.deleted", name="F5 Del") == "F5 Del is deleted. ⌘Z takes that back."
    assert "Enter an accident's damage" in tr("anima_rules.ANI-25")


def test_shift_and_another_layout_do_not_hide_the_stand_in_for_an_f_key():
    assert key_name(typed("*", "8", Held.MetaModifier | Held.ShiftModifier)) == "Shift+F8"
    assert key_name(typed("(", "5", Held.MetaModifier)) == "F5"
    assert key_name(typed("р", "H", Held.MetaModifier)) == "Ctrl+H"


@pytest.mark.parametrize("system", systems.names())
def test_every_action_and_pick_has_a_key_of_its_own(tmp_path, system):
    with RandomGm(tmp_path / "a.gmcampaign", system, 0) as gm:
        gm.start_fight()
        for _ in range(12):
            fight = gm.play.fight
            for actor in {fight.turn, *list(fight.who)[:2]}:
                actions = [*gm.system.presenter.actions(fight, actor), join_action(gm.play)]
                keys = [it.key for it in actions if it.key]
                assert len(set(map(written, keys))) == len(keys)
                assert_reachable(keys)
                for action in actions:
                    for pick in plan(gm.system.ruleset, fight, action, {}).form.picks:
                        assert_reachable(it.key for it in (pick, *getattr(pick, "options", ())))
            gm.play_on(5)


def test_every_key_that_the_code_names_is_reachable():
    files = [file for it in (ui, gm_assistant) for file in Path(it.__file__).parent.rglob("*.py")]
    # These three name the Mac's own presses, or keys that are left to the system.
    files = [it for it in files if it.name not in ("keyboard.py", "keys.py", "stray_keys.py")]
    nodes = (node for file in files for node in ast.walk(ast.parse(file.read_text("utf-8"))))
    texts = {it.value for it in nodes if isinstance(it, ast.Constant) and isinstance(it.value, str)}
    keys = set(filter(KEY_NAME.fullmatch, texts))
    assert {"Ins", "Ctrl+F6", "PgUp"} <= keys
    assert_reachable(keys)


def test_no_phrase_names_a_key_as_a_pc_does():
    for file in (Path(gm_assistant.__file__).parent / "text" / "phrases").glob("*.toml"):
        for key in section(file.stem):
            for language in LANGUAGES:
                assert not PC_KEY.search(template(f"{file.stem}.{key}", language)), (file.stem, key)


@pytest.mark.parametrize("system", systems.names())
def test_every_screen_menu_and_help_shows_keys_that_a_macbook_has(open_app, monkeypatch, system):
    shown, shape = [], painting._shaped
    monkeypatch.setattr(painting, "_shaped", lambda text, *more: shown.append(text) or shape(text, *more))
    app = open_app()
    app.window.open_demo(system)

    def read(window):
        monkeypatch.setattr(stamps, "_kept", stamps._Kept())
        window.grab()
        for widget in window.findChildren(QWidget):
            shown.append(widget.toolTip())
            if isinstance(widget, QLabel | QTextBrowser):
                shown.append(widget.text() if isinstance(widget, QLabel) else widget.toPlainText())
        for menu in [window, *window.findChildren(QMenu)]:
            shown.extend(action.text() for action in menu.actions())

    for tab in app.workspace.tabs.values():
        app.click(tab)
        keys = [it.key for it in app.workspace.menu_items() if it.key]
        assert len(set(map(written, keys))) == len(keys)
        assert_reachable([*keys, *(it.face.key for it in app.buttons())])
        read(app.window)
        for key in ("⌃0", "⌃1", "⌘K"):
            press(app, key)
            read(app.dialog)
            shown.extend(it.note for it in getattr(app.dialog, "shown", ()))
            app.keys("Esc")
    press(app, "⌘1 ⌃I")
    read(app.window)
    assert {"⌘K", "⌃0", "Quit\t⌘Q"} <= set(shown)
    assert [text[found.start() :][:40] for text in shown if (found := PC_KEY.search(text))] == []


def test_a_fight_is_played_without_insert_delete_or_an_f_key(open_app):
    app = open_app(scenario=BEGUN)
    press(app, "⌃I")
    app.type("rat")
    press(app, "↩")
    assert len(app.fight.who) == 5
    press(app, "⌘Z ⌘⌫")
    assert app.panes.resolver.composer.plan.action.id == "leave"
    press(app, "Esc ⌃9 ↩")
    assert app.fight.over


def test_control_with_a_letter_is_not_that_letter(open_app):
    app = open_app(scenario=BEGUN)
    press(app, "⌃A 3 ↩")
    assert app.steps == 1
    press(app, "Esc ⌃L")
    assert "⌃L does nothing here" in app.labels()


def test_tab_stops_at_buttons(open_app):
    QGuiApplication.styleHints().setTabFocusBehavior(Qt.TabFocusBehavior.TabFocusTextControls)
    app = open_app()
    first = QApplication.focusWidget()
    app.keys("Tab")
    assert isinstance(QApplication.focusWidget(), Button) and QApplication.focusWidget() is not first
