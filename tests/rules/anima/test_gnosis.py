from fractions import Fraction

from gm_assistant.rules.core.dice import Throw, Tweak
from tests.rules.anima.game import RULESET, dark, light, melee


def game(**rules):
    return melee(light(level=299), dark(level=99), **rules)


def strike(game, *faces):
    return game.do("attack", "Ann", "Bob", dice={"Ann": [Throw(faces)]})


def test_it_is_off_unless_the_house_rule_is_on():
    played = strike(game(), 1, 9)
    assert played["counters"] == {}
    assert "Gnosis" not in played.log


def test_a_point_buys_a_die_and_the_best_counts():
    played = game(gnosis=True)
    assert played["counters"] == {"Light": {"Gnosis": 2}, "Dark": {"Gnosis": 0}}
    attack = RULESET.command("attack", actor="Ann", target="Bob")
    assert RULESET.odds(played.fight, attack, {"Ann": Tweak(extra_dice=1)}).hit == Fraction(84, 100)
    strike(played, 1, 9)
    assert played["Bob", "life"] == 13
    assert "Light has 1 left" in played.log


def test_a_roll_takes_one_point_and_any_other_die_is_the_gms():
    played = strike(game(gnosis=True), 1, 1, 1)
    assert played["counters"]["Light"] == {"Gnosis": 1}
    assert "GM's ruling: 1" in played.log
    played.do("attack", "Ann", "Bob", defense="dodge", dice={"Bob": [Throw((1, 2))]})
    assert played["counters"] == {"Light": {"Gnosis": 1}, "Dark": {"Gnosis": 0}}
    assert "GM's ruling: 1" in played.log


def test_each_turn_renews_it_by_the_levels_that_the_side_began_with():
    played = game(gnosis=True).join(light("Imp", level=50)).do("set_life", target="Ann", life=0).begin()
    assert played["counters"]["Light"] == {"Gnosis": 2}
    assert played.begin({"Light": [Throw((1, 10))]})["counters"]["Light"] == {"Gnosis": 1}
