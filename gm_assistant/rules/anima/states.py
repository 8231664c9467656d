"""States, Immunity and Resistance (ANI-29, ANI-30, ANI-32)."""

from gm_assistant.rules.anima.house_rules import AnimaRules
from gm_assistant.rules.anima.sheet import Ability, StateName
from gm_assistant.rules.anima.state import AnimaCombatant, AnimaStep
from gm_assistant.rules.anima.stats import die_roll, stat, state_word
from gm_assistant.rules.core.dice import Roll
from gm_assistant.rules.core.effects import Moment


def put_state(step: AnimaStep, id: str, state: StateName, level: int, rule: str) -> None:
    one = step.fight.who[id]
    if state in one.sheet.immunities:
        step.log("anima.immune", "ANI-30", target=one, state=state_word(state))
    elif one.life:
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
    immune = {one.id for one in step.fight.present(ids) if not may_resist(user, one, ability)}
    failed = not_resisting(step, user, [id for id in ids if id not in immune], ability.difficulty)
    return [id for id in ids if id in immune or id in failed]


def not_resisting(step: AnimaStep, user: AnimaCombatant, ids: list[str], difficulty: int | None) -> list[str]:
    if difficulty is None:
        return ids
    rolling = [one for one in step.fight.present(ids) if one.standing and one.side != user.side]
    totals = step.roll(*(resistance_roll(step.fight.rules, one) for one in rolling))
    resisted = set()
    for one, total in zip(rolling, totals, strict=True):
        if resists(total.value, difficulty):
            resisted.add(one.id)
        key = "anima.resisted" if one.id in resisted else "anima.not_resisted"
        step.log(key, "ANI-32", target=one, check=total, difficulty=difficulty)
    return [id for id in ids if id not in resisted]


def inflict(step: AnimaStep, user: AnimaCombatant, ids: list[str], ability: Ability | None) -> None:
    if ability and ability.state:
        for id in roll_resistance(step, user, ids, ability):
            put_state(step, id, ability.state, ability.level, "ANI-32")


def suffer_poison(step: AnimaStep) -> None:
    """Run the triggers that wait for the end of a step, as `Ruleset.run` does."""
    step.ruleset.run_triggers(step, last=True)


def tick(step: AnimaStep, moment: Moment) -> None:
    for one in step.fight.who.values():
        if one.life:
            step.announce(moment, one.id)
    step.run_triggers()


def pass_turn(step: AnimaStep) -> None:
    """The triggers of a new turn fire, such as Healing and Doom, and every state loses a level."""
    affected = [one.id for one in step.fight.who.values() if one.states]
    tick(step, "round_begins")
    for one in step.fight.present(affected):
        step.update(one.id, states={state: level - 1 for state, level in one.states.items() if level > 1})
        if ended := [state_word(state) for state, level in one.states.items() if level <= 1]:
            step.log("anima.state_ended", "ANI-29", target=one, state=ended)
