"""The exact odds of one strike: its own arithmetic, called for every way that the dice can fall."""

from collections import Counter
from fractions import Fraction
from random import Random

from gm_assistant.rules.anima import strike
from gm_assistant.rules.anima.reactions import Reaction, react
from gm_assistant.rules.anima.state import AnimaFight, AnimaStep
from gm_assistant.rules.anima.strike import Strike
from gm_assistant.rules.anima.trigger_actions import with_poison_due
from gm_assistant.rules.core.answers import Forecast, ScriptedAnswers
from gm_assistant.rules.core.chances import Odds, totals, tweaked_totals
from gm_assistant.rules.core.dice import NO_TWEAK, Total, Tweaks
from gm_assistant.rules.core.step import Step


def of_strike(
    fight: AnimaFight, blow: Strike, id: str, reaction: Reaction, tweaks: Tweaks, rolled: Total | None = None
) -> Odds:
    """With the poison that the target owes. `rolled` is the attack total, once its die has fallen."""
    rules, target = fight.rules, fight.who[id]
    harms = [strike.harm_of(rules, blow, target, reaction, critical) for critical in (False, True)]
    harmless = strike.passes_through(rules, blow, target)
    poison = fight.poison_due.get(id, 0)
    defenses = tweaked_totals(strike.defense_roll(rules, target, reaction, blow), tweaks)
    tweak = tweaks.get(blow.roll.roller, NO_TWEAK)
    attacks = {rolled.value: 1} if rolled else totals(blow.roll, tweak)
    bonus = rolled.value - rolled.die if rolled else blow.roll.bonus + tweak.modifier
    hits, losses = 0, Counter[int]()
    for attack, attack_ways in attacks.items():
        critical = blow.is_critical(attack - bonus)
        for defense, defense_ways in defenses.items():
            level, lost = strike.success_level(rules, attack, defense, critical), 0
            if level is not None:
                hits += attack_ways * defense_ways
                lost = 0 if harmless else harms[critical].lost(rules, level)
            losses[min(lost + poison, target.life)] += attack_ways * defense_ways
    every = losses.total()
    life_lost = {lost: Fraction(n, every) for lost, n in sorted(losses.items())}
    return Odds(Fraction(hits, every), life_lost.get(target.life, Fraction(0)), life_lost)


def before_answer(step: AnimaStep, blow: Strike, id: str, rolled: Total | None = None) -> Forecast:
    fight = with_poison_due(step)

    def odds(answer: str, tweaks: Tweaks) -> Odds:
        trial = Step(step.ruleset, fight, ScriptedAnswers(Random(0)), True)
        reaction = react(trial, id, answer)
        return of_strike(with_poison_due(trial), blow, id, reaction, tweaks, rolled)

    return odds


def before_dice(
    fight: AnimaFight, blow: Strike, id: str, reaction: Reaction, rolled: Total | None = None
) -> Forecast:
    return lambda answer, tweaks: of_strike(fight, blow, id, reaction, tweaks, rolled)
