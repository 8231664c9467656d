"""Maps in a real campaign: storage, editing, drops and the players' view."""

import sys
from random import Random

import pytest
from pydantic import ValidationError

from gm_assistant.formats.pictures import picture_of
from gm_assistant.rules.core.answers import ScriptedAnswers
from gm_assistant.rules.core.geometry.layout import BattleMap
from gm_assistant.services.campaign import Campaign
from gm_assistant.services.fights.encounters import Group
from gm_assistant.services.maps.atlas import Staging
from gm_assistant.services.maps.editor import MapEditor, Piece
from gm_assistant.services.session.drops import drop
from gm_assistant.services.session.session import Session
from gm_assistant.services.viewers.map_view import map_view
from gm_assistant.services.viewers.player_view import player_view
from gm_assistant.services.viewers.viewer import GM, seat
from tests.formats.test_map_files import picture

ROOMS = BattleMap(
    width=20,
    height=10,
    walls=[[(10, 0), (10, 4)], [(10, 6), (10, 10)], [(15, 4), (15, 6)]],
    doors=[{"points": [(10, 4), (10, 6)]}],
)


@pytest.fixture
def campaign(tmp_path):
    with Campaign.create(tmp_path / "game.db", "anima", "", backup_root=tmp_path / "backups") as campaign:
        card = {"attack": 5, "damage": 3, "defense": 9, "life": 20}
        sheet = campaign.system.ruleset.sheet_type
        campaign.roster.add_many([sheet(name="Anna", kind="pc", **card), sheet(name="Orc", **card)])
        yield campaign


def encounter(campaign, map=None, fog="none", **places):
    id = campaign.encounters.add("", [Group(sheet_id=1, side="A"), Group(sheet_id=2, side="B")])
    if map:
        campaign.maps.set_staging(id, Staging(map=map.id, fog=fog))
        campaign.maps.set_places(id, campaign.opening_of(id), {"Anna": (5, 5), "Orc": (13, 5)} | places)
    return id


def do(play, do, **fields):
    answers = ScriptedAnswers(Random(0), {"A": [9], "B": [1]} if do == "begin_turn" else {})
    return play.do(play.system.ruleset.command(do, **fields), answers)


def test_each_encounter_has_its_own_places_which_follow_a_name_and_the_scale(campaign):
    map = campaign.maps.add(ROOMS)
    first, second = encounter(campaign, map), encounter(campaign, map, Anna=(1, 2), Orc=None)
    campaign.roster.save(1, campaign.roster.get(1).but(name="Anya"))
    MapEditor(campaign.maps, map.id).rescale(2)
    places = [[one.at for one in campaign.start(id).fight.who.values()] for id in (first, second)]
    assert places == [[(10, 10), (26, 10)], [(2, 4), None]]


def test_a_step_is_the_same_with_a_map_and_doors_and_fog_leave_the_walls_alone(campaign):
    plain, mapped = (
        campaign.start(encounter(campaign, it, "sight")) for it in (None, campaign.maps.add(ROOMS))
    )
    for command, fields in (("begin_turn", {}), ("set_life", {"target": "Orc", "life": 3})):
        assert do(mapped, command, **fields) == do(plain, command, **fields)
    assert do(mapped, "door", door=1).change.keys() == {"table", "fog"}
    assert do(mapped, "place", actor="Orc", at=(3, 3)).change == {
        "who:Orc": [{"at": [13, 5]}, {"at": [3, 3]}]
    }


def test_a_picture_is_stored_once_and_is_in_backups_and_copies(campaign, tmp_path):
    image = picture() + Random(0).randbytes(6 * 2**20)
    map = ROOMS.but(picture=picture_of(image))
    map, _ = campaign.maps.add(map, image), campaign.maps.add(map, image)
    assert campaign.path.stat().st_size < 7 * 2**20
    if sys.platform != "win32":  # Windows keeps an open file in place
        campaign.path.unlink()
    campaign.carry_on_at(tmp_path / "copy.db")
    campaign.close()
    (backup,) = (tmp_path / "backups").glob("*/*Z.db")
    for path in (tmp_path / "copy.db", backup):
        with Campaign.open(path, writer=False) as copy:
            assert copy.maps.picture(copy.maps[map.id]) == image


def test_edits_in_a_row_reach_a_running_fight_as_one_step_and_no_finished_one(campaign):
    map = campaign.maps.add(ROOMS)
    running, finished = (campaign.start(encounter(campaign, map)) for _ in range(2))
    do(finished, "end_fight")
    do(running, "door", door=1)
    editor = MapEditor(campaign.maps, map.id)
    editor.add_door((10, 1), (10, 2), "window")
    editor.rescale(2)
    assert (running.history.cursor, running.fight.map, finished.fight.map) == (2, editor.map, map)
    assert editor.map.walls[:2] == (((20, 0), (20, 2)), ((20, 4), (20, 8)))
    assert (running.fight.who["Anna"].at, running.fight.open_doors) == ((10, 10), (1,))
    editor.undo()
    editor.undo()
    assert (running.history.cursor, running.fight.map, editor.can_undo) == (1, map, False)
    editor.redo()
    editor.remove(editor.piece_at((10.1, 5), 0.3))
    assert ([it.kind for it in running.fight.map.doors], running.fight.open_doors) == (["window"], ())


def test_drawing_changing_and_a_bad_edit(campaign):
    editor = MapEditor(campaign.maps, campaign.maps.add(campaign.maps.blank("Table")).id)
    editor.add_terrain("chasm", [(0, 0), (4, 0), (0, 4)])
    editor.add_wall([(5, 0), (5, 5), (9, 5), (9, 9)])
    editor.add_zone((0, 30), (48, 36), "B")
    editor.change(editor.piece_at((1, 1), 0.2), kind="difficult")
    editor.remove_segment(editor.piece_at((7, 5), 0.2), (7, 5))
    editor.resize(48, 24)
    with pytest.raises(ValidationError):
        editor.rescale(1e6)
    assert editor.piece_at((20, 30), 0.2) == Piece("zones", 0)
    assert (editor.map.terrain[0].kind, editor.map.width, editor.map.height) == ("difficult", 48, 24)
    assert editor.map.walls == (((5, 0), (5, 5)), ((9, 5), (9, 9)))


def test_a_map_goes_on_and_off_a_fight_that_has_begun(campaign):
    play = campaign.start(encounter(campaign))
    do(play, "begin_turn")
    before = play.fight
    do(play, "set_map", map=ROOMS, places={"Anna": (5, 5)})
    on = play.fight
    do(play, "set_map")
    assert (play.fight, map_view(play)) == (before, None)
    play.undo()
    assert play.fight == on


def test_a_drop_is_a_step_and_a_refused_one_waits_to_be_forced(campaign):
    play = campaign.start(encounter(campaign, campaign.maps.add(ROOMS)))
    do(play, "begin_turn")
    composer, guide = Session(campaign).composer(play), play.system.presenter.map_guide()
    drop(composer, guide.drag(play.fight, "Anna", [(8, 5)]))
    assert play.fight.who["Anna"].at == (8, 5)
    drop(composer, guide.drag(play.fight, "Anna", [(11, 5)]))
    assert {it.rule for it in composer.reasons} == {"ANI-7", "MAP-9"}
    composer.force()
    composer.submit()
    assert play.fight.who["Anna"].at == (11, 5)
    drop(composer, guide.drag(play.fight, "Anna", [(13, 5)]))
    assert (composer.plan.command.do, composer.plan.command.target) == ("charge", "Orc")


def names(play, *viewer):
    return [token.name for token in map_view(play, *viewer).tokens]


def covers(boxes, x, y):
    return any(left <= x <= right and top <= y <= bottom for left, top, right, bottom in boxes)


def test_the_players_are_not_told_afterwards_how_a_foe_moved_under_the_fog(campaign):
    play = campaign.start(encounter(campaign, campaign.maps.add(ROOMS), "sight", Orc=(13, 5)))
    do(play, "place", actor="Orc", at=(11, 5))
    do(play, "place", actor="Anna", at=(8, 5))
    do(play, "door", door=1)
    told = [line.text for result in player_view(play).results for line in result.lines]
    assert sorted(names(play)) == ["Anna", "Orc"]
    assert [it.split()[0] for it in told if "put down" in it] == ["Anna"]


def test_the_heroes_see_past_an_open_door_and_remember_the_room_empty(campaign):
    play = campaign.start(encounter(campaign, campaign.maps.add(ROOMS), "sight", Orc=(10.6, 5)))
    view = map_view(play)
    assert names(play) == [row.name for row in player_view(play).rows] == ["Anna"]
    assert (len(view.walls), covers(view.known, 9, 5), covers(view.known, 10.1, 5)) == (2, True, False)
    assert player_view(play).heading.subtitle == "A 40"
    assert names(play, GM) == names(play, seat("Orc")) == ["Anna", "Orc"]
    do(play, "door", door=1)
    assert (names(play), len(map_view(play).walls)) == (["Anna", "Orc"], 3)
    do(play, "door", door=1, open=False)
    view = map_view(play)
    assert (names(play), covers(view.known, 13, 5), covers(view.lit, 13, 5)) == (["Anna"], True, False)
    assert not covers(view.known, 17, 5)


def test_the_brush_and_stealth(campaign):
    play = campaign.start(encounter(campaign, campaign.maps.add(ROOMS), "brush"))
    assert (names(play), map_view(play).walls, map_view(play).doors) == (["Anna"], (), ())
    do(play, "paint_fog", points=[(13, 5)], radius=1)
    do(play, "set_hidden", target="Orc", hidden=True)
    assert names(play) == ["Anna", "Orc"]
    do(play, "set_fog", shows_stealth=False)
    assert names(play) == ["Anna"]


def test_a_place_stays_behind_when_the_party_comes_home(tmp_path):
    with Campaign.create(tmp_path / "irn.db", "irn", "") as campaign:
        spell = {"name": "Storm", "casting_time": 5, "damage": "1", "area": {"size": 2}}
        sheet = campaign.system.ruleset.sheet_type
        campaign.roster.add_many([sheet(name=name, life=9, spells=[spell]) for name in ("Anna", "Orc")])
        play = campaign.start(encounter(campaign, campaign.maps.add(ROOMS)))
        do(play, "begin_round", casts={"Anna": {"spell": "Storm", "at": (7, 7)}})
        do(play, "end_fight")
        anna = campaign.party().fight.who["Anna"]
        assert (anna.at, anna.casting.at) == (None, None)
