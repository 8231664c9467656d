"""From a formula and a sheet to a roll, each number under its own name."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from gm_assistant.rules.core.dice import Roll, Term, Total, added
from gm_assistant.rules.core.effects import barring, modifier_terms
from gm_assistant.rules.core.events import Reason, because
from gm_assistant.rules.core.formula import Formula, parse
from gm_assistant.rules.core.model import fold
from gm_assistant.rules.irn.effects import Deed
from gm_assistant.rules.irn.house_rules import IrnRules
from gm_assistant.rules.irn.sheet import IrnSheet
from gm_assistant.rules.irn.state import IrnCombatant

_SHEET_NUMBERS = ("life", "armor", "reaction", "dexterity_primary", "intelligence_secondary")
_RUSSIAN = {
    "жизнь": "life",
    "доспех": "armor",
    "реакция": "reaction",
    "ом ловкости": "dexterity_primary",
    "вм интеллекта": "intelligence_secondary",
    "ранг": "rank",
    "перевес": "margin",
}
_folded = lru_cache(maxsize=1024)(fold)


def number(sheet: IrnSheet, name: str, rank: int = 0, margin: int | None = None) -> Term | None:
    key = _folded(name)
    if key not in _SHEET_NUMBERS and key not in ("rank", "margin"):
        for stat, value in sheet.stats.items():
            if _folded(stat) == key:
                return Term("", value, stat)
        key = _RUSSIAN.get(key, key)
    if key == "rank":
        return Term("term.rank", rank)
    if key == "margin" and margin is not None:
        return Term("term.margin", margin)
    return Term(f"term.{key}", getattr(sheet, key)) if key in _SHEET_NUMBERS else None


def bonus_terms(one: IrnCombatant, kind: str) -> tuple[Term, ...]:
    return modifier_terms(one.all_effects, kind)


def bonus(one: IrnCombatant, kind: str) -> int:
    total = 0
    for effect in one.all_effects:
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
    formula, known = parse(text), one.sheet.known_terms
    terms = known.get((text, rank, margin))
    if terms is None:
        terms = known[text, rank, margin] = tuple(_terms(one.sheet, formula, rank, margin))
    return Roll(one.id, one.name, purpose, formula.dice, terms + extra, one.own_dice)


def _terms(sheet: IrnSheet, formula: Formula, rank: int, margin: int | None) -> Iterator[Term]:
    for sign, name in formula.names:
        term = number(sheet, name, rank, margin) or Term("term.missing", 0, name)
        yield term if sign > 0 else term._replace(value=-term.value)
    if formula.number:
        yield Term("", formula.number)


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
    powers = (*sheet.irns, *sheet.spells)
    formulas: list[tuple[str | None, int | None]] = [(rules.reaction_check, None), (rules.dodge_check, None)]
    for skill in sheet.skills:
        if skill.kind == "combat":
            formulas += [(rules.attack_check, None), (rules.parry_check, None), (skill.damage, 0)]
    for power in powers:
        checked = power.aimed or power.difficulty is not None
        formulas += [(power.damage, None), (power.heal, None), (rules.power_check if checked else None, None)]
    missing = dict.fromkeys(
        name
        for text, margin in formulas
        if text
        for _, name in parse(text).names
        if number(sheet, name, margin=margin) is None
    )
    return [because("refusal.missing_name", "", sheet=sheet.name, name=name) for name in missing]
