"""A player's aim of an area at a point of the map."""

from collections.abc import Callable
from functools import partial

from gm_assistant.rules.core.commands import Command
from gm_assistant.rules.core.geometry.plane import Point
from gm_assistant.services.seats.card import Card, Deed, no
from gm_assistant.services.seats.ground import point_on, seen_ground
from gm_assistant.services.seats.map_parts import rounded_pieces
from gm_assistant.services.seats.seat import Sitting
from gm_assistant.services.viewers.map_view import part_in_sight


def add_aim(card: Card, sitting: Sitting, command: Command | None, take: Callable[[Point], None]) -> None:
    """`command` holds the area as it is aimed now."""
    fight, guide = sitting.play.fight, sitting.play.system.presenter.map_guide()
    if fight.map is None or guide is None:
        return

    def read(sent: object) -> Deed:
        point = point_on(fight, sent)
        if not seen_ground(fight)(point):
            raise no("aim_under_the_fog")
        return partial(take, point)

    own = [it for it in guide.aimed(fight, command) if it.owner in sitting.ids]
    # An outline runs along walls, so under the fog it would draw them.
    areas = [
        {"kind": it.kind, "pieces": rounded_pieces(part_in_sight(fight, it.outline)), "label": it.label}
        for it in own
    ]
    card.aim([it for it in areas if it["pieces"]], read)
