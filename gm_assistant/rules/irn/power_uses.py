"""On whom an Irn or a spell is best used, and what that is worth in points of life."""

from math import sqrt
from typing import NamedTuple

from gm_assistant.rules.irn.checks import formula_roll
from gm_assistant.rules.irn.estimates import Estimates, Spread, Stance, mean_loss, spread_of
from gm_assistant.rules.irn.powers import power_roll
from gm_assistant.rules.irn.sheet import Irn, Power, Spell
from gm_assistant.rules.irn.state import IrnCombatant, IrnFight
from gm_assistant.rules.irn.strike import least_margin

# A bonus is counted for no more rounds than a fight is likely to have left.
_HORIZON = 4
# Each round of waiting risks the power: its user may fall, or the fight be over.
_PATIENCE = 0.9
# Raising an ally brings back its strikes as well as its life.
_RAISING = 2


class Use(NamedTuple):
    worth: float
    target: str


class _Figures(NamedTuple):
    check: Spread
    works: float
    heals: float


class PowerUses:
    def __init__(self, estimates: Estimates) -> None:
        self._estimates = estimates
        # By user, kind and name: hashing a whole power costs more than the sum that it would save.
        self._figures: dict[tuple[str, type, str], _Figures] = {}
        self._harms: dict[tuple[str, type, str, Stance], float] = {}

    def best(self, fight: IrnFight, user: IrnCombatant, power: Irn | Spell, foe: IrnCombatant) -> Use:
        figures = self._figures_of(fight, user, power)
        use = Use(0.0, user.id)
        if power.damage:
            harm = self._harm(fight, user, power, foe)
            net = min(harm, foe.life * figures.works) - figures.works * figures.heals
            use = Use(net - figures.works * self._help(fight, power, foe, user), foe.id)
        else:
            if power.heal:
                use = _healing(fight, user, figures.heals)
            if power.bonus:
                blessing = Use(self._help(fight, power, user, foe), user.id)
                curse = Use(-self._help(fight, power, foe, user) - figures.heals, foe.id)
                use = max(use, blessing, curse, key=lambda it: it.worth)
            use = Use(use.worth * figures.works, use.target)
        wait = power.delay if isinstance(power, Irn) else power.casting_time
        return Use(use.worth * _PATIENCE ** min(wait, 100), use.target) if wait else use

    def _figures_of(self, fight: IrnFight, user: IrnCombatant, power: Power) -> _Figures:
        key = (user.id, type(power), power.name)
        if key not in self._figures:
            check = spread_of(power_roll(fight, user, power))
            self._figures[key] = _Figures(
                check,
                1.0 if power.difficulty is None else check.chance_of(power.difficulty),
                mean_loss(formula_roll(user, "roll.heal", power.heal, power.rank), 0) if power.heal else 0.0,
            )
        return self._figures[key]

    def _harm(self, fight: IrnFight, user: IrnCombatant, power: Power, foe: IrnCombatant) -> float:
        target = self._estimates.stance(fight, foe)
        key = (user.id, type(power), power.name, target)
        if key not in self._harms:
            check, chance, _ = self._figures_of(fight, user, power)
            if power.aimed:
                caught = check.less(target.dodge).chance_of(least_margin(fight.rules, defended=True))
                chance = min(chance, max(caught, chance / 4))
            roll = formula_roll(user, "roll.damage", power.damage or "0", power.rank)
            self._harms[key] = chance * mean_loss(roll, 0 if power.ignores_armor else target.armor)
        return self._harms[key]

    def _help(self, fight: IrnFight, power: Power, one: IrnCombatant, rival: IrnCombatant) -> float:
        """What the power's bonus gains `one` in a duel with `rival`; a penalty gains less than nothing."""
        bonus = power.bonus
        if not bonus or any(effect.name == power.name for effect in one.effects):
            return 0.0
        own, other = self._estimates.stance(fight, one), self._estimates.stance(fight, rival)
        given, taken = self._estimates.blow(fight, own, other), self._estimates.blow(fight, other, own)
        # What one point on a check adds to its chance: about a twentieth on a d20.
        point = 1 / sqrt(12 * own.attack.variance + 1)
        threat = other.strikes * taken.worth
        guard = (
            bonus.armor * other.strikes * taken.chance["dodge"]
            + bonus.defense * point * other.strikes * taken.loss
            + bonus.dodges * max(0.0, taken.chance["none"] - taken.chance["dodge"]) * taken.loss
        )
        edge = (
            bonus.attack * point * own.strikes * given.loss
            + max(bonus.combat_actions, -own.strikes) * given.worth
            + bonus.reaction * point * given.worth / 4
        )
        # An Irn costs its user the round, so only the rounds after that one are a gain.
        rounds = min(power.rounds, _HORIZON) - (isinstance(power, Irn) and not power.delay)
        return (min(guard, threat) + edge) * rounds


def _healing(fight: IrnFight, user: IrnCombatant, heals: float) -> Use:
    """Only for an ally at half life or less; of equals, the user first."""
    best = Use(0.0, user.id)
    neediest = 1.0
    for one in (user, *fight.who.values()):
        share = one.life / one.sheet.life
        if one.side == user.side and not one.away and share <= 0.5 and share < neediest:
            neediest = share
            best = Use(min(heals, one.sheet.life - one.life) * (1 if one.life else _RAISING), one.id)
    return best
