"""All that holds for random fights holds on a map too, where the players see only what the fog allows."""

import pytest
from shapely import LineString, Point, Polygon, box, unary_union

from gm_assistant.rules.core.map_commands import SetFog
from gm_assistant.services.viewers.audience import Disclosure
from gm_assistant.services.viewers.map_view import map_view
from gm_assistant.services.viewers.player_view import player_view
from gm_assistant.services.viewers.viewer import GM
from tests.contract import test_fights
from tests.contract.map_gm import SYSTEMS, MapGm, OnMaps
from tests.contract.random_gm import seeds
from tests.contract.test_players import SecretiveGm, assert_no_trace, players_log

globals().update({name: test for name, test in vars(test_fights).items() if name.startswith("test_")})


@pytest.fixture(params=SYSTEMS)
def gm(request, tmp_path, seed):
    with MapGm(tmp_path / "random.db", request.param, seed) as gm:
        gm.start_fight()
        yield gm


class SecretiveMapGm(OnMaps, SecretiveGm):
    pass


def region(boxes):
    return unary_union([box(*it) for it in boxes])


@seeds(2)
@pytest.mark.parametrize("system", SYSTEMS)
def test_nothing_under_the_fog_is_in_the_players_view(tmp_path, system, seed):
    with SecretiveMapGm(tmp_path / "secret.db", system, seed) as gm:
        gm.lay_the_map()
        gm.take(SetFog(mode="sight" if seed % 2 else "brush"))
        withheld = 0
        for _ in range(20):
            gm.play_on(5)
            view, rows, fight = map_view(gm.play), player_view(gm.play), gm.play.fight
            assert_no_trace(gm, repr(view) + repr(rows) + players_log(gm.play), Disclosure())
            if view is None:
                continue
            assert all(rows.rows[it.row].name == it.name and not it.id for it in view.tokens)
            if view.known is None:
                continue
            lit, known = region(view.lit), region(view.known).buffer(view.width / 100)
            assert all(
                known.covers(LineString(it)) for it in (*view.walls, *(it.points for it in view.doors))
            )
            assert all(
                known.covers(Polygon(it)) for shape in (*view.terrain, *view.marks) for it in shape.pieces
            )
            shown, covered = {it.at for it in view.tokens}, 0
            for token in map_view(gm.play, GM).tokens:
                one = fight.who[token.id]
                if one.sheet.kind != "pc" and not lit.intersects(Point(token.at).buffer(token.radius)):
                    assert token.at not in shown or sum(it.at == token.at for it in fight.who.values()) > 1
                    covered += not one.gm_only
            assert fight.over or len(rows.rows) <= sum(not it.gm_only for it in fight.who.values()) - covered
            withheld += covered
        assert withheld
