"""What the GM types in for the part of a card that the app does not apply (ANI-38)."""

from gm_assistant.rules.anima.sheet import Ability, Adjustment
from gm_assistant.rules.anima.state import AnimaCombatant, AnimaStep
from gm_assistant.rules.anima.states import not_resisting, put_state


def remember(step: AnimaStep, id: str, ability: Ability | None, adjust: Adjustment | None) -> None:
    """One that is typed without `keep` also forgets the one that was kept."""
    if adjust:
        name, kept = ability.name if ability else "", step.fight.who[id].adjustments
        others = {it: kept[it] for it in kept if it != name}
        step.update(id, adjustments=others | ({name: adjust} if adjust.keep else {}))


def call_for_resistance(
    step: AnimaStep, user: AnimaCombatant, ids: list[str], adjust: Adjustment | None
) -> list[str]:
    """Returns those who do not resist, and puts the adjustment's state on them."""
    if adjust is None:
        return ids
    failed = not_resisting(step, user, ids, adjust.difficulty)
    for id in failed:
        if adjust.state:
            put_state(step, id, adjust.state, adjust.level, "ANI-38")
    return failed
