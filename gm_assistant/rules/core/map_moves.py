"""Putting a map on a fight, placing bases, doors and fog (MAP-1, MAP-9, MAP-11)."""

from collections.abc import Iterator, Mapping

from gm_assistant.rules.core.events import Reason, Word, because, meaningless
from gm_assistant.rules.core.fight import AnyFight
from gm_assistant.rules.core.fog import Fog
from gm_assistant.rules.core.geometry.layout import BattleMap, scaled
from gm_assistant.rules.core.geometry.plane import Point
from gm_assistant.rules.core.map_commands import PaintFog, Place, SetFog, SetMap, SwingDoor
from gm_assistant.rules.core.ruleset import Move
from gm_assistant.rules.core.step import F, Step


def check_has_map(fight: AnyFight, command: object = None) -> Iterator[Reason]:
    if fight.map is None:
        yield meaningless("map.no_map", "MAP-1")


def put_down(step: Step[F], places: Mapping[str, Point | None]) -> None:
    """The one way to move a base, since the system may have more to do about it (MAP-3)."""
    for id, at in places.items():
        step.update(id, at=at)
    step.ruleset.put_down(step, list(places))


def check_set_map(fight: AnyFight, command: SetMap) -> Iterator[Reason]:
    for id in command.places:
        fight.get(id)
    if command.map is None:
        yield from check_has_map(fight)


def set_map(step: Step[F], command: SetMap) -> None:
    fight, new = step.fight, command.map
    if fight.map and new and fight.map.id == new.id:
        step.log("map.edited", "MAP-1")
        _edit(step, fight.map, new, new.scale / fight.map.scale)
    else:
        step.log("map.put_on" if new else "map.taken_off", "MAP-1")
        # The fog's mode stays, so that the players are not shown the next map whole.
        fog = fight.fog.but(uncovered=(), seen=())
        step.set(map=new, open_doors=new.doors_open if new else (), fog=fog)
        if fight.map:
            _rescale(step, None)
    if new:
        put_down(step, command.places)


def _edit(step: Step[F], old: BattleMap, new: BattleMap, scale: float) -> None:
    fight = step.fight
    open_doors = _still_open(old, new, fight.open_doors, scale)
    step.set(map=new, open_doors=open_doors, fog=_redrawn(fight.fog, old, new, scale))
    if scale != 1:
        _rescale(step, scale)
        step.ruleset.put_down(step, [id for id, one in step.fight.who.items() if one.at])


def _rescale(step: Step[F], scale: float | None) -> None:
    for one in step.fight.who.values():
        if one.at:
            step.update(one.id, at=scaled(one.at, scale))
    step.ruleset.map_rescaled(step, scale)


def _still_open(old: BattleMap, new: BattleMap, opened: tuple[int, ...], scale: float) -> tuple[int, ...]:
    """A door is known by its ends, or by its number if it was only moved."""

    def ends(points: tuple[Point, Point], by: float) -> tuple[float, ...]:
        return tuple(round(it * by, 4) for point in points for it in point)

    numbers = {ends(door.points, scale): number for number, door in enumerate(old.doors, 1)}
    former = [numbers.get(ends(door.points, 1)) for door in new.doors]
    if [door.kind for door in old.doors] == [door.kind for door in new.doors]:
        former = [was or (None if now in former else now) for now, was in enumerate(former, 1)]
    doors = enumerate(zip(new.doors, former, strict=True), 1)
    return tuple(number for number, (door, was) in doors if (was in opened if was else door.open))


def _redrawn(fog: Fog, old: BattleMap, new: BattleMap, scale: float) -> Fog:
    if (old.width, old.height, 1) == (new.width, new.height, scale):
        return fog
    from gm_assistant.rules.core.geometry.masks import Raster

    uncovered, seen = (Raster.of(new).redrawn(it, Raster.of(old), scale) for it in (fog.uncovered, fog.seen))
    return fog.but(uncovered=uncovered, seen=seen)


def check_place(fight: AnyFight, command: Place) -> Iterator[Reason]:
    for id in (command.actor, *command.others):
        fight.get(id)
    return check_has_map(fight)


def place(step: Step[F], command: Place) -> None:
    places: dict[str, Point | None] = {command.actor: command.at, **command.others}
    for id, at in places.items():
        step.log("map.placed" if at else "map.lifted", "MAP-1", target=step.fight.who[id])
    put_down(step, places)


def check_door(fight: AnyFight, command: SwingDoor) -> Iterator[Reason]:
    if fight.map is None:
        yield from check_has_map(fight)
    elif command.door > len(fight.map.doors):
        yield meaningless("map.no_such_door", "MAP-9", door=command.door)
    elif command.open == (command.door in fight.open_doors):
        yield meaningless("map.already_open" if command.open else "map.already_closed", "MAP-9")
    elif command.open and fight.map.doors[command.door - 1].kind == "window":
        yield because("map.is_a_window", "MAP-9")


def swing_door(step: Step[F], command: SwingDoor) -> None:
    step.set(open_doors=tuple(sorted({*step.fight.open_doors} ^ {command.door})))
    step.log("map.door_opened" if command.open else "map.door_closed", "MAP-9", door=command.door)


def set_fog(step: Step[F], command: SetFog) -> None:
    step.set(fog=step.fight.fog.changed(command.model_dump(exclude_none=True)))
    fog = step.fight.fog
    stealth = "" if fog.shows_stealth else Word("map.without_stealth")
    what = Word(f"map.fog_{fog.mode}")
    if fog.mode == "sight" and fog.sides:
        what = Word("map.fog_sides", {"sides": list(fog.sides)})
    step.log("map.fog_set", "MAP-11", what=what, stealth=stealth)


def paint_fog(step: Step[F], command: PaintFog) -> None:
    from gm_assistant.rules.core.geometry.masks import Raster, joined, without

    assert step.fight.map
    raster, fog = Raster.of(step.fight.map), step.fight.fog
    if not command.points:
        painted = raster.whole()
    else:
        painted = (
            raster.stroke(command.points, command.radius) if command.radius else raster.fill(command.points)
        )
    paint = joined if command.uncover else without
    if fog.mode == "sight":
        step.set(fog=fog.but(seen=paint(fog.seen, painted)))
    else:
        uncovered = fog.uncovered if fog.mode == "brush" or command.uncover else raster.whole()
        step.set(fog=fog.but(mode="brush", uncovered=paint(uncovered, painted)))
    step.log("map.uncovered" if command.uncover else "map.covered", "MAP-11")


def map_moves(fights: type[F]) -> tuple[Move[F], ...]:
    """For a system that is played on maps. `fights` is its kind of fight."""
    return (
        Move(SetMap, set_map, check_set_map),
        Move(Place, place, check_place),
        Move(SwingDoor, swing_door, check_door),
        Move(SetFog, set_fog, check_has_map),
        Move(PaintFog, paint_fog, check_has_map),
    )
