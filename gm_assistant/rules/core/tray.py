"""The dice tray: a roll that goes into the log and changes nothing (GM-7)."""

from collections.abc import Iterator

from gm_assistant.rules.core.commands import RollDice
from gm_assistant.rules.core.events import Reason, Word, meaningless
from gm_assistant.rules.core.fight import AnyFight
from gm_assistant.rules.core.formulas.bound import bind
from gm_assistant.rules.core.formulas.faults import missing_name
from gm_assistant.rules.core.step import F, Step

GM = "GM"  # the roller of dice that are no combatant's
_PURPOSE = "tray.roll"


def check_roll(fight: AnyFight, command: RollDice) -> Iterator[Reason]:
    if command.actor:
        fight.get(command.actor)
    else:
        yield from (meaningless("tray.whose", "GM-7", name=name) for name in bind(command.formula).missing)


def roll_dice(step: Step[F], command: RollDice) -> None:
    one = step.fight.who.get(command.actor or "")
    if one:
        lacking = step.ruleset.bind_in(step.fight, one, command.formula, True).missing
        step.require(missing_name("GM-7", one.name, name) for name in lacking)
        roll = step.ruleset.roll_in(step.fight, one, _PURPOSE, command.formula)
    else:
        roll = bind(command.formula).roll(GM, "", _PURPOSE)
    (total,) = step.roll(roll)
    outcome = Word("tray.made" if total.value >= 0 else "tray.failed") if roll.under else ""
    step.log(
        "tray.rolled_secretly" if command.secret else "tray.rolled",
        "GM-7",
        actor=one or Word("tray.gm"),
        formula=command.formula,
        total=total,
        outcome=outcome,
        what=Word("tray.for", {"note": command.note}) if command.note else "",
    )
