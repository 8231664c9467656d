"""Amending a step from the log, and the form that an undo gives back, by real keys."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QTextCursor
from PySide6.QtTest import QTest

from tests.ui.fights import BEGUN, OWN_DICE


def struck(open_app, scenario=OWN_DICE):
    """Ann hits the Rat for 2, and the GM writes a note."""
    app = open_app(scenario=scenario)
    app.keys("4 N R 1 5 Enter 2 Enter Ctrl+J")
    app.type("rain")
    app.keys("Enter")
    assert app.who("Rat")["life"] == 4
    return app


def dice(app):
    return [entry.face_text(roll, 0) for roll, entry in app.panes.resolver.composer.dice.lines]


def test_a_die_is_amended_by_keys_after_a_preview(open_app):
    app = struck(open_app)
    app.keys("Shift+Z Shift+Z Tab 5")
    assert "Rat: life 4 → 1" in app.labels()
    assert app.who("Rat")["life"] == 4
    app.keys("Enter")
    assert app.who("Rat")["life"] == 1
    assert app.log.index("Ann hits Rat: −5") < app.log.index("rain")
    app.keys("Ctrl+Z")
    assert (app.who("Rat")["life"], "−5" in app.log) == (4, False)
    app.keys("Ctrl+Y")
    assert app.who("Rat")["life"] == 1


def test_a_target_and_an_answer_are_amended_by_mouse_and_the_new_die_is_shown_first(open_app):
    app = struck(open_app)
    log = app.panes.log
    cursor = QTextCursor(log.document().find("hits Rat"))
    QTest.mouseDClick(log.viewport(), Qt.MouseButton.LeftButton, pos=log.cursorRect(cursor).center())
    app.click_row("Orc")
    app.click("Dodge")
    assert dice(app) == ["15", ""]
    app.click("Roll what is missing")
    assert (app.steps, dice(app)[1] != "") == (3, True)
    app.click("Amend")
    assert app.who("Rat")["life"] == 6
    assert next(app.panes.play.history.entries(2)).direction["defense"] == "dodge"


def test_a_later_step_is_forced_or_dropped_and_no_action_key_acts_meanwhile(open_app):
    app = struck(open_app)
    app.keys("Ctrl+Z Esc")
    while app.state["turn"] != "Rat":
        app.keys("Space")
    app.keys("Space")
    steps = app.steps
    app.keys("Shift+Z Space")
    while app.panes.resolver.composer.amending.number > 2:
        app.keys("Up")
    app.keys("Tab 8 Enter")
    assert "Rat is down" in app.labels()
    assert app.steps == steps
    app.keys("X Enter")
    assert app.steps == steps
    app.keys("X Enter")
    assert (app.steps, app.who("Rat")["life"]) == (steps + 1, 0)
    assert "Dropped by an amendment" in app.log


def test_closing_an_amendment_leaves_the_step_in_hand(open_app):
    app = struck(open_app)
    app.keys("O Shift+Z Ctrl+Z")
    assert (app.panes.resolver.composer.plan.action.id, app.steps) == ("act", 3)


def test_after_an_undo_enter_takes_the_very_same_step_even_after_a_restart(open_app):
    app = open_app(scenario=BEGUN)
    app.keys("3 P M 9 Enter")
    last = app.panes.play.history.last
    app.keys("Ctrl+Z")
    assert "As it was before the undo" in app.labels()
    assert len(dice(app)) == 2 and all(dice(app))
    app.keys("Enter")
    assert app.panes.play.history.last == last
    path = app.campaign.path
    app.close()
    app = open_app(path)
    app.keys("Ctrl+Z Enter")
    assert app.panes.play.history.last == last


def test_an_undone_strike_keeps_its_dice_for_another_target_and_esc_clears_it(open_app):
    app = open_app(scenario=OWN_DICE)
    app.keys("4 N Enter 1 5 Enter 6 Enter Ctrl+Z 3 N")
    assert dice(app) == ["15", "6"]
    app.keys("Enter Enter")
    assert app.steps == 1
    app.keys("Enter")
    assert (app.who("Orc")["life"], app.who("Rat")["life"]) == (20, 6)
    app.keys("Ctrl+Z Esc")
    assert not any(dice(app))


def test_an_undone_removal_does_not_wait_for_the_next_enter(open_app):
    app = open_app(scenario=BEGUN)
    app.keys("Del 4 Enter Ctrl+Z")
    assert app.panes.resolver.composer.plan.action.id == "attack"


def test_an_amended_step_that_is_refused_itself_is_forced_before_anything_else_is_shown(open_app):
    app = struck(open_app)
    app.keys("Shift+Z Shift+Z Esc 1 Enter")
    assert ("IRN-22" in app.labels(), "life 4" in app.labels(), app.steps) == (True, False, 3)
    app.keys("N Ctrl+Enter")
    assert ("Ann: life 20 → 19" in app.labels(), app.steps) == (True, 3)


def test_a_group_check_is_amended_in_its_own_form(open_app):
    app = open_app(scenario=BEGUN)
    app.keys("K 1 , 2 D 1 Enter Shift+Z Esc 3 Enter Enter")
    assert next(app.panes.play.history.entries(2)).direction["others"] == ["Mag", "Orc"]
