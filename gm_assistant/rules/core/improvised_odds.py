"""The odds of an improvised action, in any system (GM-6)."""

from fractions import Fraction

from gm_assistant.rules.core.answers import share_of
from gm_assistant.rules.core.chances import Odds, count, minus, totals, tweaked_totals, wound_odds
from gm_assistant.rules.core.commands import Improvise
from gm_assistant.rules.core.dice import NO_TWEAK, Roll, Tweak, Tweaks
from gm_assistant.rules.core.gm import after_armor
from gm_assistant.rules.core.improvise import check_rolls, succeeds
from gm_assistant.rules.core.ruleset import Ruleset
from gm_assistant.rules.core.step import F


def damage_tweak(id: str, checks: list[Roll], tweaks: Tweaks) -> Tweak:
    """Tweaks go to a step's first dice, and those are the damage when no check has any."""
    return NO_TWEAK if any(roll.dice.groups for roll in checks) else tweaks.get(id, NO_TWEAK)


def improvised_odds(ruleset: Ruleset[F], fight: F, command: Improvise, tweaks: Tweaks) -> Odds | None:
    """The chance that it works, and what its first target loses."""
    checks = check_rolls(ruleset, fight, command)
    worked = None
    if checks and (command.rival or command.difficulty is not None):
        own, *rival = [tweaked_totals(roll, tweaks) for roll in checks]
        leads = minus(own, rival[0] if rival else {command.difficulty or 0: 1})
        good = sum(weight for lead, weight in leads.items() if succeeds(lead, 0, opposed=bool(rival)))
        worked = Fraction(good, count(leads))
    if not command.damage or not command.targets:
        return None if worked is None else Odds(worked)
    id, share = next(iter(command.targets.items()))
    armor = 0 if command.ignores_armor else ruleset.armor(fight, id).value
    roll = ruleset.formula_roll(fight.who[command.actor], "roll.damage", command.damage)
    return wound_odds(
        Fraction(1) if worked is None else worked,
        totals(roll, damage_tweak(command.actor, checks, tweaks)),
        lambda damage: after_armor(share_of(damage, share), armor),
        fight.who[id].life,
    )
