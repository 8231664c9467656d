"""The Irn system, assembled."""

from gm_assistant.rules.irn.effects import Condition
from gm_assistant.rules.irn.party import IrnParty
from gm_assistant.rules.irn.ruleset import IrnRuleset
from gm_assistant.rules.irn.sheet import Irn, Item, Skill, Spell
from gm_assistant.rules.irn.tactics import IrnTactics
from gm_assistant.systems.irn_starts import starts
from gm_assistant.systems.system import MAP_RULES, System
from gm_assistant.views.irn.presenter import IrnPresenter

_RULE_OF = {
    "reaction_check": "IRN-3",
    "attack_check": "IRN-22",
    "dodge_check": "IRN-24",
    "parry_check": "IRN-24",
    "power_check": "IRN-20",
    "skill_test": "IRN-22",
    "skill_check": "GM-6",
    "stat_check": "GM-6",
    "tie": "IRN-24",
    "parry_cost": "IRN-24",
    "allowance": "IRN-5",
    "extra_strike": "IRN-9",
    "extra_strike_rank": "IRN-9",
    "damage_breaks_casting": "IRN-18",
    "instant_spells": "IRN-19",
    "derived": "IRN-28",
    "critical": "IRN-30",
    "fumble": "IRN-30",
    "critical_damage": "IRN-30",
    "life_lost": "IRN-31",
    "conditions": "IRN-33",
    "casting_check": "IRN-36",
    "casting_difficulty": "IRN-36",
    "dying_rounds": "IRN-36",
    "line_width": "MAP-10",
    "cone_spread": "MAP-10",
}
_BLANK_TABLE = dict.fromkeys(("map.table_width", "map.table_height"), ("MAP-1", "house"))
_RULESET = IrnRuleset()

SYSTEM = System(
    ruleset=_RULESET,
    presenter=IrnPresenter(_RULESET),
    house_rules={key: (rule, "house") for key, rule in _RULE_OF.items()} | MAP_RULES | _BLANK_TABLE,
    shelves={"skills": Skill, "irns": Irn, "spells": Spell, "items": Item},
    party=IrnParty(),
    tactics=IrnTactics,
    rule_shelves={"conditions": Condition},
    own_fields={"skills": ("rank",), "irns": ("rank",), "spells": ("rank",), "items": ("count", "worn")},
    mentions={"conditions": ("inflicts", "immunities"), "skills": ("skill",), "items": ("cost",)},
    house_groups={
        "damage": ("critical", "fumble", "critical_damage", "life_lost"),
        "spells": ("instant_spells", "casting_check", "casting_difficulty"),
        "dying": ("dying_rounds",),
        "derived": ("derived",),
        "map": (*MAP_RULES, "line_width", "cone_spread"),
    },
    house_names=dict.fromkeys(("critical_damage", "life_lost", "casting_difficulty"), ("damage",)),
    starts=starts,
)
