"""Non-combat and improvised actions (IRN-10, GM-6)."""

from collections.abc import Iterator

from gm_assistant.rules.core import improvise as improvising
from gm_assistant.rules.core.commands import ActorCommand
from gm_assistant.rules.core.events import Reason, because
from gm_assistant.rules.core.throws import totals_so_far
from gm_assistant.rules.irn.allowance import left, spend
from gm_assistant.rules.irn.checks import note_luck
from gm_assistant.rules.irn.commands import Act, Improvise
from gm_assistant.rules.irn.conditions import put_typed
from gm_assistant.rules.irn.state import IrnFight, IrnStep
from gm_assistant.rules.irn.turns import check_able, check_no_extra_strike, check_turn, end_turn


def check_act(fight: IrnFight, command: ActorCommand) -> Iterator[Reason]:
    one = fight.get(command.actor)
    yield from check_able(fight, one)
    yield from check_no_extra_strike(fight, one)
    if fight.in_round and not left(fight, one, "other_actions"):
        yield because("irn.no_other_actions", "IRN-5", actor=one)


def act(step: IrnStep, command: Act) -> None:
    one = step.fight.who[command.actor]
    spend(step, one.id, "other_actions")
    step.log("irn.acts_what" if command.note else "irn.acts", "IRN-10", actor=one, note=command.note)
    end_turn(step, one.id)


def check_improvise(fight: IrnFight, command: Improvise) -> list[Reason]:
    reasons = list(improvising.check(fight, command))
    one = fight.who[command.actor]
    if command.cost == "other_action":
        reasons += check_act(fight, command)
    elif command.cost == "combat_action":
        reasons += [*check_able(fight, one), *check_turn(fight, one), *check_no_extra_strike(fight, one)]
        if fight.in_round and not left(fight, one, "combat_actions"):
            reasons.append(because("irn.no_combat_actions", "IRN-4", actor=one))
    return [reason for at, reason in enumerate(reasons) if reason not in reasons[:at]]


def improvise(step: IrnStep, command: Improvise) -> None:
    if command.cost != "free":
        spend(step, command.actor, "other_actions" if command.cost == "other_action" else "combat_actions")
    worked = improvising.resolve(step, command)
    for roll, total in totals_so_far(step.thrown):
        if roll.purpose == "roll.check":
            note_luck(step, roll, total)
    if worked and (effect := command.effect):
        for id in command.targets or [command.actor]:
            put_typed(step, id, effect, "GM-6", command.actor)
    if command.cost != "free":
        end_turn(step, command.actor)
