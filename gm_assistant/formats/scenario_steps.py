"""The steps of a scenario file, with their dice and choices."""

from collections.abc import Mapping, Sequence
from difflib import get_close_matches
from random import Random
from typing import Annotated, Any, NamedTuple, Self

from pydantic import (
    BeforeValidator,
    Field,
    ValidatorFunctionWrapHandler,
    WrapValidator,
    model_validator,
)

from gm_assistant.formats.scenario_faults import check_start, fault, faults_at, split_keys, unknown_name
from gm_assistant.rules.core import limits
from gm_assistant.rules.core.answers import ScriptedAnswers
from gm_assistant.rules.core.commands import Command, Join
from gm_assistant.rules.core.dice import Throw
from gm_assistant.rules.core.fight import Entrant
from gm_assistant.rules.core.model import Model, Name, Positive, Whole, invalid
from gm_assistant.rules.core.pools import Singles
from gm_assistant.rules.core.ruleset import entrants_of
from gm_assistant.systems.system import System
from gm_assistant.text.catalog import tr
from gm_assistant.text.problems import Place, with_suggestion

HISTORY_STEPS = ("undo", "redo")

AMEND = "amend"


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


def read_step(
    system: System, characters: dict[str, Entrant], table: dict[str, Any], earlier: Sequence[ScenarioStep]
) -> ScenarioStep:
    place = ("steps", len(earlier))
    own, fields = split_keys(table, _Direction)
    if "do" not in own:
        for key in get_close_matches("do", fields, n=1):
            raise fault((*place, key), with_suggestion(tr("problem.unknown_key"), key, ["do"]))
    with faults_at(place, _Direction):
        direction = _Direction.model_validate(own)
    command = amends = None
    if direction.do == AMEND:
        amends = _amends(fields, earlier, place)
    elif direction.do in HISTORY_STEPS:
        for key in fields:
            raise fault(
                (*place, key), with_suggestion(tr("problem.unknown_key"), key, list(_Direction.model_fields))
            )
    elif direction.do in system.ruleset.moves:
        kind = system.ruleset.moves[direction.do].command
        if issubclass(kind, Join) and "sheet" not in fields and isinstance(actor := fields.get("actor"), str):
            if (actor := actor.strip()) not in characters:
                raise unknown_name((*place, "actor"), actor, list(characters))
            known = characters[actor]
            fields = {"sheet": known.sheet, "side": known.side, "start": known.start} | fields
        with faults_at(place, kind, _Direction):
            command = kind.model_validate(fields)
        if isinstance(command, Join):
            if command.sheet_id is not None:
                # It would tie the newcomer to whichever sheet of the campaign has that number.
                raise fault((*place, "sheet_id"), tr("problem.unknown_key"))
            check_start(system, entrants_of(command)[0], command.start, (*place, "start"))
    else:
        message = tr("files.unknown_step", do=direction.do)
        raise fault(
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
    own, fields = split_keys(table, _Amend)
    with faults_at(place, _Amend):
        amend = _Amend.model_validate(own)
    command = earlier[amend.step - 1].command if amend.step <= len(earlier) else None
    if command is None:
        raise fault((*place, "step"), tr("amend.not_earlier"))
    for key in sorted(fields.keys() & {"sheet_id", "start"}):
        raise fault((*place, key), tr("problem.unknown_key"))
    with faults_at(place, type(command), _Amend, _Direction):
        command.but(**fields)
    return Amends(amend.step, amend.dropping, fields)
