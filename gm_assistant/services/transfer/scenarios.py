"""Playing a scenario through the same services as the window."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from random import Random
from typing import NamedTuple

from gm_assistant.formats.directions import scenario_text
from gm_assistant.formats.reading import other_system
from gm_assistant.formats.scenario import Scenario, ScenarioStep
from gm_assistant.rules.core import limits
from gm_assistant.rules.core.commands import Command, Join
from gm_assistant.rules.core.documents import Document
from gm_assistant.rules.core.events import Refused
from gm_assistant.rules.core.sheet import Sheet
from gm_assistant.services.campaign import Campaign
from gm_assistant.services.fights.amendment import Amendment
from gm_assistant.services.fights.contents import Contents
from gm_assistant.services.fights.encounters import Group
from gm_assistant.services.fights.history import Entry
from gm_assistant.services.fights.play import Play
from gm_assistant.services.fights.rewards import is_reward
from gm_assistant.services.transfer.rehearsal import rehearse
from gm_assistant.services.transfer.written_amendment import WrittenAmendment
from gm_assistant.text.catalog import tr
from gm_assistant.text.problems import Place, Problem
from gm_assistant.text.sentences import line_of, reasons_text, summary

__all__ = ["Played", "export_scenario", "play_steps", "rehearse", "set_up"]


class Played(NamedTuple):
    number: int
    refused: list[str]  # rule numbers
    state: Document
    log: list[str]
    failures: list[Problem]


def set_up(campaign: Campaign, scenario: Scenario, name: str) -> Play:
    """Put the characters in the roster (unless it has the very same), and start their fight."""
    if scenario.system is not campaign.system:
        raise other_system(campaign.system, scenario.system)
    ids = _same_sheets(campaign, (entrant.sheet for entrant in scenario.characters))
    written = {entrant.id: entrant.sheet.model_dump_json() for entrant in scenario.characters}
    new = {
        written[entrant.id]: entrant.sheet
        for entrant in scenario.characters
        if written[entrant.id] not in ids
    }
    with campaign.store.writing():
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
        opening = scenario.opening(entrants)
        if scenario.map:
            named = (
                scenario.map
                if scenario.map.name or scenario.map.id
                else scenario.map.but(name=name[: limits.NAME_LENGTH])
            )
            opening = opening.but(map=campaign.maps.adopt(named, scenario.map_picture))
            campaign.maps.stage_as(id, opening)
        return campaign.start(id, opening)


def play_steps(play: Play, scenario: Scenario) -> Iterator[Played]:
    """Each step is yielded once it is stored."""
    random = Random(scenario.seed)
    stored: list[int] = []  # the file's number of each stored step
    for number, step in enumerate(scenario.steps):
        refused: list[str] = []
        failures: list[Problem] = []
        place = ("steps", number)
        try:
            if step.do == "undo":
                log = [tr("files.undone", step=summary(play.undo().events))]
            elif step.do == "redo":
                log = [str(line_of(record)) for record in play.redo().events]
            else:
                entry = (
                    play.do(_with_sheet_id(play, step.command), step.answers(random), force=step.force)
                    if step.command
                    else _amend(play, step, stored, random)
                )
                stored += [0] * (entry.number - len(stored))
                stored[entry.number - 1 :] = [number + 1]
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


def _amend(play: Play, step: ScenarioStep, stored: list[int], random: Random) -> Entry:
    assert step.amends
    numbers = {written: number for number, written in enumerate(stored, 1)}
    amendment = Amendment(play, numbers.get(step.amends.step, 0))
    dropping = [numbers.get(written, 0) for written in step.amends.dropping]
    said = WrittenAmendment(step, amendment.number, dropping, random)
    return amendment.store(amendment.replay(said.command(amendment.command), said))


def _with_sheet_id(play: Play, command: Command) -> Command:
    """A reserve is the roster's character too, with its portrait and its way back to the party."""
    if not isinstance(command, Join):
        return command
    same = _same_sheets(play.campaign, [command.sheet])
    return command.but(sheet_id=same.get(command.sheet.model_dump_json()))


def _same_sheets(campaign: Contents, sheets: Iterable[Sheet]) -> dict[str, int]:
    """The ids of the roster's sheets of these names, by all that each holds."""
    names = {sheet.name for sheet in sheets}
    namesakes = campaign.roster.get_many([it.id for it in campaign.roster.entries() if it.name in names])
    return {sheet.model_dump_json(): id for id, sheet in namesakes.items()}


def _unmet(expected: Document, state: Document, place: Place) -> Iterator[Problem]:
    pairs: list[tuple[Place, object, object]] = [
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
    """The party's begins at its last return from a fight, since no rule makes that step."""
    history = play.history
    entries = [entry for entry in history.entries() if play.is_party or not is_reward(entry)]
    first = max((entry.number for entry in entries if not entry.direction), default=0)
    opening = history.fight_after(first) if first else history.opening()
    directions = (entry.direction for entry in entries[first:] if entry.is_played)
    party = play.system.party is not None and play.system.party.is_party(opening)
    return scenario_text(play.system.ruleset, play.name, opening, directions, play.fight, party=party)
