"""What a trigger can do in Anima Tactics (ANI-29)."""

from collections import Counter
from collections.abc import Sequence

from gm_assistant.rules.anima import moments
from gm_assistant.rules.anima.state import AnimaFight, AnimaStep
from gm_assistant.rules.anima.stats import die_roll, state_word
from gm_assistant.rules.core.effects import Firing
from gm_assistant.rules.core.trigger_actions import ACTIONS
from gm_assistant.rules.core.triggers import TriggerAction


def _healing(step: AnimaStep, firings: Sequence[Firing]) -> None:
    for firing in firings:
        one = step.fight.who[firing.target]
        if gained := one.gain_from(firing.trigger.number):
            step.log("anima.healed", "ANI-29", target=one, gained=gained, by=state_word("healing"))
            step.add_life(one.id, gained)


def _doom(step: AnimaStep, firings: Sequence[Firing]) -> None:
    doomed = [step.fight.who[firing.target] for firing in firings]
    totals = step.roll(*(die_roll(one, "doom") for one in doomed))
    for firing, one, total in zip(firings, doomed, totals, strict=True):
        falls = total.value >= firing.trigger.number
        key = "anima.doom_falls" if falls else "anima.doom_passes"
        step.log(key, "ANI-29", target=one, check=total, number=firing.trigger.number)
        if falls:
            step.set_life(one.id, 0)


def _life_to_poison(firings: Sequence[Firing]) -> Counter[str]:
    lost = Counter[str]()
    for firing in firings:
        lost[firing.target] += firing.amount * firing.trigger.number
    return lost


def _poison(step: AnimaStep, firings: Sequence[Firing]) -> None:
    """One line for all that a character spent in the step."""
    for id, lost in _life_to_poison(firings).items():
        if lost > 0 and not moments.is_shielded(step, id):
            spent = sum(firing.amount for firing in firings if firing.target == id)
            step.log("anima.poisoned", "ANI-29", target=step.fight.who[id], lost=lost, ap=spent)
            moments.hurt(step, id, lost)


def with_poison_due(step: AnimaStep) -> AnimaFight:
    """The fight for the odds, which count the poison that is still in the queue."""
    due = _life_to_poison([firing for firing in step.due if firing.trigger.do == "poison"])
    due = Counter({id: lost for id, lost in due.items() if not moments.shield_of(step.fight.who[id])})
    return step.fight.but(poison_due=dict(due + Counter(step.fight.poison_due))) if due else step.fight


def _must_charge(step: AnimaStep, firings: Sequence[Firing]) -> None:
    for one in step.fight.present([firing.target for firing in firings]):
        if not one.activated:
            step.log("anima.must_charge", "ANI-29", actor=one)


TRIGGER_ACTIONS: dict[str, TriggerAction[AnimaFight]] = {
    **ACTIONS,
    "healing": TriggerAction(_healing),
    "must_charge": TriggerAction(_must_charge),
    "doom": TriggerAction(_doom, phase=1, together=True),
    "poison": TriggerAction(_poison, phase=2, together=True, after_step=True),
}
