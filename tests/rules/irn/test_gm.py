from random import Random

import pytest

from gm_assistant.rules.core.answers import Question, ScriptedAnswers, TableAnswers
from gm_assistant.rules.core.dice import Throw
from gm_assistant.rules.core.events import Refused
from gm_assistant.services.campaign import Campaign
from tests.rules.irn.table import RULESET, Table, duel, fighter, mage, sword

STRIKE = RULESET.command("attack", actor="Ann", target="Bob", defense="dodge")


def trio():
    return Table(fighter("Ann"), fighter("Bob"), fighter("Cat", armor=2)).begin()


def test_gm_1_a_refusal_gives_every_reason_and_the_check_agrees_with_it():
    table = duel().do("set_left", target="Bob", counter="combat_actions", left=0)
    strike = {"actor": "Bob", "target": "Ann", "defense": "dodge", "auto": True}
    assert table.refusal("attack", **strike) == {"IRN-4", "IRN-7", "IRN-23"}
    offered = RULESET.check(table.fight, RULESET.command("attack", **strike))
    assert {reason.rule for reason in offered} == {"IRN-4", "IRN-7", "IRN-23"}


def test_gm_1_a_forced_step_is_logged_and_takes_no_counter_below_zero():
    table = duel().do("set_left", target="Bob", counter="combat_actions", left=0)
    table.strike("Bob", "Ann", force=True, dice={"Bob": [10, 3]})
    assert [line.split(" · ")[0] for line in table.log[:2]] == [f"The GM overrules IRN-{n}" for n in (7, 4)]
    assert (table.of("Ann", "life"), table.state("turn")) == (17, "Ann")
    table.do("add_effect", targets=["Bob"], effect={"name": "Haste", "bonus": {"combat_actions": 1}})
    assert table.of("Bob", "combat_actions") == 1


def test_gm_1_an_unknown_name_cannot_be_forced():
    assert duel().refusal("attack", actor="Ann", target="Nobody", force=True) == {"GM-1"}
    assert duel().refusal("irn", actor="Ann", irn="Nothing", force=True) == {"GM-1"}


def test_gm_2_life_stays_between_zero_and_its_maximum():
    table = duel()
    assert table.do("set_life", target="Bob", life=99).of("Bob", "life") == 20
    assert table.do("hurt", targets=["Bob"], amount="99").of("Bob", "life") == 0
    assert table.do("hurt", targets=["Bob"], amount="3", how="heal").of("Bob", "life") == 3
    assert table.do("hurt", targets=["Bob"], amount="99", how="heal").of("Bob", "life") == 20
    assert table.do("set_life", target="Bob", life=-5).of("Bob", "life") == 0


def test_gm_2_one_who_is_down_has_no_turn_does_nothing_and_is_no_target():
    table = trio().do("set_life", target="Bob", life=0)
    assert table.refusal("attack", actor="Ann", target="Bob") == {"GM-2"}
    assert "GM-2" in table.refusal("act", actor="Bob")
    assert table.of("Bob", "combat_actions", "dodges") == (0, 0)
    assert table.give_up("Ann").state("turn") == "Cat"


@pytest.mark.parametrize(
    ("do", "fields", "key", "value"),
    [
        ("set_life", {"target": "Cat", "life": 7}, "life", 7),
        ("add_effect", {"targets": ["Cat"], "effect": {"name": "Blind"}}, "effects", ["Blind"]),
        ("set_left", {"target": "Cat", "counter": "combat_actions", "left": 5}, "combat_actions", 5),
        ("set_left", {"target": "Cat", "counter": "dodges", "left": 3}, "dodges", 3),
        ("set_left", {"target": "Cat", "counter": "other_actions", "left": 0}, "other_actions", 0),
        ("set_left", {"target": "Cat", "counter": "casts", "left": 2}, "casts", 2),
        ("set_counter", {"target": "Cat", "counter": "Bolts", "value": 4}, "counters", {"Bolts": 4}),
        ("set_skill", {"target": "Cat", "skill": ""}, "skill", ""),
    ],
)
def test_gm_3_a_correction_is_logged_and_moves_neither_the_clock_nor_the_turn(do, fields, key, value):
    table = trio().do(do, **fields)
    assert table.of("Cat", key) == value
    assert table.state("turn", "pass", "seconds") == ("Ann", 1, 0)
    assert table.events[0].rule == "GM-3"


@pytest.mark.parametrize(("do", "fields"), [("reorder", {"place": 1}), ("set_reaction", {"total": 99})])
def test_gm_3_reordering_keeps_the_turn_and_gives_everyone_one_turn_a_pass(do, fields):
    table = trio().give_up("Ann").do(do, target="Cat", **fields)
    assert table.state("order", "turn") == (["Cat", "Ann", "Bob"], "Bob")
    assert table.give_up("Bob").state("turn") == "Cat"
    assert table.give_up("Cat").state("turn") == ""


def test_gm_3_i_meant_the_bow_keeps_the_die_and_what_was_spent():
    ann = fighter("Ann", skills=[sword(), {"name": "Bow", "rank": 2, "attacks": 3}])
    table = Table(ann, fighter("Bob")).begin().strike("Ann", "Bob").do("set_skill", target="Ann", skill="Bow")
    assert (table.fight.who["Ann"].now.reaction, table.of("Ann", "combat_actions")) == (15 + 2, 2)
    assert table.state("order", "turn") == (["Bob", "Ann"], "Bob")


def test_gm_3_effects_end_and_casting_times_change():
    table = Table(mage("Zed", {"name": "Storm", "casting_time": 5})).begin(casts={"Zed": {"spell": "Storm"}})
    assert table.do("set_casting", target="Zed", rounds=2).of("Zed", "casting") == 2
    table.do("add_effect", targets=["Zed"], effect={"name": "Blind"}).next_round()
    assert table.do("end_effect", target="Zed", effect="Blind").of("Zed", "effects") == []


def test_gm_3_the_turn_moves_on_when_its_holder_leaves_or_falls():
    assert trio().do("leave", actor="Ann").state("turn", "order") == ("Bob", ["Bob", "Cat"])
    assert trio().do("set_life", target="Ann", life=0).state("turn") == "Bob"


def test_gm_4_undo_takes_back_one_whole_step_and_redo_has_the_same_dice(tmp_path):
    with Campaign.create(tmp_path / "a.gmcampaign", "irn", "") as campaign:
        play = campaign.start(campaign.encounters.add("Duel"), duel().fight)
        before = play.fight
        play.do(STRIKE, ScriptedAnswers(Random()))
        after = play.fight
        with pytest.raises(Refused):
            play.do(STRIKE, ScriptedAnswers(Random()))
        play.undo()
        assert play.fight == before != after
        play.redo()
        assert play.fight == after
        play.undo()
        play.do(RULESET.command("wait", actor="Ann"), ScriptedAnswers(Random()))
        with pytest.raises(Refused, match="GM-4"):
            play.redo()


@pytest.mark.parametrize("dice", [0, 21, [10, 7]])
def test_gm_5_a_roll_that_the_dice_cannot_show_is_refused_and_can_be_forced(dice):
    assert duel().refusal("attack", actor="Ann", target="Bob", dice={"Ann": dice}) == {"GM-5"}
    table = duel()
    table.do("attack", actor="Ann", target="Bob", dice={"Ann": dice}, force=True)
    assert "cannot show" in table.log[0]


def test_gm_5_own_dice_are_always_asked_for_and_damage_only_after_a_hit():
    fight = Table(fighter("Ann", own_dice=True), fighter("Bob", dexterity_primary=20)).begin().fight

    def asked(*given):
        try:
            RULESET.run(fight, STRIKE, TableAnswers(list(given), Random(0)))
        except Question as question:
            return [(roll.roller, roll.purpose) for roll in question.rolls]
        return []

    assert asked() == [("Ann", "roll.attack"), ("Bob", "roll.dodge")]
    assert asked([Throw((20,)), Throw((1,))]) == [("Ann", "roll.damage")]
    assert asked([Throw((1,)), Throw((20,))]) == []


def test_gm_5_any_check_takes_a_modifier():
    table = Table(fighter("Ann"), fighter("Bob")).begin(dice={"Bob": Throw((14,), 5)})
    assert table.state("order") == ["Bob", "Ann"]
    assert "modifier 5" in table.log[1]


@pytest.mark.parametrize(
    ("cost", "left", "turn"),
    [("free", (2, 1), "Ann"), ("other_action", (2, 0), "Bob"), ("combat_action", (1, 1), "Bob")],
)
def test_gm_6_the_gm_picks_what_an_improvised_action_costs(cost, left, turn):
    table = duel().do("improvise", actor="Ann", cost=cost)
    assert (table.of("Ann", "combat_actions", "other_actions"), table.state("turn")) == (left, turn)


@pytest.mark.parametrize(
    ("against", "worked"),
    [
        ({"difficulty": 7}, True),
        ({"difficulty": 8}, False),
        ({"rival": "Bob"}, False),
        ({"rival": "Cat"}, True),
    ],
)
def test_gm_6_a_number_must_be_reached_and_a_rival_beaten(against, worked):
    shove = {
        "check": "2d6 + dexterity_primary",
        "damage": "3",
        "effect": {"name": "Prone"},
        "targets": ["Bob"],
    }
    table = trio().do("improvise", actor="Ann", dice={"Ann": 6, "Bob": 6, "Cat": 5}, **shove, **against)
    assert table.of("Bob", "life", "effects") == ((17, ["Prone"]) if worked else (20, []))


def test_gm_6_each_target_takes_the_whole_half_or_none():
    shares = {"Ann": "none", "Bob": "whole", "Cat": "half"}
    table = trio().do("hurt", targets=shares, amount="7", how="armored")
    assert [table.of(name, "life") for name in shares] == [20, 13, 20 - (3 - 2)]
