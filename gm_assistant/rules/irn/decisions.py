"""How the simulator's combatants fight: each does what promises the most life taken or saved."""

from functools import lru_cache
from random import Random

from gm_assistant.rules.core.answers import AnyChoice, Shares, TargetChoice
from gm_assistant.rules.core.commands import Command
from gm_assistant.rules.irn import commands
from gm_assistant.rules.irn.allowance import actions_left, left
from gm_assistant.rules.irn.checks import bonus
from gm_assistant.rules.irn.costs import can_pay, times_payable
from gm_assistant.rules.irn.estimates import Duel, Estimates, Stance
from gm_assistant.rules.irn.power_uses import PowerUses, Use, life_cost
from gm_assistant.rules.irn.sheet import Power
from gm_assistant.rules.irn.state import Defense, IrnCombatant, IrnFight
from gm_assistant.rules.irn.strike import check_defense

_END_ROUND = commands.EndRound()
_ROUNDS_AHEAD = 2
# A power, and its best use.
_Pick = tuple[Power | None, Use]
_NO_PICK: _Pick = (None, Use(0.0, ""))


@lru_cache(maxsize=4096)
def _attack(actor: str, target: str, defense: Defense) -> Command:
    return commands.Attack(actor=actor, target=target, defense=defense)


@lru_cache(maxsize=4096)
def _cast(actor: str, spell: str, *targets: str) -> Command:
    return commands.Cast(actor=actor, spell=spell, targets=dict.fromkeys(targets, "whole"))


@lru_cache(maxsize=4096)
def _irn(actor: str, irn: str, *targets: str) -> Command:
    return commands.UseIrn(actor=actor, irn=irn, targets=dict.fromkeys(targets, "whole"))


@lru_cache(maxsize=4096)
def _done(actor: str) -> Command:
    return commands.Done(actor=actor)


@lru_cache(maxsize=4096)
def _begin(skills: tuple[tuple[str, str], ...], casts: tuple[tuple[str, ...], ...]) -> Command:
    """Each of `casts` is the caster, the spell and its targets."""
    declared = {id: {"spell": spell, "targets": targets} for id, spell, *targets in casts}
    return commands.BeginRound.model_validate({"skills": dict(skills), "casts": declared})


class Decisions:
    def __init__(self) -> None:
        self._estimates = Estimates()
        self._uses = PowerUses(self._estimates)
        self._best_skills: dict[tuple[object, ...], tuple[float, str]] = {}

    def command(self, fight: IrnFight, random: Random) -> Command:
        if not fight.in_round:
            return self._declare(fight, random)
        return self._turn(fight, fight.who[fight.turn], random) if fight.turn else _END_ROUND

    def choice(self, fight: IrnFight, choice: AnyChoice, random: Random) -> Shares:
        assert isinstance(choice, TargetChoice)
        user = fight.who[choice.chooser]
        if choice.prompt.key == "irn.who_dodges":
            return {id: "whole" for id in choice.among if fight.who[id].side != user.side}
        name = (choice.prompt.values or {})["power"]
        pending = next(it for it in user.under_way if it.power.name == name)
        aimed_at = fight.present(pending.targets)
        hostile = pending.power.damage or any(one.side != user.side for one in aimed_at)
        if hostile and not any(one.standing for one in aimed_at):
            first, _ = self._foe(fight, user, random)
            others = [
                it for it in fight.who.values() if it.standing and it.side != user.side and it is not first
            ]
            return {it.id: "whole" for it in (first, *others)[: pending.power.usual_targets]}
        return choice.default

    def _foe(self, fight: IrnFight, one: IrnCombatant, random: Random) -> tuple[IrnCombatant, Duel]:
        estimates, side = self._estimates, one.side
        foe = fight.who.get(one.last_target)
        if foe and foe.life and not foe.away and foe.side != side:
            duel = estimates.duel(fight, one, foe)
            if duel.worth > 0:
                return foe, duel
        foes = []
        for other in fight.who.values():
            if other.life and other.side != side and not other.away:
                foes.append(other)
        foe = random.choice(foes)
        duel = estimates.duel(fight, one, foe)
        if duel.worth > 0 or not one.profile.combat_skill:
            return foe, duel
        foe = random.choice(self._woundable(fight, one, foes) or foes)
        return foe, estimates.duel(fight, one, foe)

    def _woundable(self, fight: IrnFight, one: IrnCombatant, foes: list[IrnCombatant]) -> list[IrnCombatant]:
        return [foe for foe in foes if self._estimates.duel(fight, one, foe).given.worth > 0]

    def _best(
        self, fight: IrnFight, one: IrnCombatant, powers: tuple[Power, ...], foe: IrnCombatant
    ) -> _Pick:
        best, most = _NO_PICK, 0.0
        for power in powers:
            use = self._uses.best(fight, one, power, foe)
            if use.worth > most:
                best, most = (power, use), use.worth
        return best

    def _best_timed(
        self, fight: IrnFight, one: IrnCombatant, foe: IrnCombatant
    ) -> tuple[float, tuple[str, ...]]:
        """What a round of the best timed spell is worth, and its name with its targets."""
        most = 0.0
        best: tuple[str, ...] = ()
        barred = one.profile.barred
        for spell in () if "cast" in barred or "turn" in barred else one.sheet.timed_spells:
            use = self._uses.best(fight, one, spell, foe)
            if (worth := use.worth / spell.casting_time) > most:
                most, best = worth, (spell.name, use.target, *use.others)
        return most, best

    def _round_worth(
        self, fight: IrnFight, one: IrnCombatant, own: Stance, foe: Stance, spell: float
    ) -> float:
        """What a round's combat actions would bring, each spent on a strike or on the best instant spell."""
        casts, skill = own.one.profile.casts, own.one.profile.combat_skill
        if not skill:
            return casts * spell
        strike, strikes = self._estimates.blow(fight, own, foe).worth, own.strikes
        if skill.cost:
            strike, strikes = strike - life_cost(one, skill.cost), times_payable(one, skill.cost, strikes)
        if fight.rules.instant_spells == "intelligence":
            return strikes * strike + casts * spell
        in_place_of_strikes = min(casts, strikes) * max(0.0, spell - strike)
        return strikes * strike + in_place_of_strikes + max(0, min(casts, own.strikes) - strikes) * spell

    def _best_skill(self, fight: IrnFight, one: IrnCombatant, foe: Stance, spell: float) -> tuple[float, str]:
        """What the best Skill makes a round worth, and its name. Of equals, the higher rank."""
        ranks = {"": -1} | {skill.name: skill.rank for skill in one.sheet.skills}
        weighed = []
        for name, rank in ranks.items():
            own = self._estimates.stance(fight, one, name)
            weighed.append((self._round_worth(fight, one, own, foe, spell), rank, name))
        worth, _, name = max(weighed)
        return worth, name

    def _declare(self, fight: IrnFight, random: Random) -> Command:
        skills, casts = [], []
        for one in fight.who.values():
            if not one.life or one.away or one.casting:
                continue
            sheet, declared = one.sheet, one.profile.skill
            if declared and len(sheet.skills) < 2 and not sheet.spells:
                continue  # it has no choice to make
            foe, duel = self._foe(fight, one, random)
            spell = self._best(fight, one, sheet.instant_spells, foe)[1].worth if sheet.spells else 0.0
            case: tuple[object, ...] = (duel, spell)
            for skill in sheet.skills:
                if skill.cost:
                    case += (times_payable(one, skill.cost, skill.attacks + bonus(one, "combat_actions")),)
            if case not in self._best_skills:
                self._best_skills[case] = self._best_skill(fight, one, duel.foe, spell)
            worth, name = self._best_skills[case]
            timed, cast = self._best_timed(fight, one, foe) if sheet.spells else (0.0, ())
            if cast and timed > worth and timed > self._best(fight, one, sheet.irns, foe)[1].worth:
                casts.append((one.id, *cast))
            elif name != (declared.name if declared else ""):
                skills.append((one.id, name))
        return _begin(tuple(skills), tuple(casts))

    def _turn(self, fight: IrnFight, one: IrnCombatant, random: Random) -> Command:
        if fight.extra_strike:
            foe = fight.who[fight.extra_strike]
            duel = self._estimates.duel(fight, one, foe)
        else:
            foe, duel = self._foe(fight, one, random)
        actions, strike = actions_left(fight, one), duel.worth
        if cost := one.profile.strike_cost:
            strike = max(0.0, strike - life_cost(one, cost)) if can_pay(one, cost) else 0.0
        if fight.extra_strike:
            if not actions or not strike or foe.side == one.side:
                return commands.Wait(actor=one.id)
        elif command := self._power(fight, one, foe, duel, actions, strike):
            return command
        if actions and strike:
            return _attack(one.id, foe.id, self._defense(fight, foe, duel))
        return _done(one.id)

    def _power(
        self, fight: IrnFight, one: IrnCombatant, foe: IrnCombatant, duel: Duel, actions: int, strike: float
    ) -> Command | None:
        """An Irn, an item or an instant spell, if one is better than a strike that is worth so much."""
        sheet, free = one.sheet, False
        spell, cast = _NO_PICK
        if sheet.spells and "cast" not in one.profile.barred:
            free = fight.rules.instant_spells == "intelligence"
            if (actions or free) and left(fight, one, "casts"):
                spell, cast = self._best(fight, one, sheet.instant_spells, foe)
        if not one.now.had_turn and sheet.irns:
            irn, use = self._best(fight, one, sheet.irns, foe)
            if irn and use.worth > self._round_worth(fight, one, duel.own, duel.foe, cast.worth):
                return _irn(one.id, irn.name, use.target, *use.others)
        if one.items and left(fight, one, "other_actions"):
            item, use = self._best(fight, one, tuple(it.power for it in one.items if it.use), foe)
            if item:
                return commands.UseItem(actor=one.id, item=item.name, targets=use.targets)
        if spell and (free or cast.worth > strike):
            return _cast(one.id, spell.name, cast.target, *cast.others)
        return None

    def _defense(self, fight: IrnFight, one: IrnCombatant, duel: Duel) -> Defense:
        """The answer that costs least, in life risked and the strike given up. `duel` is the striker's."""
        blow, own = duel.given, duel.foe
        strike = duel.taken.worth if own.strikes else blow.loss
        action = 0.0 if one.now.used_irn or one.now.done else strike
        risk, chance = blow.loss, blow.chance
        if risk >= one.life:
            # Falling costs the strikes of the rounds to come, and an action is kept only by one who stands.
            risk = one.life + _ROUNDS_AHEAD * max(1, own.strikes) * strike
            action *= 1 - chance["none"]
        best: Defense = "none"
        least = chance["none"] * risk
        cost = chance["dodge"] * risk
        if cost < least and "dodge" not in one.profile.barred:
            if left(fight, one, "dodges"):
                best, least = "dodge", cost
            elif cost + action < least and actions_left(fight, one):
                best, least = "dodge", cost + action
        cost = chance["parry"] * risk + (action if fight.rules.parry_cost == "action" else 0)
        return "parry" if cost < least and not any(check_defense(fight, one, "parry")) else best
