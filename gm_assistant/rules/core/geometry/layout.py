"""A map as it is written and stored, with the house rules and sheet fields that go with one."""

from typing import Annotated, Literal, Self, get_args

from pydantic import BeforeValidator, Field, StringConstraints, model_validator

from gm_assistant.rules.core import limits
from gm_assistant.rules.core.model import Model, Positive, invalid

TerrainKind = Literal["difficult", "obstacle", "impassable", "chasm"]
BaseSize = Literal["small", "medium", "large"]
Shape = Literal["circle", "cone", "line"]
TERRAIN_KINDS: tuple[TerrainKind, ...] = get_args(TerrainKind)
BASE_SIZES: tuple[BaseSize, ...] = get_args(BaseSize)
SHAPES: tuple[Shape, ...] = get_args(Shape)


def _as_typed(value: object) -> object:
    if isinstance(value, bool):
        raise invalid("problem.number")
    return value.strip().replace(",", ".") if isinstance(value, str) else value


def _base(value: object) -> object:
    if value in BASE_SIZES:
        return value
    try:
        diameter = float(str(_as_typed(value)))
    except ValueError:
        diameter = 0
    if not 0.1 <= diameter <= limits.MAP_SIDE:
        raise invalid("problem.base", limit=limits.MAP_SIDE)
    return diameter


_TYPED = BeforeValidator(_as_typed)
_FAR = 2 * limits.MAP_SIDE
Coordinate = Annotated[float, Field(ge=-_FAR, le=_FAR, strict=True, allow_inf_nan=False)]
Spot = tuple[Coordinate, Coordinate]
Path = Annotated[tuple[Spot, ...], Field(max_length=limits.PATH_LEGS)]
Length = Annotated[float, Field(ge=0, le=limits.MAP_SIDE), _TYPED]
Size = Annotated[float, Field(ge=0.1, le=limits.MAP_SIDE), _TYPED]
Margin = Annotated[float, Field(ge=0, le=0.5), _TYPED]
Diameter = Annotated[BaseSize | float, BeforeValidator(_base)]
Label = Annotated[str, StringConstraints(strip_whitespace=True, max_length=limits.NAME_LENGTH)]
Wall = Annotated[tuple[Spot, ...], Field(min_length=2)]


def scaled(spot: Spot | None, scale: float | None) -> Spot | None:
    """On a map whose lengths are so many times what they were. With no scale, the map is gone."""
    if spot is None or scale is None:
        return None
    return max(-_FAR, min(spot[0] * scale, _FAR)), max(-_FAR, min(spot[1] * scale, _FAR))


class MapRules(Model):
    """The numbers of MAP-2 to MAP-8 that both systems have."""

    small_base: Size = 1.2
    medium_base: Size = 1.6
    large_base: Size = 2.0
    touch_margin: Margin = 0.05
    sight_margin: Margin = 0.05
    table_width: Size = 48.0
    table_height: Size = 36.0

    def radius(self, base: BaseSize | float | None) -> float:
        if base is None or isinstance(base, str):
            base = {"medium": self.medium_base, "large": self.large_base}.get(base or "", self.small_base)
        return base / 2


class Area(Model):
    """`size` is a circle's radius, or the length of a cone or a line."""

    shape: Shape = "circle"
    size: Size


class Patch(Model):
    """A piece of terrain."""

    kind: TerrainKind
    points: Annotated[tuple[Spot, ...], Field(min_length=3, max_length=limits.PATCH_CORNERS)]


class Door(Model):
    points: tuple[Spot, Spot]
    kind: Literal["door", "window"] = "door"
    open: bool = False  # as a fight begins


class Zone(Model):
    """A deployment zone, by two opposite corners. One without a side goes to the next side that has none."""

    points: tuple[Spot, Spot]
    side: Label = ""


class Picture(Model):
    """It covers the whole map. The campaign keeps its bytes, under their digest."""

    digest: Label
    width: Positive  # in pixels
    height: Positive


class Grid(Model):
    step: Size = 1.0
    origin: Spot = (0.0, 0.0)


class BattleMap(Model):
    id: Label = ""  # says which of a campaign's maps a fight holds
    name: Label = ""
    width: Size
    height: Size
    unit: Label = ""  # written after a length; empty for the system's own
    # Its lengths, to those that it was made with. What stands on it follows a change of this.
    scale: Annotated[float, Field(ge=1e-6, le=limits.NUMBER)] = 1.0
    grid: Grid | None = None
    picture: Picture | None = None
    terrain: Annotated[tuple[Patch, ...], Field(max_length=limits.PATCHES)] = ()
    walls: tuple[Wall, ...] = ()
    doors: Annotated[tuple[Door, ...], Field(max_length=limits.DOORS)] = ()  # windows too
    zones: Annotated[tuple[Zone, ...], Field(max_length=limits.ZONES)] = ()

    @model_validator(mode="after")
    def _within_limit(self) -> Self:
        if self.wall_segments + sum(len(patch.points) for patch in self.terrain) > limits.SEGMENTS:
            raise invalid("problem.segments", limit=limits.SEGMENTS)
        return self

    @property
    def wall_segments(self) -> int:
        return sum(len(wall) - 1 for wall in self.walls)

    @property
    def doors_open(self) -> tuple[int, ...]:
        """The numbers of those that are open as a fight begins."""
        return tuple(number for number, door in enumerate(self.doors, 1) if door.open)

    def has(self, point: tuple[float, float]) -> bool:
        return 0 <= point[0] <= self.width and 0 <= point[1] <= self.height
