"""What a strike is likely to take, quickly. The exact odds are in strike_odds.py."""

from functools import lru_cache

from gm_assistant.rules.anima import exchange, strike
from gm_assistant.rules.anima.reactions import Reaction
from gm_assistant.rules.anima.state import AnimaCombatant, AnimaFight

_FACES = range(1, 11)


def _chance(face: int, best_of: int) -> float:
    return (face**best_of - (face - 1) ** best_of) / 10**best_of if best_of else float(face == 1)


@lru_cache(maxsize=50_000)
def _mean(lead: int, dice: int, critical_from: int, guard_dice: int, harm: int, most: int) -> float:
    """`lead` is Attack less Defense, and `harm` what a hit takes besides its success level."""
    mean = 0.0
    for face in _FACES:
        for guard in _FACES if guard_dice else (1,):
            level, critical = lead + face - (guard if guard_dice else 0), face >= critical_from
            if critical or level >= 0:
                lost = min(max(max(level, 0) + harm, int(critical)), most)
                mean += lost * _chance(face, dice) * _chance(guard, guard_dice)
    return mean


def life_taken(fight: AnimaFight, blow: exchange.Blow, target: AnimaCombatant, reaction: Reaction) -> float:
    """By one strike, on average."""
    rules = fight.rules
    made = exchange.strike_at(fight, blow, fight.who[blow.actor], target)
    if strike.passes_through(rules, made, target):
        return 0.0
    guard = strike.defense_roll(rules, target, reaction, made)
    harm = strike.harm_of(rules, made, target, reaction, False)
    taken = harm.damage.value - harm.armor.value - sum(term.value for term in harm.soaked)
    most = max(0, min(target.life, harm.most.value)) if harm.most else target.life
    # A fixed die is among the terms, and its roll has no dice: that is a face of 1 which adds nothing.
    lead, dice = (
        made.roll.bonus - guard.bonus - bool(made.fixed_die),
        0 if made.fixed_die else made.roll.best_of,
    )
    return _mean(lead, dice, made.critical_from, 0 if reaction.kind == "none" else guard.best_of, taken, most)
