"""From a formula and a sheet to a roll, each number under its own name."""

from collections.abc import Iterator, Sequence

from gm_assistant.rules.core.dice import Roll, Term, Total, added
from gm_assistant.rules.core.effects import barring, modifier_terms
from gm_assistant.rules.core.events import Reason, because
from gm_assistant.rules.core.formulas.bound import AMOUNTS, Bound, bind
from gm_assistant.rules.core.formulas.faults import SHEET_NEVER_ABOVE_ZERO, missing_name, never_above_zero
from gm_assistant.rules.irn.derived import RUSSIAN_NAMES as RUSSIAN_NAMES
from gm_assistant.rules.irn.derived import SHEET_NUMBERS as SHEET_NUMBERS
from gm_assistant.rules.irn.effects import Deed
from gm_assistant.rules.irn.house_rules import IrnRules
from gm_assistant.rules.irn.names import names as names
from gm_assistant.rules.irn.names import number as number
from gm_assistant.rules.irn.sheet import IrnSheet
from gm_assistant.rules.irn.state import IrnCombatant


def bonus_terms(one: IrnCombatant, kind: str) -> tuple[Term, ...]:
    return modifier_terms(one.all_effects, kind)


def bonus(one: IrnCombatant, kind: str) -> int:
    total = 0
    # Without items it is `all_effects`, less a call on the hottest path.
    for effect in one.all_effects if one.items else one.sheet.passives + one.effects:
        total += effect.modifier(kind) or 0
    return total


def check_barred(one: IrnCombatant, deed: Deed) -> Sequence[Reason]:
    effects = one.all_effects
    return barring(effects, one, deed) if effects else ()


def formula_roll(
    one: IrnCombatant,
    purpose: str,
    text: str,
    rank: int,
    extra: tuple[Term, ...] = (),
    margin: int | None = None,
) -> Roll:
    known, key = one.sheet.known_formulas, (text, rank, margin, purpose not in AMOUNTS)
    bound = known.get(key)
    if bound is None:
        bound = known[key] = _bound(one.sheet, *key)
    return Roll(one.id, one.name, purpose, bound.dice, bound.terms + extra, one.own_dice, 1, bound.shape)


def _bound(sheet: IrnSheet, text: str, rank: int, margin: int | None, check: bool) -> Bound:
    return bind(text, lambda name: number(sheet, name, rank, margin), check=check)


def reaction_roll(one: IrnCombatant, rules: IrnRules) -> Roll:
    return formula_roll(one, "roll.reaction", rules.reaction_check, one.rank, bonus_terms(one, "reaction"))


def defense_roll(one: IrnCombatant, rules: IrnRules, defense: str) -> Roll:
    text = rules.parry_check if defense == "parry" else rules.dodge_check
    return formula_roll(one, f"roll.{defense}", text, one.rank, bonus_terms(one, "defense"))


def armor(one: IrnCombatant) -> Total:
    terms = (Term("", one.sheet.armor), *bonus_terms(one, "armor"))
    return Total(max(0, added(terms)), terms)


def missing_names(sheet: IrnSheet, rules: IrnRules) -> list[Reason]:
    """Names that this sheet's rolls would need and that it lacks. In play they count as 0."""
    checks = [rules.reaction_check, rules.dodge_check]
    amounts: list[tuple[str | None, int | None]] = []
    for skill in sheet.skills:
        if skill.kind == "combat":
            checks += [rules.attack_check, rules.parry_check]
            amounts.append((skill.damage, 0))
    for power in (*sheet.irns, *sheet.spells):
        if power.aimed or power.difficulty is not None:
            checks.append(rules.power_check)
        amounts += [(power.damage, None), (power.heal, None)]
    bound = [_bound(sheet, text, 0, None, True) for text in dict.fromkeys(checks)]
    bound += [_bound(sheet, text, 0, margin, False) for text, margin in amounts if text]
    missing = dict.fromkeys(name for formula in bound for name in formula.missing)
    return [missing_name("", sheet.name, name) for name in missing]


def harmless_formulas(sheet: IrnSheet) -> Iterator[Reason]:
    """Damage or healing that can never be above 0, such as a range written `1-6`."""
    amounts = [(skill.name, skill.rank, skill.damage) for skill in sheet.skills if skill.kind == "combat"]
    for power in (*sheet.irns, *sheet.spells):
        amounts += [(power.name, power.rank, text) for text in (power.damage, power.heal) if text]
    for name, rank, text in amounts:
        # Without a margin, a formula that names one has a missing name and is passed over.
        if never_above_zero(text, _bound(sheet, text, rank, None, False)):
            yield because(SHEET_NEVER_ABOVE_ZERO, "GM-7", sheet=sheet.name, name=name, formula=text)
