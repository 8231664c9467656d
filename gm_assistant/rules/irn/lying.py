"""What lies on a combatant, as the GM wants it at a glance, and what a step would replace (IRN-21)."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from gm_assistant.rules.core.answers import Shares
from gm_assistant.rules.core.commands import Command
from gm_assistant.rules.core.events import Reason, because
from gm_assistant.rules.core.sheet import named
from gm_assistant.rules.irn import commands
from gm_assistant.rules.irn.bonuses import bonus_words, length_word
from gm_assistant.rules.irn.casting import power_of
from gm_assistant.rules.irn.conditions import dose
from gm_assistant.rules.irn.dying import dies_at
from gm_assistant.rules.irn.effects import Bonus, Condition, IrnEffect
from gm_assistant.rules.irn.sheet import Power
from gm_assistant.rules.irn.state import IrnCombatant, IrnFight

Leaning = Literal["", "helps", "harms", "mixed"]


class Lying(NamedTuple):
    effect: IrnEffect  # of several doses, the one that lasts longest
    doses: int
    rounds: int | None  # left, counting this one; None until it is ended
    leaning: Leaning


def leaning(it: IrnEffect | Condition) -> Leaning:
    condition = it if isinstance(it, Condition) else it.condition
    values = vars(it.bonus).values() if it.bonus else ()
    helps = any(value > 0 for value in values) or bool(condition and condition.heal)
    harms = any(value < 0 for value in values) or bool(it.bars or (condition and condition.damage))
    return "mixed" if helps and harms else "helps" if helps else "harms" if harms else ""


def lying_on(fight: IrnFight, one: IrnCombatant) -> list[Lying]:
    """Bonuses and conditions, each name once. Those that lie by `at_life` are among them."""
    by_name: dict[str, list[IrnEffect]] = {}
    for effect in one.effects:
        by_name.setdefault(effect.name, []).append(effect)
    found = []
    for doses in by_name.values():
        last = max(doses, key=lambda it: (it.until is None, it.until or 0))
        rounds = None if last.until is None else last.until - fight.elapsed
        found.append(Lying(last, len(doses), rounds, leaning(last)))
    return found


def cautions(fight: IrnFight, command: Command) -> Iterator[Reason]:
    """What the GM is told before a step that the rules allow."""
    for id, new in _coming(fight, command):
        one = fight.get(id)
        for old in one.effects:
            if old.name == new.name and _is_better(old, new, fight.elapsed):
                what = [*bonus_words(old.bonus), length_word(fight, old)]
                yield because("irn.replaces", "IRN-21", target=one, power=old.name, what=what)
    if isinstance(command, commands.PassTime | commands.Rest):
        for one in fight.who.values():
            last = dies_at(fight, one)
            if last is not None and last - fight.elapsed <= (command.rounds or 0):
                yield because("irn.would_die", "IRN-36", target=one, rounds=last - fight.elapsed)


def _is_better(old: IrnEffect, new: IrnEffect, now: int) -> bool:
    stacks = new.condition and new.condition.stacks
    if stacks or old.by_life or old.is_over(max(now, new.since)):
        return False
    longer = new.until is not None and (old.until is None or old.until > new.until)
    coming = new.bonus or Bonus()
    return longer or any(value * getattr(coming, stat) < value * value for stat, value in old.bonus or ())


def _coming(fight: IrnFight, command: Command) -> Iterator[tuple[str, IrnEffect]]:
    """The effects that the step would put on if all went well, and on whom."""
    if isinstance(command, commands.UsePower):
        power, wait = power_of(fight, command)
        yield from _of_power(fight, command.actor, power, command.targets, wait)
    elif isinstance(command, commands.BeginRound):
        for id, it in command.casts.items():
            spell = named(fight.get(id).sheet.spells, it.spell)
            yield from _of_power(fight, id, spell, it.targets, spell.casting_time)
    elif isinstance(command, commands.AddCondition):
        if condition := fight.rules.condition(command.condition):
            yield from ((id, dose(fight, condition, command.rounds)) for id in command.targets)
    elif isinstance(command, commands.AddEffect):
        yield from ((id, _typed(fight, command.effect)) for id in command.targets)
    elif isinstance(command, commands.Improvise) and command.effect:
        yield from ((id, _typed(fight, command.effect)) for id in command.targets or [command.actor])


def _typed(fight: IrnFight, new: commands.NewEffect) -> IrnEffect:
    if condition := new.condition_in(fight.rules):
        return dose(fight, condition, new.rounds)
    until = fight.elapsed + new.rounds if new.rounds else None
    return IrnEffect(name=new.name, bonus=new.bonus, since=fight.elapsed, until=until)


def _of_power(
    fight: IrnFight, user: str, power: Power, targets: Shares, wait: int
) -> Iterator[tuple[str, IrnEffect]]:
    since = fight.elapsed + wait
    condition = power.inflicts and fight.rules.condition(power.inflicts)
    for id in targets or ([] if power.damage else [user]):
        if power.bonus or power.rounds > 1:
            yield id, IrnEffect(name=power.name, bonus=power.bonus, since=since, until=since + power.rounds)
        if condition:
            yield id, dose(fight.but(round=since, in_round=False) if wait else fight, condition)
