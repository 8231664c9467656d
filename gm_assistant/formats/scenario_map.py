"""A scenario's `[map]`: drawn in the scenario, or read from a file beside it."""

from pathlib import Path

from gm_assistant.formats.files import BadFile
from gm_assistant.formats.map_files import MapFile, read_map
from gm_assistant.rules.core.geometry.layout import BattleMap, MapRules
from gm_assistant.text.catalog import tr
from gm_assistant.text.problems import Problem


def map_in(table: dict[str, object], folder: Path | None, rules: MapRules) -> MapFile:
    """What the scenario draws is added to what the file has. Raises `BadFile` or `ValidationError`."""
    own = dict(table)
    file = own.pop("file", None)
    if file is None:
        size = {"width": rules.table_width, "height": rules.table_height}
        return MapFile(BattleMap.model_validate(size | own), None)
    if not isinstance(file, str) or "\0" in file:
        raise BadFile([Problem(("map", "file"), tr("problem.text"))])
    if folder is None:
        raise BadFile([Problem(("map", "file"), tr("map_files.no_folder"))])
    for key in sorted(own.keys() & {"width", "height", "picture"}):
        raise BadFile([Problem(("map", key), tr("map_files.file_and_size"))])
    try:
        read = read_map(folder / file.replace("\\", "/"), rules.table_width)
    except BadFile as error:
        raise BadFile([Problem(("map", "file"), f"{file}: {error}")]) from None
    drawn = read.map.but(**{"walls": (), "doors": ()} | own)
    walls, doors = read.map.walls + drawn.walls, read.map.doors + drawn.doors
    return read._replace(map=drawn.but(walls=walls, doors=doors))
