"""Scenario files: a fight in TOML, with its house rules, characters, and steps with their dice."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Any

from pydantic import (
    Field,
)

from gm_assistant import systems
from gm_assistant.formats.files import decode, parse_toml, read_bytes
from gm_assistant.formats.scenario_faults import (
    check_start,
    fault,
    faults_at,
    split_keys,
)
from gm_assistant.formats.scenario_faults import unknown_name as unknown_name
from gm_assistant.formats.scenario_steps import HISTORY_STEPS as HISTORY_STEPS
from gm_assistant.formats.scenario_steps import ScenarioStep as ScenarioStep
from gm_assistant.formats.scenario_steps import read_step
from gm_assistant.rules.core import limits
from gm_assistant.rules.core.documents import with_party_start
from gm_assistant.rules.core.fight import Entrant, fresh_names
from gm_assistant.rules.core.fog import Fog, FogMode
from gm_assistant.rules.core.formulas.faults import SHEET_NEVER_ABOVE_ZERO
from gm_assistant.rules.core.geometry.layout import BattleMap
from gm_assistant.rules.core.model import Model, Name, Positive, Text
from gm_assistant.rules.core.on_map import rules_of
from gm_assistant.rules.core.sheet import HouseRules
from gm_assistant.systems.system import System
from gm_assistant.text.catalog import tr
from gm_assistant.text.problems import Place
from gm_assistant.text.sentences import say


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
    with faults_at((), _Head):
        head = _Head.model_validate(document)
    if head.system not in systems.names():
        raise fault(("system",), tr("problem.one_of", expected=", ".join(systems.names())))
    system = systems.get(head.system)
    if head.party_clock is not None and system.party is None:
        raise fault(("party_clock",), tr("files.no_party"))
    with faults_at(("house_rules",), system.ruleset.house_rules_type):
        rules = system.ruleset.house_rules_type.model_validate(head.house_rules)
    _check_party_start(system, head, rules)

    characters: dict[str, Entrant] = {}
    reserves = set()
    for number, table in enumerate(head.characters):
        place = ("characters", number)
        entrant, where = _character(system, table, place)
        warnings = [] if head.allow_missing_names else system.ruleset.sheet_warnings(entrant.sheet, rules)
        if warnings := [it for it in warnings if it.key != SHEET_NEVER_ABOVE_ZERO]:
            raise fault(place, tr("files.missing_name", cause=say(warnings[0])))
        for id in fresh_names(entrant.id, where.count, characters) if where.count > 1 else [entrant.id]:
            if id in characters:
                raise fault((*place, "name"), tr("problem.repeated", name=id))
            characters[id] = entrant._replace(id=id)
            if where.reserve:
                reserves.add(id)
        if len(characters) - len(reserves) > limits.COMBATANTS:
            raise fault(place, tr("refusal.too_many_combatants", limit=limits.COMBATANTS))
        if len(characters) > limits.SHEETS:
            raise fault(place, tr("refusal.too_many_sheets", limit=limits.SHEETS))
    steps: list[ScenarioStep] = []
    for table in head.steps:
        steps.append(read_step(system, characters, table, steps))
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
        raise fault(("map",), tr("map.not_between_fights" if ruleset.has_maps else "map_files.no_maps"))
    with faults_at(("map",), BattleMap, also=["file"]):
        read = map_in(table, folder, rules_of(ruleset.new_fight(scenario.rules)))
    return replace(scenario, map=read.map, map_picture=read.picture, fog=fog)


def _check_party_start(system: System, head: _Head, rules: HouseRules) -> None:
    for key in head.party_start:
        if head.party_clock is None:
            raise fault(("party_clock",), tr("problem.missing"))
        if key not in system.ruleset.party_keys:
            raise fault(("party_start", key), tr("problem.unknown_key"))
    if head.party_start and system.party:
        with faults_at(("party_start",), system.ruleset.fight_type):
            with_party_start(system.ruleset, system.party.new_party(rules), head.party_start)


def _character(system: System, table: dict[str, Any], place: Place) -> tuple[Entrant, _Place]:
    ruleset = system.ruleset
    own, rest = split_keys(table, _Place)
    start = {key: rest.pop(key) for key in ruleset.start_keys if key in rest}
    with faults_at(place, ruleset.sheet_type, _Place, also=ruleset.start_keys):
        sheet = ruleset.sheet_type.model_validate(rest)
        where = _Place.model_validate(own)
    entrant = Entrant(where.id or sheet.name, sheet, where.side, start=where.start | start)
    check_start(system, entrant, start, place)
    check_start(system, entrant, where.start, (*place, "start"))
    return entrant, where
