from random import Random

import pytest

from gm_assistant.rules.irn.tactics import IrnTactics
from tests.rules.irn.table import Table, fighter, mage, sword

SPARK = {"name": "Spark", "damage": "d4"}
MEND = {"name": "Mend", "heal": "2d6"}


def decided(table):
    return IrnTactics().command(table.fight, Random(0))


def even(name, **fields):
    return fighter(name, **{"skills": [sword(rank=2)]} | fields)


def test_the_skill_that_gets_through_the_armor_is_declared():
    skills = [sword(attacks=4, damage="d4"), sword(name="Maul", attacks=1, damage="d12")]
    assert decided(Table(fighter("Ann", skills=skills), fighter("Bob"))).skills == {}
    assert decided(Table(fighter("Ann", skills=skills), fighter("Bob", armor=4))).skills == {"Ann": "Maul"}


@pytest.mark.parametrize(("damage", "begun"), [("6d6", True), ("d6", False)])
def test_a_timed_spell_is_begun_when_it_is_worth_its_rounds(damage, begun):
    zed = mage("Zed", SPARK, {"name": "Storm", "casting_time": 2, "damage": damage})
    assert bool(decided(Table(zed, fighter("Bob", life=50))).casts) is begun


@pytest.mark.parametrize(
    ("irn", "do", "target"),
    [
        ({"damage": "4d6"}, "irn", "Bob"),
        ({"damage": "1"}, "attack", None),
        ({"damage": "4d6", "difficulty": 30}, "attack", None),
        ({"rounds": 4, "bonus": {"combat_actions": 3}}, "irn", "Ann"),
        ({"rounds": 4, "bonus": {"armor": -4}}, "irn", "Bob"),
        ({"rounds": 1, "bonus": {"armor": 9}}, "attack", None),
    ],
)
def test_an_irn_is_used_when_it_beats_the_rounds_strikes(irn, do, target):
    command = decided(Table(even("Ann", irns=[{"name": "Irn", **irn}]), even("Bob", armor=1)).begin())
    assert command.do == do
    assert do == "attack" or command.targets == {target: "whole"}


def test_a_bonus_in_force_is_not_renewed():
    haste = {"name": "Haste", "rounds": 4, "bonus": {"combat_actions": 3}}
    table = Table(even("Ann", irns=[haste]), even("Bob")).begin().do("irn", actor="Ann", irn="Haste")
    assert decided(table.next_round()).do == "attack"


@pytest.mark.parametrize(
    ("life", "spell", "target"), [(19, "Spark", "Bob"), (5, "Mend", "Cat"), (0, "Mend", "Cat")]
)
def test_healing_waits_for_an_ally_in_need(life, spell, target):
    table = Table(mage("Zed", SPARK, MEND), even("Bob"), fighter("Cat", "Zed", skills=[]))
    command = decided(table.do("set_life", target="Cat", life=life).begin())
    assert (command.spell, command.targets) == (spell, {target: "whole"})


def test_a_foe_that_cannot_be_hurt_is_left_alone():
    table = Table(fighter("Ann"), even("Bob", armor=6), even("Cat", side="Bob")).begin()
    assert {IrnTactics().command(table.fight, Random(seed)).target for seed in range(20)} == {"Cat"}


@pytest.mark.parametrize(
    ("bob", "house_rules", "defense"),
    [
        ({}, {}, "dodge"),
        ({}, {"skill_test": 20}, "none"),
        ({"dexterity_primary": 0}, {}, "none"),
        ({"dexterity_primary": 0, "life": 2}, {}, "parry"),
        ({}, {"parry_cost": "free"}, "parry"),
    ],
)
def test_the_target_gives_the_answer_that_costs_least(bob, house_rules, defense):
    assert decided(Table(even("Ann"), even("Bob", **bob), **house_rules).begin()).defense == defense


def test_an_archer_out_of_arrows_draws_a_knife():
    skills = [sword(name="Bow", damage="2d6", cost={"Arrow": 1}), sword(name="Knife", damage="d4")]
    for arrows, declared in ((2, {}), (0, {"Ann": "Knife"})):
        ann = fighter("Ann", skills=skills, items=[{"name": "Arrow", "count": arrows}])
        assert decided(Table(ann, fighter("Bob"))).skills == declared


@pytest.mark.parametrize(("mana", "spell"), [(3, "Blast"), (2, "Spark")])
def test_a_mage_casts_the_best_that_it_can_pay_for(mana, spell):
    zed = mage("Zed", SPARK, {"name": "Blast", "damage": "3d6", "cost": {"Mana": 3}}, counters={"Mana": mana})
    assert decided(Table(zed, even("Bob")).begin()).spell == spell


def test_an_area_takes_as_many_foes_as_the_sheet_says_and_minds_what_they_take():
    fire = {"name": "Fire", "damage": "d4 - 1", "damage_type": "fire", "usual_targets": 3}
    foes = [even("Imp", side="foes", takes={"fire": "none"}), *(even(it, side="foes") for it in "ABCD")]
    table = Table(mage("Zed", SPARK, fire), even("Ann", side="Zed"), *foes).begin()
    command = decided(table)
    assert (command.spell, len(command.targets)) == ("Fire", 3)
    assert command.targets.keys() <= set("ABCD")


@pytest.mark.parametrize(("immunities", "spell"), [([], "Venom"), (["Poison"], "Spark")])
def test_a_condition_is_aimed_once_and_not_at_the_immune(immunities, spell):
    zed = mage("Zed", SPARK, {"name": "Venom", "inflicts": "Poison"})
    table = Table(zed, even("Bob", immunities=immunities), conditions=[{"name": "Poison", "damage": "d6"}])
    assert (decided(table.begin()).spell, list(decided(table).targets)) == (spell, ["Bob"])
    assert decided(table.do("add_condition", targets=["Bob"], condition="Poison")).spell == "Spark"


@pytest.mark.parametrize(("life", "do"), [(11, "attack"), (10, "use")])
def test_a_potion_is_drunk_at_half_life(life, do):
    table = Table(even("Ann", items=[{"name": "Potion", "use": {"heal": "d8"}}]), even("Bob"))
    assert decided(table.do("set_life", target="Ann", life=life).begin()).do == do
