"""A fight played by ear."""

import gc
from contextlib import closing
from weakref import ref

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent

from tests.ui.driver import settle
from tests.ui.fights import BEGUN, OWN_DICE, READY
from tests.ui.phones.room import Room
from tests.ui.screen_reader.tree import Role, Text, follow, tree
from ui.screen_reader.factory import follower


@pytest.fixture
def listen(monkeypatch):
    """`heard = listen(app)`, and then `heard()` is what has been announced since the last call."""
    said = []

    def note(event):
        if isinstance(event, QAccessibleAnnouncementEvent):
            urgent = event.politeness() == QAccessible.AnnouncementPoliteness.Assertive
            said.append("! " * urgent + event.message())

    def heard():
        follow()
        text, said[:] = " | ".join(said), []
        return text

    def listen(app):
        monkeypatch.setattr(QAccessible, "updateAccessibility", note)
        tree(app.window)
        heard()
        return heard

    # On a slow machine the pause would end between two keys.
    pause = follower().findChild(QTimer)
    usual = pause.interval()
    pause.setInterval(3_600_000)
    yield listen
    pause.setInterval(usual)


def test_a_change_is_told_by_itself_once_it_is_painted(open_app, monkeypatch, qtbot):
    app, changed = open_app(scenario=BEGUN), []
    rat = tree(app.window).named("4 Rat").interface
    follow()
    monkeypatch.setattr(QAccessible, "updateAccessibility", lambda it: changed.append(it.type()))
    app.keys("4")
    qtbot.waitUntil(lambda: "target" in rat.text(Text.Name))
    assert {QAccessible.Event.NameChanged, QAccessible.Event.Announcement} <= set(changed)


def test_a_reader_that_starts_in_mid_fight_hears_nothing_of_earlier_forms(open_app):
    app = open_app(scenario=OWN_DICE)
    app.keys("Shift+P 4 Enter 2 0 Enter")
    assert "It is the turn of Ann" not in tree(app.panes.resolver).text
    app.keys("Esc Esc Shift+P")
    assert "It is the turn of Ann" in tree(app.panes.resolver).text


def test_a_knock_is_said_with_its_warning(open_app, listen):
    with closing(Room(open_app(scenario=BEGUN))) as room:
        room.seat("Ann")
        heard = listen(room.app)
        room.knock("Ann")
        assert "Ann already has a phone" in heard()


def test_a_row_says_all_that_it_shows_and_a_press_aims_at_it(open_app):
    app = open_app(scenario=BEGUN)
    rows = tree(app.panes.tracker)
    assert rows.role == Role.List
    assert [it.name.split(",")[0] for it in rows.all(Role.ListItem)] == ["1 Ann", "2 Mag", "3 Orc", "4 Rat"]
    ann = rows.named("1 Ann")
    assert ann.name.startswith("1 Ann, acts now, Party, Life 20 of 20, Actions 2 of 2, Dodge ")
    assert ann.state.selected and "next" in rows.named("2 Mag").name
    rows.named("4 Rat").press()
    assert app.panes.resolver.targets == ["Rat"]
    assert tree(app.panes.tracker).named("4 Rat").name.startswith("4 Rat, target, Foes, Life 6 of 6")


def test_a_row_is_found_under_the_mouse(open_app):
    tracker = open_app(scenario=BEGUN).panes.tracker
    at = tracker.viewport().mapToGlobal(tracker.visualRect(tracker.names.index(2)).center())
    assert tree(tracker).interface.childAt(at.x(), at.y()).text(Text.Name).startswith("3 Orc")


def test_answers_say_their_odds_and_keys_and_which_is_chosen(open_app):
    app = open_app(scenario=BEGUN)
    app.keys("3 D")
    form = tree(app.panes.resolver)
    dodge, nothing = form.named("Dodge", Role.Button), form.named("Nothing", Role.Button)
    assert dodge.state.checked and not nothing.state.checked
    assert dodge.description.startswith(f"chosen, {app.button('Dodge').face.figure}, ")
    assert dodge.interface.actionInterface().keyBindingsForAction("Press") == ["D"]
    nothing.press()
    assert app.button("Nothing").face.tone == "chosen"


def test_a_barred_answer_says_why(open_app):
    app = open_app(scenario=BEGUN)
    app.keys("2")
    barred = app.button("Parry")
    said = tree(barred)
    assert (
        barred.face.hint
        and f"not allowed, {barred.face.hint}" in said.description
        and not said.state.disabled
    )


def test_the_form_and_the_panes_are_read_in_the_order_that_they_stand_in(open_app):
    app = open_app(scenario=BEGUN)
    app.keys("3")
    names = [it.name for it in tree(app.window).all()]
    order = ["Fight", "Order of the fight", "Ann", "Strike", "Target", "Orc", "Dodge", "Dice", "Log", "Saved"]
    assert sorted(order, key=names.index) == order


def test_the_round_form_has_every_cell_and_they_can_be_pressed(open_app, listen):
    app = open_app(scenario=READY)
    heard = listen(app)
    app.keys("7")
    assert heard() == "Ann, Acts by: Sword 3, Surprised: no, Die: 7, Bonus: +5, Total: 12"
    tree(app.panes.resolver).named("Orc", Role.ListItem).named("Surprised").press()
    orc = tree(app.panes.resolver).named("Orc", Role.ListItem)
    assert orc.state.selected and orc.named("Surprised").name == "Surprised: sits out"


def test_a_choice_a_result_and_an_undoing_are_each_announced_once(open_app, listen):
    app = open_app(scenario=BEGUN)
    heard = listen(app)
    app.keys("4")
    assert heard().startswith("target Rat. Dodge, 62%")
    app.keys("3 N")
    assert heard() == "target Orc. Nothing, 70%, 0% to fell"
    app.keys("Tab 1 9 Enter")
    assert heard() == "Ann: attack 22 (die 19 + rank 3). Now roll: damage"
    app.keys("8 Enter")
    assert heard().startswith("Ann hits Orc: −6. Mag. Spell")
    assert heard() == ""
    app.keys("Ctrl+Z")
    assert heard().startswith("Undone: Ann hits Orc")


def test_a_refusal_is_announced_at_once_and_every_time(open_app, listen):
    app = open_app(scenario=BEGUN)
    heard = listen(app)
    app.keys("Down 3 A")
    assert "It is not the turn of Mag" in heard()
    for _ in range(2):
        app.keys("Enter")
        assert heard() == f"! {app.status}"


def test_a_search_says_the_entry_that_the_arrows_are_on(open_app, listen):
    app = open_app(scenario=BEGUN)
    heard = listen(app)
    app.keys("Ctrl+3")
    assert heard() == "Roster. Ann, player"
    app.keys("Down")
    assert heard() == "Mag, player"
    app.keys("Ctrl+K")
    app.type("dice tr")
    assert heard().startswith("Dice tray")


def test_the_players_window_tells_no_secret(open_app):
    app = open_app(scenario=BEGUN)
    app.keys("F8")
    said = tree(app.workspace.players.window).text
    assert "Ann, Now, 20 / 20" in said and "Orc" in said and "24" not in said


def test_a_rebuild_leaves_nothing_of_the_old_screens(open_app):
    app = open_app(scenario=BEGUN)
    row = tree(app.window).named("3 Orc")
    follow()
    id, tracker = QAccessible.uniqueId(row.interface), ref(app.panes.tracker)
    app.window.prefer("language", "ru")
    settle()
    gc.collect()
    assert QAccessible.accessibleInterface(id) is None and tracker() is None
    assert "24 из 24" in tree(app.window).named("3 Orc").name
