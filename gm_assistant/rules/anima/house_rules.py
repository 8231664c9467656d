"""Every number that comes from outside the rulebook, for the table to change."""

from typing import Annotated

from pydantic import Field

from gm_assistant.rules.core import limits
from gm_assistant.rules.core.formula import CheckText
from gm_assistant.rules.core.geometry.layout import Length, MapRules, Size
from gm_assistant.rules.core.model import Count, Model, Positive, Whole
from gm_assistant.rules.core.sheet import HouseRules


class Costs(Model):
    walk: Count = 1
    run: Count = 2
    attack: Count = 2
    charge: Count = 3
    seek: Count = 1
    hide: Count = 2
    dodge: Count = 1
    counter: Count = 3
    escape: Count = 1
    intercept: Count = 1


class StateNumbers(Model):
    max_level: Positive = 4
    haste: Count = 1
    slow: Count = 1
    shield: Count = 4
    protection: Count = 4
    healing: Count = 2
    poison: Count = 1
    blind: Count = 4
    doom: Count = 8
    berserk_attack: Count = 1
    berserk_damage: Count = 1


class PartyLimits(Model):
    advantage_share: Count = 10  # per cent of the size
    levels_per_agent: Positive = 150
    levels_per_leader: Positive = 250


class AnimaRules(HouseRules):
    turns: Positive = 10
    first_turn_ap: Count = 1
    moves_per_turn: Count = 1
    difficult_factor: Positive = 2
    charge_dice: Annotated[Positive, Field(le=limits.EXTRA_DICE)] = 2
    engaged_penalty: Count = 1
    least_life_lost: Count = 0
    critical_level: Count = 0
    critical_life_lost: Count = 1
    control_zone: Count = 8
    stealth_upkeep: Count = 1
    seek_number: Whole = 7
    prowler_bonus: Whole = 1
    stat_check: CheckText = "d10 + stat"
    crash_damage: Count = 2
    gnosis: bool = False
    levels_per_gnosis: Positive = 100
    party: PartyLimits = Field(default_factory=PartyLimits)
    costs: Costs = Field(default_factory=Costs)
    states: StateNumbers = Field(default_factory=StateNumbers)
    cover_penalty: Count = 2
    intercept_reach: Length = 4.0
    advance: Count = 16
    zone_depth: Size = 6.0
    map: MapRules = Field(default_factory=MapRules)
