"""From a formula and a sheet to a roll, each number under its own name."""

from collections.abc import Sequence

from gm_assistant.rules.core.dice import KeptRoll, Roll, Term, Total
from gm_assistant.rules.core.effects import barring
from gm_assistant.rules.core.events import Reason, Word
from gm_assistant.rules.core.formulas.bound import AMOUNTS, Bound, bind
from gm_assistant.rules.irn.derived import RUSSIAN_NAMES as RUSSIAN_NAMES
from gm_assistant.rules.irn.derived import SHEET_NUMBERS as SHEET_NUMBERS
from gm_assistant.rules.irn.effects import Deed
from gm_assistant.rules.irn.faults import missing_names as missing_names
from gm_assistant.rules.irn.house_rules import IrnRules
from gm_assistant.rules.irn.names import Names
from gm_assistant.rules.irn.names import names as names
from gm_assistant.rules.irn.names import number as number
from gm_assistant.rules.irn.sheet import IrnSheet
from gm_assistant.rules.irn.state import IrnCombatant, IrnStep


def bonus_terms(one: IrnCombatant, kind: str) -> tuple[Term, ...]:
    return one.profile.terms[kind]


def bonus(one: IrnCombatant, kind: str) -> int:
    return one.profile.bonuses[kind]


def check_barred(one: IrnCombatant, deed: Deed) -> Sequence[Reason]:
    return barring(one.effects, one, deed) if deed in one.profile.barred else ()


def formula_roll(
    one: IrnCombatant,
    purpose: str,
    text: str,
    rank: int,
    extra: tuple[Term, ...] = (),
    margin: int | None = None,
    rules: IrnRules | None = None,
) -> Roll:
    """Without the `rules`, it knows no derived number."""
    kept, key = one.profile.rolls, (purpose, text, rank, extra)
    if roll := kept.get(key):
        return roll
    check = purpose not in AMOUNTS
    bound = _bound(one.sheet, text, rank, None, check)
    if not bound.missing:
        roll = bound.roll(one.id, one.name, purpose, one.own_dice, extra)
        kept[key] = KeptRoll(*roll) if roll.dice.groups and not roll.shape else roll
        return kept[key]
    if margin is not None:
        bound = _bound(one.sheet, text, rank, margin, check)
    if bound.missing:
        # It may name something that play changes, which the sheet cannot keep.
        bound = Names(one, rules, rank, margin).bound(text, check=check)
    return bound.roll(one.id, one.name, purpose, one.own_dice, extra)


def rule_roll(
    one: IrnCombatant,
    rules: IrnRules,
    purpose: str,
    text: str,
    own: dict[str, int],
    *,
    margin: int | None = None,
    check: bool = False,
) -> Roll:
    """For a house rule with names of its own, such as `damage`."""
    bound = Names(one, rules, one.rank, margin, own).bound(text, check=check)
    return bound.roll(one.id, one.name, purpose, one.own_dice)


def _bound(sheet: IrnSheet, text: str, rank: int, margin: int | None, check: bool) -> Bound:
    known, key = sheet.known_formulas, (text, rank, margin, check)
    if key not in known:
        known[key] = bind(text, lambda name: number(sheet, name, rank, margin), check=check)
    return known[key]


def reaction_roll(one: IrnCombatant, rules: IrnRules) -> Roll:
    own = one.profile
    return formula_roll(
        one, "roll.reaction", rules.reaction_check, own.rank, own.terms["reaction"], None, rules
    )


def defense_roll(one: IrnCombatant, rules: IrnRules, defense: str) -> Roll:
    own = one.profile
    purpose, text = (
        ("roll.parry", rules.parry_check) if defense == "parry" else ("roll.dodge", rules.dodge_check)
    )
    return formula_roll(one, purpose, text, own.rank, own.terms["defense"], None, rules)


def armor(one: IrnCombatant) -> Total:
    return one.profile.armor


def least_total(roll: Roll, difficulty: int) -> int:
    """What a check must reach. One rolled under a target also fails below 0 (IRN-29)."""
    return max(0, difficulty) if roll.under else difficulty


def has_failed(roll: Roll, total: int) -> bool:
    return total < 0 and roll.under


def note_luck(step: IrnStep, roll: Roll, total: Total) -> None:
    """On any check but an attack, a critical or a fumble is only noted (IRN-30)."""
    if roll.dice.groups and (luck := step.fight.rules.luck_of(total.die)):
        one, what, rules = step.fight.who[roll.roller], Word(roll.purpose), step.fight.rules
        attack = formula_roll(one, "roll.attack", rules.attack_check, one.rank, rules=rules)
        if attack.dice.highest != roll.dice.highest:
            return  # the ranges of a d100 say nothing of a d10
        step.log("irn.luck", "IRN-30", actor=one, what=what, luck=Word(f"irn.luck_{luck}"), die=total.die)


def roll_checks(step: IrnStep, *rolls: Roll) -> list[Total]:
    totals, rules = step.roll(*rolls), step.fight.rules
    if rules.critical or rules.fumble:
        for roll, total in zip(rolls, totals, strict=True):
            note_luck(step, roll, total)
    return totals
