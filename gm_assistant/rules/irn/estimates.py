"""What a combatant may expect of a strike: the averages that the tactics weigh. No outcome uses them."""

from dataclasses import dataclass
from functools import lru_cache
from math import sqrt
from statistics import NormalDist
from typing import NamedTuple

from gm_assistant.rules.core.dice import Dice, Roll
from gm_assistant.rules.core.formulas.odds import ends_of, mean_and_variance, shape_of
from gm_assistant.rules.irn.checks import armor, bonus, defense_roll
from gm_assistant.rules.irn.commands import Attack
from gm_assistant.rules.irn.state import Defense, IrnCombatant, IrnFight
from gm_assistant.rules.irn.strike import attack_roll, damage_roll, least_margin

_BELL = NormalDist()


class Spread(NamedTuple):
    """A roll taken for a bell curve, which costs the same for a d6 and for a hundred d1000."""

    mean: float
    variance: float = 0

    def less(self, other: "Spread") -> "Spread":
        return Spread(self.mean - other.mean, self.variance + other.variance)

    def chance_of(self, least: int) -> float:
        if not self.variance:
            return float(self.mean >= least)
        return _BELL.cdf((self.mean - least + 0.5) / sqrt(self.variance))

    def mean_above(self, floor: float) -> float:
        """The average of what exceeds `floor`, counting 0 where nothing does."""
        if not self.variance:
            return max(0.0, self.mean - floor)
        deviation = sqrt(self.variance)
        lead = (self.mean - floor) / deviation
        return deviation * (lead * _BELL.cdf(lead) + _BELL.pdf(lead))


@lru_cache(maxsize=1024)
def _of_dice(dice: Dice) -> Spread:
    variance = sum(count * (sides**2 - 1) / 12 for count, sides in dice.groups)
    return Spread((dice.lowest + dice.highest) / 2, variance)


def spread_of(roll: Roll) -> Spread:
    if roll.shape or not isinstance(roll.dice, Dice):
        mean, variance = mean_and_variance(shape_of(roll))
    else:
        mean, variance = _of_dice(roll.dice)
    return Spread(mean + roll.bonus, variance)


@lru_cache(maxsize=4096)
def mean_loss(roll: Roll, stopped: int) -> float:
    return spread_of(roll).mean_above(stopped) if ends_of(roll)[1] > stopped else 0.0


@dataclass(frozen=True, eq=False)
class Stance:
    """One combatant under one Skill and one set of effects."""

    one: IrnCombatant
    strikes: int
    attack: Spread
    dodge: Spread
    parry: Spread
    armor: int


class Blow(NamedTuple):
    """One stance's strike at another."""

    chance: dict[Defense, float]
    loss: float  # the life that a hit takes
    worth: float  # the life that a strike takes from one who dodges


class Estimates:
    """Remembers its sums, so it serves only fights with the same sheets and house rules."""

    def __init__(self) -> None:
        self._stances: dict[tuple[object, ...], Stance] = {}
        self._blows: dict[tuple[Stance, Stance], Blow] = {}

    def stance(self, fight: IrnFight, one: IrnCombatant, declared: str | None = None) -> Stance:
        """Under the Skill that it has declared, or under another."""
        if declared is None:
            declared = one.declared
        key = (one.id, declared, tuple([effect.bonus for effect in one.effects]) if one.effects else ())
        stance = self._stances.get(key)
        if stance is None:
            stance = self._stances[key] = _stance(fight, one.but(declared=declared))
        return stance

    def blow(self, fight: IrnFight, attacker: Stance, target: Stance) -> Blow:
        blow = self._blows.get((attacker, target))
        if blow is None:
            blow = self._blows[attacker, target] = _blow(fight, attacker, target)
        return blow


def _stance(fight: IrnFight, one: IrnCombatant) -> Stance:
    skill = one.combat_skill
    attack = attack_roll(fight.but(who={one.id: one}), Attack(actor=one.id, target=one.id))
    return Stance(
        one,
        max(0, skill.attacks + bonus(one, "combat_actions")) if skill else 0,
        spread_of(attack),
        spread_of(defense_roll(one, fight.rules, "dodge")),
        spread_of(defense_roll(one, fight.rules, "parry")),
        armor(one).value,
    )


def _blow(fight: IrnFight, attacker: Stance, target: Stance) -> Blow:
    rules = fight.rules
    margins: dict[Defense, Spread] = {
        "none": attacker.attack.less(Spread(rules.skill_test)),
        "dodge": attacker.attack.less(target.dodge),
        "parry": attacker.attack.less(target.parry),
    }
    chance = {answer: it.chance_of(least_margin(rules, answer != "none")) for answer, it in margins.items()}
    usual: Defense = "dodge" if target.one.sheet.dexterity_primary > 0 else "none"
    margin = round(margins[usual].mean_above(0) / chance[usual]) if chance[usual] > 1e-9 else 0
    loss = mean_loss(damage_roll(attacker.one, margin), target.armor) if attacker.one.combat_skill else 0.0
    # A target may run out of dodges, so even one who always gets away is worth a strike.
    return Blow(chance, loss, loss * max(chance[usual], chance["none"] / 4))
