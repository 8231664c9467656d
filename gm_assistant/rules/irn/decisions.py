"""How the simulator's combatants fight: each does what promises the most life taken or saved."""

from functools import lru_cache
from random import Random
from typing import NamedTuple

from gm_assistant.rules.core.answers import AnyChoice, Shares, TargetChoice
from gm_assistant.rules.core.commands import Command
from gm_assistant.rules.irn import commands
from gm_assistant.rules.irn.allowance import left
from gm_assistant.rules.irn.checks import bonus
from gm_assistant.rules.irn.costs import can_pay, times_payable
from gm_assistant.rules.irn.estimates import Blow, Estimates, Stance
from gm_assistant.rules.irn.power_uses import PowerUses, Use, life_cost
from gm_assistant.rules.irn.sheet import Power, Spell
from gm_assistant.rules.irn.state import Defense, IrnCombatant, IrnFight
from gm_assistant.rules.irn.strike import check_defense

_BEGIN_ROUND, _END_ROUND = commands.BeginRound(), commands.EndRound()
_ROUNDS_AHEAD = 2


class _Pick(NamedTuple):
    power: Power | None
    use: Use


_NO_PICK = _Pick(None, Use(0.0, ""))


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


def _timed_spells(one: IrnCombatant) -> tuple[Spell, ...]:
    timed = one.sheet.timed_spells
    return () if not timed or one.is_barred("cast") or one.is_barred("turn") else timed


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
            first = self._foe(fight, user, self._estimates.stance(fight, user), random)
            others = [
                it for it in fight.who.values() if it.standing and it.side != user.side and it is not first
            ]
            return {it.id: "whole" for it in (first, *others)[: pending.power.usual_targets]}
        return choice.default

    def _foe(self, fight: IrnFight, one: IrnCombatant, own: Stance, random: Random) -> IrnCombatant:
        last = fight.who.get(one.last_target)
        if last and last.standing and last.side != one.side and self._can_hurt(fight, own, last):
            return last
        foes = [it for it in fight.who.values() if it.side != one.side and it.life and not it.away]
        drawn = random.choice(foes)
        if self._can_hurt(fight, own, drawn) or not one.combat_skill:
            return drawn
        return random.choice([foe for foe in foes if self._can_hurt(fight, own, foe)] or foes)

    def _can_hurt(self, fight: IrnFight, own: Stance, foe: IrnCombatant) -> bool:
        return self._estimates.blow(fight, own, self._estimates.stance(fight, foe)).worth > 0

    def _best(
        self, fight: IrnFight, one: IrnCombatant, powers: tuple[Power, ...], foe: IrnCombatant
    ) -> _Pick:
        best = _NO_PICK
        for power in powers:
            use = self._uses.best(fight, one, power, foe)
            if isinstance(power, Spell) and power.casting_time:
                use = Use(use.worth / power.casting_time, use.target, use.others)
            if use.worth > best.use.worth:
                best = _Pick(power, use)
        return best

    def _round_worth(
        self, fight: IrnFight, one: IrnCombatant, own: Stance, foe: Stance, spell: float
    ) -> float:
        """What a round's combat actions would bring, each spent on a strike or on the best instant spell."""
        casts = max(0, own.one.sheet.intelligence_secondary)
        skill = own.one.combat_skill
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
        skills, casts = {}, {}
        for one in fight.who.values():
            sheet = one.sheet
            if not one.standing or one.casting or (len(sheet.skills) < 2 and not sheet.spells and one.skill):
                continue  # it has no choice to make
            own = self._estimates.stance(fight, one)
            foe = self._foe(fight, one, own, random)
            target = self._estimates.stance(fight, foe)
            spell = self._best(fight, one, sheet.instant_spells, foe).use.worth
            duel: tuple[object, ...] = (own, target, spell)
            for skill in sheet.skills:
                if skill.cost:
                    duel += (times_payable(one, skill.cost, skill.attacks + bonus(one, "combat_actions")),)
            if duel not in self._best_skills:
                self._best_skills[duel] = self._best_skill(fight, one, target, spell)
            worth, name = self._best_skills[duel]
            timed = self._best(fight, one, _timed_spells(one), foe)
            irn = self._best(fight, one, sheet.irns, foe) if timed.power else _NO_PICK
            if timed.power and timed.use.worth > max(worth, irn.use.worth):
                casts[one.id] = {"spell": timed.power.name, "targets": timed.use.targets}
            elif name != (one.skill.name if one.skill else ""):
                skills[one.id] = name
        if not skills and not casts:
            return _BEGIN_ROUND
        return commands.BeginRound.model_validate({"skills": skills, "casts": casts})

    def _turn(self, fight: IrnFight, one: IrnCombatant, random: Random) -> Command:
        own = self._estimates.stance(fight, one)
        foe = fight.who[fight.extra_strike] if fight.extra_strike else self._foe(fight, one, own, random)
        target = self._estimates.stance(fight, foe)
        blow = self._estimates.blow(fight, own, target)
        actions, sheet = left(fight, one, "combat_actions"), one.sheet
        spell, strike, free = _NO_PICK, blow.worth, fight.rules.instant_spells == "intelligence"
        if (skill := one.skill) and skill.cost:
            strike = max(0.0, strike - life_cost(one, skill.cost)) if can_pay(one, skill.cost) else 0.0
        if fight.extra_strike:
            if not actions or not strike or foe.side == one.side:
                return commands.Wait(actor=one.id)
        elif sheet.spells or sheet.irns or one.items:
            spells = sheet.instant_spells
            if spells and (actions or free) and left(fight, one, "casts") and not one.is_barred("cast"):
                spell = self._best(fight, one, spells, foe)
            irn = _NO_PICK if one.now.had_turn else self._best(fight, one, sheet.irns, foe)
            if irn.power and irn.use.worth > self._round_worth(fight, one, own, target, spell.use.worth):
                return _irn(one.id, irn.power.name, irn.use.target, *irn.use.others)
            if one.items and left(fight, one, "other_actions"):
                item = self._best(fight, one, tuple(it.power for it in one.items if it.use), foe)
                if item.power:
                    return commands.UseItem(actor=one.id, item=item.power.name, targets=item.use.targets)
        if spell.power and (free or spell.use.worth > strike):
            return _cast(one.id, spell.power.name, spell.use.target, *spell.use.others)
        if actions and strike:
            return _attack(one.id, foe.id, self._defense(fight, foe, blow, target, own))
        return _done(one.id)

    def _defense(self, fight: IrnFight, one: IrnCombatant, blow: Blow, own: Stance, rival: Stance) -> Defense:
        """The answer that costs least: the life it risks, and the strike it gives up."""
        strike = self._estimates.blow(fight, own, rival).worth if own.strikes else blow.loss
        action = 0.0 if one.now.used_irn or one.now.done else strike
        risk = blow.loss
        if risk >= one.life:
            # Falling costs the strikes of the rounds to come, and an action is kept only by one who stands.
            risk = one.life + _ROUNDS_AHEAD * max(1, own.strikes) * strike
            action *= 1 - blow.chance["none"]
        best: Defense = "none"
        least = blow.chance["none"] * risk
        cost = blow.chance["dodge"] * risk
        if cost < least and not one.is_barred("dodge"):
            if left(fight, one, "dodges"):
                best, least = "dodge", cost
            elif cost + action < least and left(fight, one, "combat_actions"):
                best, least = "dodge", cost + action
        cost = blow.chance["parry"] * risk + (action if fight.rules.parry_cost == "action" else 0)
        return "parry" if cost < least and not any(check_defense(fight, one, "parry")) else best
