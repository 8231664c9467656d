"""Dragging a token up to someone, and what is offered next."""

from math import dist

import pytest

from tests.ui.map.hands import CTRL, SHIFT, Mouse

HALL = """
system = "irn"
steps = [
  { do = "begin_round", dice = { Ann = 20, Bob = 4, Orc = 3, Rat = 2, Imp = 1 } },
  { do = "attack", actor = "Ann", target = "Orc", defense = "dodge", dice = { Ann = 9, Orc = 10 } },
  { do = "end_round" },
  { do = "begin_round", dice = { Ann = 20, Bob = 4, Orc = 3, Rat = 2, Imp = 1 } },
]
[[characters]]
name = "Ann"
side = "Party"
kind = "pc"
at = [2.5, 2.5]
life = 20
skills = [{ name = "Sword", damage = "1", range = 1, attacks = 3 }]
[[characters]]
name = "Bob"
side = "Party"
kind = "pc"
at = [2.5, 9.5]
life = 20
[[characters]]
name = "Orc"
side = "Foes"
at = [3.5, 2.5]
dexterity_primary = 1
life = 20
[[characters]]
name = "Rat"
side = "Foes"
at = [12.5, 2.5]
life = 20
[[characters]]
name = "Imp"
side = "Foes"
at = [3.5, 4.5]
life = 20
[map]
width = 20
height = 12
grid = { step = 1 }
walls = [[[6, 7], [6, 12]]]
"""


@pytest.fixture
def app(open_app):
    return open_app(scenario=HALL)


def offered(app):
    resolver = app.panes.resolver
    return resolver.composer.plan.action.id, resolver.targets, resolver.composer.reasons


def test_a_foe_within_reach_is_offered_when_the_last_target_is_left_behind(app):
    assert offered(app) == ("attack", ["Orc"], [])
    Mouse(app).drag((2.5, 2.5), (11.5, 2.5))
    assert offered(app) == ("attack", ["Rat"], [])


def test_the_enemy_dropped_on_is_the_target_though_the_last_one_is_still_in_reach(app):
    Mouse(app).drag((2.5, 2.5), (3.5, 4.5))
    assert app.fight.who["Ann"].at == (2.5, 3.5)
    assert offered(app) == ("attack", ["Imp"], [])
    app.keys("Esc")
    assert offered(app) == ("attack", ["Orc"], [])


def test_one_who_walks_away_from_an_extra_strike_is_offered_to_decline_it_and_not_to_be_done(app):
    app.keys("Enter")
    assert app.fight.extra_strike == "Orc"
    Mouse(app).drag((2.5, 2.5), (11.5, 2.5))
    assert offered(app) == ("wait", [], [])
    app.keys("Enter")
    assert not app.fight.extra_strike and not app.fight.who["Ann"].now.done


def test_a_complaint_of_range_goes_once_the_aim_is_in_order(app):
    app.keys("4 Enter")
    assert "past the range" in app.workspace.status.text
    app.keys("3")
    assert "past the range" not in app.workspace.status.text


def test_another_complaint_stays_though_the_form_was_refused_when_it_was_made(app):
    app.keys("4")
    app.workspace.desk.said.emit("The backup failed", True)
    app.keys("3")
    assert app.workspace.status.text == "The backup failed"


def test_a_group_is_those_who_were_clicked_and_not_whoever_acts(app):
    mouse = Mouse(app)
    mouse.click((3.5, 2.5), SHIFT)
    mouse.click((3.5, 4.5), SHIFT)
    mouse.drag((3.5, 4.5), (5.5, 4.5))
    assert [app.fight.who[it].at for it in ("Ann", "Orc", "Imp")] == [(2.5, 2.5), (5.5, 2.5), (5.5, 4.5)]


def test_a_refused_move_says_whose_it_is_and_one_escape_goes_back_to_whoever_acts(app):
    Mouse(app).drag((2.5, 9.5), (8.5, 9.5))
    assert "Bob: distance 6" in app.labels() and "wall" in app.labels()
    app.keys("Esc")
    assert app.panes.resolver.composer.actor == "Ann" and offered(app) == ("attack", ["Orc"], [])


def test_before_the_first_round_one_put_on_another_goes_beside_them_unless_ctrl_is_held(open_app):
    app = open_app(scenario='system = "irn"\n' + HALL[HALL.index("[[characters]]") :])
    Mouse(app).drag((2.5, 9.5), (12.5, 2.5))
    assert 1 <= dist(app.fight.who["Bob"].at, (12.5, 2.5)) < 1.5
    Mouse(app).drag((2.5, 2.5), (12.5, 2.5), CTRL)
    assert app.fight.who["Ann"].at == pytest.approx((12.5, 2.5), abs=0.1)
