import pytest

from gm_assistant.rules.core.events import Refused
from tests.services.seats.fights import irn, round_of, strike_at_mira


def test_a_player_moves_their_own_token_and_minds_the_walls(sit_down):
    table = sit_down(irn(on_map=True), "Mira")
    (mira,) = table.phones
    preview = mira.drag("Mira", (3, 1), commit=False)
    assert preview["move"] == {"path": [[3, 5], [3, 1]], "label": "Move 4", "refused": ""}
    assert table.fight.who["Mira"].at == (3, 5)
    assert not mira.drag("Zlata", (3, 9))["ok"]
    assert "wall" in mira.drag("Mira", (12, 1))["says"].lower()
    assert mira.drag("Mira", (3, 1))["ok"]
    assert table.fight.who["Mira"].at == (3, 1)


def test_a_drag_does_not_find_a_hidden_one(sit_down):
    table = sit_down(irn(round_of("Mira"), on_map=True), "Mira")
    (mira,) = table.phones
    assert mira.drag("Mira", (3, 7), commit=False)["move"]["refused"]
    assert not mira.drag("Mira", (5, 5), commit=False)["move"]["refused"]
    assert mira.drag("Mira", (5, 5))["ok"]
    assert (mira.kind, table.fight.who["Mira"].at) == ("proposed", (3, 5))
    table.players.approve()
    with pytest.raises(Refused):
        table.enter()
    assert "Secret" not in str(mira.read)


def test_a_drag_does_not_feel_for_walls_under_the_fog(sit_down):
    steps = '{ do = "set_fog", mode = "brush" }', '{ do = "paint_fog", points = [[3, 5]], radius = 3 }'
    (mira,) = sit_down(irn(*steps, on_map=True), "Mira").phones
    said = {mira.drag("Mira", (x, 1), commit=False)["move"]["refused"] for x in (9, 11)}
    assert said == {"You cannot see the way there"}
    assert mira.drag("Mira", (3, 3))["ok"]


def test_a_blast_catches_a_hidden_one_and_does_not_say_so(sit_down):
    table = sit_down(irn(round_of("Zlata"), on_map=True), "Zlata")
    (zlata,) = table.phones
    zlata.do("cast")
    zlata.pick("power", "Blast")
    zlata.press()
    zlata.roll(4)
    assert table.fight.who["Secret Lurker"].life == 46
    assert "Secret" not in str(zlata.read)


def test_nobody_walks_away_from_an_announced_strike(sit_down):
    table = sit_down(irn(round_of("Thug"), on_map=True), "Mira", "Zlata")
    mira, zlata = table.phones
    strike_at_mira(table)
    assert not mira.drag("Mira", (3, 1))["ok"]
    assert zlata.drag("Zlata", (3, 10))["ok"]
    assert table.fight.who["Zlata"].at == (3, 7)
    mira.pick("defense", "Nothing")
    assert table.fight.who["Zlata"].at == (3, 10)
