"""The GM's corrections to an Irn fight (GM-3)."""

from collections.abc import Iterator

from gm_assistant.rules.core import gm as any_system
from gm_assistant.rules.core.commands import SetCounter
from gm_assistant.rules.core.events import Reason, UnknownName, Word, meaningless
from gm_assistant.rules.core.gm import known_names
from gm_assistant.rules.core.lasting import take_off
from gm_assistant.rules.core.sheet import named
from gm_assistant.rules.irn import allowance, conditions, powers, upkeep
from gm_assistant.rules.irn.belongings import maximum_of
from gm_assistant.rules.irn.casting import begin_casting
from gm_assistant.rules.irn.checks import reaction_roll
from gm_assistant.rules.irn.commands import (
    AddCondition,
    AddEffect,
    EndEffect,
    Reorder,
    SetCasting,
    SetLeft,
    SetReaction,
    SetSkill,
)
from gm_assistant.rules.irn.state import Casting, DelayedIrn, IrnCombatant, IrnFight, IrnStep, update_now
from gm_assistant.rules.irn.turns import come_in, is_due, take_place


def check_add_effect(fight: IrnFight, command: AddEffect | AddCondition) -> Iterator[Reason]:
    yield from known_names(fight, command)
    if not command.targets:
        yield meaningless("refusal.no_target")


def add_effect(step: IrnStep, command: AddEffect) -> None:
    for id in command.targets:
        was_due = is_due(step.fight, step.fight.who[id])
        conditions.put_typed(step, id, command.effect, "GM-3")
        _let_back_in(step, id, was_due)


def check_add_condition(fight: IrnFight, command: AddCondition) -> Iterator[Reason]:
    yield from check_add_effect(fight, command)
    if not fight.rules.condition(command.condition):
        raise UnknownName(command.condition)


def add_condition(step: IrnStep, command: AddCondition) -> None:
    fight, ids = step.fight, list(dict.fromkeys(command.targets))
    if command.resisted:
        conditions.inflict(step, ids, command.condition, command.rounds)
    elif condition := fight.rules.condition(command.condition):
        for id in ids:
            conditions.put_condition(step, id, condition, "IRN-34", command.rounds)
    for id in ids:
        _let_back_in(step, id, is_due(fight, fight.who[id]))


def check_end_effect(fight: IrnFight, command: EndEffect) -> list[Reason]:
    one = fight.get(command.target)
    named(one.effects, command.effect)
    if all(effect.by_life for effect in one.effects if effect.name == command.effect):
        return [meaningless("irn.lies_by_life", "IRN-34", target=one, power=command.effect)]
    return []


def end_effect(step: IrnStep, command: EndEffect) -> None:
    one = step.fight.who[command.target]
    ended = [it for it in one.effects if it.name == command.effect and not it.by_life][: command.doses]
    take_off(step, one.id, ended)
    powers.log_ended(step, one, ended[0], "GM-3")
    upkeep.follow(step, [one.id])
    _let_back_in(step, one.id, is_due(step.fight, one))


def set_counter(step: IrnStep, command: SetCounter) -> None:
    most = maximum_of(step.fight.who[command.target].sheet, command.counter)
    any_system.set_counter(step, command if most is None else command.but(value=min(command.value, most)))
    upkeep.follow(step, [command.target])


def check_in_round(fight: IrnFight, command: SetLeft | SetReaction) -> Iterator[Reason]:
    fight.get(command.target)
    if not fight.in_round:
        yield meaningless("irn.only_in_round", "GM-3")


def set_left(step: IrnStep, command: SetLeft) -> None:
    one, value = step.fight.who[command.target], max(0, command.left)
    allowance.set_left(step, one.id, command.counter, value)
    step.log("event.counter_set", "GM-3", target=one, counter=Word(f"irn.{command.counter}"), value=value)
    _let_back_in(step, one.id, is_due(step.fight, one))


def check_set_skill(fight: IrnFight, command: SetSkill) -> list[Reason]:
    one = fight.get(command.target)
    if command.skill:
        named(one.sheet.skills, command.skill)
    return []


def set_skill(step: IrnStep, command: SetSkill) -> None:
    """The die stands and the actions spent stay spent; the rank in the total follows the new Skill."""
    before, rules = step.fight.who[command.target], step.fight.rules
    step.update(before.id, declared=command.skill)
    step.log("irn.skill_set", "GM-3", target=before, skill=command.skill or Word("irn.no_skill"))
    upkeep.follow(step, [before.id])
    shift = reaction_roll(step.fight.who[before.id], rules).bonus - reaction_roll(before, rules).bonus
    if before.now.reaction is not None and shift:
        _change_reaction(step, before.id, before.now.reaction + shift)
    _let_back_in(step, before.id, is_due(step.fight, before))


def set_reaction(step: IrnStep, command: SetReaction) -> None:
    before = step.fight.who[command.target]
    _change_reaction(step, before.id, command.total)
    if before.now.reaction is None:
        update_now(step, before.id, surprise=None)
        come_in(step, before.id)


def _change_reaction(step: IrnStep, id: str, total: int) -> None:
    was = step.fight.who[id].now.reaction
    update_now(step, id, reaction=total)
    step.log(
        "irn.reaction_set", "GM-3", target=step.fight.who[id], total=total, was="–" if was is None else was
    )
    take_place(step, id)


def _let_back_in(step: IrnStep, id: str, was_due: bool) -> None:
    """An action that the GM gives after the passes are over opens a new pass."""
    if step.fight.passes_over and not was_due:
        come_in(step, id)


def _under_way(one: IrnCombatant, name: str | None) -> Casting | DelayedIrn | None:
    return next((it for it in one.under_way if name in (None, it.power.name)), None)


def check_set_casting(fight: IrnFight, command: SetCasting) -> Iterator[Reason]:
    one = fight.get(command.target)
    for id in command.targets or ():
        fight.get(id)
    if not one.standing:
        yield meaningless("refusal.down", "GM-2", actor=one)
    elif not _under_way(one, command.power):
        if command.power is None:
            yield meaningless("irn.nothing_under_way", "GM-3", actor=one)
        else:
            named(one.sheet.spells, command.power)


def set_casting(step: IrnStep, command: SetCasting) -> None:
    one = step.fight.who[command.target]
    pending = _under_way(one, command.power)
    if not pending:
        spell = named(one.sheet.spells, command.power or "")
        begin_casting(step, one.id, spell, command.targets or {}, command.rounds)
        return
    targets = pending.targets if command.targets is None else command.targets
    until = step.fight.elapsed + command.rounds
    if isinstance(pending, Casting):
        step.update(one.id, casting=pending.but(until=until, targets=targets))
    else:
        changed = pending.but(until=until, targets=targets)
        step.update(one.id, delayed=tuple(changed if irn is pending else irn for irn in one.delayed))
    step.log("irn.casting_set", "GM-3", actor=one, power=pending.power.name, rounds=command.rounds)


def check_reorder(fight: IrnFight, command: Reorder) -> Iterator[Reason]:
    one = fight.get(command.target)
    if one.id not in fight.order:
        yield meaningless("irn.not_in_order", "GM-3", actor=one)


def reorder(step: IrnStep, command: Reorder) -> None:
    others = [id for id in step.fight.order if id != command.target]
    place = max(0, min(command.place - 1, len(others)))
    step.set(order=(*others[:place], command.target, *others[place:]))
    step.log("irn.reordered", "GM-3", target=step.fight.who[command.target], place=place + 1)
