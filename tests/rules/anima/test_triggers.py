"""Effects that bar and trigger, as a card's passives would."""

import pytest

from gm_assistant.rules.anima.house_rules import StateNumbers
from gm_assistant.rules.anima.sheet import STATES
from gm_assistant.rules.anima.state_effects import state_effects
from tests.rules.anima.game import apart, dark, light, melee


def with_passive(entrant, *triggers, **effect):
    passive = {"name": "Gift", "until": "game", "triggers": triggers} | effect
    return entrant._replace(start={"effects": [passive]})


def harm(when, formula="1", **fields):
    return {"when": when, "do": "damage", "formula": formula} | fields


def test_every_state_is_an_effect():
    assert sorted(effect.name for effect in state_effects(StateNumbers())) == sorted(STATES)


def test_each_moment_fires_once_and_in_its_place():
    amounts = {"round_begins": 1, "turn_begins": 2, "spends_ap": 4, "turn_ends": 8, "round_ends": 16}
    game = apart(with_passive(light(life=50), *(harm(when, str(it)) for when, it in amounts.items())))
    assert game["Ann", "life"] == 49
    assert game.do("move", "Ann")["Ann", "life"] == 43
    assert game.do("done", "Ann")["Ann", "life"] == 35
    assert game.begin()["Ann", "life"] == 18


def test_an_activation_with_no_action_still_begins_and_ends():
    game = apart(with_passive(light(), harm("turn_begins"), harm("turn_ends", "2")))
    assert game.do("done", "Ann")["Ann", "life"] == 17


def test_a_hit_reaches_the_other():
    game = melee(with_passive(dark(), harm("is_hit", "2", on="other")))
    game.do("attack", "Ann", "Bob", dice={"Ann": 5})
    assert (game["Ann", "life"], game["Bob", "life"]) == (18, 17)


def test_going_down_fires_though_it_also_ends_every_effect():
    game = apart(with_passive(light(), {"when": "goes_down", "do": "heal", "formula": "3"}))
    assert game.do("set_life", target="Ann", life=0)["Ann", "life"] == 3
    assert game.do("set_life", target="Ann", life=0)["Ann", "life"] == 0


def test_poison_fires_what_losing_life_fires():
    game = apart(with_passive(light(), harm("loses_life", "5"))).state("Ann", "poison")
    assert game.do("move", "Ann")["Ann", "life"] == 14


@pytest.mark.parametrize(
    ("deed", "do", "fields"),
    [("action", "move", {}), ("hide", "hide", {}), ("ability", "ability", {"ability": "Trick"})],
)
def test_any_effect_can_bar_what_a_state_bars(deed, do, fields):
    game = apart(with_passive(light(powers=["stealth"], abilities=[{"name": "Trick"}]), bars=[deed]))
    assert game.refused(do, "Ann", **fields) == {"GM-3"}
