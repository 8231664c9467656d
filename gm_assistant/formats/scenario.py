"""Scenario files: a fight in TOML, with its house rules, characters, and steps with their dice."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, is_dataclass, replace
from difflib import get_close_matches
from pathlib import Path
from random import Random
from typing import Annotated, Any, NamedTuple, Self, get_args, get_type_hints

from pydantic import (
    BeforeValidator,
    Field,
    ValidationError,
    ValidatorFunctionWrapHandler,
    WrapValidator,
    model_validator,
)

from gm_assistant import systems
from gm_assistant.formats.files import BadFile, decode, parse_toml, read_bytes
from gm_assistant.rules.core import limits
from gm_assistant.rules.core.answers import ScriptedAnswers
from gm_assistant.rules.core.commands import Command, Join
from gm_assistant.rules.core.dice import Throw
from gm_assistant.rules.core.documents import combatant_document, with_party_start
from gm_assistant.rules.core.fight import Entrant, fresh_names
from gm_assistant.rules.core.fog import Fog, FogMode
from gm_assistant.rules.core.formulas.faults import SHEET_NEVER_ABOVE_ZERO
from gm_assistant.rules.core.geometry.layout import BattleMap
from gm_assistant.rules.core.model import Model, Name, Positive, Text, Whole, invalid
from gm_assistant.rules.core.on_map import rules_of
from gm_assistant.rules.core.pools import Singles
from gm_assistant.rules.core.ruleset import entrants_of
from gm_assistant.rules.core.sheet import HouseRules
from gm_assistant.systems.system import System
from gm_assistant.text.catalog import tr
from gm_assistant.text.problems import Place, Problem, problems_of, with_suggestion
from gm_assistant.text.sentences import say

HISTORY_STEPS = ("undo", "redo")
AMEND = "amend"
# Combatant fields that joining sets, whatever `start` says.
_NOT_FOR_START = ("id", "number", "side", "sheet", "sheet_id")


def _listed(value: Any) -> Any:
    return value if isinstance(value, list) else [value]


_Faces = Annotated[tuple[Whole, ...], Field(max_length=limits.SINGLE_DICE), BeforeValidator(_listed)]


class _Singles(Model):
    faces: _Faces


def _number_or_singles(value: object, as_number: ValidatorFunctionWrapHandler) -> int:
    return (
        Singles.of(_Singles.model_validate(value).faces) if isinstance(value, dict) else int(as_number(value))
    )


class _Throw(Model):
    """`dice` are whole throws, of which the best counts. `faces` are the single dice of one throw."""

    dice: Annotated[
        tuple[Annotated[Whole, WrapValidator(_number_or_singles)], ...], BeforeValidator(_listed)
    ] = ()
    faces: _Faces | None = None
    modifier: Whole = 0

    @model_validator(mode="after")
    def _one_kind(self) -> Self:
        if len(self.model_fields_set & {"dice", "faces"}) != 1:
            raise invalid("problem.one_of", expected="dice, faces")
        return self

    @property
    def throw(self) -> Throw:
        return Throw(self.dice if self.faces is None else (Singles.of(self.faces),), self.modifier)


def _as_throw(value: Any) -> Any:
    return value if isinstance(value, dict) else {"dice": value}


class _Head(Model):
    system: Name
    title: Text = ""
    seed: int = Field(default=0, strict=True)
    allow_missing_names: bool = False
    party_clock: int | None = Field(default=None, strict=True, ge=0, le=2**53)
    party_start: dict[str, Any] = Field(default_factory=dict)
    house_rules: dict[str, Any] = Field(default_factory=dict)
    characters: tuple[dict[str, Any], ...] = ()
    steps: tuple[dict[str, Any], ...] = ()
    map: dict[str, Any] | None = None
    fog: FogMode = "none"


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


def _dice_of(direction: _Direction, as_written: dict[str, Any]) -> dict[str, list[int | Throw]]:
    return {
        roller.strip(): [
            it.throw if isinstance(raw, dict | list) else it.dice[0]
            for raw, it in zip(_listed(written), direction.dice[roller.strip()], strict=False)
        ]
        for roller, written in as_written.items()
    }


def written_answers(
    random: Random, dice: Mapping[str, object], choices: Mapping[str, object]
) -> ScriptedAnswers:
    """From the `dice` and `choices` of one step. Raises `ValidationError`."""

    def with_lists(by_name: Mapping[str, object]) -> dict[str, object]:
        return {name: list(it) if isinstance(it, tuple) else it for name, it in by_name.items()}

    written = with_lists(dice)
    direction = _Direction.model_validate({"do": "step", "dice": written, "choices": with_lists(choices)})
    return ScriptedAnswers(random, _dice_of(direction, written), direction.choices)


class _Amend(Model):
    step: Positive
    dropping: Annotated[tuple[Positive, ...], BeforeValidator(_listed)] = ()


class Amends(NamedTuple):
    """Steps go by their numbers in the file, from 1."""

    step: int
    dropping: tuple[int, ...]  # those to drop if the rules now refuse them
    fields: dict[str, Any]


class ScenarioStep(NamedTuple):
    do: str
    command: Command | None  # None for undo, redo and amend
    dice: dict[str, list[int | Throw]]
    choices: dict[str, list[Any]]
    force: bool
    refused: str | None
    expect: dict[str, Any]
    amends: Amends | None = None

    def answers(self, random: Random) -> ScriptedAnswers:
        return ScriptedAnswers(random, self.dice, self.choices)


@dataclass(frozen=True)
class Scenario:
    system: System
    title: str
    seed: int
    rules: HouseRules
    characters: tuple[Entrant, ...]
    reserves: frozenset[str]
    steps: tuple[ScenarioStep, ...]
    party_clock: int | None = None  # in rounds; with it, the scenario is played between fights
    party_start: dict[str, Any] | None = None
    map: BattleMap | None = None
    map_picture: bytes | None = None
    fog: FogMode = "none"

    @property
    def entrants(self) -> list[Entrant]:
        return [entrant for entrant in self.characters if entrant.id not in self.reserves]

    def opening(self, entrants: Sequence[Entrant]) -> Any:
        fight = self.system.ruleset.new_fight(self.rules, entrants)
        if self.map:
            return self.system.ruleset.opening_on(fight.but(fog=Fog(mode=self.fog)), self.map)
        if self.party_clock is None or self.system.party is None:
            return fight
        party = with_party_start(
            self.system.ruleset, self.system.party.new_party(self.rules), self.party_start or {}
        )
        return party.but(who=fight.who, joined=fight.joined, round=self.party_clock)


def read_scenario(path: Path) -> Scenario:
    return parse_scenario(decode(read_bytes(path)), path.parent)


def parse_scenario(text: str, folder: Path | None = None) -> Scenario:
    """A map's file is looked for in `folder`. Raises `BadFile`."""
    document = parse_toml(text)
    with _at((), _Head):
        head = _Head.model_validate(document)
    if head.system not in systems.names():
        raise _fault(("system",), tr("problem.one_of", expected=", ".join(systems.names())))
    system = systems.get(head.system)
    if head.party_clock is not None and system.party is None:
        raise _fault(("party_clock",), tr("files.no_party"))
    with _at(("house_rules",), system.ruleset.house_rules_type):
        rules = system.ruleset.house_rules_type.model_validate(head.house_rules)
    _check_party_start(system, head, rules)

    characters: dict[str, Entrant] = {}
    reserves = set()
    for number, table in enumerate(head.characters):
        place = ("characters", number)
        entrant, where = _character(system, table, place)
        warnings = [] if head.allow_missing_names else system.ruleset.sheet_warnings(entrant.sheet, rules)
        if warnings := [it for it in warnings if it.key != SHEET_NEVER_ABOVE_ZERO]:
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
    steps: list[ScenarioStep] = []
    for table in head.steps:
        steps.append(_step(system, characters, table, steps))
    cast = tuple(characters.values())
    scenario = Scenario(
        system,
        head.title,
        head.seed,
        rules,
        cast,
        frozenset(reserves),
        tuple(steps),
        head.party_clock,
        head.party_start,
    )
    return scenario if head.map is None else _on_its_map(scenario, head.map, head.fog, folder)


def _on_its_map(scenario: Scenario, table: dict[str, Any], fog: FogMode, folder: Path | None) -> Scenario:
    from gm_assistant.formats.scenario_map import map_in

    ruleset = scenario.system.ruleset
    if not ruleset.has_maps or scenario.party_clock is not None:
        raise _fault(("map",), tr("map.not_between_fights" if ruleset.has_maps else "map_files.no_maps"))
    with _at(("map",), BattleMap, also=["file"]):
        read = map_in(table, folder, rules_of(ruleset.new_fight(scenario.rules)))
    return replace(scenario, map=read.map, map_picture=read.picture, fog=fog)


def _check_party_start(system: System, head: _Head, rules: HouseRules) -> None:
    for key in head.party_start:
        if head.party_clock is None:
            raise _fault(("party_clock",), tr("problem.missing"))
        if key not in system.ruleset.party_keys:
            raise _fault(("party_start", key), tr("problem.unknown_key"))
    if head.party_start and system.party:
        with _at(("party_start",), system.ruleset.fight_type):
            with_party_start(system.ruleset, system.party.new_party(rules), head.party_start)


def _character(system: System, table: dict[str, Any], place: Place) -> tuple[Entrant, _Place]:
    ruleset = system.ruleset
    own, rest = _split(table, _Place)
    start = {key: rest.pop(key) for key in ruleset.start_keys if key in rest}
    with _at(place, ruleset.sheet_type, _Place, also=ruleset.start_keys):
        sheet = ruleset.sheet_type.model_validate(rest)
        where = _Place.model_validate(own)
    entrant = Entrant(where.id or sheet.name, sheet, where.side, start=where.start | start)
    _check_start(system, entrant, start, place)
    _check_start(system, entrant, where.start, (*place, "start"))
    return entrant, where


def _check_start(system: System, entrant: Entrant, start: dict[str, Any], place: Place) -> None:
    if not start:
        return
    for key in _NOT_FOR_START:
        if key in start:
            raise _fault((*place, key), tr("problem.unknown_key"))
    ruleset = system.ruleset
    fresh = combatant_document(ruleset, ruleset.enlist(entrant._replace(start=None), 1))
    with _at(place, ruleset.combatant_type):
        ruleset.combatants.validate_python(fresh | start, extra="forbid")


def _step(
    system: System, characters: dict[str, Entrant], table: dict[str, Any], earlier: Sequence[ScenarioStep]
) -> ScenarioStep:
    place = ("steps", len(earlier))
    own, fields = _split(table, _Direction)
    if "do" not in own:
        for key in get_close_matches("do", fields, n=1):
            raise _fault((*place, key), with_suggestion(tr("problem.unknown_key"), key, ["do"]))
    with _at(place, _Direction):
        direction = _Direction.model_validate(own)
    command = amends = None
    if direction.do == AMEND:
        amends = _amends(fields, earlier, place)
    elif direction.do in HISTORY_STEPS:
        for key in fields:
            raise _fault(
                (*place, key), with_suggestion(tr("problem.unknown_key"), key, list(_Direction.model_fields))
            )
    elif direction.do in system.ruleset.moves:
        kind = system.ruleset.moves[direction.do].command
        if issubclass(kind, Join) and "sheet" not in fields and isinstance(actor := fields.get("actor"), str):
            if (actor := actor.strip()) not in characters:
                raise unknown_name((*place, "actor"), actor, list(characters))
            known = characters[actor]
            fields = {"sheet": known.sheet, "side": known.side, "start": known.start} | fields
        with _at(place, kind, _Direction):
            command = kind.model_validate(fields)
        if isinstance(command, Join):
            if command.sheet_id is not None:
                # It would tie the newcomer to whichever sheet of the campaign has that number.
                raise _fault((*place, "sheet_id"), tr("problem.unknown_key"))
            _check_start(system, entrants_of(command)[0], command.start, (*place, "start"))
    else:
        message = tr("files.unknown_step", do=direction.do)
        raise _fault(
            (*place, "do"),
            with_suggestion(message, direction.do, [*system.ruleset.moves, *HISTORY_STEPS, AMEND]),
        )
    return ScenarioStep(
        direction.do,
        command,
        _dice_of(direction, own.get("dice", {})),
        direction.choices,
        direction.force,
        direction.refused,
        direction.expect,
        amends,
    )


def _amends(table: dict[str, Any], earlier: Sequence[ScenarioStep], place: Place) -> Amends:
    own, fields = _split(table, _Amend)
    with _at(place, _Amend):
        amend = _Amend.model_validate(own)
    command = earlier[amend.step - 1].command if amend.step <= len(earlier) else None
    if command is None:
        raise _fault((*place, "step"), tr("amend.not_earlier"))
    for key in sorted(fields.keys() & {"sheet_id", "start"}):
        raise _fault((*place, key), tr("problem.unknown_key"))
    with _at(place, type(command), _Amend, _Direction):
        command.but(**fields)
    return Amends(amend.step, amend.dropping, fields)


def _split(table: dict[str, Any], model: type[Model]) -> tuple[dict[str, Any], dict[str, Any]]:
    own = {key: value for key, value in table.items() if key in model.model_fields}
    return own, {key: value for key, value in table.items() if key not in own}


def _fault(place: Place, message: str) -> BadFile:
    return BadFile([Problem(place, message)])


def unknown_name(place: Place, name: str, known: list[str]) -> BadFile:
    return _fault(place, with_suggestion(tr("refusal.unknown_name", name=name) + ".", name, known))


def _keys_at(kind: Any, path: Place) -> list[str]:
    """The keys that a table may have, so far down in a model or state."""
    if isinstance(kind, type) and issubclass(kind, Model):
        fields = {name: field.annotation for name, field in kind.model_fields.items()}
    elif isinstance(kind, type) and is_dataclass(kind):
        fields = get_type_hints(kind)
    else:
        return [key for inner in get_args(kind) for key in _keys_at(inner, path)]
    inner = next((number for number, part in enumerate(path) if part in fields), None)
    return list(fields) if inner is None else _keys_at(fields[str(path[inner])], path[inner + 1 :])


@contextmanager
def _at(place: Place, *kinds: type, also: Sequence[str] = ()) -> Iterator[None]:
    """Turns a validation error into `BadFile`; `kinds` give the keys to suggest for a misspelt one."""
    try:
        yield
    except ValidationError as error:
        problems = []
        for inner, message in problems_of(error)[:20]:
            if message == tr("problem.unknown_key"):
                keys = [key for kind in kinds for key in _keys_at(kind, inner[:-1])]
                message = with_suggestion(message, str(inner[-1]), [*keys, *also])
            problems.append(Problem((*place, *inner), message))
        raise BadFile(problems) from None
