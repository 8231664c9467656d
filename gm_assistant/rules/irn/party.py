"""What follows a character out of a fight and into the next."""

from typing import TypeVar

from gm_assistant.rules.core.events import Event, Word
from gm_assistant.rules.core.fight import Combatant
from gm_assistant.rules.core.party import Carried, Ids, PartyRules
from gm_assistant.rules.core.sheet import HouseRules
from gm_assistant.rules.irn import upkeep
from gm_assistant.rules.irn.house_rules import IrnRules
from gm_assistant.rules.irn.state import Casting, DelayedIrn, Effect, IrnCombatant, IrnFight

Timed = TypeVar("Timed", Effect, Casting, DelayedIrn)
Pending = TypeVar("Pending", Casting, DelayedIrn)


def _shifted(timed: Timed, rounds: int) -> Timed:
    return timed.but(since=timed.since + rounds, until=None if timed.until is None else timed.until + rounds)


class IrnParty(PartyRules[IrnFight]):
    def new_party(self, rules: HouseRules) -> IrnFight:
        assert isinstance(rules, IrnRules)
        return IrnFight(rules=rules, at_peace=True)

    def is_party(self, fight: IrnFight) -> bool:
        return fight.at_peace

    def condition(self, one: Combatant, source: IrnFight, goal: IrnFight, ids: Ids) -> Carried:
        assert isinstance(one, IrnCombatant)
        shift = goal.elapsed - source.round

        def moved(pending: Pending) -> Pending:
            # A target who does not come along stays named, under a name that nobody can have.
            targets = {ids.get(id, f" {id.strip()}"): share for id, share in pending.targets.items()}
            return _shifted(pending, shift).but(
                targets=targets, at=pending.at if goal.map is source.map else None
            )

        lasting = [effect for effect in one.effects if effect.until is None or effect.until > source.round]
        return {
            "life": one.life,
            "counters": one.counters,
            "items": one.items,
            "items_owed": one.items_owed,
            "down_since": None if one.down_since is None else one.down_since + shift,
            "dead": one.dead,
            "declared": one.declared,
            "effects": tuple(_shifted(it, shift).but(source=ids.get(it.source, "")) for it in lasting),
            "casting": one.casting and moved(_unfinished(one.casting, source)),
            "delayed": tuple(moved(_unfinished(irn, source)) for irn in one.delayed),
        }

    def settled(self, party: IrnFight) -> IrnFight:
        return party.but(who={id: upkeep.settled(party, one) for id, one in party.who.items()})

    def so_far(self, fight: IrnFight) -> IrnFight:
        return fight.but(round=fight.elapsed, in_round=False)

    def after_fight(self, party: IrnFight, fight: IrnFight) -> IrnFight:
        now = party.round + fight.round
        who = {}
        for id, one in party.who.items():
            # Nobody rolls for those who stay at home, so their poisons wait for them, and so does death.
            effects = [_shifted(it, fight.round) if _ticks(it) else it for it in one.effects]
            who[id] = one.but(
                down_since=None if one.down_since is None else one.down_since + fight.round,
                effects=tuple(effect for effect in effects if effect.until is None or effect.until > now),
                casting=one.casting and _unfinished(one.casting, party.but(round=now)),
                delayed=tuple(_unfinished(irn, party.but(round=now)) for irn in one.delayed),
            )
        return party.but(round=now, who=who)

    def stayed_home(self, one: Combatant, party: IrnFight, fight: IrnFight) -> list[Event]:
        member = party.who[one.id]
        waited: list[Word | str] = []
        if member.life:
            waited += dict.fromkeys(it.name for it in member.effects if _ticks(it) or _has_save(it))
        elif party.rules.dying_rounds and member.sheet.kind == "pc" and not member.dead:
            waited.append(Word("irn_own.dying"))
        values = {"target": member, "rounds": fight.round, "what": waited}
        return [Event("irn.waited_at_home", "IRN-35", values)] if waited and fight.round else []


def _ticks(effect: Effect) -> bool:
    return bool(effect.condition and (effect.condition.damage or effect.condition.heal))


def _has_save(effect: Effect) -> bool:
    return bool(effect.condition and effect.condition.save and not effect.by_life)


def _unfinished(pending: Pending, fight: IrnFight) -> Pending:
    """A power that was due but never resolved waits for the next round, rather than vanish."""
    return pending.but(until=max(pending.until, fight.round + 1))
