"""A map from a file: Universal VTT with its walls and doors, or a plain picture."""

import base64
import binascii
import json
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from pathlib import Path
from typing import NamedTuple

from pydantic import BaseModel, ConfigDict, ValidationError

from gm_assistant.formats.files import BadFile, decode, read_bytes
from gm_assistant.formats.pictures import is_picture, picture_of
from gm_assistant.rules.core import limits
from gm_assistant.rules.core.geometry.layout import BattleMap, Door, Grid, Picture
from gm_assistant.rules.core.geometry.plane import Box, Point, corners, crossing, edges
from gm_assistant.text.catalog import tr
from gm_assistant.text.problems import problems_of

VTT_SUFFIXES = (".dd2vtt", ".uvtt", ".df2vtt")
PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp")
# A cropped export keeps the walls of its whole canvas, so a file may have more than a map can.
_SEGMENTS_READ = 10 * limits.SEGMENTS


class MapFile(NamedTuple):
    map: BattleMap
    picture: bytes | None
    notes: tuple[str, ...] = ()  # what was guessed or left out, for the GM to read


class _Loose(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False)


class _Pair(_Loose):
    x: float
    y: float


class _Resolution(_Loose):
    map_origin: _Pair = _Pair(x=0, y=0)
    map_size: _Pair


class _Portal(_Loose):
    bounds: tuple[_Pair, _Pair]
    closed: bool = True


class _Vtt(_Loose):
    resolution: _Resolution
    line_of_sight: list[list[_Pair]] | None = None
    objects_line_of_sight: list[list[_Pair]] | None = None
    portals: list[_Portal] | None = None
    lights: list[object] | None = None
    image: str | None = None


def read_map(path: Path, longer_side: float = 48) -> MapFile:
    """Goes by what is in the file. A plain picture has no scale, and gets `longer_side`. Raises `BadFile`."""
    data, name = read_bytes(path, limits.MAP_FILE_BYTES), path.stem[: limits.NAME_LENGTH]
    if not is_picture(data):
        return parse_vtt(data, name)
    picture = picture_of(data)
    pixel = longer_side / max(picture.width, picture.height)
    width, height = (max(0.1, round(it * pixel, 6)) for it in (picture.width, picture.height))
    map = BattleMap(name=name, width=width, height=height, picture=picture)
    return MapFile(map, data, (tr("map_files.scale_guessed", length=f"{longer_side:g}"),))


def parse_vtt(data: bytes, name: str) -> MapFile:
    """One square of its grid is one unit."""
    document = _json(data)
    lists = [document.get(key) for key in ("line_of_sight", "objects_line_of_sight")]
    lines = [line for it in lists if isinstance(it, list) for line in it if isinstance(line, list)]
    if sum(map(len, lines)) + len(lines) > 2 * _SEGMENTS_READ:
        raise BadFile(tr("problem.segments", limit=limits.SEGMENTS))
    try:
        return _map_of(_Vtt.model_validate(document), name)
    except ValidationError as error:
        raise BadFile(problems_of(error)) from None


def _json(data: bytes) -> dict[str, object]:
    if not data.strip():
        raise BadFile(tr("map_files.empty"))
    if not data[:4096].lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith(b"{"):
        raise BadFile(tr("map_files.not_a_map"))
    text = decode(data).rstrip("\0\x1a \t\r\n")
    # Before parsing, which would take seconds over millions of points.
    if text.count("{") > 3 * _SEGMENTS_READ:
        raise BadFile(tr("problem.segments", limit=limits.SEGMENTS))
    try:
        document: dict[str, object] = json.loads(text, strict=False)
    except json.JSONDecodeError as error:
        if error.msg.startswith("Unterminated") or "}" not in text[error.pos :]:
            raise BadFile(tr("map_files.cut_off")) from None
        raise BadFile(tr("map_files.bad_json", line=error.lineno, column=error.colno)) from None
    except (RecursionError, ValueError):
        raise BadFile(tr("files.too_deep")) from None
    if "resolution" not in document:
        raise BadFile(tr("map_files.not_a_map"))
    return document


def _check_size(width: float, height: float) -> None:
    if not all(0.1 <= side <= limits.MAP_SIDE for side in (width, height)):
        key = "too_wide" if max(width, height) > limits.MAP_SIDE else "no_size"
        raise BadFile(tr(f"map_files.{key}", width=f"{width:g}", height=f"{height:g}", limit=limits.MAP_SIDE))


def _map_of(vtt: _Vtt, name: str) -> MapFile:
    _check_size(vtt.resolution.map_size.x, vtt.resolution.map_size.y)
    image = _image(vtt.image) if vtt.image else None
    picture = picture_of(image) if image else None
    origin, width = vtt.resolution.map_origin, vtt.resolution.map_size.x
    height = _height(vtt.resolution.map_size, picture)
    _check_size(width, height)
    box: Box = (0, 0, width, height)

    def moved(points: Sequence[_Pair]) -> list[Point]:
        return [(round(it.x - origin.x, 4), round(it.y - origin.y, 4)) for it in points]

    lines = [moved(line) for line in (*(vtt.line_of_sight or ()), *(vtt.objects_line_of_sight or ()))]
    walls = [wall for line in lines for wall in _on_the_map(line, box)]
    portals = [(moved(it.bounds), it.closed) for it in vtt.portals or ()]
    doors = [
        Door(points=(a, b), kind="door" if closed else "window")
        for (a, b), closed in portals
        if a != b and _meets(a, b, box)
    ]
    if len(doors) > limits.DOORS:
        raise BadFile(tr("map_files.doors", limit=limits.DOORS))
    map = BattleMap(
        name=name,
        width=width,
        height=height,
        grid=Grid(),
        picture=picture,
        walls=tuple(walls),
        doors=tuple(doors),
    )
    counts = {
        "left_out": sum(len(line) - 1 for line in lines if line)
        - map.wall_segments
        + len(portals)
        - len(doors),
        "windows": sum(door.kind == "window" for door in doors),
        "lights": len(vtt.lights or ()),
        "no_picture": not picture,
    }
    return MapFile(map, image, tuple(tr(f"map_files.{key}", count=n) for key, n in counts.items() if n))


def _image(text: str) -> bytes:
    text = "".join((text.partition(",")[2] if text.startswith("data:") else text).split()).rstrip("=")
    try:
        return base64.b64decode(text + "=" * (-len(text) % 4), validate=True)
    except (binascii.Error, ValueError):
        raise BadFile(tr("map_files.picture_damaged")) from None


def _height(size: _Pair, picture: Picture | None) -> float:
    """The picture's width gives the scale, since `pixels_per_grid` is rounded, and walls would drift."""
    if picture is None:
        return size.y
    pixel = size.x / picture.width
    return size.y if abs(picture.height * pixel - size.y) < 2 * pixel else picture.height * pixel


def _meets(a: Point, b: Point, box: Box) -> bool:
    if any(box[0] <= x <= box[2] and box[1] <= y <= box[3] for x, y in (a, b)):
        return True
    return any(crossing(a, b, *edge) is not None for edge in edges(corners(box)))


def _on_the_map(line: Sequence[Point], box: Box) -> Iterator[tuple[Point, ...]]:
    """The line's stretches, without the segments that have no length or are wholly off the map."""
    segments = [(a, b) for a, b in pairwise(line) if a != b]
    for kept, stretch in groupby(segments, lambda it: _meets(it[0], it[1], box)):
        if kept:
            first, *rest = stretch
            yield (*first, *(end for _, end in rest))
