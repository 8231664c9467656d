"""States, Immunity and Resistance (ANI-29, ANI-30, ANI-32)."""

from gm_assistant.rules.anima.house_rules import AnimaRules
from gm_assistant.rules.anima.sheet import Ability, StateName
from gm_assistant.rules.anima.state import AnimaCombatant, AnimaStep
from gm_assistant.rules.anima.stats import die_roll, stat, state_word
from gm_assistant.rules.core.dice import Roll


def put_state(step: AnimaStep, id: str, state: StateName, level: int, rule: str) -> None:
    one = step.fight.who[id]
    if state in one.sheet.immunities:
        step.log("anima.immune", "ANI-30", target=one, state=state_word(state))
    elif one.standing:
        level = min(one.states.get(state, 0) + level, step.fight.rules.states.max_level)
        step.update(id, states=one.states | {state: level})
        step.log("anima.state", rule, target=one, state=state_word(state), level=level)


def may_resist(user: AnimaCombatant, target: AnimaCombatant, ability: Ability) -> bool:
    return (
        ability.difficulty is not None
        and target.standing
        and target.side != user.side
        and ability.state not in target.sheet.immunities
    )


def resistance_roll(rules: AnimaRules, one: AnimaCombatant) -> Roll:
    return die_roll(one, "resistance", stat(rules, one, "resistance").terms)


def resists(total: int, difficulty: int) -> bool:
    return total > difficulty


def roll_resistance(step: AnimaStep, user: AnimaCombatant, ids: list[str], ability: Ability) -> list[str]:
    """Returns those who do not resist."""
    rolling = [one for one in step.fight.present(ids) if may_resist(user, one, ability)]
    totals = step.roll(*(resistance_roll(step.fight.rules, one) for one in rolling))
    resisted = set()
    for one, total in zip(rolling, totals, strict=True):
        if resists(total.value, ability.difficulty or 0):
            resisted.add(one.id)
        key = "anima.resisted" if one.id in resisted else "anima.not_resisted"
        step.log(key, "ANI-32", target=one, check=total, difficulty=ability.difficulty)
    return [id for id in ids if id not in resisted]


def inflict(step: AnimaStep, user: AnimaCombatant, ids: list[str], ability: Ability | None) -> None:
    if ability and ability.state:
        for id in roll_resistance(step, user, ids, ability):
            put_state(step, id, ability.state, ability.level, "ANI-32")


def suffer_poison(step: AnimaStep) -> None:
    due = step.fight.poison_due
    if due:
        step.set(poison_due={})
    for one in step.fight.present(due):
        lost = due[one.id] * step.fight.rules.states.poison
        if lost and one.standing:
            step.log("anima.poisoned", "ANI-29", target=one, lost=lost, ap=due[one.id])
            step.add_life(one.id, -lost)


def pass_turn(step: AnimaStep) -> None:
    """Healing heals, Doom is rolled, and every state loses a level."""
    numbers = step.fight.rules.states
    affected = [one for one in step.fight.standing() if one.states]
    for one in affected:
        if "healing" in one.states and (gained := min(numbers.healing, one.sheet.life - one.life)):
            step.log("anima.healed", "ANI-29", target=one, gained=gained, by=state_word("healing"))
            step.add_life(one.id, gained)
    doomed = [one for one in affected if "doom" in one.states]
    for one, total in zip(doomed, step.roll(*(die_roll(one, "doom") for one in doomed)), strict=True):
        falls = total.value >= numbers.doom
        key = "anima.doom_falls" if falls else "anima.doom_passes"
        step.log(key, "ANI-29", target=one, check=total, number=numbers.doom)
        if falls:
            step.set_life(one.id, 0)
    for one in step.fight.present([one.id for one in affected]):
        step.update(one.id, states={state: level - 1 for state, level in one.states.items() if level > 1})
        if ended := [state_word(state) for state, level in one.states.items() if level <= 1]:
            step.log("anima.state_ended", "ANI-29", target=one, state=ended)
