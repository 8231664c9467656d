"""The words that cards are written in."""

from typing import Literal, get_args

Power = Literal[
    "advanced_deployment",
    "infiltration",
    "initiative",
    "intangible",
    "critical_mastery",
    "pathfinder",
    "flight",
    "stealth",
    "damage_resistance",
]
StateName = Literal[
    "haste",
    "slow",
    "shield",
    "protection",
    "healing",
    "poison",
    "blind",
    "doom",
    "seal",
    "paralyzed",
    "berserk",
]
Stat = Literal[
    "attack",
    "damage",
    "defense",
    "armor",
    "resistance",
    "walk",
    "run",
    "range",
    "recovery",
    "max_ap",
    "level",
]
Source = Literal["other", "magic", "ki"]
Limit = Literal["turn", "game"]
# "attack" lasts until its bearer has made an attack, or met one.
Until = Literal["activation", "turn", "upkeep", "game", "attack"]
# A friend may be the character itself, and an ally may not.
Aim = Literal["self", "friend", "ally", "enemy", "anyone"]

POWERS: tuple[Power, ...] = get_args(Power)
STATES: tuple[StateName, ...] = get_args(StateName)
STATS: tuple[Stat, ...] = get_args(Stat)
SOURCES: tuple[Source, ...] = get_args(Source)
LIMITS: tuple[Limit, ...] = get_args(Limit)
AIMS: tuple[Aim, ...] = get_args(Aim)
POSITIVE: tuple[StateName, ...] = ("haste", "shield", "protection", "healing")
NEGATIVE: tuple[StateName, ...] = tuple(state for state in STATES if state not in POSITIVE)
