import pytest

from tests.rules.irn.table import Table, duel, fighter, sword


def leading(lead, loser_rank=3, winner_rank=5, attacks=4, **house_rules):
    """Ann has won the Reaction check against Bob and Cat by `lead`, and has struck Bob once."""
    ann = fighter("Ann", reaction=lead, skills=[sword(rank=winner_rank, attacks=attacks)])
    foes = [fighter(name, life=50, skills=[sword(rank=loser_rank)]) for name in ("Bob", "Cat")]
    return Table(ann, *foes, reaction_check="reaction", **house_rules).begin().strike("Ann", "Bob")


@pytest.mark.parametrize(
    ("setting", "offered"),
    [
        ({"lead": 3}, "Bob"),
        ({"lead": 2}, ""),
        ({"lead": 0, "loser_rank": 0}, ""),
        ({"lead": 1, "loser_rank": 0}, "Bob"),
        ({"lead": 3, "attacks": 1}, ""),
        ({"lead": 4, "extra_strike_rank": "winner"}, ""),
        ({"lead": 5, "extra_strike_rank": "winner"}, "Bob"),
    ],
)
def test_irn_9_losing_by_the_rank_gives_the_rival_an_extra_strike(setting, offered):
    assert leading(**setting).state("extra_strike", "turn") == (offered, "Ann" if offered else "Bob")


def test_irn_9_the_extra_strike_is_at_the_same_target_or_not_at_all():
    table = leading(3)
    assert table.refusal("attack", actor="Ann", target="Cat") == {"IRN-9"}
    assert table.refusal("act", actor="Ann") == {"IRN-9"}
    assert table.strike("Ann", "Bob").state("turn", "extra_strike") == ("Bob", "")


@pytest.mark.parametrize(("rule", "offered"), [("once_per_round", ""), ("every_pass", "Bob")])
def test_irn_9_it_is_offered_once_and_irn_8_declining_is_no_plain_wait(rule, offered):
    table = leading(3, extra_strike=rule).give_up("Ann", "Bob", "Cat")
    assert table.strike("Ann", "Bob").state("extra_strike") == offered


def test_irn_9_the_turn_moves_on_when_the_target_leaves_or_falls():
    assert leading(3).do("leave", actor="Bob").state("turn", "extra_strike") == ("Cat", "")
    assert leading(3).do("set_life", target="Bob", life=0).state("turn", "extra_strike") == ("Cat", "")


def test_irn_9_a_target_that_made_no_check_gives_none():
    table = Table(fighter("Ann"), fighter("Bob", skills=[])).begin(surprised={"Bob": "sits_out"})
    assert table.strike("Ann", "Bob").state("extra_strike") == ""


def exchange(defense, dice, damage="5 + margin", target=None, modifier=0, auto=False, **house_rules):
    """The life that Bob (rank 3, Dexterity 2) loses to one strike by Ann (rank 4)."""
    ann = fighter("Ann", skills=[sword(rank=4, damage=damage)], stats={"Сила": 2})
    bob = fighter("Bob", **{"dexterity_primary": 2, "skills": [sword(rank=3)]} | (target or {}))
    table = Table(ann, bob, **house_rules).begin()
    return 20 - table.strike("Ann", "Bob", defense, dice=dice, modifier=modifier, auto=auto).of("Bob", "life")


@pytest.mark.parametrize(("die", "lost"), [(5, 0), (6, 5), (9, 8)])
def test_irn_22_an_undefended_strike_must_reach_the_skill_test(die, lost):
    assert exchange("none", {"Ann": die}) == lost
    assert exchange("none", {"Ann": die + 2}, skill_test=12) == lost
    assert exchange("none", {"Ann": die + 3}, modifier=-3) == lost


def test_irn_23_the_gm_can_call_it_a_hit_with_no_margin_but_not_against_a_defence():
    assert exchange("none", {"Ann": 1}, auto=True) == 5
    assert duel().refusal("attack", actor="Ann", target="Bob", defense="dodge", auto=True) == {"IRN-23"}


@pytest.mark.parametrize(
    ("defense", "die", "tie", "lost"),
    [
        ("dodge", 12, "defender", 0),  # 10 + 4 against 12 + 2
        ("dodge", 12, "attacker", 5),
        ("dodge", 9, "defender", 8),
        ("parry", 11, "defender", 0),  # against 11 + 3
        ("parry", 10, "defender", 6),
    ],
)
def test_irn_24_a_strike_must_beat_the_dodge_or_parry(defense, die, tie, lost):
    assert exchange(defense, {"Ann": 10, "Bob": die}, tie=tie) == lost


def test_irn_24_a_defense_bonus_adds_to_the_answer():
    shielded = {"skills": [sword(rank=3, bonus={"defense": 1})]}
    assert exchange("parry", {"Ann": 10, "Bob": 10}, target=shielded) == 0


@pytest.mark.parametrize(("cost", "left"), [("action", 1), ("free", 2)])
def test_irn_24_a_parry_spends_a_combat_action(cost, left):
    assert duel(parry_cost=cost).strike("Ann", "Bob", "parry").of("Bob", "combat_actions") == left


def test_irn_24_no_combat_action_means_no_parry():
    table = duel().do("set_left", target="Bob", counter="combat_actions", left=0)
    assert table.refusal("attack", actor="Ann", target="Bob", defense="parry") == {"IRN-24"}


@pytest.mark.parametrize(
    ("damage", "armor", "lost"),
    [("d6 + rank + сила", 2, 3 + 4 + 2 - 2), ("d6", 9, 0), ("d6", -4, 3), ("d6 - 9", 0, 0)],
)
def test_irn_25_a_hit_takes_damage_less_armor_and_neither_is_below_zero(damage, armor, lost):
    assert exchange("none", {"Ann": [15, 3]}, damage, {"armor": armor}) == lost


def test_irn_25_a_hit_that_the_armor_stops_says_so():
    table = Table(fighter("Ann", skills=[sword(damage="2")]), fighter("Bob", armor=2)).begin()
    assert (
        table.strike("Ann", "Bob", "dodge", dice={"Ann": 3, "Bob": 9})
        .log[0]
        .startswith("Ann hits Bob, and does no harm · 23")
    )


def test_irn_25_the_log_gives_every_term():
    table = Table(fighter("Ann", skills=[sword(damage="d6 + 1")]), fighter("Bob", armor=2)).begin()
    assert table.strike("Ann", "Bob", "dodge", dice={"Ann": [3, 5], "Bob": 9}).log == [
        "Ann hits Bob: −4 · 23 (die 3 + rank 20) against dodge 10 (die 9 + Dexterity 1) [IRN-24]",
        "damage 6 (die 5 + 1) − armor 2 [IRN-25]",
    ]
