import pytest

from tests.rules.anima.game import ability, apart, dark, light, melee

SNEAK = {"powers": ["stealth"]}


def test_ani_24_hiding_takes_stealth_and_room():
    assert apart().refused("hide", "Ann") == melee(light(**SNEAK)).refused("hide", "Ann") == {"ANI-24"}
    game = apart(light(**SNEAK))
    assert game.refused("hide", "Ann", distance=8) == {"ANI-24"}
    assert game.do("hide", "Ann", distance=8.1)["Ann", "hidden"]
    assert game.refused("hide", "Ann") == {"ANI-24"}


def test_ani_25_the_hidden_are_no_target_but_areas_and_accidents_hurt_them():
    tricks = [ability(state="slow"), ability("Bomb", action="ranged", area=True)]
    game = apart(light(range=9, abilities=tricks), dark("Spy", hidden=True))
    assert game.refused("attack", "Ann", "Spy") == game.refused("charge", "Ann", "Spy") == {"ANI-25"}
    assert game.refused("ability", "Ann", ability="Trick", targets=["Spy"]) == {"ANI-25"}
    game.do("attack", "Ann", "Bob", ability="Bomb", area={"Spy": "none"}, dice={"Ann": 5})
    game.do("hurt", targets=["Spy"], amount="2")
    assert (game["Spy", "life"], game["Spy", "hidden"]) == (15, True)


@pytest.mark.parametrize("answer", ["dodge", "counter"])
def test_ani_26_nobody_answers_a_hidden_attacker(answer):
    assert melee(light(hidden=True)).refused("attack", "Ann", "Bob", defense=answer) == {"ANI-26"}


def test_ani_26_nor_dodges_its_area():
    game = apart(light(hidden=True, abilities=[ability(action="ranged", range=9, area=True)]), dark("Cat"))
    assert game.refused("attack", "Ann", "Bob", ability="Trick", area={"Cat": "dodge"}, dice={"Ann": 9}) == {
        "ANI-26"
    }


def test_ani_27_attacking_or_covering_ends_stealth_and_an_effect_does_not():
    game = apart(light(hidden=True, range=9, abilities=[ability(direct_damage=1)]), dark("Spy", hidden=True))
    assert game.do("ability", "Ann", ability="Trick", targets=["Bob"])["Ann", "hidden"]
    assert game.do("ability", "Ann", ability="Trick", targets=["Ann"])["Ann", "hidden"]
    assert not game.do("attack", "Ann", "Bob")["Ann", "hidden"]
    assert not game.do("attack", "Ann", "Bob", interceptor="Spy")["Spy", "hidden"]


def test_ani_27_stealth_is_paid_for_until_dropped_or_unaffordable():
    game = apart(light(hidden=True), dark(hidden=True, recovery=0))
    assert (game["Ann", "ap"], game["Bob", "ap"], game["Bob", "hidden"]) == (7, 0, True)
    game.begin(drop=["Ann"])
    assert (game["Ann", "ap"], game["Ann", "hidden"], game["Bob", "hidden"]) == (8, False, False)


@pytest.mark.parametrize(
    ("category", "die", "found"), [("warrior", 6, False), ("warrior", 7, True), ("prowler", 6, True)]
)
def test_ani_28_seek_reveals_the_named_enemies(category, die, found):
    game = apart(
        light(category=category), dark(hidden=True), dark("Far", hidden=True), light("Amy", hidden=True)
    )
    game.do("seek", "Ann", targets=["Bob", "Amy"], dice={"Ann": die})
    assert [game[name, "hidden"] for name in ("Bob", "Far", "Amy")] == [not found, True, True]
