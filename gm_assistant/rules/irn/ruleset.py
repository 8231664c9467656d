"""The Irn system as the rest of the app sees it."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from gm_assistant.rules.core import gm as any_system
from gm_assistant.rules.core.chances import Odds
from gm_assistant.rules.core.commands import Command, Join
from gm_assistant.rules.core.dice import Term, Total, Tweaks
from gm_assistant.rules.core.events import Reason
from gm_assistant.rules.core.fight import Combatant
from gm_assistant.rules.core.improvised_odds import improvised_odds
from gm_assistant.rules.core.ruleset import Move, Ruleset
from gm_assistant.rules.core.sheet import HouseRules, Sheet, named
from gm_assistant.rules.irn import casting, checks, commands, gm, other_actions, rounds, strike, turns
from gm_assistant.rules.irn.allowance import left
from gm_assistant.rules.irn.effects import IrnEffect
from gm_assistant.rules.irn.house_rules import IrnRules
from gm_assistant.rules.irn.odds import power_odds, strike_odds
from gm_assistant.rules.irn.sheet import IrnSheet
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

    def all_moves(self) -> Iterable[Move[IrnFight]]:
        return (
            *any_system.MOVES,
            *any_system.typed_moves(commands.Join, commands.SetSheet, commands.SetHouseRules),
            Move(commands.Join, any_system.join, _check_join),
            Move(commands.BeginRound, rounds.begin_round, rounds.check_begin),
            Move(commands.EndRound, rounds.end_round, rounds.check_end),
            Move(commands.PassTime, rounds.pass_time, rounds.check_time),
            Move(commands.Rest, rounds.rest, rounds.check_time),
            Move(commands.Attack, strike.strike, strike.check),
            Move(commands.UseIrn, casting.use_irn, casting.check_irn),
            Move(commands.Cast, casting.cast, casting.check_cast),
            Move(commands.CancelCast, casting.cancel, casting.check_cancel),
            Move(commands.Act, other_actions.act, other_actions.check_act),
            Move(commands.Improvise, other_actions.improvise, other_actions.check_improvise),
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
        return {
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
                    "effects": sorted(effect.name for effect in one.effects),
                    "casting": one.casting.until - fight.elapsed if one.casting else 0,
                    **{counter: left(fight, one, counter) for counter in commands.COUNTERS},
                    "skill": one.skill.name if one.skill else "",
                    "counters": one.counters,
                }
                for id, one in fight.who.items()
            },
        }

    def armor(self, fight: IrnFight, id: str) -> Total:
        return checks.armor(fight.who[id])

    def number(self, one: Combatant, name: str) -> Term | None:
        assert isinstance(one, IrnCombatant)
        return checks.number(one.sheet, name, one.rank)

    def formula_names(self, sheet: Sheet) -> tuple[str, ...]:
        assert isinstance(sheet, IrnSheet)
        return checks.names(sheet)

    def sheet_warnings(self, sheet: Sheet, rules: HouseRules) -> list[Reason]:
        assert isinstance(sheet, IrnSheet) and isinstance(rules, IrnRules)
        return [*checks.missing_names(sheet, rules), *checks.harmless_formulas(sheet)]

    def odds(self, fight: IrnFight, command: Command, tweaks: Tweaks) -> Odds | None:
        if isinstance(command, commands.Attack):
            return strike_odds(fight, command, tweaks)
        if isinstance(command, commands.UseIrn):
            irn = named(fight.who[command.actor].sheet.irns, command.irn)
            return power_odds(fight, command, irn, tweaks, later=irn.delay > 0)
        if isinstance(command, commands.Cast):
            spell = named(fight.who[command.actor].sheet.spells, command.spell)
            return power_odds(fight, command, spell, tweaks, later=spell.casting_time > 0)
        if isinstance(command, commands.Improvise):
            return improvised_odds(self, fight, command, tweaks)
        return None

    def effects_on(self, fight: IrnFight, id: str) -> tuple[IrnEffect, ...]:
        return fight.who[id].all_effects

    def joined(self, step: IrnStep, ids: Sequence[str], command: Join) -> None:
        if isinstance(command, commands.Join) and command.skill is not None:
            for id in ids:
                step.update(id, declared=command.skill)
        if step.fight.in_round:
            checking = [one.id for one in step.fight.present(ids) if one.standing and not one.casting]
            turns.roll_reactions(step, checking)
            for id in checking:
                turns.take_place(step, id)
                turns.come_in(step, id)

    def leaving(self, step: IrnStep, id: str) -> None:
        casting.lose_spell(step, id)
        casting.lose_irns(step, id)
        turns.end_turn(step, id)
        step.set(order=tuple(other for other in step.fight.order if other != id))

    def life_changed(self, step: IrnStep, id: str, before: int) -> None:
        life = step.fight.who[id].life
        if not life:
            casting.lose_spell(step, id)
            casting.lose_irns(step, id)
        elif life < before and step.fight.rules.damage_breaks_casting:
            casting.lose_spell(step, id)
        elif not before:
            turns.come_in(step, id)

    def settle(self, step: IrnStep) -> None:
        turns.move_turn_on(step)
