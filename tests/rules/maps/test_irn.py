import pytest

from tests.rules.maps.support import WALL, Board, patch

DOOR = {"doors": [{"points": WALL[0]}]}


def fight(map=(), power=(), **who):
    spell = {"name": "Spell", "damage": "5"} | dict(power)
    bow = {"name": "Bow", "range": 15, "damage": "1"}
    mage = {"intelligence_secondary": 2, "skills": [bow], "spells": [spell], "reaction": 50}
    return Board("irn", map, A=((5, 5), mage), **who)


def test_moving_is_free_but_for_walls_and_is_counted_for_the_round():
    board = fight(DOOR | {"terrain": [patch("impassable", 6, 0, 7, 9)]}, B=(8, 5)).do("begin_round")
    assert board.refusals("move", actor="A", path=[(30, 5)]) == {"MAP-9"}
    assert board.refusals("move", actor="A", path=[(6.5, 5)]) == {"MAP-2"}
    board.do("door", door=1).do("move", actor="A", path=[(30, 5)]).do("move", actor="A", path=[(33, 9)])
    assert (board["A"]["at"], board["A"]["moved"]) == ([33, 9], 30)
    assert board.do("end_round")["A"]["moved"] == 0
    assert fight({"walls": WALL}).refusals("move", actor="A", path=[(30, 5)]) == {"MAP-10"}


def test_several_move_together_into_the_places_that_they_leave():
    board = fight(A2=(6, 5)).do("move", actor="A", along=["A2"], path=[(6, 5)])
    assert (board["A"]["at"], board["A2"]["at"]) == ([6, 5], [7, 5])


def test_a_range_needs_sight_which_characters_do_not_block():
    board = fight(DOOR, B=(21, 5), B2=(8, 5), B3=(21.1, 7)).do("begin_round")
    assert board.refusals("attack", actor="A", target="B") == {"MAP-10"}
    assert not board.refusals("cast", actor="A", spell="Spell", targets=["B3"])
    assert (
        "B: distance 15 of 15 · out of sight" in board.form("A", "attack", target={"B": "whole"}).form.remarks
    )
    assert not board.do("door", door=1).refusals("attack", actor="A", target="B")
    assert board.refusals("attack", actor="A", target="B3") == {"MAP-10"}


@pytest.mark.parametrize(
    ("area", "at", "hurt"),
    [
        ({"shape": "circle", "size": 2}, (9, 5), ["B"]),
        ({"shape": "circle", "size": 2}, (6, 5), ["A", "B"]),
        ({"shape": "circle", "size": 2}, None, ["B"]),
        ({"shape": "cone", "size": 8}, (40, 5), ["B", "B2"]),
        ({"shape": "line", "size": 8}, (6, 5), ["B"]),
    ],
)
def test_an_area_takes_its_targets_and_walls_stop_it(area, at, hurt):
    board = fight({"walls": WALL}, {"area": area, "range": 9}, B=(8, 5), B2=(9.4, 7.5), B3=(10.6, 5))
    board.do("place", actor="B2", at=(9.4, 7.5 if area["shape"] == "circle" else 7)).do("begin_round")
    board.do("cast", actor="A", spell="Spell", at=at)
    assert [id for id in board.fight.who if board[id]["life"] < 20] == hurt


def test_a_point_must_be_in_range_and_sight_and_an_empty_area_spares_its_user():
    healing = {"damage": None, "heal": "5", "range": 9, "area": {"size": 1}}
    board = fight({"walls": WALL}, healing).do("set_life", target="A", life=5).do("begin_round")
    for at in ((11, 5), (5, 14.6)):
        assert board.refusals("cast", actor="A", spell="Spell", at=at) == {"MAP-10"}
    assert board.do("cast", actor="A", spell="Spell", at=(5, 14.5))["A"]["life"] == 5


def test_the_form_fills_the_area_in_and_the_gm_changes_it():
    board = fight((), {"area": {"size": 2}}, B=(30, 5), B2=(15, 5), B3=(16, 6)).do("begin_round")
    made = board.form("A", "cast")
    assert (made.command.at, list(made.command.targets)) == ((15, 5), ["B2", "B3"])
    assert list(board.form("A", "cast", at=(29, 5)).command.targets) == ["B"]
    emptied = board.form("A", "cast", **{made.form.picks[-1].name: {}}).command
    assert board.do("cast", **emptied.model_dump())["B2"]["life"] == 20


def test_a_long_spell_lies_on_the_map_with_its_rounds_left():
    board = fight((), {"area": {"size": 2}, "casting_time": 2}, B=(15, 5))
    guide, declarations = board.system.presenter.map_guide(), board.system.presenter.declarations(board.fight)
    declarations.step_way(board.fight.who["A"], 1)
    declarations.targets["A"] = {"B": "whole"}
    board.do("begin_round", **declarations.command().model_dump())
    assert [(it.label, it.rounds_left) for it in guide.marks(board.fight)] == [("Spell", 2)]
    board.do("end_round").do("begin_round").do("move", actor="B", path=[(20, 5)])
    assert guide.marks(board.fight)[0].rounds_left == 1
    assert board.do("end_round")["B"]["life"] == 20
    assert not guide.marks(board.fight)


def test_a_drag_onto_an_enemy_stops_beside_it():
    def end(map=(), **others):
        board = Board("irn", map, A=(2.5, 5.5), B=(8.5, 5.5), **others).do("begin_round")
        drag = board.drag("A", (8.7, 5.6))
        return None if drag.reasons else drag.points[-1]

    grid = {"grid": {"step": 1}}
    assert end() == end(grid) == (7.5, 5.5)
    assert end(grid, A2=(7.5, 5.5)) in [(7.5, 4.5), (7.5, 6.5)]
    assert end({"walls": [[(8, 0), (8, 20)]]}) is None
