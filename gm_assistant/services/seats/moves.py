"""A player's drag of their own token."""

from collections.abc import Mapping, Sequence
from functools import partial
from itertools import pairwise, product
from math import ceil, dist

from gm_assistant.rules.core import limits, on_map
from gm_assistant.rules.core.fight import AnyFight
from gm_assistant.rules.core.geometry.masks import Raster
from gm_assistant.rules.core.geometry.plane import Point, between, box_of, length_of
from gm_assistant.services.seats.card import Card, Deed, Json, no
from gm_assistant.services.seats.ground import point_on, seen_ground
from gm_assistant.services.seats.handles import handle
from gm_assistant.services.seats.seat import Sitting
from gm_assistant.services.seats.steps import plan_in
from gm_assistant.services.session.draft import Choices
from gm_assistant.text.catalog import tr
from gm_assistant.views.core.form import OptionPick
from gm_assistant.views.core.map_guide import Drag

_MOST_SPOTS = 400  # tried for one who is put on the table


def add_moves(card: Card, sitting: Sitting) -> None:
    fight = sitting.play.fight
    if not fight.map or sitting.play.system.presenter.map_guide() is None:
        return
    movers = fight.present(sitting.asking.guide.movers(fight, sitting.mine))
    card.moves = [one.id for one in movers if one.at]
    if absent := [one.id for one in movers if not one.at]:
        label = tr("seat_play.put_down", name=sitting.veil.name(absent[0]))
        card.button("put_down", label, partial(_put_down, sitting, absent[0]))


def read_move(sitting: Sitting, card: Card, move: object) -> tuple[Json, Deed | None]:
    """What to draw of the drag, and what to do about it. Raises `Refused`."""
    if not isinstance(move, Mapping):
        raise no("not_understood")
    id = next((id for id in card.moves if handle(id) == move.get("token")), None)
    if id is None:
        raise no("not_your_token")
    path = _path(sitting.play.fight, id, move.get("path"))
    if not _is_known(sitting.play.fight, id, path):
        # Refused before the walls are looked at, which would draw the map for anyone who tried.
        start = sitting.play.fight.who[id].at
        shown = {"path": [list(it) for it in (start, *path) if it], "label": ""}
        return shown | {"refused": tr("seat_play.under_the_fog")}, None
    drag = _drag(sitting, id, path)
    label = " · ".join(filter(None, (drag.title, drag.detail)))
    shown = {"path": [list(it) for it in drag.points], "label": label}
    refused = sitting.veil.against(drag.reasons) if drag.action else tr("seat_play.not_allowed")
    return shown | {"refused": refused}, None if refused else partial(_drop, sitting, drag)


def _path(fight: AnyFight, id: str, sent: object) -> list[Point]:
    assert fight.map
    width, height = fight.map.width, fight.map.height
    if not isinstance(sent, list) or not 0 < len(sent) <= limits.PATH_LEGS:
        raise no("not_understood")
    path = [point_on(fight, point) for point in sent]
    if len(path) > 1 and path[0] == fight.who[id].at:
        del path[0]
    if length_of(path) > 2 * (width + height):
        raise no("too_far")
    return path


def _is_known(fight: AnyFight, id: str, path: Sequence[Point]) -> bool:
    """Whether the players have seen all of the way."""
    assert fight.map
    if fight.fog.mode == "none":
        return True
    is_seen = seen_ground(fight)
    raster, start = Raster.of(fight.map), fight.who[id].at or path[0]
    # The ground under its own base is known to whoever stands there.
    near = on_map.radius(fight, fight.who[id])
    for a, b in pairwise((start, *path)):
        cells = max(1, ceil(dist(a, b) / raster.cell))
        points = (between(a, b, it / cells) for it in range(1, cells + 1))
        if not all(is_seen(it) or dist(it, start) <= near for it in points):
            return False
    return True


def _drag(sitting: Sitting, id: str, path: Sequence[Point]) -> Drag:
    guide = sitting.play.system.presenter.map_guide()
    assert guide
    return guide.drag(sitting.asking.guide.for_moving(sitting.veil.fight), id, path)


def _drop(sitting: Sitting, drag: Drag) -> None:
    """A charge that could be made with an ability is left on the card, for the player to choose."""
    choices, guide, fight = Choices(drag.action, dict(drag.picks)), sitting.asking.guide, sitting.veil.fight
    plan = plan_in(sitting.play, fight, drag.actor, choices) if drag.asks else None
    picks = [it for it in plan.form.picks if isinstance(it, OptionPick)] if plan else []
    if any(guide.use_of(fight, drag.action, it) == "common" for it in picks):
        hand = sitting.seat.hand
        hand.begin(drag.actor, drag.action)
        hand.dragged, sitting.seat.news = dict(drag.picks), "seat_play.confirm_drop"
    else:
        sitting.send(drag.actor, choices)


def _put_down(sitting: Sitting, id: str) -> None:
    """On the first free spot of its zone, from where it can be dragged."""
    fight, guide = sitting.veil.fight, sitting.play.system.presenter.map_guide()
    assert guide
    step = 2 * on_map.radius(fight, fight.who[id]) + 0.5
    for mark in guide.reaches(fight, id):
        left, top, right, bottom = box_of(mark.outline)
        xs, ys = (
            sorted(
                (low + step * (it + 0.5) for it in range(int((high - low) / step))),
                key=partial(_off, low, high),
            )
            for low, high in ((left, right), (top, bottom))
        )
        for y, x in list(product(ys[:_MOST_SPOTS], xs[:_MOST_SPOTS]))[:_MOST_SPOTS]:
            drag = _drag(sitting, id, [(round(x, 4), round(y, 4))])
            if drag.action and not drag.reasons:
                _drop(sitting, drag)
                return
    raise no("no_room")


def _off(low: float, high: float, at: float) -> float:
    return abs(at - (low + high) / 2)
