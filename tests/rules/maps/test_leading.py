"""A token in the hand is measured by a short cut, which must show just what the rule would say."""

from random import Random

import pytest

from gm_assistant.rules.core.geometry import sweep
from gm_assistant.rules.core.geometry.paths import route
from gm_assistant.text.sentences import reasons_text
from tests.rules.maps.support import Board
from tests.rules.maps.test_geometry import MARGIN, World


def wander(world, start):
    """As a hand does: mostly a little, now and then far, and along the axes, where the sectors meet."""
    at = start
    yield from (start, (start[0] - 3, start[1]), (start[0], start[1] + 3))
    for _ in range(120):
        at = world.point() if world.random.random() < 0.05 else world.near(at, 0.8)
        yield at


@pytest.mark.parametrize("most_sorted", [1_000, 20], ids=["sorted", "too thick to sort"])
@pytest.mark.parametrize("seed", range(4))
def test_a_sweep_meets_what_a_route_does(seed, most_sorted, monkeypatch):
    monkeypatch.setattr(sweep, "_MOST_SORTED", most_sorted)
    world, seen = World(seed), set()
    others = {str(number): world.base() for number in range(25)}
    for turns in (0, 0, 0, 1, 2):
        base = world.base()
        waypoints = [world.near(base.centre, 3) for _ in range(turns)]
        swept = sweep.Sweep(world.ground, base, waypoints, others, MARGIN)
        for end in wander(world, (base.centre, *waypoints)[-1]):
            barriers, footing = swept.to(end)
            whole = route(world.ground, base, [*waypoints, end], others, MARGIN)
            assert barriers == whole.barriers
            assert (footing.barriers, footing.off_map) == (whole.end.barriers, whole.end.off_map)
            assert sorted(footing.bases) == sorted(whole.end.bases)
            seen |= {*barriers, *(name for name, it in footing._asdict().items() if it)}
    assert seen >= {"wall", "barriers", "bases"}


@pytest.mark.parametrize("seed", range(6))
def test_an_irn_token_in_the_hand_shows_what_its_drop_would(seed):
    world, random = World(seed), Random(seed)
    who = {f"{'AB'[number % 2]}{number}": world.point() for number in range(30)}
    who["A0"] = (who["A0"], {"base": 0.1})
    board = Board("irn", world.map.model_dump() | {"unit": "m" if seed % 2 else ""}, **who).do("begin_round")
    board.do("move", force=True, actor="A2", path=[world.point()]).do("set_life", target="B1", life=0)
    for door in (1, 2, 4) if seed % 3 else ():
        board.do("door", door=door, open=True)
    guide, fight, refusals = board.system.presenter.map_guide(), board.fight, set()
    for id in ("A0", "A2", "B1", "B3", "A4"):
        start = fight.who[id].at
        waypoints = [world.near(start, 2) for _ in range(random.randint(0, 1))]
        lead = guide.lead(fight, id, waypoints)
        on_others = [world.near(one.at, 0.3) for one in random.sample(list(fight.who.values()), 8)]
        for end in (*wander(world, start), *on_others):
            end = (min(max(end[0], 0), 40), min(max(end[1], 0), 30))
            drag, glance = guide.drag(fight, id, [*waypoints, end]), lead(end)
            assert glance == (drag.points, drag.title, drag.detail, reasons_text(drag.reasons[:2]), ())
            refusals.add(glance.refusal)
    assert "" in refusals and len(refusals) > 4
