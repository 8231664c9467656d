"""The steps that a map adds to every system."""

from typing import Annotated

from pydantic import Field

from gm_assistant.rules.core import limits
from gm_assistant.rules.core.commands import ActorCommand, Command
from gm_assistant.rules.core.fog import FogMode
from gm_assistant.rules.core.geometry.layout import BattleMap, Size, Spot
from gm_assistant.rules.core.model import Name, Positive


class SetMap(Command):
    """A map with the `id` of the present one is an edit of it, and leaves everyone where they stand."""

    do = "set_map"
    map: BattleMap | None = None  # None takes the map off
    places: dict[Name, Spot] = Field(default_factory=dict)


class Place(ActorCommand):
    do = "place"
    reaches_the_absent = True
    at: Spot | None = None  # None takes the actor off the map
    others: dict[Name, Spot] = Field(default_factory=dict)  # put down in the same step


class SwingDoor(Command):
    do = "door"
    door: Positive  # its place among the map's doors and windows
    open: bool = True


class SetFog(Command):
    do = "set_fog"
    mode: FogMode | None = None
    shows_stealth: bool | None = None
    sides: Annotated[tuple[Name, ...], Field(max_length=limits.COMBATANTS)] | None = None


class PaintFog(Command):
    """Under the heroes' sight it paints what they remember, and otherwise what is uncovered."""

    do = "paint_fog"
    points: Annotated[tuple[Spot, ...], Field(max_length=limits.BRUSH_POINTS)] = ()  # none: the whole map
    radius: Size | None = None  # of the brush; without one, the points are the corners of a polygon
    uncover: bool = True
