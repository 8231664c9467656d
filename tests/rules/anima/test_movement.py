import pytest

from tests.rules.anima.game import apart, dark, light, melee


def test_ani_7_one_move_a_turn_within_its_reach():
    game = apart()
    assert game.refused("move", "Ann", distance=8.5) == {"ANI-7"}
    assert game.refused("charge", "Ann", "Bob", distance="12,5") == {"ANI-7"}
    game.do("move", "Ann", gait="run", distance=12)
    assert game.refused("charge", "Ann", "Bob") == {"ANI-7"}
    assert "up to 8″" in game.begin().do("move", "Ann").log


@pytest.mark.parametrize(
    ("facts", "who_may"),
    [
        ({"terrain": "difficult", "distance": 4}, {"", "pathfinder", "intangible", "flight"}),
        ({"terrain": "difficult", "distance": 8}, {"pathfinder", "intangible", "flight"}),
        ({"terrain": "obstacle"}, {"", "pathfinder", "intangible", "flight"}),
        ({"terrain": "obstacle", "gait": "run"}, {"intangible", "flight"}),
        ({"terrain": "impassable"}, {"intangible", "flight"}),
        ({"terrain": "impassable", "stops_inside": True}, set()),
    ],
)
@pytest.mark.parametrize("power", ["", "pathfinder", "intangible", "flight"])
def test_ani_8_terrain(facts, who_may, power):
    game = apart(light(powers=[power] if power else []))
    if power in who_may:
        assert game.do("move", "Ann", **facts)["Ann", "ap"] < 8
    else:
        assert game.refused("move", "Ann", **facts) == {"ANI-8"}


def test_ani_9_only_flight_passes_a_character_and_it_clears_no_shot():
    assert apart(light(powers=["intangible"])).refused("move", "Ann", through="Bob") == {"ANI-9"}
    game = apart(light(powers=["flight"], range=9), dark("Cat"))
    assert game.refused("attack", "Ann", "Cat", through="Bob") == {"ANI-9"}
    assert game.do("charge", "Ann", "Cat", through="Bob")["Ann", "engaged"] == ["Cat"]


def test_ani_9_the_hidden_and_the_fallen_block_nothing():
    game = apart(light(range=9), dark("Spy", hidden=True), dark("Cat")).do("set_life", target="Cat", life=0)
    game.do("attack", "Ann", "Bob", through="Spy").do("attack", "Ann", "Bob", through="Cat")
    assert game.do("charge", "Ann", "Bob", through="Spy")["Ann", "ap"] == 1


def test_ani_10_melee_needs_contact_with_an_enemy_and_may_go_round_several():
    game = melee(dark("Cat"), light("Amy"))
    assert game.refused("attack", "Ann", "Cat") == {"ANI-10"}
    assert game.refused("attack", "Ann", "Amy", contact=True) == {"ANI-10"}
    for target in ("Bob", "Cat", "Bob"):
        game.do("attack", "Ann", target, contact=True, dice={"Ann": 5})
    assert (game["Bob", "life"], game["Cat", "life"], game["Ann", "engaged"]) == (14, 17, ["Bob", "Cat"])
    assert game.do("separate", "Cat", "Ann")["Ann", "engaged"] == ["Bob"]


def test_ani_10_a_hidden_character_engages_nobody_until_it_is_found():
    game = melee(dark(hidden=True))
    assert game["Ann", "engaged"] == game["Bob", "engaged"] == []
    assert game.do("seek", "Ann", targets=["Bob"], dice={"Ann": 7})["Ann", "engaged"] == ["Bob"]
    moved = melee(dark(hidden=True)).do("move", "Ann").do("set_hidden", target="Bob", hidden=False)
    assert moved["Ann", "engaged"] == []


def test_ani_11_the_engaged_neither_shoot_nor_move():
    game = melee(light(range=10), dark("Cat"))
    assert game.refused("attack", "Ann", "Cat") == {"ANI-11"}
    assert game.refused("move", "Ann") == game.refused("charge", "Ann", "Cat") == {"ANI-11"}


def test_ani_12_an_escape_must_beat_the_first_enemy_to_have_joined():
    game = apart(dark("Cat"))
    assert game.refused("escape", "Ann") == {"ANI-12"}
    game.do("contact", "Ann", "Cat").do("contact", "Ann", "Bob")
    assert game.do("escape", "Ann", dice={"Ann": 5, "Bob": 5, "Cat": 1})["Ann", "engaged"] == ["Bob", "Cat"]
    assert game.do("escape", "Ann", dice={"Ann": 6, "Bob": 5, "Cat": 9})["Ann", "engaged"] == []
    assert game.do("move", "Ann")["Ann", "ap"] == 5


def test_ani_13_intangible_escapes_free_unless_held_by_another():
    ghost = {"powers": ["intangible"]}
    game = melee(light(**ghost), dark(level=90)).do("escape", "Ann")
    assert (game["Ann", "engaged"], game["Ann", "ap"], game.step.thrown) == ([], 8, [])
    game = melee(light(**ghost), dark(**ghost)).do("escape", "Ann", dice={"Ann": 1, "Bob": 2})
    assert (game["Ann", "engaged"], game["Ann", "ap"]) == (["Bob"], 7)
