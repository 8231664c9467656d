"""The pictures that a part names. A seat is given one only while its own parts name it."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from types import MappingProxyType
from typing import Any, NamedTuple

from gm_assistant.rules.core.geometry.masks import Region
from gm_assistant.rules.core.geometry.plane import Box
from gm_assistant.services.seats.handles import handle

# The longest side of each, in pixels.
PORTRAIT_SIDE, HANDOUT_SIDE, MAP_SIDE = 192, 1600, 2048


class Picture(NamedTuple):
    """As it is stored, so never send `data`: `ui.web.pictures.encoded` makes what may be sent."""

    id: str
    data: bytes
    longest_side: int
    box: Box | None = None  # what a map's picture covers
    known: Region | None = None  # all else of a map is blacked out


Gallery = dict[str, Callable[[], Picture | None]]


class Part(NamedTuple):
    value: Any
    pictures: Mapping[str, Callable[[], Picture | None]] = MappingProxyType({})


def hang(gallery: Gallery, data: bytes | None, longest_side: int) -> str | None:
    """Adds the picture, and gives its id."""
    if not data:
        return None
    picture = Picture(f"{_id_of(data)}{longest_side}", data, longest_side)
    gallery[picture.id] = lambda: picture
    return picture.id


@lru_cache(maxsize=64)
def _id_of(data: bytes) -> str:
    return handle(data)
