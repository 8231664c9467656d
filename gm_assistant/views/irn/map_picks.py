"""What the map fills in and tells in Irn's forms."""

from collections.abc import Iterable
from functools import partial
from typing import TypedDict

from gm_assistant.rules.core import on_map
from gm_assistant.rules.core.answers import Shares
from gm_assistant.rules.core.commands import Command
from gm_assistant.rules.core.geometry.plane import Point, length_of
from gm_assistant.rules.core.on_map import with_unit
from gm_assistant.rules.irn import commands, measuring
from gm_assistant.rules.irn.sheet import Irn, Power, Spell
from gm_assistant.rules.irn.state import IrnCombatant, IrnFight
from gm_assistant.text.catalog import tr
from gm_assistant.views.core.form import Action, Form, TargetPick
from gm_assistant.views.core.map_picks import dragged_path, picked_point, sight_word

_MOST_TOLD = 3


class Aim(TypedDict, total=False):
    at: Point | None
    by_hand: bool


def _far(fight: IrnFight, apart: float, reach: float | None) -> str:
    """Named, since a map may have no unit, and a bare number beside a name reads as life or a key."""
    far = with_unit(fight, apart)
    if reach is not None:
        far = tr("map_play.length_of", n=on_map.figure(apart), reach=with_unit(fight, reach))
    return tr("map_play.distance_is", length=far)


def tell_of_range(
    fight: IrnFight, one: IrnCombatant, reach: float | None, ids: Iterable[str], form: Form
) -> None:
    """With no range, a wall refuses nothing (MAP-10), so the form has to point it out."""
    behind_walls = []
    for place, target in enumerate(fight.present([id for id in ids if id != one.id]) if fight.map else ()):
        apart, seen = on_map.distance(fight, one, target), measuring.sight(fight, one, target)
        if apart is None or seen is None:
            continue
        if place < _MOST_TOLD:
            form.tell(f"{target.name}: {_far(fight, apart, reach)} · {sight_word(seen.seen)}")
        if reach is None and not seen.seen:
            behind_walls.append(target.name)
    if behind_walls:
        form.warn(tr("map_play.through_a_wall", names=", ".join(behind_walls)))


def has_area_here(fight: IrnFight, one: IrnCombatant, power: Power) -> bool:
    return bool(power.area and on_map.base_of(fight, one))


def _point(fight: IrnFight, form: Form) -> Point | None:
    """Where the one aimed at stands, or else the point that was picked on the map."""
    aim = next(pick for pick in form.picks if isinstance(pick, TargetPick) and pick.name == "aim")
    return next((it.at for it in fight.present(aim.value)), None) or picked_point(form, "at")


def _acts_later(power: Power) -> bool:
    return bool(power.delay if isinstance(power, Irn) else isinstance(power, Spell) and power.casting_time)


def area_targets(fight: IrnFight, one: IrnCombatant, form: Form, power: Power, likely: str) -> Shares:
    """`likely` is whom it is aimed at until the GM says otherwise."""
    placed, clicked = list(on_map.bases(fight)), picked_point(form, "at")
    circle = bool(power.area and power.area.shape == "circle")
    nobody = tr("map_play.the_point" if clicked else "map_play.round_itself" if circle else "tools.nobody")
    default = likely if likely in placed and not clicked else ""
    form.target("aim", tr("map_play.aimed_at"), default, among=placed, empty=nobody)
    at = _point(fight, form)
    if at and circle and (found := measuring.to_point(fight, one, at)):
        form.tell(f"{_far(fight, found[0], power.range)} · {sight_word(found[1])}")
    inside = list(measuring.caught(fight, one, power, at, {}) or ())
    if _acts_later(power):
        names = ", ".join(it.name for it in fight.present(inside)) or tr("tools.nobody")
        form.tell(tr("map_play.in_area_now", names=names))
        return {}
    title, shares = tr("map_play.in_area"), bool(power.damage)
    return form.targets(
        f"area:{power.name}:{at}", title, inside, shares=shares, key="T", empty=tr("tools.nobody")
    )


def aim(fight: IrnFight, one: IrnCombatant, form: Form, power: Power, targets: Shares) -> Aim:
    """The command's fields that `area_targets` has settled."""
    if not has_area_here(fight, one, power):
        return {}
    return {"at": _point(fight, form), "by_hand": not (targets or _acts_later(power))}


def move_action(fight: IrnFight, one: IrnCombatant) -> Action:
    return Action("move", tr("map_play.move"), "", partial(_move, fight, one), "gm")


def _move(fight: IrnFight, one: IrnCombatant, form: Form) -> Command:
    picked, path = form.picked("along"), dragged_path(form)
    along = picked if isinstance(picked, tuple) else ()
    names = ", ".join(it.name for it in fight.present([one.id, *along]))
    form.tell(f"{names}: {_far(fight, length_of([one.at or path[0], *path]), None)}")
    return commands.Go(actor=one.id, path=path, along=along)
