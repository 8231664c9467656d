"""Running the triggers that a step has queued.

A trigger never fires from its own consequences, so effects that feed each other come to rest.
A step that would still fire more than `limits.TRIGGERS` is refused whole.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Generic

from gm_assistant.rules.core import limits
from gm_assistant.rules.core.effects import Firing
from gm_assistant.rules.core.events import Refused, UnknownName, meaningless
from gm_assistant.rules.core.fight import AnyFight, Combatant
from gm_assistant.rules.core.step import F, Step

_EVEN_WHEN_DOWN = ("goes_down", "effect_ends")


def _never(target: Combatant) -> bool:
    return False


@dataclass(frozen=True)
class TriggerAction(Generic[F]):
    """What a trigger's `do` stands for."""

    apply: Callable[[Step[F], Sequence[Firing]], None]
    phase: int = 0  # of firings due together the lower phase runs first, and then the first queued
    together: bool = False  # it takes its neighbours in the queue at once, as for one form of dice
    after_step: bool = False  # it waits until the command is played out
    is_idle: Callable[[Combatant], bool] = _never  # it would do nothing to this target


def action_of(actions: Mapping[str, TriggerAction[F]], firing: Firing) -> TriggerAction[F]:
    try:
        return actions[firing.trigger.do]
    except KeyError:
        raise UnknownName(firing.trigger.do) from None


def would_act(fight: AnyFight, firing: Firing, action: TriggerAction[F]) -> bool:
    bearer, target = fight.who.get(firing.bearer), fight.who.get(firing.target)
    if bearer is None or target is None or action.is_idle(target):
        return False
    return bearer.life > 0 or firing.trigger.when in _EVEN_WHEN_DOWN


def run(step: Step[F], actions: Mapping[str, TriggerAction[F]], last: bool) -> None:
    """All that is due, and then all that this sets off. `last` also runs what waits for the step's end."""
    while True:
        ready: list[Firing] = []
        waiting: list[Firing] = []
        for firing in step.due:
            waits = action_of(actions, firing).after_step and not last
            (waiting if waits else ready).append(firing)
        if not ready:
            return
        step.due = waiting
        ready.sort(key=lambda firing: action_of(actions, firing).phase)
        for action, firings in _batches(actions, ready):
            _fire(step, action, firings)


def _batches(
    actions: Mapping[str, TriggerAction[F]], firings: list[Firing]
) -> Iterator[tuple[TriggerAction[F], list[Firing]]]:
    for name, alike in groupby(firings, key=lambda firing: firing.trigger.do):
        action = actions[name]
        if action.together:
            yield action, list(alike)
        else:
            yield from ((action, [firing]) for firing in alike)


def _fire(step: Step[F], action: TriggerAction[F], firings: list[Firing]) -> None:
    acting = [firing for firing in firings if would_act(step.fight, firing, action)]
    if not acting:
        return
    step.fired += len(acting)
    if step.fired > limits.TRIGGERS:
        effect = acting[0].effect.name
        raise Refused([meaningless("refusal.too_many_triggers", limit=limits.TRIGGERS, effect=effect)])
    outer = step.causes
    # By identity, so that causes which several firings share are kept once.
    causes = {id(cause): cause for firing in acting for cause in (*firing.causes, firing)}
    step.causes = tuple(causes.values())
    action.apply(step, acting)
    step.causes = outer
