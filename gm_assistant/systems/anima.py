"""The Anima Tactics system, assembled."""

from gm_assistant.rules.anima.additions import Addition
from gm_assistant.rules.anima.house_rules import Costs, PartyLimits, StateNumbers
from gm_assistant.rules.anima.ruleset import AnimaRuleset
from gm_assistant.rules.anima.sheet import Ability, Card
from gm_assistant.rules.anima.tactics import AnimaTactics
from gm_assistant.systems.system import MAP_RULES, System
from gm_assistant.views.anima.presenter import AnimaPresenter

_RULESET = AnimaRuleset()

SYSTEM = System(
    ruleset=_RULESET,
    presenter=AnimaPresenter(_RULESET),
    house_rules={
        "turns": ("ANI-6", "public"),
        "first_turn_ap": ("ANI-3", "public"),
        "moves_per_turn": ("ANI-7", "public"),
        "difficult_factor": ("ANI-8", "house"),
        "charge_dice": ("ANI-20", "public"),
        "engaged_penalty": ("ANI-19", "public"),
        "least_life_lost": ("ANI-16", "public"),
        "critical_level": ("ANI-15", "public"),
        "critical_life_lost": ("ANI-15", "public"),
        "control_zone": ("ANI-24", "public"),
        "stealth_upkeep": ("ANI-27", "public"),
        "seek_number": ("ANI-28", "public"),
        "crash_damage": ("ANI-35", "house"),
        "prowler_bonus": ("ANI-28", "public"),
        "gnosis": ("ANI-34", "house"),
        "levels_per_gnosis": ("ANI-34", "public"),
        **{f"party.{limit}": ("ANI-36", "public") for limit in PartyLimits.model_fields},
        "stat_check": ("GM-6", "house"),
        "cover_penalty": ("MAP-5", "house"),
        "intercept_reach": ("MAP-6", "house"),
        "advance": ("MAP-8", "book"),
        "zone_depth": ("MAP-8", "house"),
        **MAP_RULES,
        **{
            f"costs.{action}": ("ANI-5", "house" if action in ("escape", "intercept") else "public")
            for action in Costs.model_fields
        },
        **{f"states.{number}": ("ANI-29", "public") for number in StateNumbers.model_fields},
    },
    house_groups={"map": ("cover_penalty", "intercept_reach", "advance", "zone_depth", *MAP_RULES)},
    stock={"additions": Addition},
    tactics=AnimaTactics,
    shelves={"abilities": Ability, "cards": Card},
)
