"""Ready sets of house rules for Irn, scaled for ranks of 1 to 6. None of them is official."""

from typing import NamedTuple

from gm_assistant.rules.irn.effects import Bonus, Check, Condition
from gm_assistant.rules.irn.house_rules import IrnRules
from gm_assistant.systems.system import Start
from gm_assistant.text.catalog import tr

# What a set decides. The readings of the rulebook are no matter of dice, and stay the table's own.
_KEYS = (
    "reaction_check",
    "attack_check",
    "parry_check",
    "power_check",
    "dodge_check",
    "skill_check",
    "stat_check",
    "skill_test",
    "critical",
    "fumble",
)


class _Dice(NamedTuple):
    rules: dict[str, object]
    step: int  # the bonus that is worth 10 to 25 chances in 100
    even: tuple[str, int]  # a check that names nothing, and the difficulty that it reaches half the time
    casting_difficulty: str
    # Only a defence rolled under can be weakened and still beat none: any other replaces `skill_test`.
    wounded_defense: int = 0


def _checks(reaction: str, attack: str, parry: str, dodge: str) -> dict[str, object]:
    by_stat = attack.replace("rank", "stat")
    return dict(zip(_KEYS, (reaction, attack, parry, attack, dodge, attack, by_stat), strict=False))


# The extra strike compares the Reaction checks' difference with a rank, so none of those is a d100 or a pool.
_SMALL_REACTION = "d10 + reaction + rank"
_SETS = {
    "default": _Dice({}, 2, ("d20", 11), "10 + damage"),
    "d20": _Dice({"skill_test": 11, "critical": "20", "fumble": "1"}, 2, ("d20", 11), "10 + damage / 2"),
    "two_d6": _Dice(
        _checks("2d6 + reaction + rank", "2d6 + rank", "2d6 + rank", "2d6 + dexterity_primary")
        | {"skill_test": 9, "critical": "12", "fumble": "2"},
        1,
        ("2d6", 7),
        "7 + damage / 2",
    ),
    "d100": _Dice(
        _checks(
            _SMALL_REACTION,
            "d100 under 50 + 5 * rank",
            "d100 under 40 + 5 * rank",
            "d100 under 40 + 5 * dexterity_primary",
        )
        | {"critical": "1-5", "fumble": "96-100"},
        10,
        ("d100 under 50", 0),
        "2 * damage",
        wounded_defense=-10,
    ),
    "pool": _Dice(
        _checks(_SMALL_REACTION, "(rank + 2)d10>=7", "(rank + 2)d10>=7", "(dexterity_primary + 2)d10>=7")
        | {"skill_test": 2},
        1,
        ("4d10>=7", 2),
        "1 + damage / 5",
    ),
}


def _conditions(dice: _Dice) -> tuple[Condition, ...]:
    step, even = dice.step, Check(check=dice.even[0], difficulty=dice.even[1])
    return (
        Condition(name=tr("irn_starts.bleeding"), damage="1", stacks=True, save=even),
        Condition(
            name=tr("irn_starts.wounded"),
            at_life="life / 2",
            bonus=Bonus(attack=-step, defense=dice.wounded_defense),
        ),
        Condition(name=tr("irn_starts.poisoned"), damage="d4", rounds=3, resist=even),
        Condition(name=tr("irn_starts.stunned"), bars=("turn", "parry"), rounds=1, from_next_round=True),
        Condition(name=tr("irn_starts.prone"), bars=("dodge",), bonus=Bonus(attack=-step)),
        Condition(name=tr("irn_starts.inspired"), bonus=Bonus(attack=step, damage=1), rounds=6),
    )


def starts() -> list[Start]:
    """In the present language, since a condition's name is the GM's own text from then on."""
    found = []
    for key, dice in _SETS.items():
        rules = IrnRules.model_validate(dice.rules | {"conditions": _conditions(dice)})
        casting = {"casting_check": rules.power_check, "casting_difficulty": dice.casting_difficulty}
        found.append(Start(tr(f"irn_starts.{key}"), tr(f"irn_starts.{key}_about"), rules, _KEYS, casting))
    return found
