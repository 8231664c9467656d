"""Using Irns, spells and prayers, and losing them (IRN-13 to IRN-19)."""

from collections.abc import Iterator

from gm_assistant.rules.core.answers import Shares
from gm_assistant.rules.core.events import Reason, UnknownName, Word, because, meaningless
from gm_assistant.rules.core.geometry.plane import Point
from gm_assistant.rules.core.gm import known_names
from gm_assistant.rules.core.sheet import named
from gm_assistant.rules.irn.allowance import actions_left, check_dodge, left, spend_cast
from gm_assistant.rules.irn.checks import check_barred, least_total, roll_checks, rule_roll
from gm_assistant.rules.irn.commands import CancelCast, Cast, UseIrn, UseItem, UsePower
from gm_assistant.rules.irn.costs import check_cost, pay
from gm_assistant.rules.irn.powers import take_effect
from gm_assistant.rules.irn.sheet import Power, Spell
from gm_assistant.rules.irn.state import Casting, DelayedIrn, IrnFight, IrnStep, update_now
from gm_assistant.rules.irn.turns import check_able, check_no_extra_strike, check_turn, end_turn


def check_targets(fight: IrnFight, command: UsePower) -> Iterator[Reason]:
    yield from known_names(fight, command)
    for id in command.dodging or ():
        dodger = fight.get(id)
        if id not in command.targets or id == command.actor:
            yield meaningless("irn.dodger_no_target", "IRN-20", actor=dodger)
        else:
            yield from check_dodge(fight, dodger)


def power_of(fight: IrnFight, command: UsePower) -> tuple[Power, int]:
    """The Irn, spell or item's use, and the rounds until it takes effect."""
    one = fight.get(command.actor)
    if isinstance(command, UseIrn):
        irn = named(one.sheet.irns, command.irn)
        return irn, irn.delay
    if isinstance(command, Cast):
        spell = named(one.sheet.spells, command.spell)
        return spell, spell.casting_time
    assert isinstance(command, UseItem)
    return named(one.items, command.item).power, 0


def check_irn(fight: IrnFight, command: UseIrn) -> Iterator[Reason]:
    yield from check_targets(fight, command)
    one = fight.who[command.actor]
    irn = named(one.sheet.irns, command.irn)
    yield from check_able(fight, one)
    yield from check_cost(one, irn.cost) if irn.cost else ()
    yield from check_turn(fight, one)
    if one.now.had_turn or (fight.extra_strike and fight.turn == one.id):
        yield because("irn.irn_first_turn", "IRN-13")
    yield from check_no_extra_strike(fight, one) if fight.extra_strike else ()


def use_irn(step: IrnStep, command: UseIrn) -> None:
    fight = step.fight
    one = fight.who[command.actor]
    irn = named(one.sheet.irns, command.irn)
    if fight.in_round:
        update_now(step, one.id, used_irn=True)
    if irn.delay:
        until = fight.elapsed + irn.delay
        delayed = DelayedIrn(
            power=irn, since=fight.elapsed, until=until, targets=command.targets, at=command.at
        )
        step.update(one.id, delayed=(*one.delayed, delayed))
        step.log("irn.irn_delayed", "IRN-14", actor=one, power=irn.name, when=_when(fight, until))
        pay(step, one.id, irn.cost)
    else:
        step.log("irn.irn_used", "IRN-14", actor=one, power=irn.name, text=irn.text)
        pay(step, one.id, irn.cost)
        take_effect(step, one.id, irn, command.targets, command.dodging)
    end_turn(step, one.id)


def check_cast(fight: IrnFight, command: Cast) -> Iterator[Reason]:
    yield from check_targets(fight, command)
    one = fight.who[command.actor]
    spell = named(one.sheet.spells, command.spell)
    yield from check_able(fight, one)
    yield from check_barred(one, "cast")
    yield from check_cost(one, spell.cost) if spell.cost else ()
    yield from check_turn(fight, one)
    yield from check_no_extra_strike(fight, one) if fight.extra_strike else ()
    if spell.casting_time and not fight.at_peace:
        yield because("irn.timed_spell", "IRN-16", power=spell.name)
    if not fight.in_round:
        return
    if not left(fight, one, "casts"):
        yield because("irn.no_casts", "IRN-19", actor=one)
    if fight.rules.instant_spells == "actions" and not actions_left(fight, one):
        yield because("irn.no_combat_actions", "IRN-4", actor=one)
        yield because("irn.cast_needs_action", "IRN-19")


def cast(step: IrnStep, command: Cast) -> None:
    one = step.fight.who[command.actor]
    spell = named(one.sheet.spells, command.spell)
    if spell.casting_time:
        begin_casting(step, one.id, spell, command.targets, spell.casting_time, command.at)
        pay(step, one.id, spell.cost)
    else:
        spend_cast(step, one)
        step.log(f"irn.instant_{spell.kind}", "IRN-19", actor=one, power=spell.name, text=spell.text)
        pay(step, one.id, spell.cost)
        take_effect(step, one.id, spell, command.targets, command.dodging)
    end_turn(step, one.id)


def begin_casting(
    step: IrnStep, id: str, spell: Spell, targets: Shares, rounds_left: int, at: Point | None = None
) -> None:
    lose_spell(step, id)
    fight = step.fight
    until = fight.elapsed + rounds_left
    since = min(fight.elapsed, until - spell.casting_time)
    step.update(id, casting=Casting(power=spell, since=since, until=until, targets=targets, at=at))
    step.log(
        f"irn.begins_{spell.kind}", "IRN-17", actor=fight.who[id], power=spell.name, when=_when(fight, until)
    )


def _when(fight: IrnFight, until: int) -> Word:
    if fight.at_peace:
        return Word("irn.in_rounds", {"rounds": until - fight.elapsed})
    return Word("irn.at_round", {"round": until})


def lose_spell(step: IrnStep, id: str) -> None:
    one = step.fight.who[id]
    if one.casting:
        step.update(id, casting=None)
        if one.now.reaction is not None:
            # Only the GM's overruling gives a caster a place in the order; the loss still ends its turns.
            update_now(step, id, done=True)
        step.log("irn.power_lost", "IRN-18", actor=one, power=one.casting.power.name)


def hold_spell(step: IrnStep, id: str, lost: int) -> None:
    """A caster has lost this much life, and still stands (IRN-18, IRN-36)."""
    one, rules = step.fight.who[id], step.fight.rules
    if rules.damage_breaks_casting:
        lose_spell(step, id)
    elif one.casting and rules.casting_check:
        own = {"damage": lost}
        roll = rule_roll(one, rules, "roll.casting", rules.casting_check, own, check=True)
        (check,) = roll_checks(step, roll)
        (difficulty,) = step.roll(rule_roll(one, rules, "roll.difficulty", rules.casting_difficulty, own))
        held = check.value >= least_total(roll, difficulty.value)
        key = "irn.spell_held" if held else "irn.spell_not_held"
        step.log(key, "IRN-36", actor=one, check=check, difficulty=difficulty)
        if not held:
            lose_spell(step, id)


def lose_irns(step: IrnStep, id: str, name: str | None = None) -> None:
    one = step.fight.who[id]
    if not one.delayed:
        return
    lost = [irn for irn in one.delayed if name in (None, irn.power.name)]
    if lost:
        step.update(id, delayed=tuple(irn for irn in one.delayed if irn not in lost))
    for irn in lost:
        step.log("irn.power_lost", "IRN-18", actor=one, power=irn.power.name)


def check_cancel(fight: IrnFight, command: CancelCast) -> Iterator[Reason]:
    one = fight.get(command.actor)
    under_way = [pending.power.name for pending in one.under_way]
    if not under_way:
        yield meaningless("irn.nothing_under_way", "IRN-18", actor=one)
    elif command.power and command.power not in under_way:
        raise UnknownName(command.power)


def cancel(step: IrnStep, command: CancelCast) -> None:
    casting = step.fight.who[command.actor].casting
    if casting and command.power in (None, casting.power.name):
        lose_spell(step, command.actor)
    else:
        lose_irns(step, command.actor, command.power)
