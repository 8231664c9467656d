"""Playing a scenario through the same services as the window."""

import json
from collections import Counter
from collections.abc import Iterator
from random import Random
from typing import Any, NamedTuple

from gm_assistant.formats.directions import scenario_text
from gm_assistant.formats.files import BadFile
from gm_assistant.formats.scenario import Scenario, ScenarioStep
from gm_assistant.rules.core.answers import ScriptedAnswers
from gm_assistant.rules.core.events import Refused, UnknownName
from gm_assistant.rules.core.model import fold
from gm_assistant.services.campaign import Campaign
from gm_assistant.services.encounters import Group
from gm_assistant.services.play import Play
from gm_assistant.text.catalog import template, tr
from gm_assistant.text.problems import Place, Problem, with_suggestion
from gm_assistant.text.sentences import line_of, reasons_text, summary


class Played(NamedTuple):
    number: int
    refused: list[str]  # rule numbers
    state: dict[str, Any]
    log: list[str]
    failures: list[Problem]


def rehearse(scenario: Scenario, steps: int | None = None) -> Any:
    """The fight after some steps (all by default), played in memory alone.

    Raises `BadFile` for a name or key that means nothing, so a file is known good before it is stored.
    """
    ruleset = scenario.system.ruleset
    done = [ruleset.new_fight(scenario.rules, scenario.entrants)]
    undone: list[Any] = []
    random = Random(scenario.seed)
    names = {name for it in scenario.characters for name in (it.id, it.side)} | {"GM"}
    for number, step in enumerate(scenario.steps[:steps]):
        place = ("steps", number)
        try:
            if step.command:
                done.append(ruleset.run(done[-1], step.command, _answers(step, random), step.force).fight)
                undone.clear()
            elif step.do == "undo" and len(done) > 1:
                undone.append(done.pop())
            elif step.do == "redo" and undone:
                done.append(undone.pop())
        except UnknownName as unknown:
            # One who has left, or is yet to join, is known to the file: that step is only refused.
            if step.refused != "GM-1" and (unknown.name not in names or unknown.name in done[-1].sides()):
                raise _unknown(place, unknown.name, names) from None
        except Refused:
            pass
        if done[-1].joined > len(scenario.entrants) or step.do == "mark":
            names.update(done[-1].who, done[-1].sides())
        for field, written in (
            ("dice", step.dice),
            ("choices", step.choices),
            ("expect.who", _expected_who(step)),
        ):
            for name in written.keys() - names:
                raise _unknown((*place, field), name, names)
        if step.refused and not _is_rule(scenario, step.refused):
            raise BadFile([Problem((*place, "refused"), tr("files.unknown_rule", rule=step.refused))])
        if step.expect:
            _check_keys(step.expect, ruleset.snapshot(done[-1]), (*place, "expect"))
    return done[-1]


def _is_rule(scenario: Scenario, rule: str) -> bool:
    return any(template(f"{section}_rules.{rule}") for section in ("gm", scenario.system.name))


def _expected_who(step: ScenarioStep) -> dict[str, Any]:
    who = step.expect.get("who")
    return who if isinstance(who, dict) else {}


def _unknown(place: Place, name: str, names: set[str]) -> BadFile:
    return BadFile(
        [Problem(place, with_suggestion(tr("refusal.unknown_name", name=name) + ".", name, sorted(names)))]
    )


def _check_keys(expected: Any, state: dict[str, Any], place: Place) -> None:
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


def _answers(step: ScenarioStep, random: Random) -> ScriptedAnswers:
    return ScriptedAnswers(random, step.dice, step.choices)


def set_up(campaign: Campaign, scenario: Scenario, name: str) -> Play:
    """Put the characters in the roster (unless it has the very same), and start their fight."""
    if scenario.system is not campaign.system:
        titles = {"campaign": campaign.system.name, "file": scenario.system.name}
        raise BadFile(tr("files.other_system", **{key: tr(f"{it}_play.title") for key, it in titles.items()}))
    names = {fold(entrant.sheet.name) for entrant in scenario.characters}
    namesakes = campaign.roster.get_many(
        [it.id for it in campaign.roster.entries() if fold(it.name) in names]
    )
    ids = {sheet.model_dump_json(): id for id, sheet in namesakes.items()}
    written = {entrant.id: entrant.sheet.model_dump_json() for entrant in scenario.characters}
    new = {
        written[entrant.id]: entrant.sheet
        for entrant in scenario.characters
        if written[entrant.id] not in ids
    }
    with campaign.store.write():
        ids |= zip(new, campaign.roster.add_many(list(new.values())), strict=True)
        campaign.books.learn_from(new.values())
        entrants = [entrant._replace(sheet_id=ids[written[entrant.id]]) for entrant in scenario.entrants]
        groups = Counter(
            (it.sheet_id or 0, it.side, bool((it.start or {}).get("gm_only"))) for it in entrants
        )
        lineup = [
            Group(sheet_id=id, side=side, gm_only=secret, count=n) for (id, side, secret), n in groups.items()
        ]
        id = campaign.encounters.add(scenario.title or name, lineup)
        return campaign.start(id, scenario.system.ruleset.new_fight(scenario.rules, entrants))


def play_steps(play: Play, scenario: Scenario) -> Iterator[Played]:
    """Each step is yielded once it is stored."""
    random = Random(scenario.seed)
    for number, step in enumerate(scenario.steps):
        refused: list[str] = []
        failures: list[Problem] = []
        place = ("steps", number)
        try:
            if step.do == "undo":
                log = [tr("files.undone", step=summary(play.undo().events))]
            else:
                entry = (
                    play.do(step.command, _answers(step, random), force=step.force)
                    if step.command
                    else play.redo()
                )
                log = [str(line_of(record)) for record in entry.events]
        except Refused as refusal:
            refused = list(dict.fromkeys(reason.rule for reason in refusal.reasons))
            log = [tr("files.refused", reasons=reasons_text(refusal.reasons))]
        if step.refused and step.refused not in refused:
            failures.append(Problem(place, tr("files.not_refused", rule=step.refused)))
        elif refused and not step.refused:
            failures.append(Problem(place, log[0]))
        state = play.snapshot()
        failures += _unmet(step.expect, state, (*place, "expect"))
        yield Played(number + 1, refused, state, log, failures)


def _unmet(expected: dict[str, Any], state: dict[str, Any], place: Place) -> Iterator[Problem]:
    pairs: list[tuple[Place, Any, Any]] = [
        ((key,), value, state.get(key)) for key, value in expected.items() if key != "who"
    ]
    for name, fields in expected.get("who", {}).items():
        found = state["who"].get(name, {})
        pairs += [(("who", name, key), value, found.get(key)) for key, value in fields.items()]
    for inner, value, found in pairs:
        if value != found:
            shown = [json.dumps(it, ensure_ascii=False, default=str) for it in (value, found)]
            yield Problem((*place, *inner), tr("files.expected", expected=shown[0], found=shown[1]))


def export_scenario(play: Play) -> str:
    directions = (entry.direction for entry in play.history.entries())
    return scenario_text(play.system.ruleset, play.name, play.history.opening(), directions, play.fight)
