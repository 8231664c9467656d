"""Fleeing, surrendering and returning (GM-9). One who is `away` stays in `who`, but is not `standing`."""

from collections.abc import Iterator
from typing import Any

from gm_assistant.rules.core.commands import Flee, Join, Return, Surrender
from gm_assistant.rules.core.events import Reason, because, meaningless
from gm_assistant.rules.core.fight import AnyFight, Combatant
from gm_assistant.rules.core.ruleset import Move
from gm_assistant.rules.core.step import F, Step


def _named(fight: AnyFight, command: Flee | Surrender | Return) -> list[Combatant]:
    return [fight.get(id) for id in dict.fromkeys((command.actor, *command.others))]


def check_going(fight: AnyFight, command: Flee | Surrender) -> Iterator[Reason]:
    """One who has fled may yet be caught and surrender, and a prisoner may run."""
    for one in _named(fight, command):
        if one.away == command.leaves:
            yield meaningless(f"away.has_{one.away}", "GM-9", actor=one)
        elif not one.life:
            yield because("refusal.down", "GM-2", actor=one)


def go(step: Step[F], command: Flee | Surrender) -> None:
    for one in _named(step.fight, command):
        step.log(f"away.{command.leaves}", "GM-9", actor=one)
        if not one.away:
            step.ruleset.leaving(step, one.id)
        step.update(one.id, away=command.leaves)


def check_return(fight: AnyFight, command: Return) -> Iterator[Reason]:
    return (meaningless("away.is_here", "GM-9", actor=one) for one in _named(fight, command) if not one.away)


def come_back(step: Step[F], command: Return) -> None:
    back = _named(step.fight, command)
    for one in back:
        step.update(one.id, away="")
        step.log("away.returned", "GM-9", actor=one)
    joining = Join(actor=back[0].id, sheet=back[0].sheet, side=back[0].side)
    step.ruleset.joined(step, [one.id for one in back], joining)


# `Any`, since they fit the fight of every system.
MOVES: tuple[Move[Any], ...] = (
    Move(Flee, go, check_going),
    Move(Surrender, go, check_going),
    Move(Return, come_back, check_return),
)
