import pytest

from tests.rules.anima.game import ability, apart, dark, light, melee


def using(*others, **fields):
    return melee(light(abilities=[ability(**fields)]), *others)


def use(game, *targets, **fields):
    return game.do("ability", "Ann", ability="Trick", targets=targets, **fields)


def test_ani_29_levels_add_up_to_four_and_run_down_without_growing_the_effect():
    game = melee().state("Bob", "shield", 3).state("Bob", "shield", 3)
    assert game["Bob", "states"] == {"shield": 4}
    assert game.do("attack", "Ann", "Bob", dice={"Ann": 8})["Bob", "life"] == 18
    assert [game.begin()["Bob", "states"].get("shield") for _ in range(4)] == [3, 2, 1, None]


@pytest.mark.parametrize(("state", "ap"), [("haste", 4), ("slow", 2)])
def test_ani_29_haste_and_slow_act_before_they_lose_their_level(state, ap):
    assert (
        apart(light(recovery=3)).do("set_ap", target="Ann", ap=0).state("Ann", state).begin()["Ann", "ap"]
        == ap
    )


@pytest.mark.parametrize(("state", "life"), [("blind", 17), ("berserk", 11)])
def test_ani_29_blind_and_berserk_change_the_attack(state, life):
    assert melee().state("Ann", state).do("attack", "Ann", "Bob", dice={"Ann": 9})["Bob", "life"] == life


def test_ani_29_healing_and_doom_come_each_turn():
    game = apart().do("set_life", target="Ann", life=5).state("Ann", "healing").state("Ann", "doom", 2)
    assert game.begin({"Ann": 7})["Ann", "life"] == 7
    assert game.begin({"Ann": 8})["Ann", "life"] == 0


def test_ani_29_poison_is_paid_for_actions_and_reactions_once_the_step_is_over():
    game = melee(dark(life=3)).state("Bob", "poison").state("Ann", "poison")
    game.do("attack", "Ann", "Bob", defense="counter", dice={"Ann": 1, "Bob": [1, 5]})
    assert (game["Ann", "life"], game["Bob", "life"]) == (15, 0)


def test_ani_29_poison_spares_upkeep_and_the_ap_spent_before_it_took():
    game = using(action="attack", state="poison").do(
        "attack", "Ann", "Bob", ability="Trick", defense="dodge", dice={"Ann": 6, "Bob": 1}
    )
    assert (game["Bob", "life"], game["Bob", "states"]) == (17, {"poison": 1})
    assert apart(dark(hidden=True)).state("Bob", "poison", 2).begin()["Bob", "life"] == 20


def test_ani_29_seal_paralysis_and_berserk_forbid():
    game = apart(light(powers=["stealth"], range=9, abilities=[ability()])).state("Ann", "seal")
    assert game.refused("ability", "Ann", ability="Trick") == game.refused("hide", "Ann") == {"ANI-29"}
    for state in ("berserk", "paralyzed"):
        assert game.state("Bob", state).refused("attack", "Ann", "Bob", defense="dodge") == {"ANI-29"}
        game.do("end_state", target="Bob", state=state)
    assert game.state("Ann", "paralyzed").refused("move", "Ann") == {"ANI-29"}
    assert "must charge" in game.do("done", "Ann").state("Bob", "berserk").do("activate", "Bob").log


def test_ani_30_immunity_makes_the_attempt_do_nothing():
    game = use(using(dark(immunities=["doom"]), state="doom", difficulty=99), "Bob")
    assert (game["Bob", "states"], game.step.thrown) == ({}, [])
    assert game.state("Bob", "doom")["Bob", "states"] == {}


def test_ani_31_an_attack_ability_has_its_own_cost_bonuses_and_dice():
    game = using(action="attack", cost=5, attack=2, damage=1, extra_dice=1)
    game.do("attack", "Ann", "Bob", ability="Trick", dice={"Ann": [2, 6]})
    assert (game["Bob", "life"], game["Ann", "ap"]) == (13, 3)
    assert game.refused("attack", "Ann", "Bob", ability="Nothing") == {"GM-1"}
    assert "ANI-31" in game.refused("ability", "Ann", ability="Trick")


def test_ani_31_a_reaction_ability_helps_its_defence_die_and_its_return_strike():
    riposte = ability(action="counter", defense=1, extra_dice=1, attack=2, damage=2)
    game = melee(dark(abilities=[riposte]))
    game.do("attack", "Ann", "Bob", defense="Trick", dice={"Ann": 8, "Bob": [1, 3, 3]})
    assert (game["Bob", "life"], game["Bob", "ap"], game["Ann", "life"]) == (20, 7, 15)


def test_ani_31_a_ranged_ability_has_its_own_range_or_else_the_cards():
    game = apart(
        light(range=10, abilities=[ability(action="ranged"), ability("Far", action="ranged", range=20)])
    )
    assert game.refused("attack", "Ann", "Bob", ability="Trick", distance=11) == {"ANI-19"}
    assert game.do("attack", "Ann", "Bob", ability="Far", distance=20)["Ann", "ap"] == 7


def test_ani_31_direct_damage_passes_armor_and_intangible_and_healing_stops_at_full():
    assert use(using(dark(armor=9, powers=["intangible"]), direct_damage=4), "Bob")["Bob", "life"] == 16
    assert use(using(heal=5).do("set_life", target="Ann", life=18))["Ann", "life"] == 20


def test_ani_31_limits_and_text():
    game = use(using(limit="turn", text="Sing a song."))
    assert "Sing a song." in game.log
    assert game.refused("ability", "Ann", ability="Trick") == {"ANI-31"}
    assert use(game.begin())["Ann", "ap"] == 7
    assert use(using(limit="game")).begin().refused("ability", "Ann", ability="Trick") == {"ANI-31"}


def test_ani_32_an_enemy_resists_by_beating_the_difficulty_and_a_friend_does_not_roll():
    game = using(light("Amy"), dark("Cat"), dark("Dog"), state="slow", level=2, difficulty=15)
    use(
        game.state("Dog", "protection"),
        "Bob",
        "Cat",
        "Dog",
        "Amy",
        dice={"Bob": 5, "Cat": 6, "Dog": 2, "Amy": 10},
    )
    assert [game[name, "states"].get("slow") for name in ("Bob", "Cat", "Dog", "Amy")] == [2, None, None, 2]
    assert use(game)["Ann", "states"] == {"slow": 2}


def test_ani_32_an_attacks_state_needs_life_lost():
    game = using(dark(armor=4), action="attack", state="blind")
    assert game.do("attack", "Ann", "Bob", ability="Trick", dice={"Ann": 6})["Bob", "states"] == {}
    assert game.do("attack", "Ann", "Bob", ability="Trick", dice={"Ann": 7})["Bob", "states"] == {"blind": 1}


def test_ani_32_an_effect_with_no_state_is_resisted_whole():
    game = using(direct_damage=3, difficulty=15)
    assert [use(game, "Bob", dice={"Bob": die})["Bob", "life"] for die in (6, 5)] == [20, 17]


def test_ani_33_bonuses_last_the_turn_and_are_renewed_not_doubled():
    game = use(use(using(attack=2))).do("attack", "Ann", "Bob", dice={"Ann": 3})
    assert "die 3 + Attack 4 + Trick 2 against" in game.log
    assert game.begin()["Ann", "effects"] == []


def test_ani_33_each_upkeep_holds_its_own_bonus_and_is_dropped_on_its_own():
    game = use(use(use(using(light("Amy"), defense=2, upkeep=2)), "Amy"), "Amy").begin()
    assert (game["Ann", "ap"], game["Ann", "upkeep"]) == (4, ["Trick", "Trick 2"])
    game.begin(release={"Ann": "Trick"})
    assert (game["Ann", "ap"], game["Ann", "effects"], game["Amy", "effects"]) == (6, [], ["Trick"])
    assert game.do("set_life", target="Ann", life=0)["Amy", "effects"] == []


@pytest.mark.parametrize(
    ("until", "held"),
    [("activation", [1, 0, 0, 0]), ("turn", [1, 1, 0, 0]), ("upkeep", [1, 1, 1, 0]), ("game", [1, 1, 1, 1])],
)
def test_ani_33_a_text_ability_gives_what_the_gm_says_for_as_long_as_the_gm_says(until, held):
    game = using(light("Amy"), upkeep=1, text="Lends wings.")
    seen = [use(game, "Amy", gift={"gives": ["flight"], "until": until}).fight]
    seen += [
        game.do("done", "Ann").fight,
        game.begin().fight,
        game.do("drop_upkeep", "Ann", upkeep="Trick").fight,
    ]
    assert [fight.who["Amy"].has("flight") for fight in seen] == held


def test_the_gm_gives_any_stat_and_takes_a_power():
    game = apart(dark(powers=["intangible"]))
    game.do("add_effect", targets=["Ann"], name="Bow", gift={"bonus": {"range": 6, "level": -5}})
    game.do("add_effect", targets=["Bob"], name="Salt", gift={"takes": ["intangible"], "bonus": {"armor": 1}})
    game.do("attack", "Ann", "Bob", distance=6, dice={"Ann": 5})
    assert (game["Bob", "life"], game["levels"]["Light"]) == (18, 35)
    assert game.do("end_effect", target="Ann", effect="Bow").refused("attack", "Ann", "Bob") == {"ANI-10"}


def test_gm_6_an_improvised_action_may_cost_ap_check_a_stat_and_cause_a_state():
    deed = {
        "check": "d10 + Атака",
        "difficulty": 9,
        "targets": ["Bob"],
        "damage": "2",
        "state": "slow",
        "cost": 2,
    }
    game = apart().do("improvise", "Ann", dice={"Ann": 5}, **deed)
    assert (game["Ann", "ap"], game["Bob", "life"], game["Bob", "states"]) == (6, 18, {"slow": 1})
