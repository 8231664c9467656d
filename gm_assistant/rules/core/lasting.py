"""Putting effects on a combatant and taking them off. Each system words these in its own log."""

from collections.abc import Sequence
from typing import TypeVar

from gm_assistant.rules.core.effects import Bearer, Effect
from gm_assistant.rules.core.fight import Fight
from gm_assistant.rules.core.step import Step

B = TypeVar("B", bound=Fight[Bearer])


def put_on(step: Step[B], id: str, effect: Effect, replacing: Sequence[Effect] = ()) -> None:
    """Those that it replaces are renewed by it, and so do not end."""
    step.update(id, effects=(*_without(step.fight.who[id], replacing), effect))
    step.announce("effect_begins", id, effects=[effect])


def take_off(step: Step[B], id: str, ended: Sequence[Effect]) -> None:
    if ended:
        step.update(id, effects=_without(step.fight.who[id], ended))
        step.announce("effect_ends", id, effects=ended)


def _without(one: Bearer, gone: Sequence[Effect]) -> tuple[Effect, ...]:
    # By identity: two doses of one poison are equal, and may end one at a time.
    identities = set(map(id, gone))
    return tuple(effect for effect in one.effects if id(effect) not in identities)
