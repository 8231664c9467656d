"""One token led by hand. Its move is free, so the rule's answer depends only on what the path meets."""

from collections.abc import Callable, Sequence
from math import dist

from gm_assistant.rules.core import on_map
from gm_assistant.rules.core.geometry.plane import Base, Point, length_of
from gm_assistant.rules.core.geometry.sweep import Sweep
from gm_assistant.rules.core.on_map import figure
from gm_assistant.rules.irn.state import IrnCombatant, IrnFight
from gm_assistant.text.catalog import tr
from gm_assistant.views.core.doorways import enemy_at
from gm_assistant.views.core.map_guide import Glance, Lead

_LENGTH = "\0"


def move_words(fight: IrnFight, one: IrnCombatant) -> Callable[[float], tuple[str, str]]:
    """The title and the detail of a move of any length."""
    unit, moved = f" {fight.map.unit if fight.map else ''}".rstrip(), one.now.moved
    title = tr("map_play.move")
    before, _, after = tr("map_play.this_round", n=_LENGTH).partition(_LENGTH)

    def words(far: float) -> tuple[str, str]:
        return f"{title} {figure(far)}{unit}", f"{before}{figure(moved + far)}{unit}{after}" if moved else ""

    return words


def plain_lead(
    fight: IrnFight, one: IrnCombatant, base: Base, waypoints: Sequence[Point], ruled: Lead
) -> Lead:
    """As `ruled`, which it asks only when the path meets something new, or may be led aside."""
    others = on_map.bases(fight, one.id, only=lambda it: it.standing)
    margin = on_map.rules_of(fight).touch_margin
    if base.radius <= 2 * margin:  # so small a base can end on an enemy and overlap nobody
        return ruled
    sweep, words = Sweep(on_map.ground(fight), base, waypoints, others, margin), move_words(fight, one)
    fixed, doors = (base.centre, *waypoints), bool(fight.open_doors)
    so_far, refusals = length_of(fixed), dict[object, str]()

    def glance(end: Point) -> Glance:
        met = barriers, footing = sweep.to(end)
        if (footing.bases and enemy_at(fight, one, end)) or (barriers and doors):
            return ruled(end)
        if (refusal := refusals.get(met)) is None:
            refusal = refusals[met] = ruled(end).refusal
        return Glance((*fixed, end), *words(so_far + dist(fixed[-1], end)), refusal)

    return glance
