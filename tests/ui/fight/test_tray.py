"""The dice tray (GM-7)."""

import pytest

from tests.ui.fights import BEGUN, OWN_DICE, READY


def roll(app, formula, keys="Enter"):
    app.keys("Ctrl+E")
    app.type(formula)
    app.keys(keys)


def test_a_roll_for_nobody_goes_into_the_log_and_comes_back_with_two_keys(open_app):
    app = open_app(scenario=READY)
    roll(app, "3d1 + 4")
    assert "GM rolls 7" in app.log and "GM rolls 7" in app.status
    app.keys("Ctrl+E Enter")
    assert app.log.count("GM rolls 7") == 2
    assert not app.workspace.rolling


def test_a_name_needs_someone_and_real_dice_are_typed(open_app):
    app = open_app(scenario=BEGUN)
    roll(app, "d20 + reaction")
    assert "Pick for whom" in app.labels() and app.steps == 1
    app.keys("Down Tab")
    app.type("Perception")
    app.keys("Tab 1 3 Enter")
    assert "Ann rolls 15 (Perception)" in app.log


def test_a_roll_under_says_how_it_went_and_a_second_group_is_asked_for(open_app):
    app = open_app(scenario=OWN_DICE)
    roll(app, "d100 under 40", "Down Enter 4 1 Enter")
    assert "Ann rolls −1, a failure" in app.log
    roll(app, "d20 - d4", "Down Enter 9 Enter 2 Enter")
    assert "Ann rolls 7" in app.log


def test_the_step_in_hand_keeps_its_picks_dice_and_focus(open_app):
    app = open_app(scenario=OWN_DICE)
    app.keys("3 N Enter 1")
    roll(app, "2")
    app.keys("7 Enter")
    roll(app, "3", "F3 Enter")
    app.keys("6 Enter")
    assert app.who("Orc")["life"] == 20
    assert "die 17" in app.log and "GM rolls 3 in secret" in app.log


def test_the_declarations_of_a_round_stay(open_app):
    app = open_app(scenario=READY)
    app.keys("Right 1 9")
    roll(app, "d6")
    app.keys("Ctrl+Enter")
    assert app.fight.who["Ann"].now.reaction == 22


def test_escape_or_a_click_elsewhere_puts_it_away_with_no_step(open_app):
    app = open_app(scenario=BEGUN)
    roll(app, "d6", "Esc")
    assert not app.workspace.rolling
    app.keys("Ctrl+E")
    app.click_row("Orc")
    assert not app.workspace.rolling and app.steps == 1


def test_from_another_tab_it_goes_to_the_running_fight_and_after_it_to_the_party(open_app):
    app = open_app(scenario=BEGUN)
    app.keys("Ctrl+3")
    roll(app, "5")
    assert "GM rolls 5" in app.status
    app.keys("Ctrl+1")
    assert "GM rolls 5" in app.log
    app.keys("F9 Enter")
    roll(app, "6")
    app.keys("Ctrl+2")
    assert "GM rolls 6" in app.log


@pytest.mark.parametrize("running", [True, False])
def test_in_anima_tactics(open_app, running):
    app = open_app()
    app.window.open_demo("anima")
    app.activate()
    if not running:
        app.keys("F9 Enter")
    steps = app.steps
    app.keys("Ctrl+E")
    assert ("no log keeps this roll" in app.labels()) != running
    app.type("4d1")
    app.keys("Enter")
    assert "GM rolls 4" in app.status
    assert app.steps == steps + running


@pytest.mark.parametrize(("formula", "said"), [("d100 under 40", "die 37"), ("5d10>=7", "successes 3")])
def test_two_tabs_reach_the_dice_in_a_crowd_too_and_a_total_can_be_typed(open_app, formula, said):
    app = open_app(scenario=READY.replace('kind = "template"', 'kind = "template"\ncount = 9'))
    roll(app, formula, "Tab Tab 3 = Enter")
    assert "GM rolls 3" in app.log and said in app.log
