"""The log shows results first, and the working on request."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tests.ui.crowds import crowd
from tests.ui.fights import BEGUN

A_HIT = "3 N R 1 9 Enter Enter"


def shown(app):
    return app.panes.log.toPlainText().replace("\u2011", "-").replace("\u00a0", " ")


def place_of(app, words):
    log = app.panes.log
    return log.cursorRect(log.document().find(words)).center()


def test_a_step_shows_its_result_and_a_click_its_working(open_app):
    app = open_app(scenario=BEGUN)
    app.keys(A_HIT, "W")
    folded = shown(app)
    assert "Ann hits Orc" in folded and "die" not in folded and "armor" not in folded
    app.click_at(app.panes.log.viewport(), place_of(app, "Ann hits"))
    assert "die 19" in shown(app) and "armor 2 IRN-" in shown(app) and "Ann: Reaction" not in shown(app)
    app.click_at(app.panes.log.viewport(), place_of(app, "Ann hits"))
    assert shown(app) == folded


def test_undo_takes_back_an_unfolded_step_whole(open_app):
    app = open_app(scenario=BEGUN)
    before = shown(app)
    app.keys(A_HIT)
    app.click_at(app.panes.log.viewport(), place_of(app, "Ann hits"))
    app.keys("Ctrl+Z")
    assert shown(app) == before


def test_a_double_click_amends_the_step_and_leaves_it_folded(open_app):
    app = open_app(scenario=BEGUN)
    app.keys(A_HIT, "W")
    folded = shown(app)
    at = app.panes.log.viewport().mapTo(app.window, place_of(app, "Ann hits"))
    QTest.mouseDClick(app.window.windowHandle(), Qt.MouseButton.LeftButton, pos=at)
    app.activate()
    assert app.panes.resolver.composer.amending.number == 2 and shown(app) == folded


def test_one_key_unfolds_every_step_and_is_remembered(open_app):
    app = open_app(scenario=BEGUN)
    app.keys("Ctrl+W", A_HIT)
    assert shown(app) == app.log.replace("\u00a0", " ") and "die 19" in shown(app)
    app.close()
    app = open_app()
    assert "die 19" in shown(app)
    app.click("▾ Working")
    assert "die 19" not in shown(app)


def test_a_rounds_reaction_checks_are_one_entry(open_app):
    app = open_app(scenario=BEGUN)
    assert shown(app).endswith("Round 1\nReaction checks\nAnn: 15, Mag: 12, Orc: 11, Rat: 2")
    app.close()
    app = open_app(scenario=crowd("irn", 30))
    assert shown(app).endswith("and 26 more") and shown(app).count("Reaction") == 1


def test_what_the_gm_must_know_is_not_folded_away(open_app):
    app = open_app(scenario=BEGUN)
    app.keys("I Enter")
    assert "+3 armor" in shown(app)
    app.keys("Down Down A 1 Ctrl+Enter")
    assert "overrules" in shown(app) and "turn" in shown(app).partition("overrules")[2]


def test_the_chronicle_shows_results_first_and_a_search_unfolds_the_working(open_app):
    app = open_app(scenario=BEGUN)
    app.keys("F9 Enter")
    app.workspace.go("chronicle")
    app.activate()
    log = app.screen.log
    assert "Reaction checks" in log.toPlainText() and "die 10" not in log.toPlainText()
    app.type("orc")
    assert "die 10" in log.toPlainText()
    app.keys("Ctrl+A Backspace")
    assert "die 10" not in log.toPlainText()
