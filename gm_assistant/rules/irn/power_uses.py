"""On whom an Irn, a spell or an item is best used, and what that is worth in points of life."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from gm_assistant.rules.core.answers import Shares
from gm_assistant.rules.irn.burdens import bonus_worth, condition_worth
from gm_assistant.rules.irn.checks import least_total
from gm_assistant.rules.irn.costs import can_pay, prices
from gm_assistant.rules.irn.estimates import (
    HORIZON,
    Estimates,
    Spread,
    Stance,
    beats,
    mean_loss,
    mean_wound,
    rested,
    spread_of,
)
from gm_assistant.rules.irn.powers import amount_roll, power_roll
from gm_assistant.rules.irn.profiles import Profile
from gm_assistant.rules.irn.sheet import Irn, Power, Spell
from gm_assistant.rules.irn.state import IrnCombatant, IrnFight
from gm_assistant.rules.irn.strike import least_margin

# Each round of waiting risks the power: its user may fall, or the fight be over.
_PATIENCE = 0.9
# Raising an ally brings back its strikes as well as its life.
_RAISING = 2


class Use(NamedTuple):
    worth: float
    target: str
    others: tuple[str, ...] = ()  # for a power that takes several

    @property
    def targets(self) -> Shares:
        return dict.fromkeys((self.target, *self.others), "whole")


class _Figures(NamedTuple):
    check: Spread
    works: float
    heals: float
    under: bool


@dataclass(frozen=True)
class _Usual:
    """A power's use against a foe with life enough to take all of its `harm`."""

    use: Use | None  # None where it depends on more than the two of them
    harm: float = 0.0
    works: float = 0.0
    mending: _Figures | None = None  # of a power that only heals
    patience: float = 1.0


class PowerUses:
    def __init__(self, estimates: Estimates) -> None:
        self._estimates = estimates
        # By user, kind and name: hashing a whole power costs more than the sum that it would save.
        self._figures: dict[tuple[str, type, str], _Figures] = {}
        self._harms: dict[tuple[str, type, str, Stance], float] = {}
        # By the power's `id`, which stays its own for as long as the value holds it.
        self._gains: dict[tuple[int, Stance, Stance], tuple[Power, float]] = {}
        self._usual: dict[tuple[Profile, Profile, type, str], _Usual] = {}

    def best(self, fight: IrnFight, user: IrnCombatant, power: Power, foe: IrnCombatant) -> Use:
        key = (user.profile, foe.profile, type(power), power.name)
        usual = self._usual.get(key)
        if usual is None:
            usual = self._usual[key] = self._usually(fight, user, power, foe)
        if usual.use and usual.harm <= foe.life * usual.works:
            return usual.use
        if usual.mending:
            worth, target = _healing(fight, user, usual.mending.heals)
            return Use(worth * usual.mending.works * usual.patience, target)
        return self._weighed(fight, user, power, foe)

    def _usually(self, fight: IrnFight, user: IrnCombatant, power: Power, foe: IrnCombatant) -> _Usual:
        if power.cost or power.usual_targets > 1:
            return _Usual(None)
        figures = self._figures_of(fight, user, power)
        if power.heal:
            only_heals = not (power.damage or power.bonus or power.inflicts)
            return _Usual(None, mending=figures if only_heals else None, patience=_patience(power))
        harm = self._harm(fight, user, power, foe) if power.damage else 0.0
        return _Usual(self._weighed(fight, user, power, foe.but(life=foe.sheet.life)), harm, figures.works)

    def _weighed(self, fight: IrnFight, user: IrnCombatant, power: Power, foe: IrnCombatant) -> Use:
        cost = power.cost
        if cost and not can_pay(user, cost):
            return Use(0.0, user.id)
        figures = self._figures_of(fight, user, power)
        if power.damage:
            use = Use(self._hurting(fight, user, power, foe, figures), foe.id)
        else:
            worth, target = _healing(fight, user, figures.heals) if power.heal else (0.0, user.id)
            if power.bonus or power.inflicts:
                if (blessing := self._help(fight, power, user, foe)) > worth:
                    worth, target = blessing, user.id
                if (curse := -self._help(fight, power, foe, user) - figures.heals) > worth:
                    worth, target = curse, foe.id
            use = Use(worth * figures.works, target)
        if power.usual_targets > 1 and use.worth > 0:
            use = self._widened(fight, user, power, foe, use)
        if cost:
            use = use._replace(worth=use.worth - life_cost(user, cost))
        return Use(use.worth * _patience(power), use.target, use.others)

    def _hurting(
        self, fight: IrnFight, user: IrnCombatant, power: Power, foe: IrnCombatant, figures: _Figures
    ) -> float:
        harm = self._harm(fight, user, power, foe)
        net = min(harm, foe.life * figures.works) - figures.works * figures.heals
        return net - figures.works * self._help(fight, power, foe, user)

    def _widened(self, fight: IrnFight, user: IrnCombatant, power: Power, foe: IrnCombatant, use: Use) -> Use:
        """With as many more as it takes: foes if it is aimed at one, or else allies. The best go first."""
        figures, hostile = self._figures_of(fight, user, power), fight.who[use.target].side != user.side

        def worth(one: IrnCombatant) -> float:
            if hostile and power.damage:
                return self._hurting(fight, user, power, one, figures)
            if hostile:
                return -figures.works * (self._help(fight, power, one, user) + figures.heals)
            return figures.works * (
                min(figures.heals, one.sheet.life - one.life) + self._help(fight, power, one, foe)
            )

        near = [it for it in fight.who.values() if it.standing and (it.side != user.side) == hostile]
        weighed = sorted(((worth(it), it.id) for it in near if it.id != use.target), key=lambda it: -it[0])
        more = [it for it in weighed[: power.usual_targets - 1] if it[0] > 0]
        return Use(use.worth + sum(it for it, _ in more), use.target, tuple(id for _, id in more))

    def _figures_of(self, fight: IrnFight, user: IrnCombatant, power: Power) -> _Figures:
        key = (user.id, type(power), power.name)
        if key not in self._figures:
            user = rested(user)
            roll = power_roll(fight, user, power)
            check = spread_of(roll)
            self._figures[key] = _Figures(
                check,
                1.0 if power.difficulty is None else check.chance_of(least_total(roll, power.difficulty)),
                mean_loss(amount_roll(fight, user, power, "roll.heal", power.heal), 0) if power.heal else 0.0,
                roll.under,
            )
        return self._figures[key]

    def _harm(self, fight: IrnFight, user: IrnCombatant, power: Power, foe: IrnCombatant) -> float:
        target = self._estimates.stance(fight, foe)
        key = (user.id, type(power), power.name, target)
        if key not in self._harms:
            check, chance, _, under = self._figures_of(fight, user, power)
            if power.aimed:
                least, made = least_margin(fight.rules, defended=True), check.chance_of(0) if under else 1.0
                caught = beats(check, target.dodge, (under, target.under["dodge"]), least, made)
                chance = min(chance, max(caught, chance / 4))
            roll = amount_roll(fight, rested(user), power, "roll.damage", power.damage or "0")
            loss = mean_wound(fight, target.one, roll, power.damage_type, not power.ignores_armor)
            self._harms[key] = chance * loss
        return self._harms[key]

    def _help(self, fight: IrnFight, power: Power, one: IrnCombatant, rival: IrnCombatant) -> float:
        """What the power's bonus and condition gain `one` in a duel with `rival`."""
        worth = 0.0
        if power.inflicts and (condition := fight.rules.condition(power.inflicts)):
            worth = condition_worth(self._estimates, fight, condition, one, rival)
        if not power.bonus or (one.effects and any(effect.name == power.name for effect in one.effects)):
            return worth
        key = (id(power), self._estimates.stance(fight, one), self._estimates.stance(fight, rival))
        if key not in self._gains:
            # An Irn costs its user the round, so only the rounds after that one are a gain.
            rounds = min(power.rounds, HORIZON) - (isinstance(power, Irn) and not power.delay)
            self._gains[key] = power, bonus_worth(self._estimates, fight, power.bonus, one, rival) * rounds
        return worth + self._gains[key][1]


def _patience(power: Power) -> float:
    wait = power.delay if isinstance(power, Irn) else power.casting_time if isinstance(power, Spell) else 0
    return _PATIENCE ** min(wait, 100)


def life_cost(one: IrnCombatant, cost: Mapping[str, int]) -> int:
    """Counters and items are spent freely while they last; only life is weighed."""
    return sum(price.amount for price in prices(one, cost) if price.kind == "life")


def _healing(fight: IrnFight, user: IrnCombatant, heals: float) -> tuple[float, str]:
    """Its worth and its target: only an ally at half life or less, and of equals the user first."""
    best = 0.0, user.id
    neediest = 1.0
    for one in fight.who.values():
        if one.side != user.side or one.away or one.dead:
            continue
        share = one.life / one.sheet.life
        if share <= 0.5 and (share < neediest or (share == neediest and one.id == user.id)):
            neediest = share
            best = min(heals, one.sheet.life - one.life) * (1 if one.life else _RAISING), one.id
    return best
