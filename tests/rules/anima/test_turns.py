import pytest

from tests.rules.anima.game import Game, ability, apart, card, dark, light, melee


def test_ani_1_each_standing_character_with_initiative_adds_one():
    quick = {"powers": ["initiative"]}
    game = Game(light(), dark(**quick), dark("Cat", **quick), dark("Dog", **quick))
    game.do("set_life", target="Dog", life=0).begin({"Light": 6, "Dark": 5})
    assert game["side"] == "Dark"
    assert "Dark: 7 (die 5 + Initiative 2)" in game.log


def test_ani_1_a_tie_at_the_top_is_rolled_again_by_all_and_a_lower_tie_is_not():
    game = Game(light(), dark(), card("Cat", "Grey"))
    game.begin({"Light": [5, 2], "Dark": [5, 2], "Grey": [1, 3]})
    assert game["order"] == ["Grey", "Light", "Dark"]


def test_ani_2_deployment_names_the_first_side_and_the_scouts():
    game = Game(light(powers=["advanced_deployment"]), dark(powers=["infiltration"]))
    assert game.refused("deploy", hidden=["Ann"]) == {"ANI-2"}
    game.do("deploy", hidden=["Bob"], dice={"Light": 2, "Dark": 3})
    assert "Dark deploys first" in game.log
    assert "Ann may start up to 16″ ahead" in game.log
    assert game["Bob", "hidden"]
    assert game.begin().refused("deploy") == {"ANI-2"}


def test_ani_3_ap_start_one_higher_carry_over_and_stop_at_the_most():
    game = apart(light(recovery=2, max_ap=6))
    assert [game["Ann", "ap"], game.begin()["Ann", "ap"], game.begin()["Ann", "ap"]] == [3, 5, 6]


def test_ani_3_a_summoned_creature_starts_as_in_a_first_turn_and_is_activated_in_this_one():
    game = apart().do("done", "Ann").do("done", "Bob")
    assert game["side"] == ""
    game.join(dark("Imp", recovery=2))
    assert (game["Imp", "ap"], game["side"]) == (3, "Dark")
    assert game.do("move", "Imp").begin()["Imp", "ap"] == 4


def test_ani_3_a_side_with_nobody_standing_does_not_roll():
    game = apart(card("Cat", "Grey")).do("set_life", target="Cat", life=0).begin()
    assert [roll.roller for roll, _ in game.step.thrown] == ["Light", "Dark"]


def test_ani_4_sides_alternate_and_one_with_nobody_left_is_skipped():
    game = apart(light("Amy"), light("Ada"))
    assert game.refused("move", "Bob") == {"ANI-4"}
    game.do("activate", "Amy")
    assert game.refused("move", "Ann") == {"ANI-4"}
    assert [game.do("done", name)["side"] for name in ("Amy", "Bob", "Ann")] == ["Dark", "Light", "Light"]
    assert game.refused("move", "Amy") == {"ANI-4"}


def test_ani_4_nobody_acts_before_the_first_turn():
    assert Game(light(), dark()).refused("move", "Ann") == {"ANI-4"}


def test_gm_1_a_forced_action_leaves_the_activation_where_it_was():
    game = apart().do("activate", "Ann").do("set_ap", target="Bob", ap=0).do("move", "Bob", force=True)
    assert (game["turn"], game["Bob", "ap"]) == ("Ann", 0)
    assert game.do("activate", "Bob", force=True)["turn"] == "Bob"


@pytest.mark.parametrize(
    "step", [{"do": "set_life", "target": "Ann", "life": 0}, {"do": "leave", "actor": "Ann"}]
)
def test_gm_3_the_turn_moves_on_when_the_active_character_is_lost(step):
    game = melee(light("Amy")).do("activate", "Ann").do(**step)
    assert (game["turn"], game["side"], game["Bob", "engaged"]) == ("", "Dark", [])


def test_gm_3_the_order_of_sides_and_an_activation_can_be_corrected():
    game = apart().do("reorder", side="Dark", place=1)
    assert game["side"] == "Dark"
    game.do("move", "Bob").do("done", "Bob").do("set_activated", target="Bob", activated=False)
    assert game.do("done", "Ann").do("move", "Bob")["turn"] == "Bob"


@pytest.mark.parametrize(
    ("step", "cost"),
    [
        ({"do": "move"}, 1),
        ({"do": "move", "gait": "run"}, 2),
        ({"do": "attack", "target": "Bob"}, 2),
        ({"do": "charge", "target": "Bob"}, 3),
        ({"do": "seek"}, 1),
        ({"do": "hide"}, 2),
        ({"do": "improvise", "cost": 5}, 5),
    ],
)
def test_ani_5_an_action_needs_its_ap(step, cost):
    game = apart(light(range=10, powers=["stealth"])).do("set_ap", target="Ann", ap=cost - 1)
    assert game.refused(actor="Ann", **step) == {"ANI-5"}
    assert game.do("set_ap", target="Ann", ap=cost).do(actor="Ann", **step)["Ann", "ap"] == 0


def test_ani_5_costs_are_house_rules():
    game = melee(costs={"attack": 5, "dodge": 0}).do("attack", "Ann", "Bob", defense="dodge")
    assert (game["Ann", "ap"], game["Bob", "ap"]) == (3, 8)


def test_ani_6_the_most_levels_standing_win_after_ten_turns_and_play_may_go_on():
    game = apart(dark(level=60), light("Amy", level=30))
    for _ in range(9):
        game.begin()
    game.do("set_life", target="Amy", life=0).do("done", "Ann")
    assert (game["round"], game["levels"], game["winner"]) == (10, {"Light": 40, "Dark": 60}, "")
    assert game.do("done", "Bob")["winner"] == "Dark"
    assert "Dark wins · levels standing: Light 40, Dark 60" in game.log
    assert (game.begin()["winner"], game["round"]) == ("", 11)
    assert "wins" not in game.log


def test_ani_6_equal_levels_draw_and_the_gm_may_name_a_winner():
    game = apart(turns=1).do("done", "Ann").do("done", "Bob")
    assert "draw" in game.log
    assert (game.do("end_fight", winner="Dark")["winner"], game["over"]) == ("Dark", True)


def test_ani_6_a_side_alone_on_its_feet_wins_at_once():
    assert apart().do("set_life", target="Bob", life=0)["winner"] == "Light"


def test_gm_2_one_who_is_down_has_nothing_and_only_the_gm_raises_it():
    game = melee(light(abilities=[ability(heal=5)]), light("Amy")).state("Amy", "healing", 3)
    game.do("set_life", target="Amy", life=0).begin()
    assert (game["Amy", "life"], game["Amy", "ap"], game["Amy", "states"]) == (0, 0, {})
    assert game.refused("ability", "Ann", ability="Trick", targets=["Amy"]) == {"GM-2"}
    assert game.do("hurt", targets=["Amy"], amount="3", how="heal")["Amy", "life"] == 3


def test_sides_and_characters_hold_counters_and_cards():
    game = apart(light(cards=[{"name": "Flask"}])).do(
        "set_side_counter", side="Dark", counter="Gnosis", value=2
    )
    game.do("add_card", side="Dark", name="Tide", text="Walk free.").do("add_card", target="Ann", name="Map")
    assert (game["counters"], game["cards"]) == ({"Dark": {"Gnosis": 2}}, {"Dark": ["Tide"]})
    assert game.do("discard_card", target="Ann", name="Flask")["Ann", "cards"] == ["Map"]
    assert "Walk free." in game.do("discard_card", side="Dark", name="Tide").log
    assert game.refused("discard_card", side="Dark", name="Tide") == {"GM-1"}
