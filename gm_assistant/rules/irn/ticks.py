"""What effects do as rounds go by, played or passed (IRN-21, IRN-27)."""

from collections.abc import Iterator

from gm_assistant.rules.core.effects import Firing, Moment
from gm_assistant.rules.core.lasting import take_off
from gm_assistant.rules.core.trigger_actions import ACTIONS
from gm_assistant.rules.core.triggers import TriggerAction, action_of, would_act
from gm_assistant.rules.irn.powers import log_ended
from gm_assistant.rules.irn.state import IrnFight, IrnStep

TRIGGER_ACTIONS: dict[str, TriggerAction[IrnFight]] = {**ACTIONS}


def tick(step: IrnStep, moment: Moment) -> None:
    """In the order of joining. An effect that began at this round's end waits for the next round."""
    fight = step.fight
    for one in fight.who.values():
        for effect in one.all_effects:
            if effect.triggers and effect.since < fight.round:
                step.announce(moment, one.id, effects=[effect])
    step.run_triggers()


def expire_effects(step: IrnStep) -> None:
    now = step.fight.elapsed
    for one in step.fight.who.values():
        if one.effects:
            over = [effect for effect in one.effects if effect.is_over(now)]
            take_off(step, one.id, over)
            for effect in over:
                log_ended(step, one, effect, "IRN-21")
    step.run_triggers()


def rounds_with_triggers(fight: IrnFight) -> Iterator[int]:
    """For each trigger that time alone would fire, the first round to come in which it does."""
    for one in fight.who.values():
        for effect in one.all_effects:
            for trigger in effect.triggers:
                if trigger.when == "effect_ends" and effect.until is not None:
                    yield effect.until
                elif trigger.when in ("round_begins", "round_ends"):
                    firing = Firing(trigger, effect, one.id)
                    if would_act(fight, firing, action_of(TRIGGER_ACTIONS, firing)):
                        yield max(fight.round, effect.since) + 1
