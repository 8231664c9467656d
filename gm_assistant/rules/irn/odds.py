"""The exact odds of a strike or a power, counted from the very rolls that the rule would ask for."""

from collections import Counter
from fractions import Fraction

from gm_assistant.rules.core.answers import share_of
from gm_assistant.rules.core.chances import (
    Odds,
    Ways,
    at_least,
    count,
    mapped,
    minus,
    plus,
    totals,
    tweaked_totals,
    wound_odds,
)
from gm_assistant.rules.core.dice import Roll, Term, Tweak, Tweaks
from gm_assistant.rules.core.formulas.bound import only_adds
from gm_assistant.rules.core.formulas.counting import KEY_PRESS, Budget, mixed
from gm_assistant.rules.core.formulas.odds import total_ways
from gm_assistant.rules.core.gm import after_armor
from gm_assistant.rules.core.improvised_odds import damage_tweak
from gm_assistant.rules.irn.checks import armor, defense_roll, formula_roll
from gm_assistant.rules.irn.commands import Attack, UsePower
from gm_assistant.rules.irn.powers import able_to_dodge, likely_dodgers, power_roll
from gm_assistant.rules.irn.sheet import Power
from gm_assistant.rules.irn.state import IrnCombatant, IrnFight
from gm_assistant.rules.irn.strike import contest_rolls, damage_roll, least_margin

# What it takes to fill a formula in, as `Budget` counts.
_WORK_OF_A_ROLL = 200


def strike_odds(fight: IrnFight, command: Attack, tweaks: Tweaks) -> Odds:
    one, target = fight.who[command.actor], fight.who[command.target]
    checks = contest_rolls(fight, command)
    margins: Ways = {0: 1}
    hits = margins
    if checks:
        attack, *defense = [tweaked_totals(roll, tweaks) for roll in checks]
        margins = minus(attack, defense[0] if defense else {fight.rules.skill_test: 1})
        hits = at_least(margins, least_margin(fight.rules, bool(defense)))
    damage = _damage_of(one, hits, damage_tweak(one.id, checks, tweaks))
    stopped = armor(target).value
    hit = Fraction(count(hits), count(margins))
    return wound_odds(hit, damage, lambda total: after_armor(total, stopped), target.life)


def _damage_of(one: IrnCombatant, margins: Ways, tweak: Tweak) -> Ways:
    roll, text = damage_roll(one, 0), one.skill.damage if one.skill else "0"
    if only_adds(text):
        # Every point of margin is worth the same.
        per_point = damage_roll(one, 1).bonus - roll.bonus
        return plus(totals(roll, tweak), mapped(margins, lambda margin: margin * per_point))
    budget = Budget()
    budget.spend(len(margins) * _WORK_OF_A_ROLL)
    rolls: Counter[Roll] = Counter()
    for margin, weight in margins.items():
        roll = damage_roll(one, margin)
        rolls[roll._replace(terms=(Term("", roll.bonus),))] += weight
    share = KEY_PRESS // max(1, len({(roll.dice, roll.shape) for roll in rolls}))
    return mixed(((weight, total_ways(roll, tweak, share)) for roll, weight in rolls.items()), budget)


def power_odds(fight: IrnFight, command: UsePower, power: Power, tweaks: Tweaks, later: bool) -> Odds | None:
    """For the first target. Of a power that lands `later`, only its own check can be told now."""
    user = fight.who[command.actor]
    target = None if later or not command.targets else fight.who[next(iter(command.targets))]
    dodgers = () if later else command.dodging
    if dodgers is None:
        dodgers = tuple(likely_dodgers(able_to_dodge(fight, user, command.targets)))
    dodgers = tuple(id for id in dodgers if power.aimed)

    checks, hit = [], Fraction(1)
    if power.difficulty is not None or dodgers:
        checks = [power_roll(fight, user, power)]
        checks += [defense_roll(one, fight.rules, "dodge") for one in fight.present(dodgers)]
        check = tweaked_totals(checks[0], {} if later else tweaks)
        good = check if power.difficulty is None else at_least(check, power.difficulty)
        hit = Fraction(count(good), count(check))
        if target and target.id in dodgers:
            dodge = tweaked_totals(defense_roll(target, fight.rules, "dodge"), tweaks)
            caught = at_least(minus(good, dodge), least_margin(fight.rules, defended=True))
            hit = Fraction(count(caught), count(check) * count(dodge))
    # A power that also heals its target has no one figure of life lost.
    if not target or not power.damage or power.heal:
        return Odds(hit) if checks else None
    share, stopped = command.targets[target.id], 0 if power.ignores_armor else armor(target).value
    roll = formula_roll(user, "roll.damage", power.damage, power.rank)
    damage = totals(roll, damage_tweak(user.id, checks, tweaks))
    return wound_odds(hit, damage, lambda total: after_armor(share_of(total, share), stopped), target.life)
