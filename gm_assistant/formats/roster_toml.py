"""A roster in TOML: the app's own export, or the characters of a scenario file."""

import base64
import math
from collections.abc import Sequence
from typing import Any

from pydantic import ValidationError

from gm_assistant import systems
from gm_assistant.formats.files import BadFile, parse_toml
from gm_assistant.formats.reading import Found, Progress, Reading, Remark, check_count, excerpt
from gm_assistant.rules.core import limits
from gm_assistant.systems.system import System
from gm_assistant.text.catalog import tr
from gm_assistant.text.problems import Problem, place_text, problems_of, with_suggestion

_HEAD_KEYS = [
    "system",
    "characters",
    "title",
    "seed",
    "allow_missing_names",
    "house_rules",
    "steps",
    "map",
    "fog",
]
# What a scenario says of a character's place in the fight, which is no part of the sheet.
_PLACE_KEYS = ("side", "reserve", "id", "count", "start")


def read(text: str, progress: Progress) -> Reading:
    document = parse_toml(text)
    if "characters" not in document and document.keys() & {"books", "house_rules"}:
        raise BadFile(tr("library.is_a_pack"))
    if unknown := [key for key in document if key not in _HEAD_KEYS]:
        raise BadFile(
            Problem((it,), with_suggestion(tr("problem.unknown_key"), it, _HEAD_KEYS)) for it in unknown
        )
    if document.get("system") not in systems.names():
        raise BadFile([Problem(("system",), tr("problem.one_of", expected=", ".join(systems.names())))])
    tables = document.get("characters", [])
    if not isinstance(tables, list) or not all(isinstance(table, dict) for table in tables):
        raise BadFile([Problem(("characters",), tr("problem.list"))])
    check_count(len(tables))
    reading = Reading(systems.get(document["system"]))
    in_fight: set[str] = set()
    for number, table in enumerate(tables):
        if not number % 200:
            progress(number, len(tables))
        found = _character(reading, table, number)
        if found and found.given is not None:
            # Five bandits of a fight share one sheet.
            if (body := found.sheet.model_dump_json()) in in_fight:
                continue
            in_fight.add(body)
        if found:
            reading.found.append(found)
    return reading


def _character(reading: Reading, table: dict[str, Any], number: int) -> Found | None:
    ruleset = reading.system.ruleset
    keys = list(ruleset.sheet_type.model_fields)
    others = {*_PLACE_KEYS, *ruleset.start_keys, "portrait"}.difference(keys)
    fields = _swapped({key: value for key, value in table.items() if key not in others})
    who = excerpt(str(table.get("name", "")))
    try:
        sheet = ruleset.sheet_type.model_validate(fields)
    except ValidationError as error:
        for place, message in problems_of(error):
            if len(place) == 1 and place[0] not in keys:
                message = with_suggestion(message, str(place[0]), keys)
            reading.remarks.append(Remark(message, place_text(("characters", number, *place)), who, True))
        return None
    portrait = _portrait(table["portrait"]) if "portrait" in table else None
    if "portrait" in table and not portrait:
        where = place_text(("characters", number, "portrait"))
        reading.remarks.append(Remark(tr("importing.bad_portrait"), where, who))
    return Found(sheet, frozenset((key,) for key in fields) if "side" in table else None, portrait)


def _swapped(value: Any, depth: int = 20) -> Any:
    """None for nan and nan for None: TOML has no None, and no sheet has a nan."""
    if isinstance(value, dict) and depth:
        return {key: _swapped(item, depth - 1) for key, item in value.items()}
    if isinstance(value, list) and depth:
        return [_swapped(item, depth - 1) for item in value]
    return math.nan if value is None else None if isinstance(value, float) and math.isnan(value) else value


def _portrait(written: Any) -> bytes | None:
    try:
        image = base64.b64decode(written, validate=True)
    except (TypeError, ValueError):
        return None
    return image if len(image) <= limits.PORTRAIT_BYTES else None


def write(system: System, characters: Sequence[Found]) -> bytes:
    import tomli_w

    tables = []
    for one in characters:
        table = _swapped(one.sheet.model_dump(mode="json", exclude_defaults=True))
        if one.portrait:
            table["portrait"] = base64.b64encode(one.portrait).decode()
        tables.append(table)
    return tomli_w.dumps({"system": system.name, "characters": tables}).encode()
