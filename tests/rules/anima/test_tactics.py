from random import Random

import pytest

from gm_assistant import systems
from gm_assistant.rules.anima.sheet import AnimaSheet
from gm_assistant.rules.anima.tactics import AnimaTactics
from gm_assistant.rules.core.events import Refused
from gm_assistant.rules.core.geometry.layout import BattleMap
from gm_assistant.services.forecasting import forecasts
from gm_assistant.services.forecasting.playouts import Playouts, Trial
from gm_assistant.services.session.filling import filling_of
from tests.rules.anima.game import RULESET, Game, ability, dark, light
from tools.measure_tactics import results

ANIMA = systems.get("anima")
USUAL = {"life": 14, "recovery": 3, "max_ap": 4}
KNACKS = (
    {"abilities": [ability("Heave", action="attack", cost=3, damage=4)]},
    {"range": 14},
    {"abilities": [ability("Mend", heal=5, cost=2), ability("Spark", action="ranged", cost=2, range=12)]},
    {"powers": ["stealth"], "abilities": [ability("Rush", action="charge", cost=3, attack=2)]},
)
SHEETS = [
    AnimaSheet(name=f"Card {number}", attack=5, damage=4, defense=9, armor=1, **USUAL, **knack)
    for number, knack in enumerate(KNACKS)
]


def test_the_tactics_beat_random_legal_play():
    assert results(SHEETS, 160, 20, 1, careless=True)["tactics"] >= 19


def test_equal_parties_come_out_even():
    won = results(SHEETS, 80, 40, 1, careless=False)
    assert min(won["first"], won["second"]) >= 12


def test_it_goes_round_a_wall_and_the_form_can_take_each_of_its_steps():
    table = BattleMap(width=24, height=24, walls=[[(0, 12), (18, 12)]])
    fight = Game(light(**USUAL), dark(**USUAL, walk=0, run=0)).fight
    who = {"Ann": fight.who["Ann"].but(at=(3, 9)), "Bob": fight.who["Bob"].but(at=(3, 15))}
    fight, done = RULESET.opening_on(fight.but(who=who), table), []
    for command, step in Playouts(Trial("anima", fight)).steps(0):
        assert filling_of(ANIMA, fight, command), command
        fight = step.fight
        done.append(command.do)
    assert done.index("move") < done.index("attack")


def test_a_game_ends_by_the_levels_after_its_last_turn():
    fight = Game(light(level=50, walk=0, run=0), dark(walk=0, run=0), turns=3).fight
    tally = Playouts(Trial("anima", fight)).tally(range(2))
    assert (tally.wins, tally.rounds) == ({"Light": 2}, {3: 2})


def test_a_forecast_states_what_is_not_applied():
    fight = Game(light(cards=[{"name": "Owl", "text": "Never sleeps."}]), dark()).fight
    assert "Never sleeps." in forecasts.assumptions(ANIMA, fight)[-1]


def test_it_needs_a_map_at_the_table_and_a_zone_for_each_side_in_the_simulator():
    fight = Game(light(), dark(), light("Cat")._replace(side="Third")).fight
    assert AnimaTactics().objection(fight).key == "anima_tactics.needs_map"
    with pytest.raises(Refused):
        AnimaTactics().opening(fight, Random(0))


@pytest.mark.parametrize(("beside", "blasts"), [(dark("Cat"), True), (light("Amy", level=200), False)])
def test_an_area_is_weighed_with_all_who_stand_in_it(beside, blasts):
    blast = ability("Blast", action="ranged", cost=2, range=20, area=True, radius=3)
    game = Game(light(range=20, abilities=[blast]), dark(), beside).begin().do("activate", "Ann")
    places = {"Ann": (2, 2), "Bob": (2, 18), beside.id: (4, 19)}
    who = {id: one.but(at=places[id]) for id, one in game.fight.who.items()}
    fight = RULESET.opening_on(game.fight.but(who=who), BattleMap(width=24, height=24))
    command = AnimaTactics().command(fight, Random(0))
    assert (command.do, command.ability == "Blast") == ("attack", blasts)
    assert filling_of(ANIMA, fight, command)


def test_those_who_are_walled_off_stay_where_they_are():
    table = BattleMap(width=12, height=16, walls=[[(-1, 8), (13, 8)]])
    fight = Game(light(level=50), dark(), turns=2).fight.but(map=table)
    assert {command.do for command, _ in Playouts(Trial("anima", fight)).steps(0)} == {"begin_turn", "done"}
