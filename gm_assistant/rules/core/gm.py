"""What the GM can do at any moment, in any system (GM-3)."""

from collections.abc import Iterator
from typing import Any

from pydantic import ValidationError

from gm_assistant.rules.core import away, limits, waves
from gm_assistant.rules.core.answers import Share, share_of
from gm_assistant.rules.core.commands import (
    EndFight,
    Hurt,
    Join,
    Leave,
    Mark,
    Note,
    RollDice,
    SetCounter,
    SetHouseRules,
    SetLife,
    SetSheet,
)
from gm_assistant.rules.core.dice import Roll, Total
from gm_assistant.rules.core.events import Reason, Refused, Word, meaningless
from gm_assistant.rules.core.fight import AnyFight
from gm_assistant.rules.core.formulas.bound import Bound, bind
from gm_assistant.rules.core.formulas.faults import grouped, names_in_amount, never_above_zero
from gm_assistant.rules.core.losses import after_armor as after_armor
from gm_assistant.rules.core.model import Model
from gm_assistant.rules.core.refitting import refitted
from gm_assistant.rules.core.ruleset import Move, entrants_of, too_many_combatants
from gm_assistant.rules.core.step import F, Step
from gm_assistant.rules.core.tray import GM as GM
from gm_assistant.rules.core.tray import check_roll, roll_dice


def known_names(fight: AnyFight, command: Model) -> list[Reason]:
    """The check of a command that only needs its actor and targets to exist."""
    fields = vars(command)
    for field in ("actor", "target"):
        if id := fields.get(field):
            fight.get(id)
    for id in fields.get("targets", ()):
        fight.get(id)
    return []


def deal_damage(step: Step[F], id: str, damage: Total, share: Share, armored: bool, rule: str) -> None:
    """The share is taken first, and armor stops part of what is left."""
    armor = step.ruleset.armor(step.fight, id) if armored else Total.of()
    dealt = share_of(damage.value, share)
    lost = after_armor(dealt, armor.value)
    how = Word("event.through_armor" if armored else "event.past_armor", {"armor": armor})
    if armored and share != "none" and (roll := step.ruleset.loss_roll(step.fight, id, dealt)):
        (loss,) = step.roll(roll)
        lost, how = max(0, loss.value), Word("event.by_formula", {"armor": armor, "loss": loss})
    target = step.fight.who[id]
    step.log(
        "event.damaged",
        rule,
        target=target,
        lost=lost,
        damage=damage,
        share=Word(f"share.{share}_of"),
        how=how,
    )
    step.add_life(id, -lost)


def heal(step: Step[F], id: str, amount: Total, rule: str) -> None:
    one = step.fight.who[id]
    gained = one.gain_from(amount.value)
    step.log("event.healed", rule, target=one, gained=gained, amount=amount)
    step.add_life(id, gained)


def check_join(fight: AnyFight, command: Join) -> Iterator[Reason]:
    if len(fight.who) + 1 + len(command.copies) > limits.COMBATANTS:
        yield too_many_combatants()
    taken = set(fight.who)
    for id in (command.actor, *command.copies):
        if id in taken:
            yield meaningless("refusal.name_taken", name=id)
        taken.add(id)


def join(step: Step[F], command: Join) -> None:
    entrants = entrants_of(command)
    for entrant in entrants:
        number = step.fight.joined + 1
        try:
            one = step.ruleset.enlist(entrant, number)
        except ValidationError as error:
            raise Refused([meaningless("refusal.bad_start", key=str(error.errors()[0]["loc"][0]))]) from None
        step.set(who={**step.fight.who, one.id: one}, joined=number)
        step.log("event.joined", "GM-3", actor=one, side=one.side)
    _warn(step, [command.actor])
    step.ruleset.joined(step, [entrant.id for entrant in entrants], command)


def leave(step: Step[F], command: Leave) -> None:
    step.log("event.left", "GM-3", actor=step.fight.who[command.actor])
    step.ruleset.leaving(step, command.actor)
    who = {id: one for id, one in step.fight.who.items() if id != command.actor}
    step.set(who=who, gone=tuple(dict.fromkeys((*step.fight.gone, command.actor))))


def set_life(step: Step[F], command: SetLife) -> None:
    one = step.fight.who[command.target]
    step.log(
        "event.life_set", "GM-3", target=one, life=max(0, min(command.life, one.sheet.life)), was=one.life
    )
    step.set_life(one.id, command.life)


def check_hurt(fight: AnyFight, command: Hurt) -> Iterator[Reason]:
    yield from known_names(fight, command)
    if not command.targets:
        yield meaningless("refusal.no_target")
    yield from names_in_amount(command.amount)


def gm_roll(purpose: str, text: str) -> Roll:
    return bind(text, check=False).roll(GM, "", purpose)


def warn_of_nothing(step: Step[F], purpose: str, text: str, bound: Bound) -> None:
    if never_above_zero(text, bound):
        reason = Word("formula.never_above_zero", {"formula": text})
        step.log("formula.warning", "GM-7", what=Word(purpose), reason=reason)


def hurt(step: Step[F], command: Hurt) -> None:
    purpose, bound = (
        "roll.heal" if command.how == "heal" else "roll.damage",
        bind(command.amount, check=False),
    )
    (amount,) = step.roll(bound.roll(GM, "", purpose))
    for id, share in command.targets.items():
        if command.how == "heal":
            heal(step, id, amount, "GM-3")
        else:
            deal_damage(step, id, amount, share, command.how == "armored", "GM-6")
    warn_of_nothing(step, purpose, command.amount, bound)


def set_counter(step: Step[F], command: SetCounter) -> None:
    one, value = step.fight.who[command.target], max(0, command.value)
    step.update(one.id, counters={**one.counters, command.counter: value})
    step.log("event.counter_set", "GM-3", target=one, counter=command.counter, value=value)


def check_mark(fight: AnyFight, command: Mark) -> Iterator[Reason]:
    one, *_ = [fight.get(id) for id in (command.target, *command.others)]
    if any(other.name == command.name and other is not one for other in fight.who.values()):
        yield meaningless("refusal.name_taken", name=command.name)


def mark(step: Step[F], command: Mark) -> None:
    ids = list(dict.fromkeys((command.target, *command.others)))
    marks = command.model_dump(exclude={"target", "others"}, exclude_none=True)
    for one in step.fight.present(ids):
        for field, value in marks.items():
            if value != getattr(one, field) and (field != "name" or one.id == command.target):
                step.update(one.id, **{field: value})
                what = Word(f"event.{field}_{str(value).lower()}") if isinstance(value, bool) else value
                step.log(f"event.marked_{field}", "GM-3", target=one, what=what)
    step.ruleset.revised(step, ids)


def set_sheet(step: Step[F], command: SetSheet) -> None:
    sheet = command.sheet
    for one in step.fight.present(command.targets):
        name = one.name
        if name == one.sheet.name or name.startswith(one.sheet.name + " "):
            renamed = sheet.name + name.removeprefix(one.sheet.name)
            name = name if any(other.name == renamed for other in step.fight.who.values()) else renamed
        own_dice = one.own_dice if sheet.own_dice == one.sheet.own_dice else sheet.own_dice
        step.refit(refitted(one, sheet).but(name=name, own_dice=own_dice))
        step.log("event.sheet_changed", "GM-3", target=step.fight.who[one.id])
    _warn(step, command.targets[:1])
    step.ruleset.revised(step, command.targets)


def set_house_rules(step: Step[F], command: SetHouseRules) -> None:
    before, after = step.fight.rules.model_dump(), command.rules.model_dump()
    step.set(rules=command.rules)
    step.log("event.house_rules", "GM-3", keys=[key for key in after if after[key] != before[key]])
    _warn(step, list(step.fight.who))
    step.ruleset.revised(step, list(step.fight.who))


def _warn(step: Step[F], ids: tuple[str, ...] | list[str]) -> None:
    """Each thing once, however many lack it. Only one who is alone in it is named as the event's target."""
    ones, rules = step.fight.present(ids), step.fight.rules
    by_sheet = {(one.sheet.name, one.sheet_id): one for one in reversed(ones)}.values()
    found = [(one, it) for one in reversed(by_sheet) for it in step.ruleset.sheet_warnings(one.sheet, rules)]
    # What cannot be forced is advice for where the formula is typed, and is never stored.
    for warning in grouped(it for _, it in found if it.forcible):
        if about := next((one for one, it in found if it == warning), None):
            step.log("event.warning", warning.rule, target=about, reason=warning)
        else:
            step.log("event.warning_of_several", warning.rule, reason=warning)


def note(step: Step[F], command: Note) -> None:
    step.log("event.note", "", text=command.text)


def end_fight(step: Step[F], command: EndFight) -> None:
    step.set(over=True, turn="", winner=command.winner)
    step.log("event.fight_won" if command.winner else "event.fight_ended", "GM-3", side=command.winner)


# `Any`, since they fit the fight of every system.
MOVES: tuple[Move[Any], ...] = (
    Move(Leave, leave, known_names),
    *away.MOVES,
    *waves.MOVES,
    Move(SetLife, set_life, known_names),
    Move(Hurt, hurt, check_hurt),
    Move(SetCounter, set_counter, known_names),
    Move(Mark, mark, check_mark),
    Move(Note, note),
    Move(RollDice, roll_dice, check_roll),
    Move(EndFight, end_fight),
)


def typed_moves(
    joins: type[Join], sheets: type[SetSheet], rules: type[SetHouseRules]
) -> tuple[Move[Any], ...]:
    """The moves whose commands carry a system's own sheet or house rules."""
    return Move(joins, join, check_join), Move(sheets, set_sheet, known_names), Move(rules, set_house_rules)
