import pytest

from tests.rules.irn.table import Table, duel, fighter, mage, sword

SPARK = {"name": "Spark", "damage": "2"}
STORM = {"name": "Storm", "casting_time": 3, "damage": "5"}
BOW = {"name": "Bow", "rank": 2, "attacks": 1}
LORE = {"name": "Lore", "kind": "magic", "rank": 4}
SINGING = {"name": "Singing", "kind": "other", "rank": 9}


def test_irn_1_the_clock_counts_ten_seconds_for_each_ended_round():
    table = duel()
    assert table.state("round", "seconds") == (1, 0)
    assert table.do("end_round").state("round", "seconds") == (1, 10)
    assert table.begin().state("round", "seconds") == (2, 10)


@pytest.mark.parametrize(
    ("skills", "first"), [([SINGING, LORE, BOW], "Bow"), ([SINGING, LORE], "Lore"), ([SINGING], "")]
)
def test_irn_2_one_who_never_declared_takes_a_combat_then_a_magic_skill(skills, first):
    assert Table(fighter("Ann", skills=skills)).begin().of("Ann", "skill") == first


def test_irn_2_a_declared_skill_is_kept_until_another_is_declared():
    table = Table(fighter("Ann", skills=[sword(), BOW])).begin(skills={"Ann": "Bow"})
    assert table.next_round().of("Ann", "skill") == "Bow"
    assert table.next_round(skills={"Ann": "Sword"}).of("Ann", "skill") == "Sword"


def test_irn_3_turns_go_by_die_plus_reaction_plus_rank_and_bonus():
    alert = SINGING | {"bonus": {"reaction": 3}}
    table = Table(fighter("Ann", reaction=1, skills=[BOW]), fighter("Bob", skills=[BOW, alert]))
    table.begin(dice={"Ann": 10, "Bob": 9})
    assert [one.now.reaction for one in table.fight.who.values()] == [10 + 1 + 2, 9 + 2 + 3]
    assert table.state("order", "turn") == (["Bob", "Ann"], "Bob")


def test_irn_3_a_tie_goes_to_reaction_then_rank_then_who_joined_first():
    table = Table(
        fighter("First", skills=[]),
        fighter("Second", skills=[]),
        fighter("Ranked", skills=[BOW]),
        fighter("Quick", reaction=1, skills=[]),
        reaction_check="7",
    ).begin()
    order = ["Quick", "Ranked", "First", "Second"]
    assert table.state("order") == order
    assert [event.values["actor"].id for event in table.events if event.rule == "IRN-3"] == order


def test_irn_3_the_fallen_and_casters_make_no_check():
    table = Table(fighter("Ann"), fighter("Bob"), mage("Zed", STORM)).do("set_life", target="Bob", life=0)
    assert table.begin(casts={"Zed": {"spell": "Storm"}}).state("order") == ["Ann"]


HASTE = SINGING | {"bonus": {"combat_actions": 1}}


@pytest.mark.parametrize(
    ("sheet", "actions"),
    [
        ({"skills": [sword(attacks=3)]}, 3),
        ({"skills": [sword(attacks=3), HASTE]}, 4),
        ({"skills": [LORE], "spells": [SPARK]}, 2),
        ({"skills": [LORE, HASTE], "spells": [SPARK]}, 3),
        ({"skills": [LORE, HASTE], "spells": [STORM]}, 0),
    ],
)
def test_irn_4_combat_actions(sheet, actions):
    table = Table(fighter("Ann", intelligence_secondary=2, **sheet)).begin()
    assert table.of("Ann", "combat_actions") == actions
    assert table.next_round().of("Ann", "combat_actions") == actions


def test_irn_4_without_a_combat_skill_there_is_no_strike_or_parry():
    table = Table(mage("Zed", SPARK), fighter("Bob")).begin()
    assert table.refusal("attack", actor="Zed", target="Bob") == {"IRN-4"}
    assert "IRN-4" in table.give_up("Zed").refusal("attack", actor="Bob", target="Zed", defense="parry")


@pytest.mark.parametrize(("allowance", "dodges"), [("shared", 0), ("separate", 1)])
def test_irn_5_dodges_and_other_actions_share_the_dexterity_modifier(allowance, dodges):
    table = duel(allowance=allowance).do("act", actor="Bob")
    assert table.of("Bob", "other_actions", "dodges") == (0, dodges)
    assert table.refusal("act", actor="Bob") == {"IRN-5"}


def test_irn_5_a_bonus_serves_its_own_kind_and_is_spent_first():
    nimble = SINGING | {"bonus": {"dodges": 1}}
    table = Table(fighter("Ann"), fighter("Bob", skills=[sword(), nimble])).begin()
    assert table.of("Bob", "dodges", "other_actions") == (2, 1)
    assert table.strike("Ann", "Bob", "dodge").of("Bob", "dodges", "other_actions") == (1, 1)


@pytest.mark.parametrize(("dexterity", "bonus", "left"), [(3, -2, (1, 3)), (1, -5, (0, 1)), (-2, 1, (1, 0))])
def test_irn_5_a_penalty_lowers_its_own_kind_and_nothing_is_below_zero(dexterity, bonus, left):
    skills = [sword(bonus={"dodges": bonus})]
    table = Table(fighter("Ann", dexterity_primary=dexterity, skills=skills)).begin()
    assert table.of("Ann", "dodges", "other_actions") == left


def test_irn_6_combat_actions_pay_for_dodges_once_the_dodges_are_gone():
    table = Table(
        fighter("Ann", skills=[sword(attacks=3)]), fighter("Bob", skills=[sword(attacks=1)])
    ).begin()
    table.strike("Ann", "Bob", "dodge").give_up("Bob")
    assert table.of("Bob", "dodges", "combat_actions") == (0, 1)
    assert table.strike("Ann", "Bob", "dodge").of("Bob", "combat_actions") == 0
    assert table.refusal("attack", actor="Ann", target="Bob", defense="dodge") == {"IRN-5", "IRN-6"}


def test_irn_7_each_acts_once_a_pass_until_the_combat_actions_are_spent():
    table = Table(
        *(fighter(it, life=99, skills=[sword(attacks=n)]) for it, n in (("A", 3), ("B", 1), ("C", 2)))
    )
    turns = []
    table.begin()
    while actor := table.state("turn"):
        turns.append((table.state("pass"), actor))
        table.strike(actor, "B" if actor == "A" else "A")
    assert turns == [(1, "A"), (1, "B"), (1, "C"), (2, "A"), (2, "C"), (3, "A")]
    assert table.state("pass") == 0


def test_irn_7_strikes_irns_and_spells_need_the_actors_own_turn():
    bob = fighter("Bob", intelligence_secondary=1, irns=[SPARK], spells=[SPARK])
    table = Table(fighter("Ann"), bob).begin()
    assert table.refusal("attack", actor="Bob", target="Ann") == {"IRN-7"}
    assert table.refusal("irn", actor="Bob", irn="Spark") == {"IRN-7"}
    assert table.refusal("cast", actor="Bob", spell="Spark") == {"IRN-7"}


def test_irn_7_one_with_no_combat_action_still_has_a_first_turn():
    table = Table(fighter("Ann"), fighter("Bob", skills=[], reaction=19)).begin().strike("Ann", "Bob")
    table.give_up("Ann")  # the extra strike
    assert table.state("turn") == "Bob"
    assert table.give_up("Bob").strike("Ann", "Bob").state("turn") == ""


def test_irn_8_waiting_gives_up_one_turn_and_a_pass_of_waits_is_the_last():
    table = duel().give_up("Ann").strike("Bob", "Ann")
    assert table.state("turn", "pass") == ("Ann", 2)
    assert table.give_up("Ann", "Bob").state("turn") == ""


def test_irn_8_done_gives_up_the_round_but_what_is_left_pays_for_defence():
    table = duel().give_up("Ann", how="done").strike("Bob", "Ann", "parry")
    assert table.state("turn") == "Bob"
    assert table.of("Ann", "combat_actions") == 1


def test_irn_10_a_non_combat_action_takes_the_turn_only_on_the_actors_own():
    table = duel().do("act", actor="Bob", note="kicks the door")
    assert table.state("turn") == "Ann"
    assert table.log == ["Bob: kicks the door [IRN-10]"]
    assert table.do("act", actor="Ann").state("turn") == "Bob"
    assert table.of("Ann", "combat_actions") == 2


def test_irn_11_irns_land_then_spells_finish_then_effects_end_then_the_clock_moves():
    zed = mage("Zed", STORM | {"casting_time": 1})
    table = Table(zed, fighter("Ann", irns=[SPARK | {"delay": 1}]), fighter("Bob"))
    table.begin(casts={"Zed": {"spell": "Storm", "targets": ["Bob"]}})
    table.do("add_effect", targets=["Bob"], effect={"name": "Ward", "rounds": 1, "bonus": {"armor": 1}})
    table.do("irn", actor="Ann", irn="Spark", targets=["Bob"]).do("end_round")
    happened = [event.key for event in table.events if event.key.startswith("irn.")]
    assert happened == ["irn.irn_lands", "irn.spell_finishes", "irn.effect_ended", "irn.round_ended"]
    assert table.of("Bob", "life") == 20 - (2 - 1) - (5 - 1)


def test_irn_11_rounds_do_not_overlap_and_nobody_acts_between_them():
    table = duel()
    assert table.refusal("begin_round") == {"IRN-11"}
    assert table.do("end_round").refusal("end_round") == {"IRN-11"}
    assert table.refusal("attack", actor="Ann", target="Bob") == {"IRN-11"}
    assert table.refusal("act", actor="Ann") == {"IRN-11"}
    assert table.of("Ann", "combat_actions", "dodges", "other_actions", "casts") == (0, 0, 0, 0)


def test_irn_12_a_newcomer_whose_place_is_ahead_acts_in_this_pass():
    table = duel().join(fighter("Cat"), dice={"Cat": 1})
    assert table.state("order") == ["Ann", "Bob", "Cat"]
    assert table.give_up("Ann", "Bob").state("turn", "pass") == ("Cat", 1)


def test_irn_12_a_newcomer_whose_place_has_gone_by_makes_a_next_pass():
    table = duel().join(fighter("Cat"), dice={"Cat": 20})
    assert table.state("order", "turn") == (["Cat", "Ann", "Bob"], "Ann")
    assert table.give_up("Ann", "Bob").state("turn", "pass") == ("Cat", 2)


def test_irn_12_a_new_pass_starts_if_the_passes_were_over():
    table = duel().give_up("Ann", "Bob", how="done").join(fighter("Cat"), dice={"Cat": 1})
    assert table.state("turn", "pass") == ("Cat", 2)


def test_irn_12_one_raised_comes_back_only_if_it_made_this_rounds_check():
    table = duel().do("set_life", target="Bob", life=0).give_up("Ann", how="done")
    assert table.do("set_life", target="Bob", life=5).state("turn", "pass") == ("Bob", 2)
    table.do("set_life", target="Bob", life=0).next_round().give_up("Ann", how="done")
    assert table.do("set_life", target="Bob", life=5).state("turn") == ""


def test_irn_12_one_raised_and_only_then_given_an_action_does_not_jump_the_order():
    table = Table(fighter("Ann", skills=[sword(attacks=1)]), fighter("Bob"), fighter("Cat")).begin()
    table.strike("Ann", "Bob").strike("Bob", "Cat").do("set_life", target="Ann", life=0).strike("Cat", "Bob")
    table.do("set_life", target="Ann", life=5).do("set_left", target="Ann", counter="combat_actions", left=1)
    assert table.strike("Bob", "Cat").state("turn", "pass") == ("Cat", 2)


def test_irn_26_a_surprised_side_has_no_check_turn_or_combat_actions_but_dodges():
    table = Table(fighter("Ann"), fighter("Bob", "foes"), fighter("Cat", "foes"), parry_cost="free")
    table.begin(surprised={"foes": "sits_out"})
    assert table.state("order") == ["Ann"]
    assert table.of("Bob", "combat_actions", "dodges") == (0, 1)
    assert "IRN-26" in table.refusal("attack", actor="Ann", target="Bob", defense="parry")
    assert table.strike("Ann", "Bob", "dodge").next_round().state("order") == ["Ann", "Bob", "Cat"]


def test_irn_26_the_gm_can_deny_the_dodges_too():
    table = Table(fighter("Ann"), fighter("Bob")).begin(surprised={"Bob": "helpless"})
    assert "IRN-26" in table.refusal("attack", actor="Ann", target="Bob", defense="dodge")


def test_irn_27_one_can_enter_already_casting():
    table = Table(mage("Zed", STORM), fighter("Bob"))
    table.do("set_casting", target="Zed", power="Storm", rounds=1, targets=["Bob"])
    assert table.begin().state("order") == ["Bob"]
    assert table.do("end_round").of("Bob", "life") == 15


@pytest.mark.parametrize(("ward", "life"), [(2, 15), (3, 19)])
def test_irn_27_time_passes_as_if_those_rounds_had_ended(ward, life):
    table = Table(mage("Zed", STORM), fighter("Bob"))
    table.do("set_casting", target="Zed", power="Storm", rounds=3, targets=["Bob"])
    table.do("add_effect", targets=["Bob"], effect={"name": "Ward", "rounds": ward, "bonus": {"armor": 4}})
    table.do("pass_time", rounds="10 min")
    assert [event.values["clock"].seconds for event in table.events if event.key == "irn.clock"] == [30, 600]
    assert table.of("Bob", "life", "effects") == (life, [])
    assert table.begin().refusal("pass_time", rounds=1) == {"IRN-27"}
