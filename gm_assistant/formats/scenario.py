"""Scenario files: a fight in TOML, with its house rules, characters, and steps with their dice."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, NamedTuple

from pydantic import BeforeValidator, Field, ValidationError

from gm_assistant import systems
from gm_assistant.formats.files import BadFile, decode, parse_toml, read_bytes
from gm_assistant.rules.core import limits
from gm_assistant.rules.core.commands import Command, Join
from gm_assistant.rules.core.dice import Throw
from gm_assistant.rules.core.fight import Entrant, fresh_names
from gm_assistant.rules.core.model import Model, Name, Positive, Text, Whole
from gm_assistant.rules.core.sheet import HouseRules
from gm_assistant.systems.system import System
from gm_assistant.text.catalog import tr
from gm_assistant.text.problems import Place, Problem, problems_of, with_suggestion
from gm_assistant.text.sentences import say

HISTORY_STEPS = ("undo", "redo")


def _listed(value: Any) -> Any:
    return value if isinstance(value, list) else [value]


class _Throw(Model):
    dice: Annotated[tuple[Whole, ...], BeforeValidator(_listed)]
    modifier: Whole = 0


def _as_throw(value: Any) -> Any:
    return value if isinstance(value, dict) else {"dice": value}


class _Head(Model):
    system: Name
    title: Text = ""
    seed: int = Field(default=0, strict=True)
    allow_missing_names: bool = False
    house_rules: dict[str, Any] = Field(default_factory=dict)
    characters: tuple[dict[str, Any], ...] = ()
    steps: tuple[dict[str, Any], ...] = ()


class _Place(Model):
    side: Name
    reserve: bool = False
    id: Name | None = None  # its name in the steps, where that is not the sheet's
    count: Annotated[Positive, Field(le=limits.COMBATANTS)] = 1
    start: dict[str, Any] = Field(default_factory=dict)


class _Direction(Model):
    do: Name
    dice: dict[
        Name, Annotated[tuple[Annotated[_Throw, BeforeValidator(_as_throw)], ...], BeforeValidator(_listed)]
    ] = Field(default_factory=dict)
    choices: dict[Name, Annotated[list[Any], BeforeValidator(_listed)]] = Field(default_factory=dict)
    force: bool = False
    refused: Name | None = None
    expect: dict[str, Any] = Field(default_factory=dict)


class ScenarioStep(NamedTuple):
    do: str
    command: Command | None  # None for undo and redo
    dice: dict[str, list[int | Throw]]
    choices: dict[str, list[Any]]
    force: bool
    refused: str | None
    expect: dict[str, Any]


@dataclass(frozen=True)
class Scenario:
    system: System
    title: str
    seed: int
    rules: HouseRules
    characters: tuple[Entrant, ...]
    reserves: frozenset[str]
    steps: tuple[ScenarioStep, ...]

    @property
    def entrants(self) -> list[Entrant]:
        return [entrant for entrant in self.characters if entrant.id not in self.reserves]


def read_scenario(path: Path) -> Scenario:
    return parse_scenario(decode(read_bytes(path)))


def parse_scenario(text: str) -> Scenario:
    """Raises `BadFile`."""
    document = parse_toml(text)
    with _at((), _Head):
        head = _Head.model_validate(document)
    if head.system not in systems.names():
        raise _fault(("system",), tr("problem.one_of", expected=", ".join(systems.names())))
    system = systems.get(head.system)
    with _at(("house_rules",), system.ruleset.house_rules_type):
        rules = system.ruleset.house_rules_type.model_validate(head.house_rules)

    characters: dict[str, Entrant] = {}
    reserves = set()
    for number, table in enumerate(head.characters):
        place = ("characters", number)
        entrant, where = _character(system, table, place)
        if not head.allow_missing_names and (warnings := system.ruleset.sheet_warnings(entrant.sheet, rules)):
            raise _fault(place, tr("files.missing_name", cause=say(warnings[0])))
        for id in fresh_names(entrant.id, where.count, characters) if where.count > 1 else [entrant.id]:
            if id in characters:
                raise _fault((*place, "name"), tr("problem.repeated", name=id))
            characters[id] = entrant._replace(id=id)
            if where.reserve:
                reserves.add(id)
        if len(characters) - len(reserves) > limits.COMBATANTS:
            raise _fault(place, tr("refusal.too_many_combatants", limit=limits.COMBATANTS))
        if len(characters) > limits.SHEETS:
            raise _fault(place, tr("refusal.too_many_sheets", limit=limits.SHEETS))
    steps = tuple(
        _step(system, characters, table, ("steps", number)) for number, table in enumerate(head.steps)
    )
    return Scenario(
        system, head.title, head.seed, rules, tuple(characters.values()), frozenset(reserves), steps
    )


def _character(system: System, table: dict[str, Any], place: Place) -> tuple[Entrant, _Place]:
    ruleset = system.ruleset
    own, rest = _split(table, _Place)
    start = {key: rest.pop(key) for key in ruleset.start_keys if key in rest}
    with _at(place, ruleset.sheet_type, _Place):
        sheet = ruleset.sheet_type.model_validate(rest)
        where = _Place.model_validate(own)
        entrant = Entrant(where.id or sheet.name, sheet, where.side, start=where.start | start)
        for key in where.start.keys() - ruleset.combatant_type.__dataclass_fields__.keys():
            raise _fault((*place, "start", key), tr("problem.unknown_key"))
        ruleset.enlist(entrant, 1)
    return entrant, where


def _step(
    system: System, characters: dict[str, Entrant], table: dict[str, Any], place: Place
) -> ScenarioStep:
    own, fields = _split(table, _Direction)
    with _at(place, _Direction):
        direction = _Direction.model_validate(own)
    command = None
    if direction.do in HISTORY_STEPS:
        for key in fields:
            raise _fault(
                (*place, key), with_suggestion(tr("problem.unknown_key"), key, list(_Direction.model_fields))
            )
    elif direction.do in system.ruleset.moves:
        kind = system.ruleset.moves[direction.do].command
        if issubclass(kind, Join) and "sheet" not in fields and isinstance(actor := fields.get("actor"), str):
            if actor not in characters:
                raise _fault((*place, "actor"), tr("refusal.unknown_name", name=actor))
            known = characters[actor]
            fields = {"sheet": known.sheet, "side": known.side, "start": known.start} | fields
        with _at(place, kind, _Direction):
            command = kind.model_validate(fields)
    else:
        message = tr("files.unknown_step", do=direction.do)
        raise _fault(
            (*place, "do"), with_suggestion(message, direction.do, [*system.ruleset.moves, *HISTORY_STEPS])
        )
    dice: dict[str, list[int | Throw]] = {
        roller.strip(): [
            Throw(it.dice, it.modifier) if isinstance(raw, dict | list) else it.dice[0]
            for raw, it in zip(_listed(written), direction.dice[roller.strip()], strict=False)
        ]
        for roller, written in own.get("dice", {}).items()
    }
    return ScenarioStep(
        direction.do, command, dice, direction.choices, direction.force, direction.refused, direction.expect
    )


def _split(table: dict[str, Any], model: type[Model]) -> tuple[dict[str, Any], dict[str, Any]]:
    own = {key: value for key, value in table.items() if key in model.model_fields}
    return own, {key: value for key, value in table.items() if key not in own}


def _fault(place: Place, message: str) -> BadFile:
    return BadFile([Problem(place, message)])


@contextmanager
def _at(place: Place, *models: type[Model]) -> Iterator[None]:
    """Turns a validation error into `BadFile`; `models` give the keys to suggest for a misspelt one."""
    try:
        yield
    except ValidationError as error:
        keys = [key for model in models for key in model.model_fields]
        problems = []
        for inner, message in problems_of(error):
            if len(inner) == 1 and message == tr("problem.unknown_key"):
                message = with_suggestion(message, str(inner[0]), keys)
            problems.append(Problem((*place, *inner), message))
        raise BadFile(problems) from None
