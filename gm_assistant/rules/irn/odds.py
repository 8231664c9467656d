"""The exact odds of a strike or a power, counted from the very rolls that the rule would ask for."""

from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache, partial
from typing import TypeVar

from gm_assistant.rules.core.answers import share_of
from gm_assistant.rules.core.chances import (
    Odds,
    Ways,
    at_least,
    count,
    either,
    floored,
    mapped,
    minus,
    plus,
    reaching,
    scaled,
    totals,
    tweaked_totals,
    wound_odds,
)
from gm_assistant.rules.core.dice import NO_TWEAK, Roll, Term, Tweak, Tweaks
from gm_assistant.rules.core.formulas.bound import only_adds
from gm_assistant.rules.core.formulas.counting import KEY_PRESS, Budget, mixed
from gm_assistant.rules.core.formulas.odds import total_ways, totals_by_first_group
from gm_assistant.rules.core.improvised_odds import damage_tweak
from gm_assistant.rules.core.losses import WORK_OF_A_ROLL, loss_ways
from gm_assistant.rules.core.model import fold
from gm_assistant.rules.irn.arms import arms_of
from gm_assistant.rules.irn.checks import RUSSIAN_NAMES, armor, defense_roll, least_total
from gm_assistant.rules.irn.commands import Attack, UsePower
from gm_assistant.rules.irn.house_rules import IrnRules
from gm_assistant.rules.irn.names import names_only
from gm_assistant.rules.irn.powers import able_to_dodge, amount_roll, likely_dodgers, power_roll
from gm_assistant.rules.irn.sheet import Power
from gm_assistant.rules.irn.state import IrnCombatant, IrnFight
from gm_assistant.rules.irn.strike import contest_rolls, damage_roll, least_margin
from gm_assistant.rules.irn.wounds import critical_roll, loss_roll, taken, takes_of

T = TypeVar("T")
_ODDS_KEPT = 256


def strike_odds(fight: IrnFight, command: Attack, tweaks: Tweaks) -> Odds:
    one, target = fight.who[command.actor], fight.who[command.target]
    checks = contest_rolls(fight, command)
    rules, arms = fight.rules, arms_of(one, one.skill)
    by_margin = _names_margin(arms.damage) or _derived_from_margin(rules)
    plain, critical, whole = _known_hits(rules, checks, tweaks, by_margin) if checks else ({0: 1}, {}, 1)
    tweak = damage_tweak(one.id, checks, tweaks)
    if by_margin:
        damage = _damage_of(fight, one, plain, tweak)
    else:
        damage = totals(damage_roll(one, 0, rules), tweak) if plain else {}
    if critical:
        cases = [(count(plain), damage)] if plain else []
        damage = mixed([*cases, (count(critical), _critical_damage(fight, one, critical))], Budget())
    lost = _lost(fight, target, damage, arms.damage_type, armored=True)
    return wound_odds(Fraction(count(plain) + count(critical), whole), lost, partial(max, 0), target.life)


def _known_hits(
    rules: IrnRules, checks: list[Roll], tweaks: Tweaks, by_margin: bool
) -> tuple[Ways, Ways, int]:
    if not (rules.critical or rules.fumble):
        return _hits(rules, checks, tweaks, by_margin)  # as quick as looking it up
    rolls = [(it.dice, it.shape, it.best_of, it.bonus, tweaks.get(it.roller)) for it in checks]
    return _known(rules, (by_margin, *rolls), partial(_hits, rules, checks, tweaks, by_margin))


def _known(rules: IrnRules, key: object, work_out: Callable[[], T]) -> T:
    known = rules.known_odds
    if key not in known:
        if len(known) >= _ODDS_KEPT:
            known.clear()
        known[key] = work_out()
    found: T = known[key]
    return found


def _hits(rules: IrnRules, checks: list[Roll], tweaks: Tweaks, by_margin: bool) -> tuple[Ways, Ways, int]:
    """The margins of plain hits, those of criticals, and in how many ways the checks can fall.

    Unless the damage goes `by_margin`, plain hits are only counted, as if each had a margin of 0.
    """
    roll = checks[0]
    by_luck: dict[str, Ways] = {"": {}, "critical": {}, "fumble": {}}
    if (rules.critical or rules.fumble) and roll.dice.groups:
        for die, ways in totals_by_first_group(roll, tweaks.get(roll.roller, NO_TWEAK)).items():
            luck = rules.luck_of(die)
            by_luck[luck] = either(by_luck[luck], ways)
    else:
        by_luck[""] = tweaked_totals(roll, tweaks)
    opposing: Ways = {}
    defenses = 1
    if checks[1:]:
        defense = tweaked_totals(checks[1], tweaks)
        opposing, defenses = _made(checks[1], defense), count(defense)
    undefended = defenses - count(opposing)
    test = {0 if roll.under else rules.skill_test: undefended} if undefended else {}
    made, lucky = _made(roll, by_luck[""]), by_luck["critical"]
    least = least_margin(rules, defended=True)
    if by_margin:
        plain = either(at_least(minus(made, opposing), least), at_least(minus(made, test), 0))
    else:
        hits = reaching(made, opposing, least) + reaching(made, test, 0)
        plain = {0: hits} if hits else {}
    critical = floored(either(minus(lucky, opposing), minus(lucky, test))) if lucky else {}
    return plain, critical, sum(map(count, by_luck.values())) * defenses


def _made(roll: Roll, ways: Ways) -> Ways:
    """Without the rolls that fail to come under their target (IRN-29)."""
    return at_least(ways, 0) if roll.under else ways


def _damage_of(fight: IrnFight, one: IrnCombatant, margins: Ways, tweak: Tweak) -> Ways:
    rules = fight.rules
    roll, text = damage_roll(one, 0, rules), arms_of(one, one.skill).damage
    if only_adds(text) and not _derived_from_margin(rules):
        # Every point of margin is worth the same.
        per_point = damage_roll(one, 1, rules).bonus - roll.bonus if _names_margin(text) else 0
        return plus(totals(roll, tweak), scaled(margins, per_point))
    budget = Budget()
    budget.spend(len(margins) * WORK_OF_A_ROLL)
    rolls: Counter[Roll] = Counter()
    for margin, weight in margins.items():
        roll = damage_roll(one, margin, rules)
        rolls[roll._replace(terms=(Term("", roll.bonus),))] += weight
    share = KEY_PRESS // max(1, len({(roll.dice, roll.shape) for roll in rolls}))
    return mixed(((weight, total_ways(roll, tweak, share)) for roll, weight in rolls.items()), budget)


@lru_cache(maxsize=1024)
def _names_margin(text: str) -> bool:
    return any(name in fold(text) for name in ("margin", RUSSIAN_NAMES["margin"]))


def _derived_from_margin(rules: IrnRules) -> bool:
    return any(map(_names_margin, rules.derived.values()))


def _critical_damage(fight: IrnFight, one: IrnCombatant, margins: Ways) -> Ways:
    rules, budget = fight.rules, Budget()
    apart = _names_margin(rules.critical_damage) or _derived_from_margin(rules)
    cases = []
    for part in [{margin: weight} for margin, weight in margins.items()] if apart else [margins]:
        damage, margin = _damage_of(fight, one, part, NO_TWEAK), next(iter(part))
        budget.spend(len(damage) * WORK_OF_A_ROLL)
        greater = partial(_made_greater, fight, one, damage, margin, budget)
        for_anyone = not apart and names_only(rules.critical_damage, "damage")
        cases.append(
            (count(part), _known(rules, ("critical", *damage.items()), greater) if for_anyone else greater())
        )
    return mixed(cases, budget)


def _made_greater(fight: IrnFight, one: IrnCombatant, damage: Ways, margin: int, budget: Budget) -> Ways:
    cases = (
        (weight, mapped(totals(critical_roll(fight, one, total, margin)), partial(max, total)))
        for total, weight in damage.items()
    )
    return mixed(cases, budget)


def _lost(fight: IrnFight, one: IrnCombatant, damage: Ways, damage_type: str | None, armored: bool) -> Ways:
    takes = takes_of(one, damage_type)
    if takes:
        damage = mapped(damage, lambda total: taken(total, takes))
    if takes == "none" or not armored:
        return damage
    return loss_ways(damage, armor(one).value, partial(loss_roll, fight, one))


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
        good = (
            check if power.difficulty is None else at_least(check, least_total(checks[0], power.difficulty))
        )
        hit = Fraction(count(good), count(check))
        if target and target.id in dodgers:
            dodge_roll = defense_roll(target, fight.rules, "dodge")
            dodge, made = tweaked_totals(dodge_roll, tweaks), _made(checks[0], good)
            opposing = _made(dodge_roll, dodge)
            caught = count(at_least(minus(made, opposing), least_margin(fight.rules, defended=True)))
            caught += count(made) * (count(dodge) - count(opposing))
            hit = Fraction(caught, count(check) * count(dodge))
    # A power that also heals its target has no one figure of life lost.
    if not target or not power.damage or power.heal:
        return Odds(hit) if checks else None
    share, roll = command.targets[target.id], amount_roll(fight, user, power, "roll.damage", power.damage)
    damage = mapped(totals(roll, damage_tweak(user.id, checks, tweaks)), lambda total: share_of(total, share))
    lost = _lost(fight, target, damage, power.damage_type, share != "none" and not power.ignores_armor)
    return wound_odds(hit, lost, partial(max, 0), target.life)
