"""Each sentence of the map's rules at its edge, with results worked out from the sentence alone."""

import pytest

from gm_assistant.rules.core import heroes_sight, on_map
from tests.rules.maps.support import WALL, Board, patch

both = pytest.mark.parametrize("system", ["irn", "anima"])
UNIT = {"base": 1}
HERO = {"kind": "pc"}


def game(map=(), **who):
    return Board("anima", map, **who).do("begin_turn", {"A": [9], "B": [1]})


def mage(map=(), power=(), at=(5.5, 5.5), **who):
    spell = {"name": "Spell", "damage": "5"} | dict(power)
    sheet = {"intelligence_secondary": 2, "spells": [spell], "reaction": 50}
    return Board("irn", map, A=(at, sheet), **who).do("begin_round", {"A": [1]})


def between(board, measure):
    return measure(board.fight, board.fight.who["A"], board.fight.who["B"])


def sight(board):
    return tuple(between(board, board.ruleset.sight))


def hurt(board):
    return [id for id in board.fight.who if board[id]["life"] < 20]


def covered(board):
    return heroes_sight.unseen(board.fight, ())


@both
def test_1_only_the_placed_are_measured_and_placing_is_free(system):
    board = Board(system, {"walls": WALL}, A=(5, 5), B=None)
    before = board["B"]
    assert between(board, on_map.distance) is None
    assert board.do("place", actor="B", at=(10, 5))["B"] == before | {"at": [10, 5]}


@pytest.mark.parametrize(
    ("system", "base", "apart"),
    [
        ("anima", None, 3.4),
        ("anima", "medium", 3.2),
        ("irn", None, 3.5),
        ("irn", "medium", 3.2),
        ("irn", 3, 2.5),
    ],
)
def test_2_distance_is_from_edge_to_edge(system, base, apart):
    assert (
        between(Board(system, A=((5, 5), {"base": "large"}), B=((8, 9), {"base": base})), on_map.distance)
        == apart
    )


@both
def test_2_touching_and_where_a_move_may_end(system):
    for x, touches in ((6.05, True), (6.06, False)):
        assert between(Board(system, A=((5, 5), UNIT), B=((x, 5), UNIT)), on_map.touching) is touches
    map = {"walls": WALL, "terrain": [patch("impassable", 1, 8, 3, 10)]}
    board = Board(system, map, A=((2, 2), UNIT), B=((6, 2), UNIT))
    board.do("begin_round") if system == "irn" else board.do("begin_turn", {"A": [9], "B": [1]})
    for free, taken in (((5.05, 2), (5.06, 2)), ((2, 7.55), (2, 7.56)), ((0, 2), (-0.01, 2))):
        assert not board.refusals("move", actor="A", path=[free])
        assert "MAP-2" in board.refusals("move", actor="A", path=[taken])
    assert not board.refusals("move", actor="A", path=[(2, 4), (7, 4)])
    board.do("place", actor="A", at=(8, 6))
    assert not board.refusals("move", actor="A", path=[(9.55, 6)])
    assert "MAP-2" in board.refusals("move", actor="A", path=[(9.56, 6)])


def test_3_only_standing_enemies_are_contacts_and_an_escape_moves_nobody():
    board = game(A=(5, 5), A2=(3.8, 5), B=(6.2, 5), B2=(5, 6.2)).do("set_life", target="B2", life=0)
    assert board.do("place", actor="A", at=(5, 5))["A"]["engaged"] == ["B"]
    board.do("escape", {"A": [10], "B": [1]}, actor="A")
    assert (board["A"]["engaged"], board["A"]["at"], board["B"]["at"]) == ([], [5, 5], [6.2, 5])
    assert board.do("set_life", target="B2", life=3)["A"]["engaged"] == ["B2"]


def test_4_terrain_counts_at_the_centre_and_walls_at_the_rim():
    def refusals(map, *path, gait="walk", **who):
        return game(map, A=(5, 5), B=(40, 30), **who).refusals("move", actor="A", path=path, gait=gait)

    assert not refusals({}, (8, 9), (11, 9))
    assert refusals({}, (8, 9), (11.01, 9)) == {"ANI-7"}
    mud = {"terrain": [patch("difficult", 6, 0, 8, 9)]}
    assert (refusals(mud, (11, 5)), refusals(mud, (11.01, 5))) == (set(), {"ANI-8"})
    for kind in ("difficult", "obstacle"):
        assert not refusals({"terrain": [patch(kind, 0, 5.1, 20, 9)]}, (17, 5), gait="run")
    for y, free in ((5.55, True), (5.54, False)):
        assert (not refusals({"walls": [[(8, y), (8, 9)]]}, (11, 5))) is free
        assert (not refusals({"terrain": [patch("chasm", 7, y, 8, 9)]}, (11, 5))) is free
        assert (not refusals({}, (11, 5), A2=(8, y + 0.6))) is free


@pytest.mark.parametrize(
    ("map", "third", "found"),
    [
        ({"terrain": [patch("chasm", 9, 0, 11, 9)]}, None, (True, False)),
        ({"terrain": [patch("impassable", 9, 0, 11, 9)]}, None, (False, False)),
        ({"terrain": [patch("obstacle", 9, 0, 11, 9)]}, None, (True, True)),
        ({"terrain": [patch("obstacle", 9, 5.1, 11, 9)]}, None, (True, False)),
        # Half-way, the nine lines pass at 4.4, 4.7, 5, 5.3 and 5.6.
        ({"walls": [[(10, 0), (10, 5.54)]]}, None, (True, True)),
        ({"walls": [[(10, 0), (10, 5.55)]]}, None, (False, False)),
        ({"walls": [[(10, 0), (10, 4.94)]]}, None, (True, False)),
        ({"walls": [[(10, 0), (10, 4.96)]]}, None, (True, True)),
        ({}, (10, 5), (False, False)),
        ({}, (10, 4.9), (True, True)),
    ],
)
def test_5_sight_and_cover_which_irn_lacks(map, third, found):
    who = {"A": ((5, 5), {"base": 1.2}), "B": ((15, 5), {"base": 1.2}), "A2": third}
    assert sight(Board("anima", map, **who)) == found
    assert sight(Board("irn", map, **who)) == (found[0] or bool(third), False)


def test_5_the_hidden_and_the_fallen_block_no_shot():
    def shot():
        return game(A=((5, 5), {"range": 12}), B=(15, 5), B2=(10, 5))

    assert shot().refusals("attack", actor="A", target="B") == {"MAP-5"}
    assert not shot().do("set_hidden", target="B2", hidden=True).refusals("attack", actor="A", target="B")
    assert not shot().do("set_life", target="B2", life=0).refusals("attack", actor="A", target="B")


@pytest.mark.parametrize(("die", "hit"), [(5, []), (7, ["B"])])
def test_5_cover_takes_two_from_a_shot(die, hit):
    board = game({"terrain": [patch("obstacle", 9, 0, 11, 9)]}, A=((5, 5), {"range": 12}), B=(15, 5))
    assert hurt(board.do("attack", {"A": [die]}, actor="A", target="B")) == hit


def test_6_a_charge_and_one_who_steps_in():
    assert game(A=(5, 5), B=(11, 13)).do("charge", actor="A", target="B")["A"]["at"] == [10.28, 12.04]
    assert not game(A=(5, 5), B=(18.2, 5)).refusals("charge", actor="A", target="B")
    assert game(A=(5, 5), B=(18.21, 5)).refusals("charge", actor="A", target="B") == {"ANI-7"}
    board = game(A=((5, 5), {"range": 12}), B=(11, 13), B2=((16.6, 13), {"base": "large"}), B3=(11, 18.21))
    assert board.refusals("attack", actor="A", target="B", interceptor="B3") == {"MAP-6"}
    assert board.do("attack", actor="A", target="B", interceptor="B2")["B2"]["at"] == [10.04, 11.72]
    full = game(A=((5, 5), {"range": 12}), B=(15, 5), B2=(15, 8), B3=(13.8, 6))
    assert full.refusals("attack", actor="A", target="B", interceptor="B2") == {"MAP-6"}


@both
def test_7_an_area_holds_what_it_touches(system):
    board = Board(system, A=((5, 5), UNIT), B=((8.6, 9.8), UNIT), B2=((5, 11.01), UNIT))
    assert on_map.within(board.fight, board.fight.who["A"], 5) == ["B"]
    assert on_map.held_by(board.fight, on_map.circle(board.fight, (5, 5), 5.5)) == ["A", "B"]


@both
@pytest.mark.parametrize("x", [10.45, 10.5, 10.51])
def test_7_a_wall_shelters_one_who_stands_against_it(system, x):
    who = {"A": ((8, 5.5), UNIT), "B": ((x, 5.5), UNIT), "B2": ((20 - x, 6.5), UNIT)}
    for map, held in (
        ({"walls": WALL}, ["B2"]),
        ({"doors": [{"points": WALL[0]}]}, ["B2"]),
        ({"doors": [{"points": WALL[0], "kind": "window"}]}, ["B", "B2"]),
        ({"walls": [[(10, 0), (10, 5.3)]]}, ["B", "B2"]),
    ):
        fight = Board(system, map, **who).fight
        assert on_map.within(fight, fight.who["A"], 4) == held


def test_7_a_base_that_shows_past_a_corner_is_held():
    # The shadow's edge runs along y = 5.
    for y, held in ((4.6, ["B"]), (4.4, [])):
        fight = Board("irn", {"walls": [[(10, 0), (10, 5)]]}, A=(8, 5), B=(12, y)).fight
        assert on_map.within(fight, fight.who["A"], 6) == held


@pytest.mark.parametrize(
    ("powers", "allowed", "refused"),
    [
        ((), (0.6, 30.6), (0.59, 30.6)),
        ((), (47.4, 35.4), (47.4, 35.41)),
        (("advanced_deployment",), (5, 14.6), (5, 14.59)),
        (("infiltration",), (40, 6.6), (40, 6.59)),
        (("infiltration",), (5, 14.21), (5, 14.2)),
    ],
)
def test_8_the_second_side_deploys_from_the_bottom(powers, allowed, refused):
    board = Board("anima", A=(5, 5), B=(None, {"powers": powers}))
    assert not board.refusals("set_up", actor="B", at=allowed)
    assert board.refusals("set_up", actor="B", at=refused) == {"MAP-8"}


@both
def test_9_doors_and_windows(system):
    for kind, open, seen, passed in (("door", 0, 0, 0), ("door", 1, 1, 1), ("window", 0, 1, 0)):
        board = Board(system, {"doors": [{"points": WALL[0], "kind": kind}]}, A=(8, 5), B=(14, 5))
        board.do("begin_round") if system == "irn" else board.do("begin_turn", {"A": [9], "B": [1]})
        if open:
            board.do("door", door=1)
        assert (sight(board)[0], not board.refusals("move", actor="A", path=[(11, 5)])) == (seen, passed)


@pytest.mark.parametrize(
    ("shape", "inside", "outside"),
    [
        # From the caster's rim at x = 6, to x = 12.
        ("line", (9, 6.5), (9, 6.51)),
        ("line", (12.5, 5.5), (12.51, 5.5)),
        ("cone", (12, 9), (12, 9.01)),
        ("cone", (9, 7.55), (9, 7.57)),
        ("cone", (12.5, 5.5), (4.5, 5.5)),
    ],
)
def test_10_cones_and_lines(shape, inside, outside):
    board = mage((), {"area": {"shape": shape, "size": 6}}, B=inside, B2=outside)
    assert hurt(board.do("cast", actor="A", spell="Spell", at=(20, 5.5))) == ["B"]


@pytest.mark.parametrize("shape", ["circle", "cone", "line"])
def test_10_no_area_reaches_the_square_behind_a_wall(shape):
    board = mage(
        {"walls": WALL}, {"area": {"shape": shape, "size": 6}}, (2.5, 5.5), B=(8.5, 5.5), B2=(10.5, 5.5)
    )
    board.do("place", actor="A", at=(5.5, 5.5) if shape != "circle" else (1.5, 5.5))
    assert hurt(board.do("cast", actor="A", spell="Spell", at=(9, 5.5))) == ["B"]


def test_10_range_points_and_free_movement():
    board = mage((), {"range": 4}, B=(8.5, 9.5), B2=(10.51, 5.5))
    assert not board.refusals("cast", actor="A", spell="Spell", targets=["B"])
    assert board.refusals("cast", actor="A", spell="Spell", targets=["B2"]) == {"MAP-10"}
    assert not mage({"walls": WALL}, B=(47, 5)).refusals("cast", actor="A", spell="Spell", targets=["B"])
    for kind, refused in (("impassable", {"MAP-10"}), ("chasm", set()), ("obstacle", set())):
        board = mage({"terrain": [patch(kind, 7, 0, 8, 9)]}, {"range": 9, "area": {"size": 1}}, B=(9, 5.5))
        assert board.refusals("cast", actor="A", spell="Spell", at=(12, 5.5)) == refused
        assert board.do("move", actor="A", path=[(45.5, 5.5)])["A"]["moved"] == 40


def test_10_a_timed_spell_takes_whoever_is_there_at_its_end():
    spell = {"name": "Spell", "damage": "5", "casting_time": 2, "area": {"size": 2}}
    board = Board("irn", A=((5, 5), {"spells": [spell]}), B=(15, 5), B2=(25, 5))
    board.do("begin_round", casts={"A": {"spell": "Spell", "at": (15, 5)}})
    board.do("move", actor="B", path=[(15, 7.51)]).do("move", actor="B2", path=[(17.5, 5)])
    assert hurt(board.do("end_round").do("begin_round").do("end_round")) == ["B2"]


@both
def test_11_whom_the_fog_covers(system):
    map = {"walls": [[(10, 0), (10, 4)], [(10, 6), (10, 36)]], "doors": [{"points": [(10, 4), (10, 6)]}]}
    board = Board(system, map, A=((5, 5), HERO), B=((10.5, 5), UNIT), B2=(15, 5), B3=(15, 20), B4=(5, 30))
    assert covered(board.do("set_fog", mode="sight")) == {"B", "B2", "B3"}
    assert covered(board.do("door", door=1)) == {"B3"}
    assert covered(board.do("door", door=1, open=False)) == {"B", "B2", "B3"}
    assert heroes_sight.remembered(board.fight) != heroes_sight.lit(board.fight)
    board.do("set_fog", mode="brush").do("paint_fog", points=[(15, 20)], radius=2)
    assert covered(board) == {"B", "B2", "B4"}


@pytest.mark.parametrize(
    ("map", "x", "hit"), [({}, 14.2, ["B"]), ({}, 14.21, []), ({"walls": WALL}, 14.2, [])]
)
def test_7_an_aura_holds_those_in_the_control_zone(map, x, hit):
    banner = {"name": "Banner", "clauses": [{"do": "bonus", "name": "attack", "number": 3, "aura": "friend"}]}
    board = game(map, A=(x, 5), A2=((5, 5), {"cards": [banner]}), B=(x + 1.2, 5))
    assert hurt(board.do("attack", {"A": [2]}, actor="A", target="B")) == hit
