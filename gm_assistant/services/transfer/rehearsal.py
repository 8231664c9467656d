"""A scenario played in memory alone, which finds the names and keys in it that mean nothing."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from gm_assistant.formats.files import BadFile
from gm_assistant.formats.scenario import Scenario, ScenarioStep, unknown_name
from gm_assistant.rules.core.documents import Document
from gm_assistant.rules.core.events import Refused, UnknownName
from gm_assistant.rules.core.fight import AnyFight
from gm_assistant.rules.core.gm import GM
from gm_assistant.rules.core.replay import Taken, replay, taken_of
from gm_assistant.services.fights.amendment import objections
from gm_assistant.services.library.rulebook import sections_of
from gm_assistant.services.transfer.written_amendment import WrittenAmendment
from gm_assistant.text.catalog import template, tr
from gm_assistant.text.problems import Place, Problem, with_suggestion


class _Stage(NamedTuple):
    fight: AnyFight
    steps: dict[int, Taken]  # by their numbers in the file; kept only if the file amends any


def rehearse(scenario: Scenario, steps: int | None = None) -> AnyFight:
    """The fight after some steps (all by default), played in memory alone.

    Raises `BadFile` for a name or key that means nothing, so a file is known good before it is stored.
    """
    ruleset = scenario.system.ruleset
    done = [_Stage(scenario.opening(scenario.entrants), {})]
    undone: list[_Stage] = []
    amends = any(step.amends for step in scenario.steps)
    random = Random(scenario.seed)
    names = {name for it in scenario.characters for name in (it.id, it.side)} | {GM}
    for number, step in enumerate(scenario.steps[:steps]):
        place = ("steps", number)
        try:
            if step.command:
                before, taken = done[-1]
                played = ruleset.run(before, step.command, step.answers(random), step.force)
                if amends:
                    taken = taken | {number + 1: taken_of(step.command, before, played)}
                done.append(_Stage(played.fight, taken))
                undone.clear()
            elif step.amends:
                done.append(_amended(scenario, done[-1], step, random))
                undone.clear()
            elif step.do == "undo" and len(done) > 1:
                undone.append(done.pop())
            elif step.do == "redo" and undone:
                done.append(undone.pop())
        except UnknownName as unknown:
            # One who has left, or is yet to join, is known to the file: that step is only refused.
            if step.refused != "GM-1" and (
                unknown.name not in names or unknown.name in done[-1].fight.sides()
            ):
                raise _unknown_in(scenario, number, unknown.name, names) from None
        except Refused:
            pass
        if done[-1].fight.joined > len(scenario.entrants) or step.do == "mark":
            names.update(done[-1].fight.who, done[-1].fight.sides())
        for field, written in (
            ("dice", step.dice),
            ("choices", step.choices),
            ("expect.who", _expected_who(step)),
        ):
            for name in sorted(written.keys() - names):
                raise unknown_name((*place, field), name, sorted(names))
        if step.refused and not _is_rule(scenario, step.refused):
            raise BadFile([Problem((*place, "refused"), tr("files.unknown_rule", rule=step.refused))])
        if step.expect:
            _check_keys(step.expect, ruleset.snapshot(done[-1].fight), (*place, "expect"))
    return done[-1].fight


def _amended(scenario: Scenario, stage: _Stage, step: ScenarioStep, random: Random) -> _Stage:
    assert step.amends
    first = step.amends.step
    if first not in stage.steps or stage.fight.over:
        raise Refused([])
    said = WrittenAmendment(step, first, step.amends.dropping, random)
    command = said.command(stage.steps[first].command)
    ruleset = scenario.system.ruleset
    # For the names alone: `check` would turn an unknown one into a reason.
    list(ruleset.moves[command.do].check(stage.steps[first].before, command))
    later = {number: taken for number, taken in stage.steps.items() if number >= first}
    made = replay(ruleset, later, command, said)
    if reasons := objections(made, first):
        raise Refused(reasons)
    kept = {number: taken for number, taken in stage.steps.items() if number < first}
    return _Stage(made.fight, kept | {number: it.taken for number, it in made.steps.items() if it.taken})


def _is_rule(scenario: Scenario, rule: str) -> bool:
    return any(template(f"{section}.{rule}") for section in sections_of(scenario.system))


def _expected_who(step: ScenarioStep) -> dict[str, object]:
    who = step.expect.get("who")
    return who if isinstance(who, dict) else {}


def _unknown_in(scenario: Scenario, number: int, name: str, names: set[str]) -> BadFile:
    command, amends = scenario.steps[number].command, scenario.steps[number].amends
    written = command.model_dump(exclude_unset=True) if command else amends.fields if amends else {}
    entries = {
        entry.name
        for one in scenario.characters
        for shelf in scenario.system.shelves
        for entry in getattr(one.sheet, shelf)
    }
    place = ("steps", number, *next(_places_of(name, written), ()))
    return unknown_name(place, name, sorted((names | entries) - {name}))


def _places_of(name: str, value: object) -> Iterator[Place]:
    if value == name or (isinstance(value, tuple) and name in value):
        yield ()
    elif isinstance(value, dict):
        for key, item in value.items():
            yield from [()] if key == name else ((key, *inner) for inner in _places_of(name, item))


def _check_keys(expected: object, state: Document, place: Place) -> None:
    if not isinstance(expected, dict):
        raise BadFile([Problem(place, tr("problem.table"))])
    for key, value in expected.items():
        if key not in state:
            raise BadFile(
                [Problem((*place, key), with_suggestion(tr("files.unknown_state_key"), key, list(state)))]
            )
        if key == "who" and place[-1] == "expect":
            if not isinstance(value, dict):
                raise BadFile([Problem((*place, key), tr("problem.table"))])
            for name, fields in value.items():
                # Of one who is not in the fight, any key fails as an expectation.
                _check_keys(fields, state[key].get(name, fields), (*place, key, name))
