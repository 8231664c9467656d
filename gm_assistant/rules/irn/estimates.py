"""What a combatant may expect of a strike: the averages that the tactics weigh. No outcome uses them."""

from dataclasses import dataclass, field
from functools import lru_cache
from math import ceil, sqrt
from statistics import NormalDist
from typing import NamedTuple

from gm_assistant.rules.core.dice import Dice, Roll
from gm_assistant.rules.core.formulas.odds import ends_of, mean_and_variance, shape_of
from gm_assistant.rules.irn.arms import arms_of
from gm_assistant.rules.irn.checks import armor, bonus, defense_roll, formula_roll, least_total
from gm_assistant.rules.irn.commands import Attack
from gm_assistant.rules.irn.conditions import check_roll, is_immune
from gm_assistant.rules.irn.effects import Check, Condition
from gm_assistant.rules.irn.house_rules import PLAIN_LOSS, faces_of
from gm_assistant.rules.irn.profiles import Profile
from gm_assistant.rules.irn.state import Defense, IrnCombatant, IrnFight
from gm_assistant.rules.irn.strike import attack_roll, damage_roll, least_margin
from gm_assistant.rules.irn.wounds import critical_roll, loss_roll, taken, takes_of

_BELL = NormalDist()
# An effect is counted for no more rounds than a fight is likely to have left.
HORIZON = 4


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


def rested(one: IrnCombatant) -> IrnCombatant:
    """Sums are remembered, so they take life and counters as the sheet has them, whatever play has done."""
    return one.but(life=one.sheet.life, counters=one.sheet.maxima | one.sheet.counters)


def mean_wound(
    fight: IrnFight, one: IrnCombatant, roll: Roll, damage_type: str | None, armored: bool
) -> float:
    """The life that this damage takes from `one`."""
    takes, stopped = takes_of(one, damage_type), armor(one).value if armored else 0
    if takes == "none":
        return 0.0
    if not armored or fight.rules.life_lost == PLAIN_LOSS:
        if takes == "half":
            return mean_loss(roll, 2 * stopped + 1) / 2 + (0.0 if stopped else 0.25)
        return 2 * mean_loss(roll, stopped // 2) if takes else mean_loss(roll, stopped)
    mean, variance = spread_of(roll)
    # The table's own formula, tried at a low, a middling and a high roll, and at the highest.
    tries = [(0.33, round(mean + side * sqrt(1.5 * variance))) for side in (-1, 0, 1)]
    losses = [
        (share, loss_roll(fight, one, taken(it, takes))) for share, it in (*tries, (0.01, ends_of(roll)[1]))
    ]
    return sum(share * mean_loss(loss, 0) for share, loss in losses if loss)


def beats(attack: Spread, defense: Spread, under: tuple[bool, bool], least: int, unopposed: float) -> float:
    """`under` says which of the two is rolled under a target; `unopposed` is the chance with no defence."""
    chance = attack.less(defense).chance_of(least)
    if under[0]:
        return min(chance, unopposed)
    opposed = defense.chance_of(0) if under[1] else 1.0
    return opposed * chance + (1 - opposed) * unopposed


class Course(NamedTuple):
    """How a condition is likely to go."""

    rounds: float  # with the chance that it is resisted
    loss: float  # of life, each round


def course_of(fight: IrnFight, one: IrnCombatant, condition: Condition) -> Course:
    def passes(check: Check | None) -> float:
        if check is None:
            return 0.0
        roll = check_roll(fight, one, "roll.check", check)
        return spread_of(roll).chance_of(least_total(roll, check.difficulty))

    def mean(text: str | None) -> float:
        return (
            mean_loss(formula_roll(one, "roll.damage", text, one.rank, rules=fight.rules), 0) if text else 0.0
        )

    stays = 1 - passes(condition.save)
    rounds = sum(stays**done for done in range(min(condition.rounds or HORIZON, HORIZON)))
    takes_hold = 0.0 if is_immune(one, condition) else 1 - passes(condition.resist)
    return Course(takes_hold * rounds, mean(condition.damage) - mean(condition.heal))


@dataclass(frozen=True, eq=False)
class Stance:
    """One combatant under one Skill and one set of effects."""

    one: IrnCombatant
    strikes: int
    attack: Spread
    dodge: Spread
    parry: Spread
    armor: int
    # Which of `attack`, `dodge` and `parry` are rolled under a target.
    under: dict[str, bool] = field(default_factory=dict)
    critical: float = 0.0  # its chance


class Blow(NamedTuple):
    """One stance's strike at another."""

    chance: dict[Defense, float]
    loss: float  # the life that a hit takes
    worth: float  # the life that a strike takes from one who dodges


@dataclass(frozen=True, eq=False)
class Duel:
    """One combatant against one foe."""

    own: Stance
    foe: Stance
    given: Blow
    taken: Blow
    worth: float  # of the blow given


class Estimates:
    """Remembers its sums, so it serves only fights with the same sheets and house rules."""

    def __init__(self) -> None:
        self._stances: dict[Profile, Stance] = {}
        self._blows: dict[tuple[Stance, Stance], Blow] = {}
        self._duels: dict[tuple[Profile, Profile], Duel] = {}

    def stance(self, fight: IrnFight, one: IrnCombatant, declared: str | None = None) -> Stance:
        """Under the Skill that it has declared, or under another."""
        if declared is not None:
            one = one.but(declared=declared)
        stance = self._stances.get(one.profile)
        if stance is None:
            stance = self._stances[one.profile] = _stance(fight, rested(one))
        return stance

    def duel(self, fight: IrnFight, one: IrnCombatant, foe: IrnCombatant) -> Duel:
        duel = self._duels.get((one.profile, foe.profile))
        if duel is None:
            own, other = self.stance(fight, one), self.stance(fight, foe)
            given, taken = self.blow(fight, own, other), self.blow(fight, other, own)
            duel = self._duels[one.profile, foe.profile] = Duel(own, other, given, taken, given.worth)
        return duel

    def blow(self, fight: IrnFight, attacker: Stance, target: Stance) -> Blow:
        blow = self._blows.get((attacker, target))
        if blow is None:
            blow = self._blows[attacker, target] = _blow(fight, attacker, target)
        return blow


def _stance(fight: IrnFight, one: IrnCombatant) -> Stance:
    skill = one.combat_skill
    attack = attack_roll(fight.but(who={one.id: one}), Attack(actor=one.id, target=one.id))
    dodge, parry = defense_roll(one, fight.rules, "dodge"), defense_roll(one, fight.rules, "parry")
    faces, first = faces_of(fight.rules.critical), spread_of(attack._replace(terms=(), shape=None))
    return Stance(
        one,
        max(0, skill.attacks + bonus(one, "combat_actions")) if skill else 0,
        spread_of(attack),
        spread_of(dodge),
        spread_of(parry),
        armor(one).value,
        {"attack": attack.under, "dodge": dodge.under, "parry": parry.under},
        first.chance_of(faces.start) - first.chance_of(faces.stop) if faces and attack.dice.groups else 0.0,
    )


def _blow(fight: IrnFight, attacker: Stance, target: Stance) -> Blow:
    rules, under = fight.rules, attacker.under["attack"]
    unopposed = attacker.attack.less(Spread(0 if under else rules.skill_test))
    chance: dict[Defense, float] = {"none": unopposed.chance_of(0)}
    least = least_margin(rules, defended=True)
    chance["dodge"] = beats(
        attacker.attack, target.dodge, (under, target.under["dodge"]), least, chance["none"]
    )
    chance["parry"] = beats(
        attacker.attack, target.parry, (under, target.under["parry"]), least, chance["none"]
    )
    usual: Defense = "dodge" if target.one.sheet.dexterity_primary > 0 else "none"
    margins = attacker.attack.less(target.dodge) if usual == "dodge" and not under else unopposed
    margin = round(margins.mean_above(0) / chance[usual]) if chance[usual] > 1e-9 else 0
    loss = _loss(fight, attacker, target.one, margin) if attacker.one.combat_skill else 0.0
    if attacker.critical:
        chance = {answer: max(it, attacker.critical) for answer, it in chance.items()}
    # A target may run out of dodges, so even one who always gets away is worth a strike.
    return Blow(chance, loss, loss * max(chance[usual], chance["none"] / 4))


def _loss(fight: IrnFight, attacker: Stance, target: IrnCombatant, margin: int) -> float:
    """What a hit takes, with its share of criticals, and of the damage of what it inflicts."""
    one = attacker.one
    arms, roll = arms_of(one, one.skill), damage_roll(one, margin, fight.rules)
    loss = mean_wound(fight, target, roll, arms.damage_type, armored=True)
    if attacker.critical:
        greater = critical_roll(fight, one, ceil(spread_of(roll).mean), margin)
        loss += attacker.critical * max(
            0.0, mean_wound(fight, target, greater, arms.damage_type, True) - loss
        )
    for name in arms.inflicts if loss else ():
        if condition := fight.rules.condition(name):
            course = course_of(fight, target, condition)
            # A dose that does not stack mostly renews the last one.
            loss += max(0.0, course.loss) * course.rounds / (1 if condition.stacks else HORIZON)
    return loss
