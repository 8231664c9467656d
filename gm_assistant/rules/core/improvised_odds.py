"""The odds of an improvised action, in any system (GM-6)."""

from fractions import Fraction
from functools import partial

from gm_assistant.rules.core.answers import share_of
from gm_assistant.rules.core.chances import (
    Odds,
    Ways,
    at_least,
    count,
    mapped,
    minus,
    totals,
    tweaked_totals,
    wound_odds,
)
from gm_assistant.rules.core.commands import Improvise
from gm_assistant.rules.core.dice import NO_TWEAK, Roll, Tweak, Tweaks
from gm_assistant.rules.core.improvise import check_rolls, difficulty_of
from gm_assistant.rules.core.losses import loss_ways
from gm_assistant.rules.core.ruleset import Ruleset
from gm_assistant.rules.core.step import F


def damage_tweak(id: str, checks: list[Roll], tweaks: Tweaks) -> Tweak:
    """Tweaks go to a step's first dice, and those are the damage when no check has any."""
    return NO_TWEAK if any(roll.dice.groups for roll in checks) else tweaks.get(id, NO_TWEAK)


def contest_chance(checks: list[Roll], tweaks: Tweaks) -> Fraction:
    """The chance of `improvise.wins`."""
    own, rival = [tweaked_totals(roll, tweaks) for roll in checks]
    made, opposing = [
        at_least(it, 0) if roll.under else it for roll, it in zip(checks, (own, rival), strict=True)
    ]
    unopposed = count(made) * (count(rival) - count(opposing))
    return Fraction(unopposed + count(at_least(minus(made, opposing), 1)), count(own) * count(rival))


def improvised_odds(ruleset: Ruleset[F], fight: F, command: Improvise, tweaks: Tweaks) -> Odds | None:
    """The chance that it works, and what its first target loses."""
    checks = check_rolls(ruleset, fight, command)
    worked = None
    difficulty = difficulty_of(command, checks)
    if checks and command.rival:
        worked = contest_chance(checks, tweaks)
    elif checks and difficulty is not None:
        own = tweaked_totals(checks[0], tweaks)
        worked = Fraction(count(at_least(own, difficulty)), count(own))
    if not command.damage or not command.targets:
        return None if worked is None else Odds(worked)
    id, share = next(iter(command.targets.items()))
    roll = ruleset.roll_in(fight, fight.who[command.actor], "roll.damage", command.damage)
    lost: Ways = mapped(
        totals(roll, damage_tweak(command.actor, checks, tweaks)), lambda it: share_of(it, share)
    )
    if not command.ignores_armor and share != "none":
        lost = loss_ways(lost, ruleset.armor(fight, id).value, partial(ruleset.loss_roll, fight, id))
    return wound_odds(Fraction(1) if worked is None else worked, lost, partial(max, 0), fight.who[id].life)
