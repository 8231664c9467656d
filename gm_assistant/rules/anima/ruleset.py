"""The Anima Tactics system as the rest of the app sees it."""

from collections.abc import Iterable, Sequence
from random import Random
from types import MappingProxyType
from typing import Any

from gm_assistant.rules.anima import (
    abilities,
    activation,
    attack,
    commands,
    contact,
    deployment,
    effects,
    exchange,
    gm,
    gnosis,
    holdings,
    map_checks,
    measuring,
    moments,
    movement,
    odds,
    outcomes,
    reach,
    stealth,
    turns,
    victory,
)
from gm_assistant.rules.anima.house_rules import AnimaRules
from gm_assistant.rules.anima.scene import Scene
from gm_assistant.rules.anima.sheet import AnimaSheet
from gm_assistant.rules.anima.skill_checks import AnimaChecks
from gm_assistant.rules.anima.state import AnimaCombatant, AnimaEffect, AnimaFight, AnimaStep
from gm_assistant.rules.anima.state_effects import effects_on
from gm_assistant.rules.anima.stats import stat
from gm_assistant.rules.anima.trigger_actions import TRIGGER_ACTIONS
from gm_assistant.rules.core import gm as any_system
from gm_assistant.rules.core.answers import Answers, ScriptedAnswers
from gm_assistant.rules.core.chances import Odds
from gm_assistant.rules.core.commands import Command, Hurt, Join
from gm_assistant.rules.core.dice import Term, Total, Tweaks
from gm_assistant.rules.core.events import Reason
from gm_assistant.rules.core.fight import Combatant
from gm_assistant.rules.core.improvised_odds import improvised_odds
from gm_assistant.rules.core.map_moves import map_moves
from gm_assistant.rules.core.model import fold
from gm_assistant.rules.core.on_map import with_places
from gm_assistant.rules.core.ruleset import Move, Ruleset
from gm_assistant.rules.core.skill_checks import MakeCheck
from gm_assistant.rules.core.step import Step
from gm_assistant.rules.core.triggers import TriggerAction

# A formula may name a stat in either language.
_RUSSIAN = {
    "атака": "attack",
    "сила": "damage",
    "защита": "defense",
    "доспех": "armor",
    "сопротивление": "resistance",
    "уровень": "level",
    "параметр": "stat",
}


class AnimaRuleset(Ruleset[AnimaFight]):
    name = "anima"
    sheet_type = AnimaSheet
    russian_names = MappingProxyType({name: russian for russian, name in _RUSSIAN.items()})
    house_rules_type = AnimaRules
    combatant_type = AnimaCombatant
    fight_type = AnimaFight
    trigger_actions = MappingProxyType(
        TRIGGER_ACTIONS
        | {
            "clauses": TriggerAction(outcomes.run_due),
            "free_attack": TriggerAction(exchange.free_attacks, phase=1, after_step=True),
        }
    )
    start_keys = ("gm_only", "hidden", "at")

    def all_moves(self) -> Iterable[Move[AnimaFight]]:
        return (
            *any_system.MOVES,
            *any_system.typed_moves(commands.Join, commands.SetSheet, commands.SetHouseRules),
            *map_moves(AnimaFight),
            Move(commands.SetUp, deployment.set_up, deployment.check),
            Move(commands.Deploy, turns.deploy, turns.check_deploy),
            Move(commands.BeginTurn, turns.begin_turn, turns.check_begin),
            Move(commands.Activate, activation.activate, activation.check_activate),
            Move(commands.Done, activation.done, activation.check_done),
            Move(commands.Walk, movement.move, movement.check_move),
            Move(commands.Escape, movement.escape, movement.check_escape),
            Move(commands.Attack, attack.resolve, attack.check),
            Move(commands.Charge, attack.resolve, attack.check),
            Move(commands.Hide, stealth.hide, stealth.check_hide),
            Move(commands.Seek, stealth.seek, stealth.check_seek),
            Move(commands.UseAbility, abilities.use, abilities.check),
            Move(commands.Improvise, abilities.improvise, abilities.check_improvise),
            AnimaChecks(self).move,
            Move(commands.Contact, contact.contact, contact.check),
            Move(commands.Separate, contact.separate, contact.check),
            Move(commands.AddState, gm.add_state, gm.check_target),
            Move(commands.EndState, gm.end_state, gm.check_end_state),
            Move(commands.AddEffect, gm.add_effect, gm.check_add_effect),
            Move(commands.EndEffect, gm.end_effect, gm.check_end_effect),
            Move(commands.DropUpkeep, gm.drop_upkeep, gm.check_drop_upkeep),
            Move(commands.SetZone, reach.set_zone, reach.check_zone),
            Move(Hurt, gm.hurt, any_system.check_hurt),
            Move(commands.SetAp, gm.set_ap, gm.check_target),
            Move(commands.SetHidden, gm.set_hidden, gm.check_target),
            Move(commands.SetActivated, gm.set_activated, gm.check_set_activated),
            Move(commands.Reorder, gm.reorder, gm.check_reorder),
            Move(commands.SetSideCounter, holdings.set_counter, holdings.check_counter),
            Move(commands.AddCard, holdings.add_card, holdings.check_card),
            Move(commands.DiscardCard, holdings.discard_card, holdings.check_card),
        )

    def run(self, fight: AnimaFight, command: Command, answers: Answers, force: bool = False) -> AnimaStep:
        step = super().run(fight, command, answers, force)
        if fight.rules.gnosis:
            gnosis.pay(step)
        return step

    def snapshot(self, fight: AnimaFight) -> dict[str, Any]:
        state: dict[str, object] = {
            "round": fight.round,
            "side": fight.side,
            "turn": fight.turn,
            "levels": victory.levels(fight),
            "order": list(fight.order),
            "winner": fight.winner,
            "over": fight.over,
            "counters": fight.side_counters,
            "cards": {side: [card.name for card in cards] for side, cards in fight.side_cards.items()},
            "who": {
                id: {
                    "life": one.life,
                    "away": one.away,
                    "ap": one.ap,
                    "hidden": one.hidden,
                    "engaged": sorted(enemy.id for enemy in contact.engaged_with(fight, one)),
                    "states": one.states,
                    "activated": one.activated,
                    "effects": sorted(effect.name for effect in one.effects),
                    "upkeep": [upkeep.name for upkeep in effects.upkeeps_of(fight, one)],
                    "counters": one.counters,
                    "cards": [card.name for card in one.hand],
                }
                for id, one in fight.who.items()
            },
        }
        return with_places(fight, state)

    def armor(self, fight: AnimaFight, id: str) -> Total:
        return stat(fight.rules, fight.who[id], "armor")

    def number(self, one: Combatant, name: str) -> Term | None:
        term = super().number(one, _RUSSIAN.get(fold(name), name))
        return term and term._replace(name=name)

    def odds(self, fight: AnimaFight, command: Command, tweaks: Tweaks) -> Odds | None:
        command = self.measured(fight, command) if fight.map else command
        match command:
            case commands.Attack() | commands.Charge():
                return odds.of_attack(Step(self, fight, ScriptedAnswers(Random(0)), True), command, tweaks)
            case commands.Escape():
                return Odds(odds.of_escape(fight, fight.who[command.actor], tweaks))
            case commands.Seek():
                return Odds(odds.of_seek(fight.rules, fight.who[command.actor], tweaks))
            case commands.UseAbility():
                return odds.of_effect(fight, command, tweaks)
            case MakeCheck():
                return AnimaChecks(self).odds(fight, command, tweaks)
            case commands.Improvise():
                return improvised_odds(self, fight, command, tweaks)
        return None

    def effects_on(self, fight: AnimaFight, id: str) -> tuple[AnimaEffect, ...]:
        return effects_on(fight.rules, fight.who[id])

    def joined(self, step: AnimaStep, ids: Sequence[str], command: Join) -> None:
        for one in step.fight.present(ids):
            if step.fight.round and one.standing:
                turns.recover(step, one.id, first=True)
                moments.announce(step, "game_begins", Scene(step.fight.who[one.id]))
        self.put_down(step, ids)

    def leaving(self, step: AnimaStep, id: str) -> None:
        step.update(id, ap=0, hidden=False, upkeeps=())
        contact.end_contacts(step, id)
        effects.end_effects(step, lambda effect: effect.source == id and effect.until == "upkeep")

    def life_changed(self, step: AnimaStep, id: str, before: int) -> None:
        if not step.fight.who[id].life:
            moments.fell(step, id)
            step.update(id, states={}, effects=())
            self.leaving(step, id)
        elif not before:
            contact.follow_map(step, id, moved=False)

    def put_down(self, step: AnimaStep, ids: Sequence[str]) -> None:
        for id in ids:
            contact.follow_map(step, id, moved=True)

    def measured(self, fight: AnimaFight, command: Command) -> Command:
        return map_checks.measured(fight, command)

    def map_reasons(self, fight: AnimaFight, command: Command) -> Iterable[Reason]:
        return map_checks.check(fight, command)

    def sight(self, fight: AnimaFight, one: Combatant, other: Combatant) -> tuple[bool, bool] | None:
        return measuring.sight(fight, one, other)

    def settle(self, step: AnimaStep) -> None:
        if step.fight.over:
            step.set(side="")
            return
        activation.move_turn_on(step)
        reach.spread_auras(step)
        victory.judge(step)
