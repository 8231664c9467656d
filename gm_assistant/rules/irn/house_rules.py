"""The formulas and readings that the rulebook leaves to the table."""

from typing import Literal

from gm_assistant.rules.core.formula import CheckText
from gm_assistant.rules.core.model import Whole
from gm_assistant.rules.core.sheet import HouseRules


class IrnRules(HouseRules):
    reaction_check: CheckText = "d20 + reaction + rank"
    attack_check: CheckText = "d20 + rank"
    parry_check: CheckText = "d20 + rank"
    power_check: CheckText = "d20 + rank"
    dodge_check: CheckText = "d20 + dexterity_primary"
    skill_test: Whole = 10
    tie: Literal["defender", "attacker"] = "defender"
    allowance: Literal["shared", "separate"] = "shared"
    extra_strike: Literal["once_per_round", "every_pass"] = "once_per_round"
    extra_strike_rank: Literal["loser", "winner"] = "loser"
    parry_cost: Literal["action", "free"] = "action"
    damage_breaks_casting: bool = False
