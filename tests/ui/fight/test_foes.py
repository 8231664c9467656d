"""Playing the foes, checks and flight, by real keys."""

import pytest

from tests.ui.fights import READY

BANDITS = """
system = "irn"
steps = [{ do = "begin_round" }]

[[characters]]
name = "Ann"
side = "Party"
kind = "pc"
own_dice = %s
life = 200
reaction = -9
dexterity_primary = 8
skills = [{ name = "Sword", damage = "d8" }]

[[characters]]
name = "Bandit"
side = "Foes"
kind = "template"
count = 8
life = 8
reaction = 20
skills = [{ name = "Club", rank = 40, damage = "d6" }]
""".replace("steps =", 'house_rules.reaction_check = "reaction"\nsteps =')


def test_one_key_plays_eight_bandits_each_as_its_own_step(open_app):
    app = open_app(scenario=BANDITS % "false")
    app.keys("Shift+P")
    actors = [entry.direction["actor"] for entry in app.panes.play.history.entries(2)]
    assert list(dict.fromkeys(actors)) == [f"Bandit {number}" for number in range(1, 9)]
    assert app.state["turn"] == "Ann"
    assert "It is the turn of Ann" in app.labels()
    steps = app.steps
    app.keys("Shift+P")
    assert app.steps == steps


def test_the_foes_wait_for_each_answer_and_die_of_one_with_her_own_dice(open_app):
    app = open_app(scenario=BANDITS % "true")
    app.keys("Shift+P")
    assert app.steps == 1
    assert "Ann has to answer" in app.labels()
    for _ in range(8):
        app.keys("7 Enter")
    strikes = [it.direction for it in app.panes.play.history.entries() if it.direction["do"] == "attack"]
    assert [strike["dice"]["Ann"] for strike in strikes] == [[7]] * 8
    assert app.state["turn"] == "Ann"


def test_the_foes_do_not_go_on_once_the_gm_has_taken_over(open_app):
    app = open_app(scenario=BANDITS % "true")
    app.keys("Shift+P Esc Space")
    assert app.steps == 2


def test_a_step_is_filled_in_and_left_to_the_gm(open_app):
    app = open_app(scenario=BANDITS % "false")
    app.keys("Shift+T")
    assert (app.steps, "Filled in by the tactics" in app.labels()) == (1, True)
    app.keys("P Enter")
    assert app.panes.play.history.last.direction["defense"] == "parry"


@pytest.mark.parametrize("tab", ["", "Ctrl+2"])
def test_a_secret_check_before_round_1_and_on_the_party_tab(open_app, tab):
    app = open_app(scenario=READY)
    app.keys(tab, "K 1 , 2 K F3 D 1 2")
    assert "Chances before modifiers: Ann 50%, Mag 45%" in app.labels()
    app.keys("Enter")
    assert "Ann is checked in secret (Bow)" in app.log
    assert app.state["round"] == 0


def test_a_whole_side_surrenders_and_enter_ends_the_fight(open_app):
    app = open_app(scenario=BANDITS % "false")
    app.keys("Shift+F S A Enter")
    assert {one.away for one in app.fight.who.values() if one.side == "Foes"} == {"surrendered"}
    app.keys("Enter")
    assert app.fight.winner == "Party"
