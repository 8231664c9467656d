"""The Irn system as the rest of the app sees it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from random import Random
from typing import Any

from gm_assistant.rules.core import gm as any_system
from gm_assistant.rules.core.answers import ScriptedAnswers
from gm_assistant.rules.core.chances import Odds
from gm_assistant.rules.core.commands import Command, Join, SetCounter
from gm_assistant.rules.core.dice import Roll, Term, Total, Tweaks
from gm_assistant.rules.core.events import Reason, Refused
from gm_assistant.rules.core.fight import Combatant, Entrant
from gm_assistant.rules.core.formulas.bound import AMOUNTS, Bound
from gm_assistant.rules.core.improvised_odds import improvised_odds
from gm_assistant.rules.core.map_commands import SetMap
from gm_assistant.rules.core.map_moves import map_moves, set_map
from gm_assistant.rules.core.on_map import with_places
from gm_assistant.rules.core.ruleset import Move, Ruleset
from gm_assistant.rules.core.sheet import HouseRules, Sheet, named
from gm_assistant.rules.core.skill_checks import MakeCheck
from gm_assistant.rules.core.step import Step
from gm_assistant.rules.irn import (
    casting,
    checks,
    commands,
    conditions,
    faults,
    gm,
    items,
    lying,
    map_checks,
    measuring,
    other_actions,
    rounds,
    strike,
    turns,
    upkeep,
    wounds,
)
from gm_assistant.rules.irn.allowance import left
from gm_assistant.rules.irn.belongings import within_maxima
from gm_assistant.rules.irn.costs import KINDS, Kind, pay
from gm_assistant.rules.irn.effects import IrnEffect
from gm_assistant.rules.irn.house_rules import IrnRules
from gm_assistant.rules.irn.names import Names
from gm_assistant.rules.irn.odds import power_odds, strike_odds
from gm_assistant.rules.irn.sheet import IrnSheet
from gm_assistant.rules.irn.skill_checks import CHECKS
from gm_assistant.rules.irn.state import IrnCombatant, IrnFight, IrnStep
from gm_assistant.rules.irn.ticks import TRIGGER_ACTIONS


def _check_join(fight: IrnFight, command: commands.Join) -> Iterator[Reason]:
    yield from any_system.check_join(fight, command)
    if command.skill:
        named(command.sheet.skills, command.skill)


class IrnRuleset(Ruleset[IrnFight]):
    name = "irn"
    sheet_type = IrnSheet
    russian_names = checks.RUSSIAN_NAMES
    house_rules_type = IrnRules
    combatant_type = IrnCombatant
    fight_type = IrnFight
    trigger_actions = TRIGGER_ACTIONS
    party_keys = ("bag",)

    def all_moves(self) -> Iterable[Move[IrnFight]]:
        return (
            *any_system.MOVES,
            *any_system.typed_moves(commands.Join, commands.SetSheet, commands.SetHouseRules),
            Move(commands.Join, any_system.join, _check_join),
            *map_moves(IrnFight),
            Move(SetMap, set_map, measuring.check_map),
            Move(commands.Go, measuring.go, measuring.check_go),
            Move(commands.BeginRound, rounds.begin_round, rounds.check_begin),
            Move(commands.EndRound, rounds.end_round, rounds.check_end),
            Move(commands.PassTime, rounds.pass_time, rounds.check_time),
            Move(commands.Rest, rounds.rest, rounds.check_time),
            Move(commands.Attack, strike.strike, strike.check),
            Move(commands.UseIrn, casting.use_irn, casting.check_irn),
            Move(commands.Cast, casting.cast, casting.check_cast),
            Move(commands.CancelCast, casting.cancel, casting.check_cancel),
            Move(commands.Act, other_actions.act, other_actions.check_act),
            Move(commands.UseItem, items.use, items.check_use),
            Move(commands.Wear, items.wear, items.check_wear),
            Move(commands.Give, items.move, items.check_move),
            Move(commands.Stow, items.move, items.check_move),
            Move(commands.Take, items.move, items.check_move),
            Move(commands.AddItem, items.add, items.check_add),
            Move(commands.SetItem, items.set_item, items.check_set),
            Move(commands.RemoveItem, items.remove, items.check_remove),
            Move(commands.AddCondition, gm.add_condition, gm.check_add_condition),
            Move(SetCounter, gm.set_counter, any_system.known_names),
            Move(commands.Improvise, other_actions.improvise, other_actions.check_improvise),
            CHECKS.move,
            Move(commands.Wait, turns.wait, turns.check_giving_up),
            Move(commands.Done, turns.done, turns.check_giving_up),
            Move(commands.AddEffect, gm.add_effect, gm.check_add_effect),
            Move(commands.EndEffect, gm.end_effect, gm.check_end_effect),
            Move(commands.SetLeft, gm.set_left, gm.check_in_round),
            Move(commands.SetSkill, gm.set_skill, gm.check_set_skill),
            Move(commands.SetReaction, gm.set_reaction, gm.check_in_round),
            Move(commands.SetCasting, gm.set_casting, gm.check_set_casting),
            Move(commands.Reorder, gm.reorder, gm.check_reorder),
        )

    def snapshot(self, fight: IrnFight) -> dict[str, Any]:
        state: dict[str, object] = {
            "round": fight.round,
            "seconds": fight.seconds,
            "turn": fight.turn,
            "pass": fight.pass_number if fight.turn else 0,
            "order": list(fight.order),
            "extra_strike": fight.extra_strike,
            "over": fight.over,
            "who": {
                id: {
                    "life": one.life,
                    "away": one.away,
                    "effects": sorted({effect.name for effect in one.effects}),
                    "casting": one.casting.until - fight.elapsed if one.casting else 0,
                    **{counter: left(fight, one, counter) for counter in commands.COUNTERS},
                    "skill": one.skill.name if one.skill else "",
                    "counters": one.counters,
                    "items": {item.name: item.count for item in one.items},
                    "dead": one.dead,
                    **({"moved": round(one.now.moved, 2)} if fight.map else {}),
                }
                for id, one in fight.who.items()
            },
        }
        return with_places(fight, state)

    def armor(self, fight: IrnFight, id: str) -> Total:
        return checks.armor(fight.who[id])

    def number(self, one: Combatant, name: str) -> Term | None:
        assert isinstance(one, IrnCombatant)
        return Names(one, None, one.rank)(name)

    def lookup(self, fight: IrnFight, one: Combatant) -> Names:
        assert isinstance(one, IrnCombatant)
        return Names(one, fight.rules, one.rank)

    def bind_in(self, fight: IrnFight, one: Combatant, text: str, check: bool) -> Bound:
        return self.lookup(fight, one).bound(text, check=check)

    def roll_in(self, fight: IrnFight, one: Combatant, purpose: str, text: str) -> Roll:
        bound = self.bind_in(fight, one, text, purpose not in AMOUNTS)
        return bound.roll(one.id, one.name, purpose, one.own_dice)

    def loss_roll(self, fight: IrnFight, id: str, damage: int) -> Roll | None:
        return wounds.loss_roll(fight, fight.who[id], damage)

    def formula_names(self, sheet: Sheet, rules: HouseRules | None = None) -> tuple[str, ...]:
        assert isinstance(sheet, IrnSheet) and isinstance(rules, IrnRules | None)
        return checks.names(sheet, rules)

    def sheet_warnings(self, sheet: Sheet, rules: HouseRules) -> list[Reason]:
        assert isinstance(sheet, IrnSheet) and isinstance(rules, IrnRules)
        missing, loose = faults.missing_names(sheet, rules), faults.loose_ends(sheet, rules)
        return [*missing, *loose, *faults.harmless_formulas(sheet)]

    def newly_valued(self, sheet: Sheet, rules: HouseRules) -> list[str]:
        assert isinstance(sheet, IrnSheet) and isinstance(rules, IrnRules)
        return faults.newly_valued(sheet, rules)

    def cautions(self, fight: IrnFight, command: Command) -> list[Reason]:
        try:
            return list(lying.cautions(fight, command))
        except Refused:
            return []  # `check` tells of it

    def enlist(self, entrant: Entrant, number: int) -> Combatant:
        sheet = entrant.sheet
        assert isinstance(sheet, IrnSheet)
        if sheet.items:
            held = tuple(item for item in sheet.items if item.count)
            entrant = entrant._replace(start={"items": held, **(entrant.start or {})})
        one = super().enlist(entrant, number)
        return one.but(counters=within_maxima(one.counters, sheet)) if sheet.maxima else one

    def new_fight(self, rules: HouseRules, entrants: Sequence[Entrant] = ()) -> IrnFight:
        fight = super().new_fight(rules, entrants)
        return fight.but(who={id: upkeep.settled(fight, one) for id, one in fight.who.items()})

    def _paid(
        self, fight: IrnFight, id: str, cost: Mapping[str, int], kinds: Sequence[Kind] = KINDS
    ) -> IrnFight:
        """The fight as the dice will find it, since a formula may name what was just spent."""
        step = Step(self, fight, ScriptedAnswers(Random(0)), force=True)
        pay(step, id, cost, kinds)
        return step.fight

    def odds(self, fight: IrnFight, command: Command, tweaks: Tweaks) -> Odds | None:
        command = self.measured(fight, command) if fight.map else command
        if isinstance(command, commands.Attack):
            if (skill := fight.who[command.actor].skill) and skill.cost:
                fight = self._paid(fight, command.actor, skill.cost, strike.PAID_FIRST)
            return strike_odds(fight, command, tweaks)
        if isinstance(command, commands.UsePower):
            power, wait = casting.power_of(fight, command)
            fight = self._paid(fight, command.actor, power.cost) if power.cost else fight
            return power_odds(fight, command, power, tweaks, later=wait > 0)
        if isinstance(command, MakeCheck):
            return CHECKS.odds(fight, command, tweaks)
        if isinstance(command, commands.Improvise):
            return improvised_odds(self, fight, command, tweaks)
        return None

    def effects_on(self, fight: IrnFight, id: str) -> tuple[IrnEffect, ...]:
        one = fight.who[id]
        return one.effects if one.profile.has_triggers else ()  # a Skill or an item gives only a bonus

    def joined(self, step: IrnStep, ids: Sequence[str], command: Join) -> None:
        if isinstance(command, commands.Join) and command.skill is not None:
            for id in ids:
                step.update(id, declared=command.skill)
        self.revised(step, ids)
        if step.fight.in_round:
            checking = [one.id for one in step.fight.present(ids) if one.standing and not one.casting]
            turns.roll_reactions(step, checking)
            for id in checking:
                turns.take_place(step, id)
                turns.come_in(step, id)

    def revised(self, step: IrnStep, ids: Sequence[str]) -> None:
        for id in ids:
            conditions.follow_rules(step, id)
        upkeep.follow(step, ids)

    def leaving(self, step: IrnStep, id: str) -> None:
        casting.lose_spell(step, id)
        casting.lose_irns(step, id)
        turns.end_turn(step, id)
        step.set(order=tuple(other for other in step.fight.order if other != id))

    def life_changed(self, step: IrnStep, id: str, before: int) -> None:
        upkeep.follow(step, (id,))
        one = step.fight.who[id]
        if not one.life:
            casting.lose_spell(step, id)
            casting.lose_irns(step, id)
        elif one.life < before:
            if one.casting:
                casting.hold_spell(step, id, before - one.life)
        elif not before:
            turns.come_in(step, id)

    def map_rescaled(self, step: IrnStep, scale: float | None) -> None:
        measuring.rescale_aims(step, scale)

    def measured(self, fight: IrnFight, command: Command) -> Command:
        return map_checks.measured(fight, command)

    def map_reasons(self, fight: IrnFight, command: Command) -> Iterable[Reason]:
        return map_checks.check(fight, command)

    def sight(self, fight: IrnFight, one: Combatant, other: Combatant) -> tuple[bool, bool] | None:
        return measuring.sight(fight, one, other)

    def settle(self, step: IrnStep) -> None:
        turns.move_turn_on(step)
