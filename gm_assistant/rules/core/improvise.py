"""The part of an improvised action that is the same in every system (GM-6)."""

from collections.abc import Iterator, Sequence

from gm_assistant.rules.core.commands import Improvise
from gm_assistant.rules.core.dice import Roll
from gm_assistant.rules.core.events import Reason, because
from gm_assistant.rules.core.fight import AnyFight
from gm_assistant.rules.core.formulas.faults import missing_name
from gm_assistant.rules.core.gm import deal_damage, known_names, warn_of_nothing
from gm_assistant.rules.core.step import F, Step, StepRules


def check(fight: AnyFight, command: Improvise) -> Iterator[Reason]:
    yield from known_names(fight, command)
    for id in filter(None, (command.actor, command.rival)):
        if not fight.get(id).standing:
            yield because("refusal.down", "GM-2", actor=fight.who[id])


def check_rolls(ruleset: StepRules[F], fight: F, command: Improvise) -> list[Roll]:
    """The actor's check and the rival's, as far as there are any."""
    if not command.check:
        return []
    rolls = [ruleset.roll_in(fight, fight.who[command.actor], "roll.check", command.check)]
    if command.rival:
        rolls.append(
            ruleset.roll_in(
                fight, fight.who[command.rival], "roll.check", command.rival_check or command.check
            )
        )
    return rolls


def succeeds(total: int, against: int, opposed: bool) -> bool:
    """A number must be reached, and another's roll beaten."""
    return total > against if opposed else total >= against


def difficulty_of(command: Improvise, rolls: Sequence[Roll]) -> int | None:
    """A roll under a target can fail without one (IRN-29)."""
    return max(0, command.difficulty or 0) if rolls and rolls[0].under else command.difficulty


def wins(rolls: Sequence[Roll], own: int, rivals: int) -> bool:
    """A failed roll under a target loses, and is no opposition (IRN-29)."""
    if rolls[0].under and own < 0:
        return False
    return (rolls[1].under and rivals < 0) or succeeds(own, rivals, opposed=True)


def resolve(step: Step[F], command: Improvise) -> bool:
    """Roll the check and deal the damage. Returns whether the action worked."""
    actor = step.fight.who[command.actor]
    step.require(_missing_names(step, command))
    if command.note or command.targets or not command.check:
        key = "event.improvises_what" if command.note else "event.improvises"
        step.log(key, "GM-6", actor=actor, note=command.note)
    rolls = check_rolls(step.ruleset, step.fight, command)
    totals, difficulty = step.roll(*rolls), difficulty_of(command, rolls)
    worked = True
    if totals and command.rival:
        worked = wins(rolls, totals[0].value, totals[1].value)
        key, rival = "event.contest_won" if worked else "event.contest_lost", step.fight.who[command.rival]
        step.log(key, "GM-6", actor=actor, target=rival, check=totals[0], against=totals[1])
    elif totals and difficulty is not None:
        worked = succeeds(totals[0].value, difficulty, opposed=False)
        key = "event.check_passed" if worked else "event.check_failed"
        step.log(key, "GM-6", actor=actor, check=totals[0], against=difficulty)
    elif totals:
        step.log("event.check_rolled", "GM-6", actor=actor, check=totals[0])
    if worked and command.damage and command.targets:
        (damage,) = step.roll(step.ruleset.roll_in(step.fight, actor, "roll.damage", command.damage))
        for id, share in command.targets.items():
            deal_damage(step, id, damage, share, not command.ignores_armor, "GM-6")
        bound = step.ruleset.bind_in(step.fight, actor, command.damage, check=False)
        warn_of_nothing(step, "roll.damage", command.damage, bound)
    return worked


def _missing_names(step: Step[F], command: Improvise) -> Iterator[Reason]:
    formulas = [(command.actor, command.check, True), (command.actor, command.damage, False)]
    if command.rival and command.check:
        formulas.append((command.rival, command.rival_check or command.check, True))
    for id, text, is_check in formulas:
        one = step.fight.who[id]
        for name in step.ruleset.bind_in(step.fight, one, text, is_check).missing if text else ():
            yield missing_name("GM-6", one.name, name)
