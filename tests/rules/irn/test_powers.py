import pytest

from gm_assistant.rules.irn.sheet import Spell
from tests.rules.irn.table import Table, fighter, mage, sword

SKIN = {"name": "Skin", "rounds": 2, "bonus": {"armor": 3}}
PALM = {"name": "Palm", "damage": "6"}
VENOM = {"name": "Venom", "delay": 2, "damage": "7"}
SPARK = {"name": "Spark", "damage": "2"}
STORM = {"name": "Storm", "casting_time": 2, "damage": "5"}


def monk(*irns, **bob):
    ann = fighter("Ann", irns=irns, spells=[SPARK], intelligence_secondary=1)
    return Table(ann, fighter("Bob", **bob), fighter("Cat", armor=2)).begin()


def casting(spell=STORM, **house_rules):
    table = Table(mage("Zed", spell, SPARK), fighter("Bob"), **house_rules)
    return table.begin(casts={"Zed": {"spell": spell["name"], "targets": ["Bob"]}})


def test_irn_13_an_irn_needs_the_first_turn_of_the_round():
    table = monk(SKIN).give_up("Ann").strike("Bob", "Cat").give_up("Cat")
    assert table.refusal("irn", actor="Ann", irn="Skin") == {"IRN-13"}
    assert table.next_round().do("irn", actor="Ann", irn="Skin").of("Ann", "effects") == ["Skin"]


def test_irn_14_an_irn_works_at_once_and_spends_no_combat_action():
    table = monk(PALM).do("irn", actor="Ann", irn="Palm", targets=["Bob"])
    assert (table.of("Bob", "life"), table.of("Ann", "combat_actions")) == (14, 2)


def test_irn_14_a_delayed_irn_lands_at_the_end_of_its_last_round_and_leaves_its_user_free():
    table = monk(VENOM).do("irn", actor="Ann", irn="Venom", targets=["Bob"]).next_round()
    assert table.strike("Ann", "Cat").of("Bob", "life") == 20
    assert table.do("end_round").of("Bob", "life") == 13


def test_irn_15_after_an_irn_there_is_only_defence():
    table = monk(SKIN).do("irn", actor="Ann", irn="Skin")
    assert table.refusal("act", actor="Ann") == {"IRN-15"}
    assert "IRN-15" in table.refusal("attack", actor="Ann", target="Bob")
    assert "IRN-15" in table.refusal("cast", actor="Ann", spell="Spark")
    table.strike("Bob", "Ann", "parry").strike("Cat", "Ann", "dodge")
    assert table.state("turn", "pass") == ("Bob", 2)


def test_irn_16_a_caster_has_no_check_turn_or_action_but_can_dodge():
    table = casting()
    assert table.state("order") == ["Bob"]
    assert table.of("Zed", "combat_actions") == 0
    assert table.refusal("act", actor="Zed") == {"IRN-16"}
    assert "IRN-16" in table.refusal("attack", actor="Bob", target="Zed", defense="parry")
    assert table.strike("Bob", "Zed", "dodge").of("Zed", "dodges") == 0
    assert table.do("end_round").refusal("begin_round", skills={"Zed": "Lore"}) == {"IRN-16"}


def test_irn_16_a_timed_spell_is_begun_only_with_the_round():
    table = Table(mage("Zed", STORM, SPARK)).begin()
    assert table.refusal("cast", actor="Zed", spell="Storm") == {"IRN-16"}


def test_irn_17_casting_time_counts_the_round_of_the_declaration():
    table = casting()
    assert table.of("Zed", "casting") == 2
    assert (table.next_round().of("Zed", "casting"), table.of("Bob", "life")) == (1, 20)
    assert (table.do("end_round").of("Zed", "casting"), table.of("Bob", "life")) == (0, 15)


def test_irn_17_spells_finish_in_the_order_begun_then_joined():
    quick = STORM | {"casting_time": 1}
    table = Table(mage("A", quick), mage("B", quick), mage("C", STORM))
    table.begin(casts={"C": {"spell": "Storm"}})
    table.next_round(casts={"B": {"spell": "Storm"}, "A": {"spell": "Storm"}}).do("end_round")
    assert [event.values["actor"].id for event in table.events if event.rule == "IRN-17"] == ["C", "A", "B"]


def test_irn_17_the_gm_can_change_the_targets_as_a_spell_finishes():
    table = casting().join(fighter("Cat")).next_round().do("end_round", choices={"Zed": [{"Cat": "half"}]})
    assert (table.of("Bob", "life"), table.of("Cat", "life")) == (20, 18)


@pytest.mark.parametrize(("typed", "rounds"), [("10 s", 1), ("11 сек", 2), ("1 min 5 s", 7), ("1,5 мин", 9)])
def test_irn_17_a_typed_time_rounds_up_to_whole_rounds(typed, rounds):
    assert Spell(name="Rite", casting_time=typed).casting_time == rounds


@pytest.mark.parametrize(
    ("do", "fields"),
    [
        ("set_life", {"target": "Zed", "life": 0}),
        ("leave", {"actor": "Zed"}),
        ("cancel_cast", {"actor": "Zed"}),
    ],
)
def test_irn_18_a_spell_or_delayed_irn_is_lost_with_its_user_or_cancelled(do, fields):
    poisoner = Table(fighter("Zed", irns=[VENOM]), fighter("Bob")).begin()
    for table in (casting(), poisoner.do("irn", actor="Zed", irn="Venom", targets=["Bob"])):
        assert "IRN-18" in [event.rule for event in table.do(do, **fields).events]
        assert table.next_round().do("end_round").of("Bob", "life") == 20


@pytest.mark.parametrize(("breaks", "left"), [(False, 2), (True, 0)])
def test_irn_18_damage_breaks_a_spell_only_by_house_rule(breaks, left):
    assert casting(damage_breaks_casting=breaks).strike("Bob", "Zed").of("Zed", "casting") == left


def test_irn_18_one_whose_spell_is_lost_has_no_turn_until_the_next_round():
    table = casting().do("cancel_cast", actor="Zed").give_up("Bob", how="done")
    assert table.state("turn") == ""
    table.next_round().do("cast", actor="Zed", spell="Storm", force=True).do("cancel_cast", actor="Zed")
    assert table.strike("Bob", "Zed").state("turn") == "Bob"


def test_irn_19_an_instant_spell_takes_the_turn_an_action_and_one_of_the_rounds_casts():
    table = monk().do("cast", actor="Ann", spell="Spark", targets=["Bob"])
    assert (table.state("turn"), table.of("Bob", "life")) == ("Bob", 18)
    assert table.of("Ann", "combat_actions", "casts") == (1, 0)
    assert table.give_up("Bob", "Cat").refusal("cast", actor="Ann", spell="Spark") == {"IRN-19"}


@pytest.mark.parametrize(("die", "life"), [(8, 20), (9, 14)])
def test_irn_20_a_power_must_reach_its_difficulty_by_its_own_rank(die, life):
    table = monk(PALM | {"difficulty": 12, "rank": 3})
    table.do("irn", actor="Ann", irn="Palm", targets=["Bob"], dice={"Ann": die})
    assert (table.of("Bob", "life"), table.state("turn")) == (life, "Bob")


@pytest.mark.parametrize(
    "answer", [{"dodging": ["Bob", "Cat"]}, {"choices": {"Ann": [{"Bob": "whole", "Cat": "whole"}]}}]
)
def test_irn_20_each_target_may_dodge_an_aimed_power(answer):
    table = monk(PALM | {"aimed": True})
    dice = {"Ann": 10, "Bob": 9, "Cat": 8}
    table.do("irn", actor="Ann", irn="Palm", targets=["Bob", "Cat"], dice=dice, **answer)
    assert [table.of(name, "life", "dodges") for name in ("Bob", "Cat")] == [(20, 0), (16, 0)]


def test_irn_20_only_a_target_with_a_dodge_left_can_be_said_to_dodge():
    table = monk(PALM | {"aimed": True}, dexterity_primary=0, skills=[sword(attacks=0)])
    use = {"actor": "Ann", "irn": "Palm", "targets": ["Bob"]}
    assert table.refusal("irn", **use, dodging=["Cat"]) == {"IRN-20"}
    assert table.refusal("irn", **use, dodging=["Bob"]) == {"IRN-5", "IRN-6"}


@pytest.mark.parametrize(("ignores", "lives"), [(False, [11 + 1, 13 + 1]), (True, [11 + 1, 11 + 1])])
def test_irn_20_one_damage_roll_for_all_then_healing_then_the_bonus(ignores, lives):
    table = monk(SKIN | {"damage": "2d6", "heal": "d4", "ignores_armor": ignores})
    table.do("irn", actor="Ann", irn="Skin", targets=["Bob", "Cat"], dice={"Ann": [9, 1]})
    assert [table.of(name, "life", "effects") for name in ("Bob", "Cat")] == [(it, ["Skin"]) for it in lives]


def test_irn_20_with_no_target_only_a_harmless_power_acts_on_its_user():
    assert monk(PALM).do("irn", actor="Ann", irn="Palm").of("Ann", "life") == 20
    assert monk(SKIN).do("irn", actor="Ann", irn="Skin").of("Ann", "effects") == ["Skin"]


def test_irn_20_targets_that_have_left_are_skipped():
    table = casting(SKIN | {"casting_time": 1}).do("leave", actor="Bob").do("end_round")
    assert table.of("Zed", "casting", "effects") == (0, [])


def test_irn_21_a_bonus_counts_the_round_it_starts_in():
    table = monk(SKIN).do("irn", actor="Ann", irn="Skin")
    assert [table.next_round().of("Ann", "effects") for _ in range(2)] == [["Skin"], []]


def test_irn_21_one_that_starts_at_the_end_of_a_round_runs_for_the_rounds_after():
    table = casting(SKIN | {"casting_time": 1})
    assert [table.next_round().of("Bob", "effects") for _ in range(3)] == [["Skin"], ["Skin"], []]


def test_irn_21_the_same_power_starts_anew_and_does_not_stack():
    table = monk(SKIN).do("irn", actor="Ann", irn="Skin").next_round().do("irn", actor="Ann", irn="Skin")
    assert table.strike("Bob", "Ann", dice={"Bob": [10, 5]}).of("Ann", "life") == 20 - (5 - 3)
    assert [table.next_round().of("Ann", "effects") for _ in range(2)] == [["Skin"], []]
