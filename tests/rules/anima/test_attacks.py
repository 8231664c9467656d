from random import Random

import pytest

from gm_assistant.rules.core.answers import Question, TableAnswers
from tests.rules.anima.game import RULESET, ability, apart, dark, light, melee


def lost(game, die, **fields):
    return 20 - game.do("attack", "Ann", "Bob", dice={"Ann": die}, **fields)["Bob", "life"]


def test_the_rulebooks_worked_example():
    game = melee(light(attack=5, damage=4), dark(armor=2))
    game.do("attack", "Ann", "Bob", defense="dodge", dice={"Ann": 9, "Bob": 2})
    assert game.log.splitlines() == [
        "Bob pays 1 AP to answer [ANI-5]",
        "Ann hits Bob: −5 · 14 against 11 (dodge): die 9 + Attack 5 against die 2 + Defense 9 [ANI-17]",
        "success level 3 + Damage 4 − Armor 2 = 5 life lost [ANI-16]",
    ]


@pytest.mark.parametrize(("die", "modifier", "life"), [(4, 0, 0), (5, 0, 3), (8, 0, 6), (8, -3, 3)])
def test_ani_14_reaching_the_defense_hits_and_the_excess_counts(die, modifier, life):
    assert lost(melee(), die, modifier=modifier) == life


def test_ani_15_a_critical_always_hits_and_always_hurts():
    wall = dark(defense=30, armor=9)
    assert [lost(melee(wall), die) for die in (9, 10)] == [0, 1]
    assert [lost(melee(wall, light(powers=["critical_mastery"])), die) for die in (8, 9)] == [0, 1]
    assert lost(melee(dark(defense=30)), 10) == 3


def test_ani_16_armor_takes_a_hit_down_to_nothing_and_no_further():
    assert [lost(melee(dark(armor=armor)), 6) for armor in (1, 4, 9)] == [3, 0, 0]


def test_ani_17_a_dodge_adds_a_die_and_costs_its_ap_even_in_vain():
    game = melee().do("attack", "Ann", "Bob", defense="dodge", dice={"Ann": 8, "Bob": 4})
    assert (game["Bob", "life"], game["Bob", "ap"]) == (20, 7)
    game.do("attack", "Ann", "Bob", defense="dodge", dice={"Ann": 8, "Bob": 3})
    assert (game["Bob", "life"], game["Bob", "ap"]) == (17, 6)
    assert game.do("set_ap", target="Bob", ap=0).refused("attack", "Ann", "Bob", defense="dodge") == {"ANI-5"}


def test_ani_18_counterattacks_chain_until_one_hits():
    dice = {"Ann": [1, 9, 7], "Bob": [1, 1]}
    game = melee().do("attack", "Ann", "Bob", defense=["counter", "counter"], dice=dice)
    assert [game[name, key] for name in ("Ann", "Bob") for key in ("life", "ap")] == [20, 3, 15, 5]


def test_ani_18_a_later_answer_is_checked_and_paid_only_when_its_strike_comes():
    game = melee().do("set_ap", target="Ann", ap=2)
    chain = {"defense": ["counter", "counter"]}
    assert game.refused("attack", "Ann", "Bob", dice={"Ann": 1}, **chain) == {"ANI-5"}
    assert game.do("attack", "Ann", "Bob", dice={"Ann": 10}, **chain)["Ann", "life"] == 20


def test_ani_18_the_table_is_asked_for_the_answer_to_a_return_strike():
    command = RULESET.command("attack", actor="Ann", target="Bob", defense="counter")
    with pytest.raises(Question) as asked:
        RULESET.run(melee(dark(defense=30)).fight, command, TableAnswers([], Random(1)))
    choice = asked.value.choice
    assert (choice.chooser, [it.value for it in choice.options]) == ("Ann", ["dodge", "counter", "none"])


def test_ani_19_a_shot_has_a_reach_loses_one_into_melee_and_cannot_be_countered():
    game = apart(light(range=12), light("Amy"))
    assert game.refused("attack", "Ann", "Bob", distance=12.5) == {"ANI-19"}
    assert game.refused("attack", "Ann", "Bob", defense="counter") == {"ANI-18"}
    assert lost(game.do("contact", "Amy", "Bob"), 7, distance=12) == 4


def test_ani_20_a_charge_keeps_the_better_die_and_ends_in_contact():
    game = apart().do("charge", "Ann", "Bob", dice={"Ann": [7, 2]})
    assert (game["Bob", "life"], game["Bob", "engaged"]) == (15, ["Ann"])
    assert "ANI-20" in game.begin().refused("charge", "Ann", "Bob")


def test_ani_21_an_interceptor_pays_takes_the_charge_and_may_react():
    game = apart(dark("Cat")).do(
        "charge", "Ann", "Bob", interceptor="Cat", defense="dodge", dice={"Ann": [8, 1], "Cat": 1}
    )
    assert (game["Cat", "life"], game["Cat", "ap"], game["Ann", "engaged"]) == (15, 6, ["Cat"])
    assert (game["Bob", "life"], game["Bob", "ap"]) == (20, 8)


def test_ani_21_who_cannot_step_in():
    cast = (light(powers=["flight"], range=9), light("Amy"), dark("Cat"), dark("Owl", powers=["flight"]))
    game = apart(*cast)
    assert game.refused("charge", "Ann", "Bob", interceptor="Cat") == {"ANI-21"}
    assert game.refused("attack", "Ann", "Bob", interceptor="Amy") == {"ANI-21"}
    assert game.refused("attack", "Ann", "Bob", interceptor="Owl", contact=True) == {"ANI-21"}
    assert "Cat covers Bob" in game.do("attack", "Ann", "Bob", interceptor="Cat").log
    game.do("set_ap", target="Owl", ap=1).do("contact", "Amy", "Cat")
    assert game.refused("charge", "Ann", "Bob", interceptor="Owl", defense="dodge") == {"ANI-5"}
    assert game.refused("attack", "Ann", "Bob", interceptor="Cat") == {"ANI-21"}
    game.do("set_hidden", target="Ann", hidden=True)
    assert game.refused("attack", "Ann", "Bob", interceptor="Owl") == {"ANI-21"}


@pytest.mark.parametrize(
    ("level", "source", "life"), [(40, "other", 0), (41, "other", 8), (40, "magic", 8), (40, "ki", 8)]
)
def test_ani_22_intangible_is_hurt_only_by_magic_ki_or_a_higher_level(level, source, life):
    attacker = light(level=level, abilities=[ability(action="attack", source=source)])
    assert lost(melee(attacker, dark(powers=["intangible"])), 10, ability="Trick") == life


def blast():
    bomb = ability(action="ranged", range=12, area=True)
    return apart(light(abilities=[bomb], range=9), dark("Cat"), dark("Dog", defense=30), light("Amy"))


def test_ani_23_an_area_spreads_only_from_a_hit_and_with_the_same_total():
    area = {"ability": "Trick", "area": {"Cat": "dodge", "Dog": "none", "Amy": "none"}}
    missed = blast().do("attack", "Ann", "Bob", dice={"Ann": 4}, **area)
    assert (missed["Amy", "life"], missed["Cat", "ap"]) == (20, 8)
    game = blast().do("attack", "Ann", "Bob", dice={"Ann": 10, "Cat": 2}, **area)
    assert [game[name, "life"] for name in ("Bob", "Cat", "Dog", "Amy")] == [12, 14, 17, 12]
    assert blast().refused("attack", "Ann", "Bob", area={"Cat": "none"}) == {"ANI-23"}


def test_ani_23_a_victim_is_asked_knowing_the_total():
    game = blast().do(
        "attack",
        "Ann",
        "Bob",
        ability="Trick",
        area={"Cat": "ask"},
        dice={"Ann": 6, "Cat": 2},
        choices={"Cat": ["dodge"]},
    )
    ((choice, _),) = game.step.chosen
    assert (choice.prompt.values["attack"], game["Cat", "life"], game["Cat", "ap"]) == (10, 20, 7)
