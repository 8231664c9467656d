"""From a drop or a click on the map to the step in hand."""

from gm_assistant.rules.core.geometry.plane import Point
from gm_assistant.services.session.composer import Composer
from gm_assistant.views.core.map_guide import Drag


def drop(composer: Composer, drag: Drag) -> None:
    """Takes the step. One that has more to ask, or is refused, is left in hand to finish or to force."""
    if not drag.action or not (drag.asks or drag.reasons):
        composer.take(drag.command)
        if drag.aims_at and composer.actor == drag.actor == composer.play.fight.turn:
            _aim(composer, drag.aims_at)
        return
    composer.select(drag.actor)
    composer.choose(drag.action)
    for name, value in drag.picks.items():
        composer.pick(name, value, remember=False)
    composer.draft.trail.clear()  # Esc goes back to whoever acts, since nobody asked to select this one


def _aim(composer: Composer, enemy: str) -> None:
    pick = composer.target_pick
    if composer.preselected and pick and pick.value and enemy not in pick.value:
        composer.pick(pick.name, {enemy: "whole"})


def aim_at(composer: Composer, point: Point) -> None:
    """Aim the area of the power in hand at a point, and not at a combatant."""
    composer.pick("at", point)
    composer.pick("aim", {}, remember=False)
