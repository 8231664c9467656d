from fractions import Fraction

import pytest

from gm_assistant.rules.core import on_map
from gm_assistant.text.percent import percent
from tests.rules.maps.support import WALL, Board, patch


def game(map=(), rules=(), **who):
    return Board("anima", map, rules, **who).do("begin_turn", {"A": [9], "B": [1]})


def card(at, *powers, **fields):
    return at, {"powers": powers, **fields}


@pytest.mark.parametrize(
    ("map", "gait", "refused"),
    [
        ({"walls": WALL}, "walk", {"": "MAP-4", "flight": "MAP-4", "pathfinder": "MAP-4"}),
        (
            {"doors": [{"points": WALL[0], "kind": "window"}]},
            "walk",
            {"": "MAP-9", "flight": "MAP-9", "pathfinder": "MAP-9"},
        ),
        ({"terrain": [patch("chasm", 9, 0, 11, 20)]}, "walk", {"": "ANI-8", "pathfinder": "ANI-8"}),
        ({"terrain": [patch("obstacle", 9, 0, 11, 20)]}, "walk", {}),
        ({"terrain": [patch("obstacle", 9, 0, 11, 20)]}, "run", {"": "ANI-8", "pathfinder": "ANI-8"}),
        ({"terrain": [patch("difficult", 8, 0, 10.1, 20)]}, "walk", {"": "ANI-8"}),
        ({"terrain": [patch("difficult", 8, 0, 10, 20), patch("difficult", 9, 0, 10, 20)]}, "walk", {}),
    ],
)
def test_who_passes_what(map, gait, refused):
    for power in ("", "pathfinder", "flight", "intangible"):
        board = game(map, A=card((7, 5), *filter(None, [power])), B=(40, 30))
        assert board.refusals("move", actor="A", gait=gait, path=[(13, 5)]) == {refused.get(power)} - {None}


def test_only_flight_passes_a_character_and_nobody_ends_on_one():
    for power, refused in (("intangible", {"ANI-9"}), ("flight", set())):
        board = game(A=card((7, 5), power), B=(10, 5))
        assert board.refusals("move", actor="A", path=[(13, 5)]) == refused
    board = game(A=(7, 5), B=(10, 5)).do("set_hidden", target="B", hidden=True)
    assert not board.refusals("move", actor="A", path=[(13, 5)])
    assert board.refusals("move", actor="A", path=[(10.5, 5)]) == {"MAP-2"}
    assert board.refusals("move", actor="A", path=[(7, -0.1)]) == {"MAP-2"}
    assert not board.do("set_life", target="B", life=0).refusals("move", actor="A", path=[(10, 5)])


def test_contacts_follow_a_base_that_is_put_down_revealed_or_raised():
    board = game(A=(5, 5), B=(6.24, 5), B2=(5, 6.26))
    assert board["A"]["engaged"] == ["B"]
    board.do("set_life", target="B", life=0).do("set_life", target="B", life=5)
    assert board["A"]["engaged"] == ["B"]
    board.do("separate", actor="A", target="B").do("set_hidden", target="B", hidden=True)
    assert board.do("set_hidden", target="B", hidden=False)["A"]["engaged"] == ["B"]
    assert board.do("place", actor="A", at=(5, 7.46))["A"]["engaged"] == ["B2"]


def test_the_map_measures_between_the_placed_and_the_gm_states_the_rest():
    board = game(A=card((5, 5), range=10), B=(30, 5), B2=(10, 9), B3=None)
    assert board.refusals("attack", actor="A", target="B", distance=1) == {"ANI-19"}
    assert not board.refusals("attack", actor="A", target="B2", distance=50)
    assert board.refusals("attack", actor="A", target="B2", contact=True) == {"MAP-3"}
    assert board.refusals("attack", actor="A", target="B3", distance=50) == {"ANI-19"}
    assert not board.refusals("attack", actor="A", target="B3")


def test_the_odds_follow_cover_and_its_house_rule():
    def chance(rules=(), **third):
        board = game((), rules, A=card((5, 5), range=16), B=(15, 5), **third)
        return board.ruleset.odds(board.fight, board.ruleset.command("attack", actor="A", target="B"), {})[0]

    assert chance() == Fraction(7, 10)
    assert chance(B2=(13, 5.9)) == Fraction(5, 10)
    assert chance({"cover_penalty": 3}, B2=(13, 5.9)) == Fraction(4, 10)


def test_a_charge_needs_sight_and_may_pick_its_point_of_contact():
    assert "MAP-6" in game({"walls": WALL}, A=card((5, 5), "intangible"), B=(15, 5)).refusals(
        "charge", actor="A", target="B"
    )
    board = game(A=(5, 3.8), B=(15, 5))
    assert board.refusals("charge", actor="A", target="B", at=(13, 3)) == {"MAP-6"}
    assert board.refusals("charge", actor="A", target="B", at=(16.2, 5)) == {"ANI-9"}
    assert board.do("charge", actor="A", target="B", at=(15, 3.8))["A"]["at"] == [15, 3.8]


def test_an_interceptor_is_near_and_steps_onto_the_attackers_line():
    board = game(A=(5, 5), B=(15, 5), B2=(15, 10.2), B3=(15, -0.3))
    assert board.refusals("charge", actor="A", target="B", interceptor="B3") == {"MAP-6"}
    assert "Can step in: B2, 4″ away" in board.form("A", "charge").form.remarks
    board.do("charge", actor="A", target="B", interceptor="B2")
    assert (board["B2"]["at"], board["A"]["at"], board["A"]["engaged"]) == ([13.8, 5], [12.6, 5], ["B2"])
    cramped = game(A=(13, 5), B=(15, 5), B2=(15, 8))
    assert cramped.refusals("charge", actor="A", target="B", interceptor="B2") == {"MAP-6"}


def test_an_interceptor_passes_no_wall_unless_it_is_intangible():
    def refusals(wall, friend):
        board = game({"walls": [wall]}, A=(5, 5), B=(15, 5), B2=friend)
        return board.refusals("charge", actor="A", target="B", interceptor="B2")

    assert refusals([(5, 7), (25, 7)], (15, 9)) == {"MAP-6"}
    assert not refusals([(5, 7), (25, 7)], card((15, 9), "intangible"))
    assert not refusals([(5, 7), (14.7, 7)], (15, 9))


def test_bases_touch_through_no_wall_or_closed_door():
    board = game({"doors": [{"points": [(10, 0), (10, 9)]}]}, A=(9.4, 5), B=(10.6, 5))
    assert board["A"]["engaged"] == [] and board.refusals("attack", actor="A", target="B", contact=True)
    assert board.do("door", door=1).do("place", actor="A", at=(9.4, 5))["A"]["engaged"] == ["B"]
    assert game({"walls": WALL}, A=(9.4, 5), B=(10.6, 5))["A"]["engaged"] == []


def test_a_dragged_charge_gives_its_chances_and_runs_straight_at_the_far_rim():
    board = game(A=(5, 5), B=(15, 5))
    drag = board.drag("A", (15.55, 5))
    assert (drag.reasons, drag.command.at) == ((), None)
    dodged, plain = (
        percent(board.ruleset.odds(board.fight, drag.command.but(defense=it), {}).hit)
        for it in ("dodge", "none")
    )
    chances = board.system.presenter.map_guide().chances(board.fight, drag)
    assert dodged != plain and chances == f"To hit: {dodged} (Dodge), {plain} (Nothing)"
    assert "%" not in drag.detail, "a player's phone is given this"


def test_a_control_zone_ends_at_walls_and_the_gm_can_name_others():
    board = game({"walls": WALL}, A=card((8, 5), "stealth"), B=(12, 5), B2=(8, 14.3))
    assert not board.refusals("hide", actor="A")
    assert board.do("place", actor="B2", at=(8, 14.2)).refusals("hide", actor="A") == {"ANI-24"}
    start = board.do("set_hidden", target="B", hidden=True).do("set_hidden", target="B2", hidden=True).fight
    assert board.form("A", "seek").command.targets == ("B2",)
    for fields, hidden in (
        ({}, [True, False]),
        ({"targets": "B"}, [False, True]),
        ({"by_hand": True}, [True, True]),
    ):
        board.fight = start
        board.do("seek", {"A": [10]}, actor="A", **fields)
        assert [board[id]["hidden"] for id in ("B", "B2")] == hidden


@pytest.mark.parametrize(
    ("powers", "allowed", "refused"),
    [
        ((), (5, 5.4), (5, 5.5)),
        (("advanced_deployment",), (5, 21.4), (5, 21.5)),
        (("infiltration",), (5, 29.4), (5, 29.5)),
        (("infiltration",), (40, 23), (40, 24)),
    ],
)
def test_deployment(powers, allowed, refused):
    board = Board("anima", A=card(None, *powers), B=(40, 33))
    assert board.refusals("set_up", actor="A", at=refused) == {"MAP-8"}
    assert board.do("set_up", actor="A", at=allowed)["A"]["at"] == list(allowed)


def test_a_drag_is_a_walk_a_run_or_a_charge():
    board = game({"terrain": [patch("difficult", 6, 0, 9, 9)]}, A=(5, 5), B=(15, 5))
    assert [board.drag("A", (5, y)).command.gait for y in (13, 13.1)] == ["walk", "run"]
    assert [reason.rule for reason in board.drag("A", (5, 18)).reasons] == ["ANI-7"]
    charge = board.drag("A", (15.1, 5.1))
    assert (charge.command.do, charge.points[-1], charge.reasons) == ("charge", (13.8, 5), ())
    assert charge.detail == "11.8″ of 12″ (8.8″ + 3″ for difficult terrain)"
    assert board.drag("A", (40, 30), free=True).command.do == "place"


def test_a_pushed_base_stops_at_a_wall_a_base_or_the_edge():
    fight = game({"walls": WALL}, A=(5, 5), B=(5, 9)).fight
    for goal, end in (((20, 5), (9.4, 5)), ((5, 20), (5, 7.8)), ((5, -9), (5, 0.05))):
        at, met = on_map.pushed(fight, fight.who["A"], goal)
        assert met
        assert at == pytest.approx(end, abs=1e-3)
    assert on_map.pushed(fight, fight.who["A"], (7, 5)) == ((7, 5), None)


def test_an_area_attack_takes_its_victims_from_the_map_unless_the_gm_names_them():
    blast = {"name": "Blast", "action": "ranged", "range": 9, "area": True, "radius": 2}
    board = game({"walls": WALL}, A=card((2, 5), abilities=[blast]), B=(9, 5), B2=(9, 8.2), B3=(11, 5))
    start = board.fight
    assert list(board.form("A", "attack", ability="Blast").command.area) == ["B2"]
    for fields, hurt in (
        ({}, ["B", "B2"]),
        ({"area": {"B3": "none"}}, ["B", "B3"]),
        ({"by_hand": True}, ["B"]),
    ):
        board.fight = start
        board.do("attack", {"A": [10]}, actor="A", target="B", ability="Blast", **fields)
        assert [id for id in board.fight.who if board[id]["life"] < 20] == hurt
