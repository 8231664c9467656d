"""What an edit of a sheet does to one who is hurt and has spent something."""

import pytest

from gm_assistant.rules.core.answers import ScriptedAnswers
from tests.ui.roster.sheets import click_cross, click_line, parts, rewrite, stored

SPENT = {"Arrows": 4, "Potions": 3, "Mana": 10, "Rage": 2}
SPENDING = [
    ("set_life", {"life": 12}),
    ("set_counter", {"counter": "Arrows", "value": 4}),
    ("set_counter", {"counter": "Rage", "value": 2}),
]


def plays(app):
    return app.campaign.party(), app.campaign.current()


def ann(app):
    """On the Party tab and in the open fight, once the GM has looked at both."""
    app.keys("Ctrl+1 Ctrl+2 Ctrl+3")
    return [play.fight.who["Ann"] for play in plays(app)]


def pause(app):
    app.screen.editor.flush()
    app.activate()


@pytest.fixture
def app(app):
    rewrite(app, kind="pc", counters={"Arrows": 10, "Potions": 3, "Mana": 10})
    app.keys("Ctrl+1")
    for play in plays(app):
        for name, fields in SPENDING:
            play.do(
                play.system.ruleset.command(name, target="Ann", **fields),
                ScriptedAnswers(app.workspace.desk.random),
            )
    app.keys("Ctrl+2 F8 Ctrl+3")
    assert [(one.life, one.counters) for one in ann(app)] == [(12, SPENT)] * 2
    assert app.workspace.players.window and app.workspace.players.at_peace
    return app


def test_life_retyped_across_a_pause_neither_heals_nor_hurts(app):
    parts(app)["life"].setFocus()
    app.keys("End Backspace")
    pause(app)
    app.keys("5")
    assert [(one.life, one.sheet.life) for one in ann(app)] == [(12, 25)] * 2


def test_a_half_typed_life_that_the_party_has_seen_keeps_the_wound(app):
    app.fill(parts(app)["life"], "3")
    ann(app)
    app.fill(parts(app)["life"], "30")
    assert [(one.life, one.sheet.life) for one in ann(app)] == [(12, 30)] * 2


def test_life_rubbed_out_digit_by_digit_stays_as_it_was(app):
    parts(app)["life"].setFocus()
    for key in ("End", "Backspace", "Backspace"):
        app.keys(key)
        pause(app)
    assert [(one.life, one.sheet.life) for one in ann(app)] == [(12, 20)] * 2


def test_a_counter_renamed_through_an_empty_and_a_doubled_name_is_one_counter(app):
    click_line(app, parts(app)["counters"], 0)
    app.keys("End")
    for key in ["Backspace"] * 6:
        app.keys(key)
        pause(app)
    assert list(stored(app).counters) == ["Arrows", "Potions", "Mana"]
    for letter in "Mana bolts":
        app.type(letter)
        pause(app)
        assert len(parts(app)["counters"].entries) == 3
    assert list(stored(app).counters) == ["Mana bolts", "Potions", "Mana"]
    renamed = {"Mana bolts": 4, "Potions": 3, "Mana": 10, "Rage": 2}
    assert [one.counters for one in ann(app)] == [renamed] * 2
    app.keys("Ctrl+Z Ctrl+Z")
    assert [one.counters for one in ann(app)] == [SPENT] * 2


@pytest.mark.parametrize("half", ["", "Mana", "Bo"])
def test_a_name_left_half_typed_leaves_nothing_behind(app, half):
    app.fill(parts(app)["counters"].open(0).parts["name"], half)
    assert [sorted(one.counters.values()) for one in ann(app)] == [sorted(SPENT.values())] * 2
    app.fill(parts(app)["counters"].open(0).parts["name"], "Bolts")
    assert [one.counters for one in ann(app)] == [{"Bolts": 4, "Potions": 3, "Mana": 10, "Rage": 2}] * 2


def test_a_counter_removed_from_the_sheet_goes_and_one_made_in_play_stays(app):
    click_cross(app, parts(app)["counters"], 0)
    assert [one.counters for one in ann(app)] == [{"Potions": 3, "Mana": 10, "Rage": 2}] * 2


def test_a_removal_that_is_undone_refills_nothing(app):
    click_cross(app, parts(app)["counters"], 0)
    app.keys("Ctrl+Z")
    assert [one.counters for one in ann(app)] == [SPENT] * 2


def test_a_name_typed_past_that_of_a_counter_made_in_play_leaves_it_alone(app):
    app.fill(parts(app)["counters"].open(0).parts["name"], "Rage")
    pause(app)
    app.type(" bolts")
    assert [one.counters for one in ann(app)] == [{"Rage bolts": 4, "Potions": 3, "Mana": 10, "Rage": 2}] * 2


def test_a_number_retyped_as_it_was_refills_nothing(app):
    app.fill(parts(app)["counters"].open(0).parts["value"], "1")
    pause(app)
    app.type("0")
    assert [one.counters for one in ann(app)] == [SPENT] * 2
