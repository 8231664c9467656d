import pytest

from tests.services.seats.fights import irn, round_of

STORM = '{ name = "Storm", casting_time = 1,'


def with_blast(sit_down, *steps):
    table = sit_down(irn(*steps, round_of("Zlata"), on_map=True), "Zlata")
    (zlata,) = table.phones
    zlata.do("cast")
    assert zlata.card["aim"] is None
    zlata.pick("power", "Blast")
    return table, zlata


def xs(phone):
    return [x for area in phone.card["aim"] for piece in area["pieces"] for x, _ in piece]


def test_an_area_is_aimed_at_a_point_and_shown_before_it_is_cast(sit_down):
    table, zlata = with_blast(sit_down)
    zlata.must(aim="point", value=[6, 3])
    assert (min(xs(zlata)), max(xs(zlata))) == pytest.approx((3, 9), abs=0.05)
    assert table.last["do"] == "begin_round"
    zlata.press()
    zlata.roll(4)
    assert table.last["at"] == [6, 3]
    assert [one.life for one in table.fight.who.values()] == [60, 60, 773, 46]
    assert "Secret" not in str(zlata.read)


def test_a_point_behind_a_wall_is_refused_on_the_button(sit_down):
    _, zlata = with_blast(sit_down)
    zlata.must(aim="point", value=[15, 7])
    assert zlata.button("go")["refused"] and not zlata.send(button="go")["ok"]


@pytest.mark.parametrize("point", [None, [1], ["1", 2], [True, 2], [-1, 2], [3, 1e9], [float("nan"), 1]])
def test_what_is_no_point_of_the_map_changes_nothing(sit_down, point):
    _, zlata = with_blast(sit_down)
    before = zlata.card
    assert not zlata.send(aim="point", value=point)["ok"] and zlata.card == before


def test_an_aim_does_not_feel_for_walls_under_the_fog(sit_down):
    fog = '{ do = "set_fog", mode = "brush" }', '{ do = "paint_fog", points = [[4, 7]], radius = 4 }'
    _, zlata = with_blast(sit_down, *fog)
    assert {zlata.send(aim="point", value=[x, 7])["says"] for x in (9.5, 11)} == {
        "You cannot see that place."
    }
    zlata.must(aim="point", value=[7.5, 7])
    assert max(xs(zlata)) < 9


def test_a_long_spell_is_declared_at_a_point_that_it_can_reach(sit_down):
    table = sit_down(irn(on_map=True).replace(STORM, STORM + " area = { size = 2 }, range = 5,"), "Zlata")
    (zlata,) = table.phones
    zlata.pick("way", "Storm")
    zlata.must(aim="point", value=[6, 9])
    assert not zlata.send(aim="point", value=[9, 1])["ok"]
    assert (min(xs(zlata)), max(xs(zlata))) == pytest.approx((4, 8), abs=0.05)
    assert table.composer.plan.command.casts["Zlata"].at == (6, 9)
